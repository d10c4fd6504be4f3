"""Exercises, and a lesson from its first words to its end."""

from itertools import product

import pytest

from sapper.core.game import Action, Move
from sapper.core.layout import Layout
from sapper.drawing.scene import Mark
from sapper.play.host import Host, ignore
from sapper.play.training.exercise import Exercise, Goal, Task
from sapper.play.training.lessons import course
from sapper.play.training.log import Bookmark
from sapper.play.training.study import Study, next_lesson
from tests import oracle
from tests.training.pupils import flagging, next_move, opening, position_of, saving, told

LESSONS = {lesson.name: lesson for lesson in course()}


def exercise_on(rows, goal, *moves, total=None):
    exercise = Exercise(Task(position_of(rows, total), Goal(goal)), Host(), ignore)
    for move in moves:
        exercise.move(Move.parse(move))
    return exercise


def said(exercise):
    return f"{exercise.notice.title} {exercise.notice.text}".strip()


@pytest.mark.parametrize("goal", [goal for goal in Goal if goal is not Goal.CLEAR])
def test_every_move_on_every_sign_is_made_or_answered(goal):
    start = position_of("*1o1- -----", 2)
    for action, cell in product(Action, start.grid):
        exercise = Exercise(Task(start, goal), Host(), ignore)
        exercise.move(Move(action, cell))
        assert exercise.game.position != start or exercise.notice.text


def test_an_exercise_is_solved_when_all_its_cells_are_done():
    exercise = exercise_on("o121o -----", "both")
    assert exercise.instruction == "Open 3 safe cells and flag 2 mines."
    for name in ("B1", "B3", "B5"):
        exercise.move(opening(name))
    assert (exercise.instruction, exercise.game.over) == ("Flag 2 mines.", False)
    exercise.move(flagging("B2"))
    exercise.move(flagging("B4"))
    assert (exercise.solved, exercise.slips, exercise.game.row(1)) == (True, 0, "1F2F1")


@pytest.mark.parametrize(
    ("goal", "rows", "mines", "move", "left"),
    [
        ("open", "o1--o0- o*oooo-", ".......\n.*.....", "open A4", "Open 1 safe cell."),
        ("flag", "o1--o2- o*oooo-", "...*..*\n.*....*", "flag A4", "Flag 1 mine."),
    ],
)
def test_a_cell_that_a_new_number_proves_counts_too(goal, rows, mines, move, left, monkeypatch):
    layout = Layout.parse(mines)
    monkeypatch.setattr("sapper.play.training.exercise.sample", lambda _position: layout)
    exercise = exercise_on(rows, goal, "open A3", move)
    assert (exercise.instruction, exercise.slips) == (left, 0)


@pytest.mark.parametrize(
    ("move", "words"),
    [("open B4", "That is a mine. The 1 at A2"), ("flag B1", "That is no mine. The 2 at A3")],
)
def test_a_wrong_move_is_refuted_and_changes_nothing(move, words):
    exercise = exercise_on("o12o ----", "both", move)
    assert said(exercise).startswith(words)
    assert (exercise.game.row(1), exercise.slips, exercise.helped) == ("----", 1, False)
    exercise.coach.next_stage()
    assert said(exercise).startswith("Step 1/2.")


@pytest.mark.parametrize("move", [opening("B2"), flagging("B2")])
def test_a_lucky_guess_is_refused_with_a_layout_that_fits(move):
    exercise = exercise_on("o12o ----", "open", str(move))
    assert "Even a lucky guess is no answer" in said(exercise)
    supposed = {cell for cell, mark in exercise.marks.items() if mark is Mark.SUPPOSED_MINE}
    assert (move.cell in supposed) == move.opens
    assert supposed in oracle.layouts(exercise.game.position)
    assert exercise.game.row(1) == "----"


@pytest.mark.parametrize(
    ("goal", "move", "words"),
    [
        ("open", "open A1", "The flag at A1 is right, so it stays."),
        ("open", "unflag A1", "The flag at A1 is right, so it stays."),
        ("open", "chord A3", "A3 is open already: move to a covered cell."),
        ("open", "chord B1", "B1 is covered: open it, or flag it."),
        ("chord", "chord A3", "A chord on the 1 at A3 needs 1 flag around it."),
        ("chord", "open B1", "It is safe. But open it with a chord"),
    ],
)
def test_a_move_that_is_not_wrong_but_does_nothing(goal, move, words):
    exercise = exercise_on("*11- ----", goal, move)
    assert said(exercise).startswith(words)
    assert (exercise.slips, exercise.game.position) == (0, position_of("*11- ----"))


def test_a_guess_must_have_the_lowest_risk():
    exercise = exercise_on("1--- ----", "guess", "open A2", total=2)
    assert said(exercise) == "Too risky. The risk at A2 is 33%, and the lowest is 25%."
    assert exercise.coach.shading is None
    exercise.move(opening("B4"))
    assert said(exercise) == "Right. The risk at B4 is 25%, and no cell's is lower."
    assert exercise.coach.shading((0, 1)) == pytest.approx(1 / 3)


def test_a_hint_suits_the_goal():
    opened, flagged = exercise_on("11o ---", "open"), exercise_on("2o --", "flag")
    guessed = exercise_on("1--- ----", "guess", total=2)
    for exercise in (opened, flagged, guessed):
        exercise.hint()
        assert exercise.helped
    assert said(opened) == "Hint. Look at the lit numbers at A1 and A2."
    assert "B1 and B2 are mines" in said(flagged)
    assert guessed.coach.overlay


def test_a_refusal_is_explained_to_its_last_step_and_then_the_task_is_said_again():
    exercise = exercise_on("o12o ----", "both", "open B4")
    assert [it.text for it in exercise.reminder] == ["Open 1 safe cell and flag 1 mine."]
    explained = []
    for _ in range(3):
        explained.append(exercise.explained)
        exercise.coach.next_stage()
    assert explained == [False, False, True]
    assert exercise_on("o12o ----", "both", "open A2").reminder == exercise.reminder


def test_a_solved_exercise_has_no_hint():
    exercise = exercise_on("11o ---", "open", "open B3")
    exercise.hint()
    assert (said(exercise), exercise.reminder) == ("Solved.", [])


def test_with_nothing_safe_one_mine_is_the_answer():
    exercise = exercise_on("2o- ---", "one")
    assert exercise.instruction == "Flag a cell that must be a mine."
    exercise.move(flagging("B1"))
    assert exercise.solved
    assert said(exercise).startswith("Right. The 2 at A1")


def test_a_lesson_is_watched_step_by_step():
    with saving() as host:
        study = Study(LESSONS["1-2"], host, host.saver.log)
        pages = []
        while not study.number:
            pages.append((told(study)[:9], study.next_step, set(study.marks.values())))
            study.go_on()
        assert [page[:2] for page in pages] == [
            ("The 1-2. ", "watch how"),
            ("Step 1/2.", "go on"),
            ("Step 2/2.", "go on"),
            ("The 2 sti", "your turn"),
        ]
        assert (pages[0][2], pages[-1][2]) == (set(), {Mark.SAFE, Mark.MINE})
        study.move(opening(min(study.exercise.to_flag)))
        assert told(study).endswith("Try again. Open 1 safe cell and flag 1 mine.")
        study.restart()
        study.go_on()
        study.go_back()
        assert (study.begins, study.marks) == (True, {})


@pytest.mark.parametrize("name", ["rules", "all-mines", "chords", "guessing"])
def test_a_lesson_is_played_to_its_end_and_kept(name):
    with saving() as host:
        log = host.saver.log
        study = Study(LESSONS[name], host, log, seed=1)
        for _ in range(100):
            assert told(study)
            study.go_on() if study.waiting else study.move(next_move(study.exercise))
        assert (study.finished, study.next_step) == (True, "back to the list")
        assert log.bookmarks() == {name: Bookmark(len(LESSONS[name].tasks), True)}
        assert next_lesson(course(), log.bookmarks()).name == (
            "all-mines" if name == "rules" else "rules"
        )


def test_later_exercises_are_turned_and_a_lesson_goes_on_where_it_was_left():
    lesson = LESSONS["1-1"]
    with saving() as host:
        host.saver.log.save_bookmark("1-1", Bookmark(4, True))
        host.saver.log.save_bookmark("1-1", Bookmark(2, False))
        assert host.saver.log.bookmarks() == {"1-1": Bookmark(2, True)}
        studies = [Study(lesson, host, host.saver.log, seed) for seed in range(6)]
    shown = {study.exercise.game.position for study in studies}
    assert {study.number for study in studies} == {3}
    assert len(shown) > 2
    assert lesson.tasks[2].position not in shown
    assert studies[0].exercise.game.mines_left == (position := shown.pop()).mine_total - len(
        position.mines
    )
