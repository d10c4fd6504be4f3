"""A question about a position from elsewhere, and the solver's whole answer to it.

`sapper solve` and the editor both ask this way. The position may be only a part of its board, and
some of its cells may have been misread: nothing is called proved that rests on either.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from sapper.core.cut import EDGES, Cut, cut_text, name_edges, parse_cut
from sapper.core.errors import GaveUp, MoveError
from sapper.core.grid import Cell, cell_name
from sapper.core.position import COVERED, FLAG, Position
from sapper.formats.content import Content
from sapper.solver.analysis import Analysis, solve, with_flags_trusted
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.conflict import Conflict, fitting_cut
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain

_CAVEAT = "The reading is doubtful, so check it first."


class Question(NamedTuple):
    """A position, and all that says how to take it."""

    position: Position
    cut: Cut = ()
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    doubtful_size: bool = False  #: Whether whole rows or columns may have been.
    why: Cell | None = None  #: The cell to prove, in place of the hint.
    trust_flags: bool = False
    timeout: float = DEFAULT_TIMEOUT

    @classmethod
    def of(cls, content: Content, cut: Cut | None = None) -> "Question":
        """Return the question about a position that was read. `cut` overrules the reader's."""
        assert content.position is not None
        doubtful_size = bool(content.picture and content.picture.doubtful_size)
        if cut is None:  # Rows or columns that were missed would lie beyond some edge.
            cut = EDGES if doubtful_size else parse_cut(content.cut)
        return cls(content.position, cut, content.doubtful, doubtful_size)

    @property
    def trusted(self) -> Position:
        """The position with its doubtful cells covered, as a covered cell may hide anything."""
        if not self.doubtful:
            return self.position
        signs = list(self.position.signs)
        for cell in self.doubtful:
            signs[self.position.grid.index(cell)] = COVERED
        return replace(self.position, signs="".join(signs))

    @property
    def ignored(self) -> frozenset[Cell]:
        """The doubtful cells that were not read as covered. Nothing is said about these."""
        return frozenset(
            cell for cell in self.doubtful if self.position[cell] not in COVERED + FLAG
        )

    def as_json(self) -> dict[str, object]:
        """Return the position's rows, and its total, variant and cut where it has them."""
        position, grid = self.position, self.position.grid
        keys: dict[str, object] = {"position": position.rows}
        if position.mine_total is not None:
            keys["mine_total"] = position.mine_total
        if grid.variant:
            keys |= {"stencil": grid.stencil, "wrap": grid.wrap}
        return keys | ({"cut": self.cut} if self.cut else {})


class Answer(NamedTuple):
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

    def risk(self, cell: Cell) -> float | None:
        """Return a covered cell's risk, or None where it is not known."""
        if cell in self.proved.mines or cell in self.proved.safe:
            return float(cell in self.proved.mines)
        covered = self.question.position[cell] in COVERED + FLAG
        return self.analysis.risk(cell) if self.analysis and covered else None

    @property
    def lack_of_hint(self) -> str:
        """A sentence on why there is no hint, although no contradiction was found."""
        analysis = self.analysis
        if analysis and not analysis.safe and not analysis.least_risky(1):
            return "No cell is left to open."
        return "The solver gave up before it found a hint."

    @property
    def complaint(self) -> str:
        """Why no layout fits, going on to the option that would make one fit; or else empty."""
        if self.conflict is None or not self.fitting_cut:
            return self.conflict.text if self.conflict else ""
        cut = self.fitting_cut
        fits = f"It fits if the board goes on beyond {name_edges(cut)}: try --cut {cut_text(cut)}"
        return f"{self.conflict.text}. {fits}" + ", with any other cut edge" * (cut != EDGES)


def answer(question: Question) -> Answer:
    """Solve a position, and find its hint or the proof of the cell that is asked about."""
    position, budget = question.trusted, Budget(seconds=question.timeout)
    believed = with_flags_trusted(position) if question.trust_flags else position
    proved: Analysis | GaveUp
    try:
        proved = solve(position, question.trust_flags, question.timeout, question.cut)
    except GaveUp as stop:
        proved, budget = stop, Budget(seconds=question.timeout / 10)
        stop.safe, stop.mines = stop.safe - question.ignored, stop.mines - question.ignored
    else:
        if proved.conflict:
            return Answer(question, proved, None, fitting_cut(believed, question.cut, budget))
        proved = proved.leaving_out(question.ignored)
    hint = None
    with suppress(GaveUp, MoveError):
        hint = _hint(question, believed, proved, budget)
    return Answer(question, proved, hint)


def _hint(
    question: Question, believed: Position, proved: Analysis | GaveUp, budget: Budget
) -> Hint:
    cell, ignored = question.why, question.ignored
    if cell and cell in ignored:
        text = f"{cell_name(cell)} may have been misread: check it first."
        return Hint(cell, None, text, summary=text)
    if ignored and not cell and not proved.safe:
        text = "No cell is provably safe without the doubtful cells: check those first."
        guesses = proved.least_risky(1) if isinstance(proved, Analysis) else []
        return Hint(min(guesses or ignored), None, text, summary=text)
    hint = explain(believed, cell, proved, budget, Words())
    if question.doubtful or question.doubtful_size:
        return replace(hint, text=f"{hint.text} {_CAVEAT}", summary=f"{hint.summary} {_CAVEAT}")
    return hint
