"""Proofs that are watched, why, and the reason for a loss."""

import pytest

from sapper import Board, Layout, Move
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from tests.play.hosts import FIELD, said, session_on


def test_a_proof_plays_forward_and_back_and_then_begins_again():
    session = session_on(FIELD, "open A1")
    coach = session.coach
    for _ in range(4):
        coach.next_stage()
    assert said(session).startswith("Step 1/2. The 1 at C4")
    assert coach.marks == {(2, 3): Mark.CITED, (1, 4): Mark.MINE}
    for steps, title in ((1, "Step 2/2."), (1, "Step 2/2."), (-1, "Step 1/2."), (-9, "Hint 3/3.")):
        coach.turn_step(steps)
        assert said(session).startswith(title)
    coach.turn_step(2)
    coach.next_stage()
    assert said(session).startswith("Hint 3/3.")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "Hint 1/3. There is"),
        (["A5"], "One of your flags is wrong."),
        (["A5", "B6"], "2 flags"),
    ],
)
def test_the_first_stage_tells_of_a_wrong_flag_but_not_where(flags, words):
    session = session_on(FIELD, "open A1", *(f"flag {cell}" for cell in flags))
    session.coach.next_stage()
    assert (words in said(session), "A5" in said(session), session.coach.marks) == (True, False, {})


@pytest.mark.parametrize(
    ("cell", "words", "mark"),
    [
        ((1, 4), "so B5 is a mine.", Mark.MINE),
        ((0, 4), "so A5 is safe.", Mark.SAFE),
        ((2, 5), "its risk is 50%", Mark.GUESS),
        ((0, 0), "A1 is open: ask about a covered cell.", None),
    ],
)
def test_why_is_a_proof_or_a_risk(cell, words, mark):
    session = session_on(FIELD, "open A1")
    session.coach.ask_why(cell)
    assert (words in said(session), session.coach.marks.get(cell)) == (True, mark)
    assert ("hint" in session.attempt.record.practice) == bool(mark)


@pytest.mark.parametrize(
    ("moves", "verdict", "conclusion"),
    [
        (["open B5"], "B5 was a blunder (a provable mine). The 1 at C4", "so B5 is a mine."),
        (["open C6"], "C6 was a needless guess", "so A5 is safe."),
        (["flag A5", "chord A4"], "a wrong flag at A5", "so B5 is a mine."),
    ],
)
def test_a_loss_comes_with_the_proof_that_was_missed(moves, verdict, conclusion):
    session = session_on(FIELD, "open A1", *moves)
    assert verdict in said(session)
    assert session.coach.proof.steps[-1].text.endswith(conclusion)
    assert session.coach.game.lost


def test_after_a_loss_help_is_about_the_position_before_it_and_costs_nothing():
    session = session_on(Setup(Board.parse("beginner")), "open E5")
    game, coach = session.attempt.game, session.coach
    before, mine = game.position, min(game.layout.mines)
    session.move(game.choosing(mine))
    coach.toggle_overlay()
    assert (coach.game.position, coach.analysis.position) == (before, before)
    coach.toggle_overlay()
    coach.ask_why(mine)
    assert (coach.hint.cell, coach.hint.risk > 0, game.lost) == (mine, True, True)
    assert (session.attempt.record.counted, session.attempt.record.practice) == (True, set())
    session.undo()
    session.move(Move.parse("flag E5"))
    assert (coach.game, coach.notice) == (game, None)


def test_a_loss_that_the_solver_cannot_judge_says_so():
    session = session_on(Layout.parse("\n".join(["*." * 1000] * 501)), "open A1")
    assert said(session).startswith("You lost. The move cannot be judged.")


def test_a_long_proof_is_summed_up_until_it_is_watched():
    setup = Setup(Board.parse("beginner"), no_guess=True, seed="s110", start=(4, 4))
    session = session_on(setup)
    for _ in range(3):
        session.coach.next_stage()
    assert said(session) == "Hint 3/3. B2 is safe. It takes a chain of numbers."
    assert session.coach.notice.next_stage == f"the proof in {len(session.coach.hint.steps)} steps"


def test_a_hint_follows_a_why_that_had_no_answer():
    session = session_on(FIELD, "open A1")
    session.coach.ask_why((0, 0))
    session.coach.next_stage()
    assert said(session) == "Hint 1/3. There is a safe cell to be found."
