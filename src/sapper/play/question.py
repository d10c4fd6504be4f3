"""A question about a position from elsewhere, and the solver's whole answer to it.

The position may be only a part of its board, and some of its cells may have been misread. No proof
rests on the missing part or on such a cell.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sapper.core.board import usual_board
from sapper.core.cut import EDGES, Cut, cut_text, name_edges
from sapper.core.errors import GaveUp, MoveError
from sapper.core.grid import Cell, cell_name
from sapper.core.position import COVERED, Position, marked
from sapper.drawing.scene import Mark, Marks, Risks, Scene, hint_marks
from sapper.formats.content import Content
from sapper.solver.analysis import Analysis, has_risks, solve, with_flags_trusted
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.conflict import Conflict, fitting_cut
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain

# The marks of a hint that an answer shows. The risks say which cells are safe or mines.
_REASONS = Mark.CITED, Mark.BLUE, Mark.ORANGE, Mark.CANCELLED


class Question(NamedTuple):
    """A position, with the cells that may have been misread and the options for solving it."""

    position: Position
    doubtful: frozenset[Cell] = frozenset()  #: Nothing rests on these, or is said about them.
    why: Cell | None = None  #: The cell to prove, in place of the hint.
    trust_flags: bool = False
    timeout: float = DEFAULT_TIMEOUT

    @classmethod
    def of(cls, content: Content) -> "Question":
        """Return the question about a position that was read."""
        return cls(content.require_position(), content.doubtful)

    @property
    def trusted(self) -> Position:
        """The position with its doubtful cells covered, as a covered cell may hide anything."""
        return marked(self.position, self.doubtful, COVERED) if self.doubtful else self.position

    @property
    def marks(self) -> Marks:
        """A mark on each doubtful cell."""
        return dict.fromkeys(self.doubtful, Mark.DOUBTFUL)

    @property
    def all_doubtful(self) -> bool:
        """Whether no cell at all can be trusted."""
        return len(self.doubtful) == self.position.grid.size

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been entered: every cell is covered, and none is doubtful."""
        return self.position.signs.count(COVERED) == self.position.grid.size and not self.doubtful


@dataclass(frozen=True)
class Answer:
    """What was proved, and the hint. Neither rests on what a doubtful cell shows."""

    question: Question
    proved: Analysis | GaveUp
    hint: Hint | None = None  #: None where nothing fits, nothing is left, or time ran out.
    fitting_cut: Cut = ()  #: Where nothing fits: a cut with which something would.

    @property
    def conflict(self) -> Conflict | None:
        """Why no layout fits, if none does."""
        return self.proved.conflict if isinstance(self.proved, Analysis) else None

    @property
    def analysis(self) -> Analysis | None:
        """The analysis, if the count was finished and some layout fits."""
        return None if isinstance(self.proved, GaveUp) or self.conflict else self.proved

    @property
    def wrong_flags(self) -> frozenset[Cell]:
        """The flags on cells that are provably safe."""
        return self.question.position.flags & self.proved.safe

    @cached_property
    def scene(self) -> Scene:
        """The position as it was read, with every risk that is known, the hint and any clash."""
        question, hint = self.question, self.hint
        marks: Marks = dict.fromkeys(
            sorted(self.conflict.numbers if self.conflict else ()), Mark.CLASH
        )
        if hint:
            marks |= {cell: mark for cell, mark in hint_marks(hint).items() if mark in _REASONS}
            marks[hint.cell] = Mark.CHOSEN
        marks |= question.marks
        apart = question.doubtful | (question.position.flags & self.proved.mines)
        risks = None if self.conflict else Risks.of(question.trusted, self._risk, apart)
        return Scene.of(question.position, marks, risks)

    @property
    def why_no_hint(self) -> str:
        """A sentence on why there is no hint, although no contradiction was found."""
        analysis = self.analysis
        if analysis is None or analysis.safe or analysis.least_risky(1):
            return "The solver gave up before it found a hint."
        if self.question.all_doubtful:
            return "No cell was read for sure, so nothing is proved."
        return "No cell is left to open" + (
            ", but doubtful ones." if self.question.doubtful else "."
        )

    @property
    def why_no_risks(self) -> str:
        """A sentence on why undecided cells have no risk, and what gives them one; or nothing."""
        position = self.question.position
        if has_risks(position) or self.question.all_doubtful:
            return ""
        if position.cut:
            return f"Cut at {name_edges(position.cut)}, so the risks are unknown."
        usual = usual_board(position.grid)
        advice = f"try mine_total={usual.mine_total}" if usual else "give it with mine_total="
        return f"The risks need the mine total: {advice}."

    @property
    def conflict_text(self) -> str:
        """Why no layout fits, and any cut with which one would. Empty if a layout fits."""
        reason, cut = self.conflict.text if self.conflict else "", self.fitting_cut
        if not cut:
            return reason
        fits = f"It fits if the board goes on beyond {name_edges(cut)}"
        others = "" if cut == EDGES else ", with any other cut edge"
        return f'{reason}. {fits}: try cut="{cut_text(cut)}"{others}'

    def _risk(self, cell: Cell) -> float | None:
        if cell in self.proved.mines:
            return 1.0
        if cell in self.proved.safe:
            return 0.0
        known = self.analysis if cell not in self.question.doubtful else None
        return known.risk(cell) if known else None


def answer(question: Question) -> Answer:
    """Solve a position, and find its hint or the proof of the cell that is asked about."""
    position, doubtful = question.trusted, question.doubtful
    if question.all_doubtful:  # Then not even its size is sure, to count layouts by.
        unknown = solve(replace(position, mine_total=None, cut=EDGES), timeout=None)
        return Answer(question, replace(unknown.leaving_out(doubtful), position=position))
    believed = with_flags_trusted(position) if question.trust_flags else position
    budget, short = Budget(seconds=question.timeout), question.timeout / 10
    proved: Analysis | GaveUp
    try:
        proved = solve(position, question.trust_flags, question.timeout)
    except GaveUp as stop:
        stop.safe, stop.mines = stop.safe - doubtful, stop.mines - doubtful
        # The time is up, but what was proved deserves a short search for its explanation.
        proved, budget = stop, Budget(seconds=short)
    else:
        if proved.conflict:
            return Answer(question, proved, None, fitting_cut(believed, Budget(seconds=short)))
        proved = proved.leaving_out(doubtful)
    try:
        return Answer(question, proved, _hint(question, believed, proved, budget))
    except (GaveUp, MoveError):
        return Answer(question, proved)


def _hint(
    question: Question, believed: Position, proved: Analysis | GaveUp, budget: Budget
) -> Hint | None:
    cell = question.why
    if cell and cell in question.doubtful:
        text = f"{cell_name(cell)} may have been misread: check it first."
        return Hint(cell, None, text, summary=text)
    if cell or proved.safe or not question.doubtful:
        return explain(believed, cell, proved, budget, Words())
    # The bot's guess will not do here: it takes a doubtful cell for one that can be opened.
    if isinstance(proved, GaveUp) or not (guesses := proved.least_risky(1)):
        return None
    text = (
        "No cell is provably safe without the doubtful cells: check those first. "
        f"If you must guess, try {cell_name(guesses[0])}."
    )
    return Hint(guesses[0], proved.risk(guesses[0]), text, summary=text)
