"""Every lesson of the course, against the referee; and lessons that a teacher writes."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from sapper import Game, InputError, Position, SapperError, grade, hint
from sapper.core.position import marked
from sapper.core.symmetry import SYMMETRIES
from sapper.play.training.exercise import Exercise
from sapper.play.training.lessons import check_lesson, course, read_lesson
from sapper.solver.explaining.patterns import PICTURES
from sapper.solver.puzzles.puzzle import KINDS, PATTERNS
from sapper.store.lesson_files import all_lessons, find_lesson
from tests import oracle
from tests.solver.referee import level_of, possible
from tests.training.pupils import OWN, position_of, provable, rules_of

LESSONS = {lesson.name: lesson for lesson in course()}


def hidden_and_needed(position, cell):
    around = oracle.neighbours(position.grid, cell)
    return around & position.covered, int(position[cell]) - len(around & position.mines)


def copies(position, pattern):
    """The numbers of each copy of a pattern's picture on a board, reduced or not."""
    pictures = {
        turn.position(drawn) for drawn in [position_of(PICTURES[pattern])] for turn in SYMMETRIES
    }
    shown = {cell for cell in position.grid if position[cell].isdigit()}
    digits = {it: [cell for cell in it.grid if it[cell].isdigit()] for it in pictures}
    for picture, top, left in product(pictures, range(-2, 9), range(-2, 9)):
        numbers = {(r + top, c + left): (r, c) for r, c in digits[picture]}
        if shown.issuperset(numbers):
            wanted = (hidden_and_needed(picture, at) for at in numbers.values())
            shifted = [({(r + top, c + left) for r, c in cells}, need) for cells, need in wanted]
            if [hidden_and_needed(position, cell) for cell in numbers] == shifted:
                yield set(numbers)


def lowest_risks(position):
    """By listing the mines beside the numbers, and counting the ways to place the others."""
    numbers = [cell for cell in position.grid if position[cell].isdigit()]
    edge = position.covered & set().union(*(oracle.neighbours(position.grid, it) for it in numbers))
    loose = position.covered - edge
    mined = dict.fromkeys(position.covered, Fraction())
    for mines in oracle.layouts(marked(position, loose, "o"), total=False):
        left = position.mine_total - len(mines)
        ways = comb(len(loose), left) if left >= 0 else 0
        for cell in mined:
            mined[cell] += ways * (Fraction(left, len(loose)) if cell in loose else cell in mines)
    return {cell for cell in mined if mined[cell] == min(mined.values())}


def test_the_course_covers_every_pattern():
    assert {lesson.pattern for lesson in course()} == {*PATTERNS, ""}
    assert "diagonals" in LESSONS["rules"].text


def test_an_exercise_that_speaks_of_its_flags_has_some():
    for lesson in course():
        for task in lesson.tasks:
            assert task.position.mines or "The flag" not in task.text, lesson.name


@pytest.mark.parametrize("name", LESSONS)
def test_every_answer_is_the_referees(name, untraced):
    lesson = check_lesson(LESSONS[name], name)
    for task in lesson.tasks:
        exercise = Exercise(task)
        safe, mines = provable(task.position)
        if task.goal == "clear":
            assert grade(task.layout) == {"rules": "easy"}.get(name, name)
            assert exercise.to_open == Game(task.layout).position.covered - task.layout.mines
        elif task.goal == "guess":
            assert (safe, exercise.to_open) == (set(), lowest_risks(task.position))
            assert exercise.to_open < task.position.covered
        else:
            assert exercise.to_open == (set() if task.goal == "flag" else safe)
            assert exercise.to_flag == (mines if task.goal in ("flag", "both") else set())


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.pattern])
def test_every_position_needs_its_pattern(name, untraced):
    pattern = LESSONS[name].pattern
    for position in [LESSONS[name].watch, *(task.position for task in LESSONS[name].tasks)]:
        numbers = [cell for cell in position.grid if position[cell].isdigit()]
        alone = [hidden_and_needed(position, cell) for cell in numbers]
        by_numbers = replace(position, mine_total=None)
        if pattern == "all-mines":
            full = [cells for cells, need in alone if need == len(cells)]
            assert provable(position)[1] == set().union(*full) != set()
            continue
        assert level_of(position) in [kind.level for kind in KINDS if kind.pattern == pattern]
        assert hint(position).pattern == pattern
        if pattern in PICTURES:
            found = set().union(*copies(position, pattern))
            assert found
            assert not provable(marked(by_numbers, found, "o"))[0]
        elif pattern == "counting":
            assert not provable(by_numbers)[0]


def test_reduction_is_needed_in_its_lesson():
    for task in LESSONS["reduction"].tasks:
        assert hint(task.position).reduced or hint(task.position).pattern == "overlap"
        unreduced = marked(replace(task.position, mine_total=None), task.position.mines, "o")
        assert not possible(rules_of(unreduced)) or provable(unreduced) != provable(task.position)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_teachers_lesson_joins_the_list(home, codec):
    (home / "lessons").mkdir(parents=True)
    text = OWN.replace("title", "Title").replace("\n", "\r\n")
    (home / "lessons" / "3_Walls.TOML").write_bytes(text.encode(codec))
    (home / "lessons" / "broken.toml").write_text("title =")
    (home / "lessons" / "notes.txt").write_text("not a lesson")
    lessons, [fault] = all_lessons()
    assert lessons == [*course(), find_lesson("walls")]
    assert lessons[-1].tasks[0].position == Position.parse("o12o\n----")
    assert "broken.toml: this is not TOML" in str(fault)
    assert find_lesson("mine") == find_lesson(str(len(lessons))) == lessons[-1]


def test_a_chord_may_need_its_flags_first():
    text = OWN.replace("o12o\n----", "1oo\n-1-").replace("position", 'goal = "chord"\nposition')
    [task] = check_lesson(read_lesson(text, "my.toml"), "my.toml").tasks
    assert Exercise(task).instruction == "Open 1 safe cell by chording."


def test_a_lesson_by_name_or_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(OWN.replace("Mine", "\\u001b[2J"))
    assert find_lesson(str(path)).title == r"\x1b[2J"
    assert find_lesson("The Hole") is LESSONS["hole"]
    for name, message in (
        ("hol", "did you mean 'hole'"),
        ("0", "its number from 1 to"),
        ("x.toml", "no such"),
    ):
        with pytest.raises(SapperError, match=message):
            find_lesson(name)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title", "titel", "'titel' is not a key here: choose title, "),
        ('"Mine"', "3", "title must be given, as text in quotes"),
        ("[[exercise]]", "[exercise]", "a lesson needs at least one [[exercise]]"),
        (OWN[OWN.index("[[") :], "exercise = [1]", "exercise 1: write it under a line that says"),
        ("position", 'goal = "win"\nposition', "exercise 1: 'win' is not a goal: choose open, "),
        ("position", 'goal = "guess"\nposition', "exercise 1: a cell is provably safe"),
        ("o12o", "o1oo", "exercise 1: nothing can be proved for the goal 'open'"),
        ("position", 'goal = "chord"\nposition', "exercise 1: B1 is safe, but no chord opens it"),
        ("position = '''\no12o", "goal = 'guess'\nposition = '''\n1---", "need the mine total"),
        ("position", 'layout = "..*"\nposition', "a position or a layout, not both"),
        ("11o\\n---", "000", "watch: no cell is left to decide"),
        pytest.param('"Mine"', "[" * 5000, "this is not TOML", id="nested"),
        pytest.param('"Mine"', "9" * 5000, "this is not TOML", id="long number"),
        ("o12o", "o12?", "position: line 1: '?' is none of the signs 0 to 8, -, F, * and o"),
        ("position = '''\no12o", "layout = '''\n..x.", "layout: line 1: 'x' is none of the signs"),
        ("o12o\n----", "o12o\n----\ncut: left", "line 3: 'c' is none of the signs"),
        ("o12o", "o14o", "exercise 1: No layout fits"),
        ("o12o\n----", "1" + "-" * 500, "exercise 1: position: 501x1 is 501 cells"),
        ("title", 'prove = "A1"\ntitle', "watch: prove must name a covered cell"),
        ("position = '''\no12o\n----", "layout = '''\n..*", "its layout needs a start cell"),
        ("position = '''\no12o\n----", "layout = '''\n3x2/1 start A1\n..*\n...", "cannot clear"),
    ],
)
def test_a_faulty_lesson_gets_one_line_with_the_place(old, new, message):
    with pytest.raises(InputError) as error:
        check_lesson(read_lesson(OWN.replace(old, new), "my.toml"), "my.toml")
    assert str(error.value).startswith("my.toml: ")
    assert message.lower() in str(error.value).lower()
