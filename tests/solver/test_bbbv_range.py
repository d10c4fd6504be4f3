"""Dealing with a range of 3BV, and keeping such games apart."""

import json
from contextlib import closing
from dataclasses import replace

import ms_toollib
import pytest

from sapper import Board, BoardError, FirstClick, GaveUp, Level, grade, read_replay
from sapper.core.dealing import BbbvRange
from sapper.core.setup import Setup
from sapper.formats import rawvf, replay_json
from sapper.play.host import Host
from sapper.play.menu import GameForm
from sapper.play.session import Session
from sapper.solver.dealer import deal_setup
from sapper.solver.generating import bbbv
from sapper.store.autosave import Autosave
from sapper.store.statistics import read_statistics
from tests.play.hosts import StillClock, clear, do, session_on

BEGINNER = Board.parse("beginner")


def setup_with(wanted, **choices):
    return Setup(BEGINNER, bbbv=BbbvRange.parse(wanted), **choices)


@pytest.fixture(autouse=True)
def _few_redraws(monkeypatch):
    monkeypatch.setattr(bbbv, "MOST_REDRAWS", 200)


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("wanted", ["12-18", "3", "44..50"])
@pytest.mark.parametrize(
    "choices",
    [{}, {"first_click": FirstClick.UNSAFE}, {"no_guess": True, "level": Level.MEDIUM}],
)
def test_the_layout_is_in_the_range_and_keeps_all_other_promises(wanted, choices):
    setup = setup_with(wanted, seed="x", **choices)
    layout = deal_setup(setup, (4, 4))
    labelled = ms_toollib.cal_board_numbers([[-mine for mine in row] for row in layout.tolist()])
    assert setup.bbbv.least <= ms_toollib.cal_bbbv(labelled) <= setup.bbbv.most
    assert (layout.board, layout) == (BEGINNER, deal_setup(setup, (4, 4)))
    assert setup.first_click or layout.number((4, 4)) == 0
    assert not setup.level or grade(layout) is setup.level


def test_a_no_guess_layout_is_improved_when_redrawing_takes_too_many_clearings(monkeypatch):
    monkeypatch.setattr(bbbv, "CLEARED_REDRAWS", 0)
    layout = deal_setup(setup_with("10-14", seed="x", no_guess=True, level=Level.HARD), (4, 4))
    assert (10 <= layout.bbbv <= 14, grade(layout)) == (True, "hard")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("generate beginner --bbbv 20-10", "'20-10' is not a range of 3BV"),
        ("generate beginner --bbbv 72-99", "it has 71 safe cells"),
        ("generate 200x200/9 --bbbv 1-9", "up to 10,000 cells"),
        ("classic 4x4/1 --bbbv 9-12", "found no layout of 4x4/1 with a 3BV of 9-12"),
        ("play 4x4/1 --bbbv 9-12", "the nearest had"),
        ("play --fair --bbbv 5-9", "--bbbv cannot go with it"),
        ("classic --layout x --bbbv 5-9", "--bbbv cannot go with it"),
    ],
)
def test_a_range_that_cannot_be_met_is_refused(sapper, arguments, reason):
    code, _, error = sapper(*arguments.split())
    assert (code > 0, reason in error) == (True, True), error


def test_generate_takes_a_range(sapper):
    _, out, _ = sapper("generate", "beginner", "--bbbv", "10-11", "--count", "3", "--json")
    assert {json.loads(line)["bbbv"] for line in out.splitlines()} in ({10}, {11}, {10, 11})


def test_the_bot_plays_only_layouts_in_the_range(sapper):
    _, out, _ = sapper(
        "bot", "5x5/3", "--bbbv", "1", "--first-click", "opening", "--games", "5", "--jobs", "1"
    )
    assert ("3BV 1-1 at A1" in out, "won 5 of 5" in out) == (True, True)


def test_the_form_has_a_range_and_the_game_offers_any_where_it_cannot_be_met():
    form = GameForm.of(Setup(Board.parse("4x4/1"))).changed("bbbv", " 9 - 12 ")
    assert GameForm.of(form.setup()).bbbv == "9-12"
    with pytest.raises(BoardError, match="a fair game changes its layout"):
        form.changed("dealing", "fair").setup()
    session = session_on(form.setup(), "open A1")
    assert do(session).dialog.options[0].label == "Play any 3BV"
    assert do(session, "ask_less").status.labels[1].text == "ordinary"
    with pytest.raises(GaveUp, match="no layout of 3x3/0"):
        deal_setup(replace(form.setup(), board=Board.parse("3x3/0")), (0, 0))


def test_such_a_game_has_records_of_its_own_and_says_so_in_an_export():
    setup = setup_with("10-20")
    with closing(Autosave()) as saver:
        session = Session(setup, Host(StillClock(), saver))
        session.begin(setup)
        do(session, "open E5")
        session.host.clock.now = 2
        clear(session)
        assert (saver.best_time(setup), saver.best_time(Setup(BEGINNER))) == (2, None)
        assert saver.last_setup == setup
    [standing] = read_statistics(0).standings
    assert standing.kind.setup.label == "ordinary, 3BV 10-20"
    replay = session.attempt.record.replay
    assert read_replay(replay_json.write(replay).encode()).origin.setup == setup
    assert read_replay(rawvf.write(replay).encode()).practice == {"rules"}
