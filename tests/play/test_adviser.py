"""Hints, proofs that are watched, why, the overlay, and the reason for a loss."""

import pytest

from sapper import Board, Layout
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from sapper.play.view import RISK_LEGEND
from tests.play.hosts import COIN, FIELD, SlowWorker, do, marks, open_cells, session_on, told

ANSWER = ("hint",) * 3


def test_a_hint_comes_in_three_stages_and_stays_while_it_is_followed():
    session = session_on(FIELD, "open A1")
    assert marks(session, "hint") == {}
    assert "Hint 2/3. Look at the lit numbers at A4 and C4." in told(session, "hint")
    assert marks(session) == {(0, 3): Mark.CITED, (2, 3): Mark.CITED}
    view = do(session, "hint")
    assert (view.cursor, view.focus[0], view.onward[0]) == ((0, 4), (0, 4), "hint")
    assert "so A5 is safe" in told(session, "flag B5")
    assert (marks(session, "open A7"), "Hint" in told(session)) == ({}, False)
    assert "hint" in session.attempt.record.practice


def test_where_nothing_is_safe_the_hint_is_the_best_guess():
    session = session_on(COIN, "open A1")
    assert "you must guess" in told(session, "hint")
    assert "The best guess is among the lit cells." in told(session, "hint")
    assert set(marks(session)) == {(0, 3), (1, 3)}
    assert ("50%" in told(session, "hint", "hint"), [*marks(session).values()]) == (
        True,
        [Mark.GUESS],
    )
    assert marks(session, "back") == {}


def test_where_to_look_when_the_total_matters():
    session = session_on(Layout.parse(".*."), "open A1", "hint", "hint")
    assert "Count the mines that are left, and look at the lit cells." in told(session)
    session = session_on(Layout.parse("*..."), "open A2", "hint", "hint")
    assert "Look at the lit number at A2, and count the mines that are left." in told(session)


def test_many_numbers_are_named_by_the_first_and_the_last():
    setup = Setup(Board.parse("beginner"), no_guess=True, seed="s110", start=(4, 4))
    assert "Look at the lit numbers from " in told(session_on(setup), "hint", "hint")


def test_a_proof_plays_forward_and_back_and_then_begins_again():
    session = session_on(FIELD, "open A1", *ANSWER)
    assert told(session, "hint").startswith("Step 1/2. The 1 at C4")
    assert marks(session) == {(2, 3): Mark.CITED, (1, 4): Mark.MINE}
    for commands, title in (
        ("more", "Step 2/2."),
        ("more", "Step 2/2."),
        ("step_back", "Step 1/2."),
        ("step_back step_back", "Hint 3/3."),
        ("more more hint", "Hint 3/3."),
    ):
        assert told(session, *commands.split()).startswith(title)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "Hint 1/3. There is"),
        (["A5"], "One of your flags is wrong."),
        (["A5", "B6"], "2 flags"),
    ],
)
def test_the_first_stage_tells_of_a_wrong_flag_but_not_where(flags, words):
    session = session_on(FIELD, "open A1", *(f"flag {cell}" for cell in flags), "hint")
    assert (words in told(session), "A5" in told(session), marks(session)) == (True, False, {})


@pytest.mark.parametrize(
    ("cell", "words", "mark"),
    [
        ("B5", "so B5 is a mine.", Mark.MINE),
        ("A5", "so A5 is safe.", Mark.SAFE),
        ("C6", "its risk is 50%", Mark.GUESS),
        ("A1", "A1 is open: ask about a covered cell.", None),
    ],
)
def test_why_is_a_proof_or_a_risk(cell, words, mark):
    session = session_on(FIELD, "open A1", f"why {cell}")
    assert (words in told(session), marks(session).get(session.cursor)) == (True, mark)
    assert ("hint" in session.attempt.record.practice) == bool(mark)


def test_a_hint_follows_a_why_that_had_no_answer():
    session = session_on(FIELD, "open A1", "why A1")
    assert told(session, "hint").startswith("Hint 1/3. There is a safe cell to be found.")


def test_a_long_proof_is_summed_up_until_it_is_watched():
    session = session_on(Layout.parse(".*..*.."), "open A3", "open A6", *ANSWER)
    assert told(session) == (
        "Hint 3/3. A1 is safe. It takes counting the mines. Press {hint} for the proof in 4 steps."
    )


def test_a_hint_before_the_first_click_leaves_the_game_counting():
    session = session_on(Setup(Board.parse("expert")))
    assert told(session, "hint") == "The first cell is always safe: open any one."
    do(session, "overlay", "overlay", "open A1")
    assert session.attempt.record.practice == set()
    do(session, "hint")
    assert session.attempt.record.practice == {"hint"}


def test_an_overlay_that_is_left_on_makes_practice_once_it_shows_something():
    session = session_on(Setup(Board.parse("expert")), "overlay", "open A1")
    assert session.attempt.record.practice == {"overlay"}


def test_old_risks_stay_for_a_blink_after_a_move():
    session = session_on(FIELD, "open A1", "overlay", worker=(worker := SlowWorker()))
    worker.finish()
    view = do(session, "open A5")
    assert (view.scene.risk((1, 4)), view.notices) == (1, (RISK_LEGEND,))
    session.host.clock.now += 1
    assert do(session).scene.risks is None
    worker.finish()
    assert (do(session).scene.risk((1, 4)), do(session, "overlay").scene.risks) == (1, None)


@pytest.mark.parametrize("outdating", ["flag A7", "open A7"])
def test_an_answer_for_an_outdated_position_is_dropped(outdating):
    session = session_on(FIELD, "open A1", worker=SlowWorker())
    assert told(session, "hint") == "Thinking..."
    do(session, outdating)
    session.host.worker.finish()
    assert (marks(session), "Hint" in told(session)) == ({}, False)


@pytest.mark.parametrize(
    ("moves", "verdict", "conclusion"),
    [
        (["open B5"], "B5 was a blunder (a provable mine). The 1 at C4", "so B5 is a mine."),
        (["open C6"], "C6 was a needless guess (risk 50%). A5 was safe.", "so A5 is safe."),
        (["flag A5", "chord A4"], "It trusted a wrong flag at A5.", "so B5 is a mine."),
    ],
)
def test_a_loss_comes_with_the_proof_that_was_missed(moves, verdict, conclusion):
    session = session_on(FIELD, "open A1", *moves)
    assert told(session).startswith("You lost.")
    assert (verdict in told(session), conclusion in told(session)) == (True, True)
    assert do(session).scene.mines == tuple(FIELD.rows)


def test_a_forced_guess_that_loses_has_no_proof():
    session = session_on(COIN, "open A1", "open A4")
    assert told(session).startswith("You lost. A4 was a forced guess (risk 50%).")
    assert marks(session) == {}


def test_after_a_loss_help_is_about_the_position_before_it_and_costs_nothing():
    session = session_on(Setup(Board.parse("expert")), "open E5")
    before, mine = do(session).scene.rows, min(session.game.layout.mines)
    open_cells(session, [mine])
    scene = do(session, "overlay").scene
    assert (scene.rows, scene.mines, scene.risk(mine) > 0) == (before, (), True)
    assert "This is just before the loss" in told(session, "overlay", "why")
    assert (session.attempt.record.counted, session.attempt.record.practice) == (True, set())
    assert (do(session, "undo").scene.rows, marks(session)) == (before, {})


def test_a_board_beyond_the_solver_says_so():
    session = session_on(Layout.parse("\n".join(["*." * 1000] * 501)))
    assert told(session, "hint").startswith("No answer. 2000x501 is 1,002,000 cells; the limit")
    assert told(session, "bot_play").startswith("The bot has stopped.")
    assert told(session, "open A1").startswith("You lost. The move cannot be judged.")


def test_a_won_game_points_to_its_replay():
    session = session_on(COIN, "open A1", "overlay", "open B4")
    assert told(session, "hint").startswith(
        "Nothing is left to find. {replay} replays it. You won!"
    )
