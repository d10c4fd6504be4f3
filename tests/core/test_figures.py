import random

import ms_toollib
import pytest

from sapper import Board, Event, Grid, Layout, Move, Replay, deal, read_replay
from sapper.core.figures import measure
from sapper.core.replay import WastedClick
from sapper.core.score import openings_and_islands, zini
from sapper.formats.clicks import Click, Recording, play_back
from tests.formats.peers import peer_board
from tests.support import THOROUGH, picture, samples

GAMES = 3000 if THOROUGH else 60
LAYOUT = Layout.parse(picture("""
    .*.*....
    ........
    ....*...
"""))  # fmt: skip


def played(*moves, **more):
    events = (Event(2 * n, move and Move.parse(move)) for n, move in enumerate(moves))
    return measure(Replay(LAYOUT, tuple(events), **more))


def test_a_loss_has_a_pace_and_a_time_that_it_was_heading_for():
    figures = played("open A8", "flag A2", "open A1", "open A4")
    assert (figures.bbbv, figures.openings, figures.islands) == (4, 2, 2)
    assert (figures.bbbv_solved, figures.clicks, figures.effective) == (2, 4, 3)
    assert (figures.bbbv_per_second, figures.estimated_seconds) == (2 / 6, 12)
    assert (figures.ioe, figures.correctness, figures.rqp, figures.stnb) == (0.5, 0.75, 18, None)


def test_stnb_is_for_the_ranked_boards():
    figures = played("open A8", "open A1")._replace(board=Board.parse("8x8/10"), seconds=1.0)
    assert figures.stnb == pytest.approx(36 * 2 * (2 / 4) ** 0.5)


def test_an_undone_move_is_a_click_without_effect():
    figures = played("open A8", "open A1", None, "flag A2", "unflag A2", "flag A2", "flag A1")
    assert (figures.left, figures.right, figures.effective, figures.flags) == (2, 4, 2, 3)


def test_flags_that_were_all_taken_off_before_the_first_open_are_not_counted():
    assert played("flag A2", "unflag A2", "open A8").clicks == 1
    assert played("flag A2", "flag A1", "unflag A1", "open A8").clicks == 4


def test_what_cannot_be_worked_out_is_none():
    figures = played("open A8", wasted=(WastedClick(0, 0, None, None),))
    assert (figures.clicks, figures.ioe, figures.left, figures.chords) == (2, 0.5, None, None)
    assert (figures.bbbv_per_second, figures.rqp, played().ioe) == (None, None, None)
    assert measure(Replay(Layout(Grid(256, 256), [(0, 0)]), ())).zini is None


@pytest.mark.parametrize("variant", ["knight", "cross", "wrap"])
def test_zini_of_a_variant_is_no_more_than_its_3bv(variant):
    layout = deal(Board.parse(f"12x9/18 {variant}"), (0, 0), variant)
    assert 0 < zini(layout.grid, layout.labels) <= layout.bbbv


@pytest.mark.usefixtures("untraced")
def test_zini_and_openings_equal_ms_toollibs():
    for seed in range(GAMES):
        dice = random.Random(seed)
        grid = Grid(dice.randint(2, 30), dice.randint(2, 16))
        layout = Layout(grid, dice.sample(list(grid), grid.size // dice.choice([2, 4, 5, 8])))
        peer = peer_board(layout)
        assert zini(grid, layout.labels) == ms_toollib.cal_zini(peer)
        assert openings_and_islands(grid, layout.labels)[0] == ms_toollib.cal_op(peer)


STROKES = [
    *("lc lr", "lc lr", "rc rr", "mc mr", "lc rc lr rr", "lc rc rr lr", "rc lc lr rr"),
    *("rc lc rr lr", "rc lc lr lc lr rr", "lc rc rr rc rr lr"),
]


def fumbling(layout, dice):
    """Clicks of every kind, on the board and off it, that seldom hit a mine."""
    cells, outside = list(layout.grid), (layout.grid.height, layout.grid.width)
    for cell in dice.sample(cells[:4], dice.randrange(3)):
        yield from (("rc", cell), ("rr", cell))
    yield from (("lc", layout.start), ("lr", layout.start))
    for cell in dice.choices([*cells, *[outside] * 5], k=150):
        careful = cell in layout.mines and dice.random() < 0.98
        stroke = "rc rr" if careful else dice.choice(STROKES)
        if cell != outside or stroke != "mc mr":  # That would make ms-toollib abort.
            yield from ((button, cell) for button in stroke.split())


@pytest.mark.parametrize("seeds", [range(5), range(5, GAMES)])
def test_clicks_are_counted_as_ms_toollib_counts_them(seeds, request):
    if seeds.start:
        request.getfixturevalue("untraced")
    for seed in seeds:
        layout = deal(Board.parse("9x7/12"), (3, 4), seed=seed)
        clicks = list(fumbling(layout, random.Random(seed)))
        peer = ms_toollib.MinesweeperBoard(peer_board(layout))
        peer.step_flow(clicks)
        ours = measure(play_back(Recording(layout, [Click(0, *it) for it in clicks])).replay)
        assert (ours.left, ours.right, ours.chords) == (peer.left, peer.right, peer.double), seed
        assert (ours.effective, ours.bbbv_solved) == (peer.ce, peer.bbbv_solved), seed


@pytest.mark.parametrize(("path", "case"), samples("replays"))
@pytest.mark.usefixtures("untraced")
def test_the_figures_of_outside_replays(path, case):
    figures, wanted = measure(read_replay(path)), {"bbbv": case["bbbv"], **case.get("figures", {})}
    assert {name: getattr(figures, name) for name in wanted} == pytest.approx(wanted, abs=1e-4)
