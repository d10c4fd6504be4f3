"""Exercises, and a lesson from its first words to its end."""

import re
from itertools import product

import pytest

from sapper.core.game import Action, Move
from sapper.core.layout import Layout
from sapper.drawing.scene import Mark
from sapper.play.training.exercise import Exercise, Goal, Task
from sapper.play.training.lessons import course
from sapper.play.training.log import Bookmark
from sapper.play.training.study import Study, course_list
from sapper.play.view import RISK_LEGEND, Command
from tests import oracle
from tests.play.hosts import do, marks, new_host, told
from tests.training.pupils import next_move, position_of, saving

LESSONS = {lesson.name: lesson for lesson in course()}


def exercise_on(rows, goal, *commands, total=None):
    """A lesson that has come to one exercise, after some commands there."""
    task = Task(position_of(rows, total), Goal(goal))
    study = Study(LESSONS["rules"]._replace(tasks=[task, task]), new_host())
    while not study.number:
        do(study, "open")
    do(study, *commands)
    return study


@pytest.mark.parametrize("goal", [goal for goal in Goal if goal is not Goal.CLEAR])
def test_every_move_on_every_sign_is_made_or_answered(goal):
    start = position_of("*1o1- -----", 2)
    for action, cell in product(Action, start.grid):
        exercise = Exercise(Task(start, goal))
        reply = exercise.move(Move(action, cell))
        assert exercise.game.position != start or reply.to_prove or reply.verdict.text


def test_an_exercise_is_solved_when_all_its_cells_are_done():
    study = exercise_on("o121o -----", "both")
    assert told(study).startswith("Open 3 safe cells and flag 2 mines.")
    assert told(study, "open B1", "open B3", "open B5").startswith("Flag 2 mines.")
    assert told(study, "flag B2", "flag B4", "hint", "flag B2").startswith("Solved.")
    assert (do(study).scene.rows[1], do(study).scene.mines) == ("1F2F1", ())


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
    assert told(exercise_on(rows, goal, "open A3", move)).startswith(left)


@pytest.mark.parametrize(
    ("move", "words"),
    [("open B4", "That is a mine. The 1 at A2"), ("flag B1", "That is no mine. The 2 at A3")],
)
def test_a_wrong_move_is_refuted_to_its_last_step_and_changes_nothing(move, words):
    study = exercise_on("o12o ----", "both", move)
    assert told(study).startswith(words)
    assert told(study).endswith("Try again. Open 1 safe cell and flag 1 mine.")
    assert (do(study).scene.rows[1], study.exercise.helped) == ("----", False)
    assert [told(study, "hint")[:5] for _ in range(3)] == ["Step ", "Step ", "Hint."]
    assert told(study, "back").startswith("Open 1 safe cell and flag 1 mine.")
    assert told(study, "why B1").startswith("Why. ")
    do(study, "back", "back")
    assert study.take_requests() == [Command("close")]


@pytest.mark.parametrize("action", ["open", "flag"])
def test_a_lucky_guess_is_refused_with_a_layout_that_fits(action):
    study = exercise_on("o12o ----", "open", f"{action} B2")
    assert "Even a lucky guess is no answer" in told(study)
    supposed = {cell for cell, mark in marks(study).items() if mark is Mark.SUPPOSED_MINE}
    assert ((1, 1) in supposed) == (action == "open")
    assert supposed in oracle.layouts(study.game.position)
    assert study.game.row(1) == "----"


@pytest.mark.parametrize(
    ("goal", "move", "words"),
    [
        ("open", "open A1", "The flag at A1 is right, so it stays."),
        ("open", "flag A1", "The flag at A1 is right, so it stays."),
        ("open", "chord A3", "A3 is open already: move to a covered cell."),
        ("open", "chord B1", "B1 is covered: open it, or flag it."),
        ("chord", "chord A3", "A chord on the 1 at A3 needs 1 flag around it."),
        ("chord", "open B1", "It is safe. But open it with a chord"),
    ],
)
def test_a_move_that_is_not_wrong_but_does_nothing(goal, move, words):
    study = exercise_on("*11- ----", goal, move)
    assert told(study).startswith(words)
    assert (study.exercise.slips, study.game.position) == (0, position_of("*11- ----"))


def test_a_guess_must_have_the_lowest_risk():
    study = exercise_on("1--- ----", "guess", "open A2", total=2)
    assert told(study).startswith("Too risky. The risk at A2 is 33%, and the lowest is 25%.")
    assert do(study).scene.risks is None
    assert told(study, "open B4").startswith(
        "Right. The risk at B4 is 25%, and no cell's is lower."
    )
    assert do(study).scene.risk((0, 1)) == pytest.approx(1 / 3)
    assert RISK_LEGEND in do(study).notices


def test_a_hint_suits_the_goal():
    opened, flagged = exercise_on("11o ---", "open", "hint"), exercise_on("2o --", "flag", "hint")
    guessed = exercise_on("1--- ----", "guess", "hint", total=2)
    assert [study.exercise.helped for study in (opened, flagged, guessed)] == [True] * 3
    assert told(opened).startswith("Hint. Look at the lit numbers at A1 and A2.")
    assert "B1 and B2 are mines" in told(flagged)
    assert do(guessed).scene.risks


def test_with_nothing_safe_one_mine_is_the_answer():
    study = exercise_on("2o- ---", "one")
    assert told(study).startswith("Flag a cell that must be a mine.")
    assert told(study, "flag B1").startswith("Right. The 2 at A1")


def test_a_lesson_is_watched_step_by_step():
    study, pages = Study(LESSONS["1-2"], new_host()), []
    for command in ("open", "more", "right", "hint"):
        assert do(study, "flag", "why", "overlay").cursor is None
        pages.append((told(study)[:9], told(study).rpartition(": ")[2], set(marks(study).values())))
        do(study, command)
    assert [page[:2] for page in pages] == [
        ("The 1-2. ", "watch how"),
        ("Step 1/2.", "go on"),
        ("Step 2/2.", "go on"),
        ("The 2 sti", "your turn"),
    ]
    assert (pages[0][2], pages[-1][2]) == (set(), {Mark.SAFE, Mark.MINE})
    assert do(study).status.labels[1].text.startswith("position 1 of")
    assert told(study, "retry", "open", "step_back", "left").startswith("The 1-2. ")
    assert marks(study) == {}


@pytest.mark.parametrize("name", ["rules", "all-mines", "chords", "guessing"])
def test_a_lesson_is_played_to_its_end_and_kept(name):
    with saving() as host:
        log, study = host.saver.log, Study(LESSONS[name], host, seed=1)
        for _ in range(100):
            assert told(study)
            study.do(Command("open") if study.waiting else next_move(study.exercise))
        assert told(study).endswith("Lesson complete! {open} or click: back to the list")
        assert study.take_requests()[0] == Command("close")
        assert log.bookmarks() == {name: Bookmark(len(LESSONS[name].tasks), True, 0, True)}
        assert next(it for it in course_list(course(), log) if it.next).name == (
            "all-mines" if name == "rules" else "rules"
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_hints_alone_lead_through_the_lesson_on_chords(seed):
    study = Study(LESSONS["chords"], new_host(), seed=seed)
    for _ in range(40):
        if study.waiting:
            do(study, "open")
        else:
            way = r"(?:Flag ([^.]+), then c|C)hoose the \d at (\w+)\."
            flags, number = re.findall(way, told(study, "hint", "hint"))[-1]
            do(study, *(f"flag {it}" for it in re.findall(r"[A-Z]\d", flags)), f"chord {number}")
            assert not study.exercise.slips
    assert study.finished


def test_a_lesson_finished_with_hints_says_so_and_stays_the_next_until_it_is_solved_alone():
    def finish(study):
        while not study.finished:
            study.do(Command("open") if study.waiting else next_move(study.exercise))
        return told(study), course_list(course(), host.saver.log)[0][3:]

    with saving() as host:
        study = Study(LESSONS["rules"], host)
        while not study.number:
            do(study, "open")
        do(study, "hint")
        study.do(next_move(study.exercise))
        words, entry = finish(study := Study(LESSONS["rules"], host))
        assert "Finished with hints. You had help with 1 of " in words
        assert entry == ("with hints", False, True)
        do(study, "retry")
        assert finish(study)[1] == ("done", True, False)


def test_a_wrong_move_is_not_said_twice():
    study = exercise_on("ooo- oo1- o13- ----", "open", "open D4")
    assert study.adviser.proof.summary.startswith("D4 is a mine. ")
    assert told(study).startswith("That is a mine. This is a 1-3-1")


def test_later_exercises_are_turned_and_a_lesson_goes_on_where_it_was_left():
    lesson = LESSONS["1-1"]
    with saving() as host:
        host.saver.log.save_bookmark("1-1", Bookmark(4, True))
        host.saver.log.save_bookmark("1-1", Bookmark(2, False))
        assert host.saver.log.bookmarks() == {"1-1": Bookmark(2, True)}
        studies = [Study(lesson, host, seed) for seed in range(6)]
    shown = {study.exercise.game.position for study in studies}
    assert {study.number for study in studies} == {3}
    assert len(shown) > 2
    assert lesson.tasks[2].position not in shown
    assert studies[0].exercise.game.mines_left == (position := shown.pop()).mine_total - len(
        position.mines
    )
