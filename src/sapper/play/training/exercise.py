"""The exercise: a position on which only moves that can be proved are accepted."""

from collections.abc import Callable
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
from sapper.core.replay import Practice
from sapper.core.turns import Turn
from sapper.core.words import percent, plural
from sapper.drawing.scene import Mark, Marks
from sapper.play.coach import Coach, Notice
from sapper.play.host import Host, Worker
from sapper.solver.analysis import Analysis, solve
from sapper.solver.fair import sample

# On a board up to this size a proof is found within a frame or two, so it needs no worker.
_PROVED_AT_ONCE = 200

SOLVED = Notice("", "Solved.", "good")
RIGHT = "Right."  #: The title of the verdict on a well-chosen cell.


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

    def turned(self, turn: Turn) -> "Task":
        """Return the same task, turned or mirrored."""
        layout = self.layout and turn.layout(self.layout)
        return self._replace(position=turn.position(self.position), layout=layout)

    def targets(self, analysis: Analysis) -> tuple[frozenset[Cell], frozenset[Cell]]:
        """Return the cells to open and the cells to flag. For some goals, any one of them does."""
        position, none = self.position, frozenset[Cell]()
        mines = analysis.mines - position.mines - position.flags
        if self.goal is Goal.GUESS:
            risks = {cell: analysis.probability(cell) or 0 for cell in position.covered}
            lowest = min(risks.values(), default=0)
            return frozenset(cell for cell, risk in risks.items() if risk == lowest), none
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


class Exercise:
    """A wrong move changes nothing on the board: it is explained, and the player tries again."""

    protected = fair = False

    def __init__(self, task: Task, host: Host, changed: Callable[[], object]) -> None:
        """`changed` is called when an explanation has come from the worker."""
        position, grid = task.position, task.position.grid
        only_chooses = task.goal in (Goal.ONE, Goal.GUESS)
        self.task = task
        self.game: Game = PuzzleGame(
            task, task.layout or (None if only_chooses else sample(position))
        )
        quick = host._replace(worker=Worker()) if grid.size <= _PROVED_AT_ONCE else host
        self.coach = Coach(self, quick, changed)
        self.cursor = _nearest_number(position, grid.middle)
        self.solved = False
        self.slips = 0  #: How many wrong moves were made.
        self.helped = False
        self.analysis = solve(position)
        self.to_open, self.to_flag = task.targets(self.analysis)
        self._verdict: Notice | None = None
        self._counterexample: Marks = {}

    def focus_on(self, place: Cell) -> None:
        """Put the cursor near a place, and let a hint prefer the safe cell nearest to it."""
        self.cursor = _nearest_number(self.task.position, place)
        self.coach.preferred = _nearest(self.to_open, place)

    def use_help(self, _reason: Practice, /) -> None:
        """Note that help was asked for. The proof that follows a move is no help."""
        self.helped = self.helped or not (self.solved or self.slips)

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

    @property
    def marks(self) -> Marks:
        """The cells to light up."""
        return self.coach.marks or self._counterexample

    @property
    def notice(self) -> Notice | None:
        """The verdict on the last move, with its proof; or else what the coach has to say."""
        coach, told, verdict = self.coach, self.coach.notice, self._verdict
        if told is None or coach.step:
            return told or verdict
        if verdict:
            return told._replace(title=verdict.title, tone=verdict.tone)
        return told if coach.asked_why else told._replace(title="Hint.")

    @property
    def reminder(self) -> list[Notice]:
        """The instruction once more, after a move that was not made."""
        if self.solved or self._verdict is None or self.coach.step:
            return []
        return [Notice(self.instruction, "Try again.", "faint")]

    @property
    def explained(self) -> bool:
        """Whether all has been said about the cell that was last asked about or refused."""
        coach = self.coach
        steps = len(coach.proof.steps) if coach.proof else 0
        return coach.asked_why and (steps <= 1 or coach.step == steps)

    def clear(self) -> None:
        """Put away whatever is being said or shown."""
        self._verdict, self._counterexample = None, {}
        self.coach.forget_hint()

    def hint(self) -> None:
        """Begin a hint that suits the goal. `coach.next_stage` goes on with it."""
        if self.solved:
            return
        self.clear()
        if self.task.goal is Goal.GUESS:
            self.coach.toggle_overlay()
        elif self.to_open:
            self.coach.next_stage()
            self.coach.next_stage()  # The first stage would only say that there is a safe cell.
        elif mine := _nearest(self.to_flag, self.cursor):
            self.coach.ask_why(mine)

    def move(self, move: Move) -> None:
        """Make a move if it can be proved, and else explain why not."""
        self.clear()
        cells, goal = self.game.targets(move), self.task.goal
        if not cells or move.action is Action.UNFLAG:
            self._verdict = Notice(self._why_idle(move), tone="faint")
        elif move.action is Action.FLAG:
            self._flag(move)
        elif goal is Goal.GUESS and move.cell not in self.analysis.mines:
            self._guess(move.cell)
        elif unproved := set(cells) - self.analysis.safe:
            self._refuse(min(unproved), opened=True)
        elif goal is Goal.CHORD and move.action is Action.OPEN:
            advice = "But open it with a chord: choose a number beside it that has all its flags."
            self._verdict = Notice(advice, "It is safe.", "key")
        elif goal is Goal.ONE:
            self._accept(cells[0])
        else:
            self._play(move)

    def _flag(self, move: Move) -> None:
        if move.cell not in self.analysis.mines:
            self._refuse(move.cell, opened=False)
        elif self.task.goal is Goal.ONE and not self.to_open:
            self._accept(move.cell)
        else:
            self._play(move)

    def _play(self, move: Move) -> None:
        chosen = set(self.game.targets(move))
        changed = set(self.game.play(move))
        if move.opens:
            self.to_open = _still_wanted(self.to_open, chosen, changed)
        else:
            self.to_flag = _still_wanted(self.to_flag, chosen, changed)
        self.solved = not (self.to_open or self.to_flag)
        if self.solved:
            self._verdict = SOLVED
        if move.opens:
            self.analysis = solve(self.game.position)
            self.coach.position_changed()

    def _accept(self, cell: Cell) -> None:
        """Accept a cell as the answer. It stays covered, so that its proof can be shown."""
        self.solved, self._verdict = True, Notice("", RIGHT, "good")
        self.coach.ask_why(cell)

    def _guess(self, cell: Cell) -> None:
        risk = f"The risk at {cell_name(cell)} is {percent(self.analysis.risk(cell) or 0)}"
        if cell not in self.to_open:
            self.slips += 1
            lowest = percent(self.analysis.risk(min(self.to_open)) or 0)
            self._verdict = Notice(f"{risk}, and the lowest is {lowest}.", "Too risky.", "bad")
            return
        self.solved = True
        self._verdict = Notice(f"{risk}, and no cell's is lower.", RIGHT, "good")
        if not self.coach.overlay:
            self.coach.toggle_overlay()

    def _refuse(self, cell: Cell, *, opened: bool) -> None:
        """Explain a wrong move: by the proof against it, or for a guess by a layout against it."""
        self.slips += 1
        if cell in self.analysis.safe | self.analysis.mines:
            self._verdict = Notice("", "That is a mine." if opened else "That is no mine.", "bad")
            self.coach.ask_why(cell)
            return
        position = self.game.position
        mines = sample(marked(position, [cell], MINE if opened else OPEN)).mines
        shown = (mines & beside(position, DIGITS) & position.covered) - position.flags
        self._counterexample = dict.fromkeys(shown, Mark.SUPPOSED_MINE)
        self._counterexample[cell] = Mark.SUPPOSED_MINE if opened else Mark.SUPPOSED_SAFE
        text = (
            f"{cell_name(cell)} could be {'a mine' if opened else 'safe'}: the mines marked !? "
            "would fit every number. Even a lucky guess is no answer."
        )
        self._verdict = Notice(text, "That is a guess.", "bad")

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
    """Return the cells that are still to be done after a move.

    A new number may prove cells that were not asked for. Each that the player chooses stands in
    for one that was, so that the count in the instruction falls with every right move.
    """
    stand_ins = len(chosen - wanted)
    return frozenset(sorted(wanted - changed)[stand_ins:])


def _nearest_number(position: Position, place: Cell) -> Cell:
    """Return the number beside a covered cell that is nearest to a place, or else that place."""
    edge = beside(position, COVERED) & position.grid.where(position.mask(DIGITS))
    return _nearest(edge, place) or place


def _nearest(cells: frozenset[Cell], place: Cell) -> Cell | None:
    return min(sorted(cells), key=lambda cell: dist(cell, place), default=None)
