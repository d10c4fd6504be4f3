import random

import ms_toollib
import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import InputError
from sapper.core.layout import Layout
from sapper.formats.clicks import Click, replay_clicks
from sapper.formats.reading import read_replay
from sapper.formats.writing import to_bytes
from tests.formats.peers import peer_board, peer_game

HEAD = "Width: 4\nHeight: 2\nMines: 2\n{}Board:\n*00*\n0000\n"
BEGUN = "lc A2, lr A2, rc A1, rr A1, "


def moves(clicks, header=""):
    """The moves that clicks such as `lc A2, lr A2` make."""
    lines = [
        f"{second} {click[:2]} {click[4]} {ord(click[3]) - 64}"
        for second, click in enumerate(clicks.split(", "))
    ]
    replay = read_replay(HEAD.format(header) + "\n".join(lines))
    return ", ".join(str(event.move) for event in replay.events)


@pytest.mark.parametrize(
    ("clicks", "made"),
    [
        ("lc B1, lr B2", ", open B2"),
        ("lc B1, lr C9", ""),
        ("lc A2, lr A2", ""),
        ("rc B1, rr B2, rc B1", ", flag B1, unflag B1"),
        ("lc A2, rc A2, lr A2, rr A2", ", chord A2"),
        ("lc B4, rc B4, rr B4, lr B4, lc B3, lr B3", ", open B3"),
        ("rc A4, lc A2, lr A2, rr A2", ", flag A4, chord A2"),
        ("lc B4, rc B4, rr B4, rc A2, rr A2, lr B4", ", chord A2"),
        ("mc A2, mr A2", ", chord A2"),
        ("sc A2, lr A2, lc B4, lr B4", ", chord A2, open B4"),
        ("lc A4, lr A4, lc B1, lr B1", ", open A4"),
    ],
)
def test_clicks_become_the_moves_of_the_classic_game(clicks, made):
    assert moves(BEGUN + clicks) == "open A2, flag A1" + made


def test_with_marks_a_flag_becomes_a_question_mark_before_it_clears():
    thrice = "rc A1, rr A1, rc A1, rr A1, rc A1"
    assert moves(thrice) == "flag A1, unflag A1, flag A1"
    assert moves(thrice, "Marks: On\n") == "flag A1, unflag A1"
    assert moves(thrice + ", rr A1, rc A1", "MARKS: on\n") == "flag A1, unflag A1, flag A1"


def test_the_buttons_that_only_binary_replays_have():
    layout = read_replay(HEAD.format("")).layout
    named = [("pf", 0), ("l", 1), ("l", 1), ("lc", 1), ("cc", 1), ("r", 1), ("l", 2)]
    replay = replay_clicks(layout, [Click(0, button, (0, col)) for button, col in named])
    assert [str(event.move) for event in replay.events] == ["flag A1", "open A2", "chord A2"]


def test_pixels_are_trusted_and_the_clock_starts_at_the_first_open():
    events = """Events:
        0.000 start
        -0.50 rc (0 0)
        -0.40 rr (0 0)
        0.250 lr 1 1 (31 15) (l)
        number1 2 1
        0.300 mv 1 1 (-5 900)
        1,75;lr;(47 16)
        won
    """
    replay = read_replay(HEAD.format("Player: Zo\u00eb\n") + events)
    timed = [(event.seconds, str(event.move)) for event in replay.events]
    assert timed == [(0, "flag A1"), (0, "open A2"), (1.5, "open B3")]
    assert replay.layout.start == (0, 1)


def test_a_first_click_on_a_mine_is_no_start_cell():
    replay = read_replay(HEAD.format("") + "0.0 lr (0 0)")
    assert (replay.layout.start, replay.game().lost) == (None, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD.replace("Mines: 2\n", ""), "RAWVF needs a 'Mines:' line"),
        (HEAD.replace("Mines: 2", "Mines: 3"), "says 3 mines, but the board has 2"),
        (HEAD.replace("Height: 2", "Height: two"), "'two' is not a number"),
        (HEAD.replace("0000", "0010"), "line 6, column 3: '1' is not a mine"),
        (HEAD.replace("0000", "0"), "line 6, column 2: this row has 1 cell"),
        (HEAD + "Events:\n0.1 lr (16", r"line 8: '0.1 lr \(16' is not a mouse event"),
        (HEAD + "Events:\n0.1 zz (1 1)", "line 8: .* is not a mouse event"),
        (HEAD + "Events:\n0.1", "line 8: .* is not a mouse event"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_replay(text.format(""))


@pytest.mark.parametrize("seed", range(40))
def test_ms_toollib_plays_a_mouse_as_we_do_and_plays_what_we_write(seed):
    dice, layout = random.Random(seed), deal(Board.parse("9x7/12"), (3, 4), seed=seed)
    strokes = [
        "lc lr",
        "rc rr",
        "lc rc lr rr",
        "lc rc rr lr",
        "rc lc lr rr",
        "rc lc rr lr",
        "mc mr",
    ]
    clicks = [Click(0, "lc", (3, 4)), Click(0, "lr", (3, 4))]
    for second in range(120):
        cell = dice.choice(list(layout.grid))
        stroke = "rc rr" if layout.is_mine(cell) else dice.choice(strokes)
        clicks += [Click(second, button, cell) for button in stroke.split()]
    replay = replay_clicks(layout, clicks)
    lines = to_bytes(replay, "rawvf").decode().partition("Events:\n")[2].splitlines()
    pixels = [line.replace("(", "").replace(")", "").split() for line in lines]
    written = [Click(0, button, (int(y) // 16, int(x) // 16)) for _, button, _, _, x, y in pixels]
    game = replay.game()
    for played in (clicks, written):
        opened, won = peer_game(layout, played)
        assert (opened, won) == ({c for c in layout.grid if game[c].isdigit()}, game.won)
    assert f"BBBV: {ms_toollib.cal_bbbv(peer_board(layout))}\n".encode() in to_bytes(
        replay, "rawvf"
    )


@pytest.mark.parametrize(
    ("events", "moves"),
    [("lr rr xx", ["open A1"]), ("rc rr rr", ["flag A1"]), ("l l", ["open A1"]), ("mr", [])],
)
def test_a_release_without_its_press_and_an_unknown_event(events, moves):
    clicks = [Click(0, name, (0, 0)) for name in events.split()]
    assert [str(move) for _, move in replay_clicks(Layout.parse(".*."), clicks).events] == moves
