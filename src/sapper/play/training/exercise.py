"""The exercise: a position on which only moves that can be proved are accepted."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import dist
from typing import NamedTuple

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell, cell_name
from sapper.core.layout import Layout
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN, Position, beside, marked
from sapper.core.symmetry import Symmetry
from sapper.core.words import listed, percent, plural
from sapper.drawing.scene import Mark
from sapper.play.view import Notice
from sapper.solver.analysis import Analysis, solve
from sapper.solver.fair import sample

SOLVED = Notice("", "Solved.", "good")
RIGHT = "Right."  #: The title of the verdict on a well-chosen cell.

_LIT_RADIUS = 3


class Goal(StrEnum):
    """What solves an exercise."""

    OPEN = "open"  #: Opening every cell that is provably safe.
    FLAG = "flag"  #: Flagging every provable mine.
    BOTH = "both"
    CHORD = "chord"  #: Opening every safe cell, by chords alone.
    CLEAR = "clear"  #: Winning a whole game.
    GUESS = "guess"  #: Choosing a cell of the lowest risk.
    ONE = "one"  #: Choosing any safe cell; or, where there is none, flagging a mine.


class Task(NamedTuple):
    """A position, and what to do on it. Only the goal `clear` needs a layout."""

    position: Position
    goal: Goal
    text: str = ""
    layout: Layout | None = None
    #: For the goal `one`, the cells of a deduction that was missed in a game. No other will do.
    missed: frozenset[Cell] = frozenset()

    def turned(self, symmetry: Symmetry) -> "Task":
        """Return the same task, turned or mirrored."""
        layout = self.layout and symmetry.layout(self.layout)
        missed = frozenset(symmetry.cell(self.position.grid, cell) for cell in self.missed)
        position = symmetry.position(self.position)
        return self._replace(position=position, layout=layout, missed=missed)

    def targets(self, analysis: Analysis) -> tuple[frozenset[Cell], frozenset[Cell]]:
        """Return the cells to open and the cells to flag. For some goals, any one of them does."""
        position, none = self.position, frozenset[Cell]()
        mines = analysis.mines - position.mines - position.flags
        if self.goal is Goal.GUESS:
            risks = {cell: analysis.probability(cell) or 0 for cell in position.covered}
            lowest = min(risks.values(), default=0)
            return frozenset(cell for cell, risk in risks.items() if risk == lowest), none
        if self.missed:
            return self.missed & analysis.safe, self.missed & mines
        if self.layout:
            return position.covered - self.layout.mines, none
        if self.goal is Goal.FLAG or (self.goal is Goal.ONE and not analysis.safe):
            return none, mines
        return analysis.safe, mines if self.goal is Goal.BOTH else none


class PuzzleGame(Game):
    """A game that begins at a position. It shows known mines as flags.

    With no layout, cells can be flagged but not opened. Unless it is to be cleared it never ends,
    since an end would show mines that are still to be found.
    """

    def __init__(self, task: Task, layout: Layout | None) -> None:  # pylint: disable=super-init-not-called
        position, self._may_end = task.position, task.goal is Goal.CLEAR
        self._begin(layout.board if layout else Board(position.grid, 0), layout, deal)
        self._given = position
        self._signs[:] = position.signs.replace(MINE, FLAG).encode()
        self._opened = position.mask(DIGITS + OPEN).count(1)
        self._flags = position.mask(FLAG + MINE).count(1)

    @property
    def position(self) -> Position:
        shown = replace(self._given, signs=self._signs.decode())
        return marked(shown, self._given.mines, MINE)

    @property
    def safe_left(self) -> int:
        return super().safe_left if self._may_end else max(super().safe_left, 1)

    @property
    def mines_left(self) -> int:
        return (self._given.mine_total or 0) - self._flags


class Reply(NamedTuple):
    """What an exercise makes of a move."""

    verdict: Notice | None = None
    to_prove: Cell | None = None  #: The cell whose proof explains the verdict.
    counterexample: tuple[tuple[Cell, Mark], ...] = ()  #: A layout that shows a guess to be one.
    opened: bool = False  #: Whether cells were opened.


class Exercise:
    """A task as it is being solved."""

    def __init__(self, task: Task) -> None:
        position = task.position
        only_chooses = task.goal in (Goal.ONE, Goal.GUESS)
        self.task = task
        self.game = PuzzleGame(task, task.layout or (None if only_chooses else sample(position)))
        self.analysis = solve(position)
        self.to_open, self.to_flag = task.targets(self.analysis)
        border = beside(position, COVERED) & position.grid.where(position.mask(DIGITS))
        place = min(task.missed, default=position.grid.middle)
        self.start = nearest(border, place) or place  #: Of the cursor.
        #: The numbers that show where a missed deduction is.
        self.lit = sorted(it for it in border if task.missed and dist(it, self.start) < _LIT_RADIUS)
        self.solved = False
        self.slips = 0  #: How many wrong moves were made.
        self.helped = False  #: Whether a hint, a proof or the risks were asked for.

    @property
    def instruction(self) -> str:
        """What is left to do, in a sentence."""
        goal = self.task.goal
        if goal is Goal.GUESS:
            return "Nothing is surely safe: open a cell of the lowest risk."
        if goal is Goal.CLEAR:
            return "Open every safe cell, with no guess."
        if goal is Goal.ONE:
            return "Open a safe cell." if self.to_open else "Flag a cell that must be a mine."
        cells, mines = plural(len(self.to_open), "safe cell"), plural(len(self.to_flag), "mine")
        if self.to_open and self.to_flag:
            return f"Open {cells} and flag {mines}."
        if goal is Goal.CHORD:
            return f"Open {cells} by chording."
        return f"Open {cells}." if self.to_open else f"Flag {mines}."

    def move(self, move: Move) -> Reply:
        """Make a move if it can be proved, and else say why not."""
        cells, goal = self.game.targets(move), self.task.goal
        if not cells or move.action is Action.UNFLAG:
            return Reply(Notice(self._why_idle(move), tone="faint"))
        if move.action is Action.FLAG:
            return self._flag(move)
        if goal is Goal.GUESS and move.cell not in self.analysis.mines:
            return self._guess(move.cell)
        if unproved := set(cells) - self.analysis.safe:
            return self._refuse(min(unproved), opened=True)
        if goal is Goal.CHORD and move.action is Action.OPEN:
            advice = f"But open it with a chord. {self.way_to_chord(move.cell)}"
            return Reply(Notice(advice, "It is safe.", "key"))
        return self._choose(cells) if goal is Goal.ONE else self._play(move)

    def way_to_chord(self, near: Cell) -> str:
        """Name the nearest number that can be chorded, and the flags that it still needs."""
        game, mines, ways = self.game, self.analysis.mines, {}
        for cell in game.grid.where(game.position.mask(DIGITS)):
            covered = {it for it in game.grid.neighbours(cell) if game[it] == COVERED}
            if covered - mines and covered - mines <= self.analysis.safe:
                ways[cell] = sorted(covered & mines)
        number = nearest(frozenset(ways), near)
        assert number is not None  # A lesson is refused unless a chord opens each safe cell.
        flags = ways[number]
        choose = f"Flag {listed(map(cell_name, flags))}, then choose" if flags else "Choose"
        return f"{choose} the {game[number]} at {cell_name(number)}."

    def _choose(self, cells: Sequence[Cell]) -> Reply:
        right = self.to_open.intersection(cells)
        return self._accept(min(right)) if right else Reply(_not_it(cells[0], "safe"))

    def _flag(self, move: Move) -> Reply:
        if move.cell not in self.analysis.mines:
            return self._refuse(move.cell, opened=False)
        if self.task.goal is not Goal.ONE or self.to_open:
            return self._play(move)
        if move.cell in self.to_flag:
            return self._accept(move.cell)
        self.game.play(move)
        return Reply(_not_it(move.cell, "a mine"))

    def _play(self, move: Move) -> Reply:
        chosen = set(self.game.targets(move))
        changed = set(self.game.play(move))
        if move.opens:
            self.to_open = _still_wanted(self.to_open, chosen, changed)
            self.analysis = solve(self.game.position)
        else:
            self.to_flag = _still_wanted(self.to_flag, chosen, changed)
        self.solved = not (self.to_open or self.to_flag)
        return Reply(SOLVED if self.solved else None, opened=move.opens)

    def _accept(self, cell: Cell) -> Reply:
        """Accept a cell as the answer. It stays covered, so that its proof can be shown."""
        self.solved = True
        return Reply(Notice("", RIGHT, "good"), cell)

    def _guess(self, cell: Cell) -> Reply:
        risk = f"The risk at {cell_name(cell)} is {percent(self.analysis.risk(cell) or 0)}"
        if cell not in self.to_open:
            self.slips += 1
            lowest = percent(self.analysis.risk(min(self.to_open)) or 0)
            return Reply(Notice(f"{risk}, and the lowest is {lowest}.", "Too risky.", "bad"))
        self.solved = True
        return Reply(Notice(f"{risk}, and no cell's is lower.", RIGHT, "good"))

    def _refuse(self, cell: Cell, *, opened: bool) -> Reply:
        """Explain a wrong move: by the proof against it, or for a guess by a layout against it."""
        self.slips += 1
        if cell in self.analysis.safe | self.analysis.mines:
            return Reply(
                Notice("", "That is a mine." if opened else "That is no mine.", "bad"), cell
            )
        position = self.game.position
        mines = sample(marked(position, [cell], MINE if opened else OPEN)).mines
        shown = (mines & beside(position, DIGITS) & position.covered) - position.flags
        marks = dict.fromkeys(shown, Mark.SUPPOSED_MINE)
        marks[cell] = Mark.SUPPOSED_MINE if opened else Mark.SUPPOSED_SAFE
        text = (
            f"{cell_name(cell)} could be {'a mine' if opened else 'safe'}: the mines marked M "
            "would fit every number. Even a lucky guess is no answer."
        )
        return Reply(Notice(text, "That is a guess.", "bad"), counterexample=tuple(marks.items()))

    def _why_idle(self, move: Move) -> str:
        """Say why a move does nothing."""
        sign, name = self.game[move.cell], cell_name(move.cell)
        if sign == FLAG:
            return f"The flag at {name} is right, so it stays."
        if sign == COVERED:
            return f"{name} is covered: open it, or flag it."
        around = [self.game[cell] for cell in self.game.grid.neighbours(move.cell)]
        meant_to_chord = FLAG in around or self.task.goal is Goal.CHORD
        if move.action is Action.CHORD and sign in DIGITS and COVERED in around and meant_to_chord:
            flags = plural(int(sign), "flag")
            return f"A chord on the {sign} at {name} needs {flags} around it."
        return f"{name} is open already: move to a covered cell."


def _still_wanted(
    wanted: frozenset[Cell], chosen: set[Cell], changed: set[Cell]
) -> frozenset[Cell]:
    """Return the cells that are still to be opened, or flagged, after a move.

    A new number may prove cells that were not asked for. Each that the player chooses stands in
    for one that was, so that the count in the instruction falls with every right move.
    """
    stand_ins = len(chosen - wanted)
    return frozenset(sorted(wanted - changed)[stand_ins:])


def _not_it(cell: Cell, what: str) -> Notice:
    text = "But it is not what you missed: look beside the lit numbers."
    return Notice(text, f"{cell_name(cell)} is {what}.", "key")


def nearest(cells: frozenset[Cell], place: Cell) -> Cell | None:
    """Return the cell that is nearest to a place, if there is any."""
    return min(sorted(cells), key=lambda cell: dist(cell, place), default=None)
