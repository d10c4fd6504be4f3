"""Marks to think with: pencil marks, and flags from a number."""

from contextlib import closing

import pytest

from sapper import Board, Event, Layout, Move, read_replay, solve, write_file
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from sapper.play.host import Host
from sapper.play.menu import first_game
from sapper.play.preferences import Preferences
from sapper.play.record import Record
from sapper.play.session import Session
from sapper.play.training.lessons import course
from sapper.play.training.study import Study
from sapper.store.autosave import Autosave
from tests.play.hosts import (
    FIELD,
    SlowWorker,
    clear,
    do,
    marks,
    moves,
    new_host,
    open_cells,
    session_on,
    told,
)

MINE, SAFE = Mark.SUPPOSED_MINE, Mark.SUPPOSED_SAFE


def test_a_pencil_mark_goes_round_and_is_no_move():
    session = session_on(FIELD, "open A1")
    assert [marks(session, "pencil A5") for _ in range(3)] == [{(0, 4): MINE}, {(0, 4): SAFE}, {}]
    assert marks(session, "pencil A1", "pencil_check") == {}
    assert len(marks(session, "pencil A5", "pencil B5", "pencil B5")) == 2
    assert "clear" in [option.label for option in session.view().options]
    assert (marks(session, "pencil_clear"), moves(session)) == ({}, ["open A1"])
    assert (session.attempt.record.clicks, session.attempt.record.practice) == (1, {"layout"})


def test_pencil_marks_give_way_to_a_move_a_hint_a_pause_and_the_end():
    session = session_on(FIELD, "open A1", "pencil A5", "pencil C6", "pencil D7")
    assert MINE not in marks(session, "hint").values()
    assert set(marks(session, "back", "open A5", "flag C6")) == {(3, 6)}
    assert marks(session, "pause", "pencil_clear") == {}
    assert set(marks(session, "pause")) == {(3, 6)}
    assert MINE not in marks(session, "open B5").values()
    assert marks(session, "retry") == {}


@pytest.mark.parametrize(
    ("commands", "words", "lit"),
    [
        (
            ["pencil B5"],
            "Pencil. The 1 at A4, the 1 at B4 and the 1 at C4 would need no more mines.",
            {(0, 3): Mark.CITED, (1, 3): Mark.CITED, (2, 3): Mark.CITED},
        ),
        (
            ["flag B5", "pencil A5"],
            "That cannot be. The 1 at A4 and the 1 at B4 would have too many mines.",
            {(0, 3): Mark.CLASH, (1, 3): Mark.CLASH},
        ),
        (
            ["pencil B5", "pencil B5"],
            "That cannot be. The 1 at C4 would have too little room. The 1 at A4 and the 1 at B4 "
            "would need every cell that is left.",
            {(0, 3): Mark.CITED, (1, 3): Mark.CITED, (2, 3): Mark.CLASH},
        ),
        (["pencil A7"], "Pencil. These marks fill or break no number.", {}),
    ],
)
def test_a_check_shows_the_numbers_that_the_marks_fill_or_break(commands, words, lit):
    session = session_on(FIELD, "open A1", *commands)
    plain = marks(session)
    assert (told(session, "pencil_check"), marks(session)) == (words, plain | lit)
    assert marks(session, "pencil_check") == plain


def test_many_numbers_are_counted():
    session = session_on(
        Layout.parse("....\n.*..\n...."), *(f"open {it}" for it in ["A1", "A2", "B1", "C1", "C2"])
    )
    assert "5 numbers would need no more mines." in told(session, "pencil B2", "pencil_check")


def test_plain_marks_are_free_and_each_check_is_a_hint():
    session = session_on(FIELD, "open A1", "pencil B5")
    record = session.attempt.record
    assert ("which is a hint" in told(session), record.hints) == (True, 0)
    do(session, "pencil_check")
    assert ("hint" in record.practice, record.hints) == (True, 1)
    assert marks(session, "open A5") == {(1, 4): MINE}


def test_an_exercise_takes_pencil_marks_and_counts_only_a_check_as_help():
    study = Study(next(it for it in course() if it.name == "cases"), new_host())
    assert marks(study, "pencil C1") == {}
    do(study, "open", "open", "open")
    assert (marks(study, "pencil A5"), study.exercise.helped) == ({(0, 4): MINE}, False)
    do(study, "pencil_check")
    assert (marks(study, "back"), study.exercise.helped) == ({}, True)
    do(study, "pencil A5", "open D4", "open D5")
    assert (study.exercise.solved, marks(study)) == (True, {})


def test_a_number_flags_its_neighbours_in_one_action_that_one_undo_takes_back():
    session = session_on(
        Layout.parse("*.*.\n...."), *(f"open {it}" for it in ["A2", "B1", "B2", "B3"])
    )
    before = moves(session)
    do(session, "flag_around A2")
    assert moves(session) == [*before, "flag A1", "flag A3"]
    assert session.attempt.record.replay.game().position == session.game.position
    do(session, "undo")
    assert moves(session) == before
    do(session, "undo")
    assert moves(session) == before[:-1]


@pytest.mark.parametrize("cell", ["A4", "A1", "A7"])
def test_any_other_cell_flags_nothing_and_costs_nothing(cell):
    session = session_on(FIELD, "open A1")
    assert "Choose a number that has only as many" in told(session, f"flag_around {cell}")
    assert (moves(session), session.attempt.record.practice) == (["open A1"], {"layout"})


def test_a_game_with_flags_from_a_number_sets_no_record_and_its_replay_says_so(tmp_path):
    begun = Record(Setup(FIELD.board), FIELD, [Event(0.0, Move.parse("open A1"))])
    session = Session(begun, new_host())
    assert "so this one is practice" in told(session, "flag_around C4")
    clear(session)
    record = session.attempt.record
    assert (record.result, record.counted) == ("won", False)
    assert "With flags from a number, it is practice." in told(session)
    write_file(record.replay, path := tmp_path / "game.json")
    assert (read_replay(path), read_replay(path).practice) == (record.replay, {"rules"})


def full_numbers_mines(position):
    """The cells beside a number that has only as many covered neighbours as mines."""
    numbers = [cell for cell in position.grid if position[cell].isdigit()]
    hidden = {it: position.covered.intersection(position.grid.neighbours(it)) for it in numbers}
    return set().union(*(hidden[it] for it in numbers if len(hidden[it]) == int(position[it])))


@pytest.mark.parametrize("fair", [False, True])
def test_the_setting_flags_after_every_open_and_an_undo_takes_back_both(fair):
    setup = Setup(Board.parse("12x9/18"), no_guess=not fair, fair=fair, seed="a", start=(4, 4))
    worker = SlowWorker()
    (host := new_host(worker)).preferences.set("auto_flag", "on")
    session = Session(setup, host)
    worker.finish()
    game, shown = session.game, []
    assert "Numbers flag their mines by themselves" in told(session)
    for _ in range(8):
        assert game.position.flags == full_numbers_mines(game.position) != set()
        shown.append(game.position)
        session.cursor = min(solve(game).safe)
        do(session, "open")
        worker.finish()
    for position in reversed(shown):
        do(session, "undo")
        worker.finish()
        assert game.position == position
    assert "nothing to undo" in told(session, "undo")


def test_flags_that_came_by_themselves_are_saved_and_resumed():
    setup = Setup(Board.parse("12x9/18"), no_guess=True, seed="a", start=(4, 4))
    with closing(Autosave()) as autosave:
        session = Session(setup, Host(saver=autosave, preferences=Preferences({"auto_flag": "on"})))
        open_cells(session, sorted(solve(session.game).safe))
        session.close()
    with closing(Autosave()) as autosave:
        resumed = Session(first_game(setup, autosave, resume=True), Host(saver=autosave))
        assert resumed.game.position.flags == session.game.position.flags != set()
        assert resumed.attempt.record.events == session.attempt.record.events
        assert resumed.attempt.record.practice == {"seed", "rules"}
