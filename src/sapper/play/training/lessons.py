"""Lessons as data: reading a lesson's TOML file, checking it, and listing the course."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from sapper.core.board import Header
from sapper.core.errors import FormatError, SapperError
from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell, Limit, cell_name, parse_cell
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, MINE, SIGNS, Position, marked
from sapper.core.words import listed, printable, quoted
from sapper.play.training.course import course_files, lesson_name
from sapper.play.training.exercise import Goal, PuzzleGame, Task
from sapper.solver.analysis import Analysis, solve, with_flags_trusted
from sapper.solver.generating.no_guess import is_no_guess

LESSON_LIMIT = Limit(480, "a lesson's board")

_KEYS = ("title", "about", "pattern", "text", "watch", "prove", "moral", "exercise")
_EXERCISE_KEYS = ("text", "goal", "position", "layout")
_LAYOUT_SIGNS = DIGITS + "." + MINE
_GOALS = [goal for goal in Goal if goal not in (Goal.CLEAR, Goal.ONE)]


class Lesson(NamedTuple):
    """A few words, a proof to watch, and exercises. docs/programmers/formats.md has the format."""

    name: str
    title: str
    about: str  #: Its line in the list of lessons.
    pattern: str  #: The pattern that every exercise needs; or empty.
    text: str
    watch: Position
    prove: Cell | None  #: The cell whose proof is watched; None for the easiest.
    moral: str  #: What is said after the proof.
    tasks: list[Task]


@cache
def course() -> list[Lesson]:
    """Return Sapper's own lessons, in order."""
    return [read_lesson(file.read_text("utf-8"), file.name) for file in course_files().values()]


def read_lesson(text: str, file_name: str) -> Lesson:
    """Read the text of a lesson's file. `check_lesson` tells whether its boards can be solved."""
    with _place(file_name):
        try:
            written = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise FormatError(f"this is not TOML: {error}") from None
        table = _with_keys(written, _KEYS)
        exercises = table.get("exercise")
        if not exercises or not isinstance(exercises, list):
            raise FormatError("a lesson needs at least one [[exercise]]")
        name = lesson_name(file_name)
        return Lesson(
            name=name,
            title=_words(table, "title") or name,
            about=_words(table, "about"),
            pattern=_words(table, "pattern"),
            text=_words(table, "text"),
            watch=_position(table, "watch"),
            prove=parse_cell(_words(table, "prove")) if "prove" in table else None,
            moral=_words(table, "moral"),
            tasks=[_task(number, it) for number, it in enumerate(exercises, 1)],
        )


def check_lesson(lesson: Lesson, file_name: str) -> Lesson:
    """Return a lesson if each of its boards can be solved; or else say why not."""
    with _place(file_name):
        with _place("watch"):
            _solved(lesson.watch)
            if lesson.prove and lesson.watch[lesson.prove] != COVERED:
                raise FormatError("prove must name a covered cell")
        for number, task in enumerate(lesson.tasks, 1):
            with _place(f"exercise {number}"):
                _check_task(task)
    return lesson


def _solved(position: Position) -> Analysis:
    analysis = solve(position)
    if analysis.conflict:
        raise FormatError(analysis.conflict.text)
    if not position.covered:
        raise FormatError("no cell is left to decide")
    return analysis


def _check_task(task: Task) -> None:
    position, analysis = task.position, _solved(task.position)
    if task.layout and not is_no_guess(task.layout):
        raise FormatError("logic alone cannot clear this layout from its start")
    if not any(task.targets(analysis)):
        raise FormatError(f"nothing can be proved for the goal '{task.goal}'")
    if task.goal is Goal.GUESS and analysis.safe:
        raise FormatError("a cell is provably safe, so there is nothing to guess")
    if task.goal is Goal.GUESS and position.mine_total is None:
        raise FormatError("risks need the mine total, as in the header '9x9/10'")
    if task.goal is Goal.CHORD and (left := analysis.safe - _chorded(position, analysis)):
        raise FormatError(f"{cell_name(min(left))} is safe, but no chord opens it")


def _chorded(position: Position, analysis: Analysis) -> set[Cell]:
    """Return the cells that chords open, once every provable mine is flagged."""
    game = PuzzleGame(Task(marked(position, analysis.mines, MINE), Goal.CHORD), None)
    return {cell for at in position.grid for cell in game.targets(Move(Action.CHORD, at))}


def _task(number: int, exercise: object) -> Task:
    with _place(f"exercise {number}"):
        table = _with_keys(exercise, _EXERCISE_KEYS)
        text, goal = _words(table, "text"), _words(table, "goal").lower() or Goal.OPEN
        if "layout" in table:
            if "position" in table:
                raise FormatError("give a position or a layout, not both")
            layout = Layout.parse(_board_text(table, "layout", _LAYOUT_SIGNS))
            LESSON_LIMIT.check(layout.grid.width, layout.grid.height)
            if layout.start is None:
                raise FormatError(
                    "its layout needs a start cell, as in the header '5x5/3 start A1'"
                )
            return Task(Game(layout).position, Goal.CLEAR, text, layout)
        if goal not in _GOALS:
            raise FormatError(f"{quoted(goal)} is not a goal: choose {listed(_GOALS, 'or')}")
        return Task(_position(table, "position"), Goal(goal), text)


def _with_keys(table: object, keys: tuple[str, ...]) -> dict[str, Any]:
    """Return a table with its keys in lower case, which must be among `keys`."""
    if not isinstance(table, dict):
        raise FormatError("write it under a line that says [[exercise]]")
    for key in table:
        if key.lower() not in keys:
            raise FormatError(f"{quoted(key)} is not a key here: choose {listed(keys, 'or')}")
    return {key.lower(): value for key, value in table.items()}


def _words(table: dict[str, Any], key: str) -> str:
    return printable(" ".join(_text(table, key).split())) if key in table else ""


def _position(table: dict[str, Any], key: str) -> Position:
    """Read a position, in which a flag is a known mine."""
    text = _board_text(table, key, SIGNS)
    with _place(key):
        position = Position.parse(text)
        LESSON_LIMIT.check(position.grid.width, position.grid.height)
    return with_flags_trusted(position)


def _board_text(table: dict[str, Any], key: str, signs: str) -> str:
    """Return a board's text. It must use Sapper's own signs, so that none is left to guess at."""
    text = _text(table, key)
    with _place(key):
        for number, line in enumerate(text.splitlines(), 1):
            strange = [it for it in line if not (it in signs or it.isspace())]
            if strange and not Header.parse(line):
                known = listed([it for it in signs if it not in DIGITS], "and")
                raise FormatError(
                    f"line {number}: {quoted(strange[0])} is none of the signs 0 to 8, {known}"
                )
    return text


def _text(table: dict[str, Any], key: str) -> str:
    if not isinstance(value := table.get(key), str):
        raise FormatError(f"{key} must be given, as text in quotes")
    return value


@contextmanager
def _place(name: str) -> Iterator[None]:
    """Put the name of a file, or of a part of it, before any error about it."""
    try:
        yield
    except SapperError as error:
        raise type(error)(f"{name}: {error}") from None
