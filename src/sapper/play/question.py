"""A question about a position from elsewhere, and the solver's whole answer to it.

`sapper solve` and the editor both ask this way. The position may be only a part of its board, and
some of its cells may have been misread: nothing is called proved that rests on either.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from sapper.core.cut import EDGES, Cut, cut_text, name_edges, parse_cut
from sapper.core.errors import GaveUp, MoveError
from sapper.core.grid import Cell, cell_name, variant_keys
from sapper.core.position import COVERED, DIGITS, FLAG, Position, marked
from sapper.core.words import unproved_percent
from sapper.formats.content import Content
from sapper.solver.analysis import Analysis, solve, with_flags_trusted
from sapper.solver.budget import DEFAULT_TIMEOUT, Budget
from sapper.solver.explaining.conflict import Conflict, fitting_cut
from sapper.solver.explaining.wording import Words
from sapper.solver.hints import Hint, explain

_CAVEAT = "The reading is doubtful, so check it first."


class Question(NamedTuple):
    """A position, with what is uncertain about it and the options for solving it."""

    position: Position
    cut: Cut = ()
    doubtful: frozenset[Cell] = frozenset()  #: The cells that may have been misread.
    doubtful_size: bool = False  #: Whether rows or columns may be missing, or be extra.
    why: Cell | None = None  #: The cell to prove, in place of the hint.
    trust_flags: bool = False
    timeout: float = DEFAULT_TIMEOUT

    @classmethod
    def of(cls, content: Content, cut: Cut | None = None) -> "Question":
        """Return the question about a position that was read. `cut` overrules the reader's."""
        position = content.require_position()
        doubtful_size = bool(content.picture and content.picture.doubtful_size)
        if cut is None:  # Rows or columns that were missed would lie beyond some edge.
            cut = EDGES if doubtful_size else position.cut or parse_cut(content.cut)
        return cls(replace(position, cut=()), cut, content.doubtful, doubtful_size)

    @property
    def trusted(self) -> Position:
        """The position with its doubtful cells covered, as a covered cell may hide anything."""
        return marked(self.position, self.doubtful, COVERED) if self.doubtful else self.position

    @property
    def ignored(self) -> frozenset[Cell]:
        """The doubtful cells that were not read as covered. Nothing is said about these."""
        return frozenset(
            cell for cell in self.doubtful if self.position[cell] not in COVERED + FLAG
        )

    @property
    def is_blank(self) -> bool:
        """Whether nothing has been entered: every cell is covered, and none is doubtful."""
        return not self.position.signs.strip(COVERED) and not self.doubtful

    def as_text(self) -> str:
        """Return the position as a text file, with a line for its cut if it has one."""
        text = f"{self.position}\n"
        return f"{text}cut: {cut_text(self.cut)}\n" if self.cut else text

    def as_json(self) -> dict[str, object]:
        """Return the position's rows, and its total, variant and cut where it has them."""
        position = self.position
        keys: dict[str, object] = {"position": position.rows}
        if position.mine_total is not None:
            keys["mine_total"] = position.mine_total
        keys |= variant_keys(position.grid)
        if self.cut:
            keys["cut"] = self.cut
        return keys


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

    def touches_number(self, cell: Cell) -> bool:
        """Return whether a cell has a neighbour whose number is trusted."""
        return bool(self._numbers_around[self.question.position.grid.index(cell)])

    def risk(self, cell: Cell) -> float | None:
        """Return the risk to show for a covered cell, or None if there is none to show.

        Without a mine total, a cell that touches no number counts as 50%, which means nothing.
        """
        if cell in self.proved.mines:
            return 1.0
        if cell in self.proved.safe:
            return 0.0
        position = self.question.position
        if self.analysis is None or position[cell] not in COVERED + FLAG:
            return None
        if position.mine_total is None and not self.touches_number(cell):
            return None
        return self.analysis.risk(cell)

    def percent(self, cell: Cell) -> int | None:
        """Return `risk` in whole percent, which is 0 or 100 only if that is proved."""
        risk = self.risk(cell)
        if risk is None:
            return None
        proved = cell in self.proved.safe or cell in self.proved.mines
        return round(100 * risk) if proved else unproved_percent(risk)

    @property
    def why_no_hint(self) -> str:
        """A sentence on why there is no hint, although no contradiction was found."""
        analysis = self.analysis
        if analysis and not analysis.safe and not analysis.least_risky(1):
            return "No cell is left to open."
        return "The solver gave up before it found a hint."

    @property
    def conflict_text(self) -> str:
        """Why no layout fits, and any `--cut` with which one would. Empty if a layout fits."""
        reason, cut = self.conflict.text if self.conflict else "", self.fitting_cut
        if not cut:
            return reason
        fits = f"It fits if the board goes on beyond {name_edges(cut)}: try --cut {cut_text(cut)}"
        others = "" if cut == EDGES else ", with any other cut edge"
        return f"{reason}. {fits}{others}"

    @cached_property
    def _numbers_around(self) -> bytes:
        position = self.question.trusted
        return position.grid.count_around(position.mask(DIGITS))


def answer(question: Question) -> Answer:
    """Solve a position, and find its hint or the proof of the cell that is asked about."""
    position, budget = question.trusted, Budget(seconds=question.timeout)
    believed = with_flags_trusted(position) if question.trust_flags else position
    proved: Analysis | GaveUp
    try:
        proved = solve(position, question.trust_flags, question.timeout, question.cut)
    except GaveUp as stop:
        stop.safe, stop.mines = stop.safe - question.ignored, stop.mines - question.ignored
        # The time is up, but what was proved deserves a short search for its explanation.
        proved, budget = stop, Budget(seconds=question.timeout / 10)
    else:
        if proved.conflict:
            return Answer(question, proved, None, fitting_cut(believed, question.cut, budget))
        proved = proved.leaving_out(question.ignored)
    try:
        return Answer(question, proved, _hint(question, believed, proved, budget))
    except (GaveUp, MoveError):
        return Answer(question, proved)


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
