"""The editor: a position that is changed cell by cell, with undo, and the solver's answer live."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sapper.core.board import PRESETS, Header
from sapper.core.cut import EDGES
from sapper.core.errors import BoardError, InputError, SapperError
from sapper.core.grid import SOLVER_LIMIT, STENCILS, Cell, Grid
from sapper.core.position import COVERED, DIGITS, FLAG, Position, with_cut
from sapper.core.words import plural, quoted, sentence, whole_number
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.files import file_name
from sapper.play.coach import Notice
from sapper.play.host import Host, ignore
from sapper.play.live_answer import LiveAnswer
from sapper.play.position_file import PositionFile
from sapper.play.question import Question

_UNDO_CELLS = 100_000_000  # Each undo step holds a whole position.

#: A stack of questions for undo or redo, each with the cell that was edited.
_Edits = deque[tuple[Question, Cell]]


def parse_board(text: str) -> Header | None:
    """Read a preset or a size, with any total and variant. Returns None for anything else."""
    name, _, variant = text.strip().partition(" ")
    return Header.parse(f"{PRESETS.get(name.lower(), name)} {variant}", SOLVER_LIMIT)


def notes_on(content: Content) -> tuple[str, ...]:
    """Return the reader's notes for the editor, whose board already shows doubts and the cut."""
    if not (picture := content.picture):
        return content.notes
    notes = []
    if picture.several_boards:
        notes.append("the picture has several boards: check that this is the one")
    if picture.cut_note and not Question.of(content).position.cut:
        notes.append("the board reaches the picture's edge: cut it if it goes on")
    return tuple(notes)


class Editor:
    """A question that is being edited. `on_change` is called when slow work has finished.

    An edit that cannot be made raises InputError, and changes nothing.
    """

    def __init__(self, question: Question, host: Host, path: str | None = None) -> None:
        """`path` is the file that the position came from, if it came from one."""
        SOLVER_LIMIT.check(question.position.grid.width, question.position.grid.height)
        self.question = question
        self.grid = question.position.grid
        self.cursor: Cell = min(question.doubtful, default=(0, 0))
        self.notices: list[Notice] = []  #: What to say until the next edit.
        self.on_change: Callable[[], object] = ignore
        self.live = LiveAnswer(question, host, self._changed)
        self.file = PositionFile(question, path)
        self._host = host
        self._done, self._undone = _Edits(), _Edits()
        self.live.ask(question)

    def row(self, row: int, start: int = 0, stop: int | None = None) -> str:
        """Return the signs of some columns of a row."""
        width = self.grid.width
        return self.question.position.signs[row * width : (row + 1) * width][start:stop]

    @property
    def sign(self) -> str:
        """The sign under the cursor."""
        return self.question.position[self.cursor]

    def set_sign(self, sign: str) -> None:
        """Set the cell under the cursor, which ends any doubt about it."""
        question, index = self.question, self.grid.index(self.cursor)
        signs = question.position.signs
        position = replace(question.position, signs=signs[:index] + sign + signs[index + 1 :])
        self._edit(question._replace(position=position, doubtful=question.doubtful - {self.cursor}))

    def type_sign(self, sign: str) -> None:
        """Set the cell under the cursor and go on: to the next doubtful cell, if this was one."""
        was_doubtful = self.cursor in self.question.doubtful
        self.set_sign(sign)
        if not was_doubtful:
            self._step(1)
        elif self.question.doubtful:
            self.go_to_next(1)

    def backspace(self) -> None:
        """Go back one cell, and cover it."""
        self._step(-1)
        self.set_sign(COVERED)

    def enter(self) -> None:
        """Accept a doubtful cell as it was read; elsewhere, end the row that is being typed."""
        row, col = self.cursor
        if self.cursor in self.question.doubtful:
            self.type_sign(self.sign)
        elif col and row + 1 < self.grid.height:
            self.cursor = row + 1, 0

    def agree_to_all(self) -> None:
        """Accept every doubtful cell as it was read."""
        self._edit(self.question._replace(doubtful=frozenset()))

    def count_up(self) -> None:
        """Turn the cell under the cursor from covered to 0, to 1 and so on, and back to covered."""
        most = len(STENCILS[self.grid.stencil])
        signs = COVERED + DIGITS[: most + 1]
        self.set_sign(signs[(signs.find(self.sign) + 1) % len(signs)])

    def toggle_flag(self) -> None:
        """Flag the cell under the cursor if it is covered, and else cover it."""
        self.set_sign(FLAG if self.sign == COVERED else COVERED)

    def go_to_next(self, way: int) -> None:
        """Go to the next (1) or previous (-1) cell that is doubtful, or clashes, or is safe."""
        cells = sorted(self.question.doubtful or self.live.cells_of_interest, reverse=way < 0)
        if not cells:
            return
        hint, cursor = self.live.hint, self.cursor
        if way > 0 and hint and not self.question.doubtful and cursor not in cells:
            self.cursor = hint.cell
        else:
            ahead = (cell for cell in cells if (cell > cursor if way > 0 else cell < cursor))
            self.cursor = next(ahead, cells[0])

    def set_total(self, text: str) -> None:
        """Set the mine total from what was typed. Nothing at all means that it is not known."""
        total = whole_number(text.strip().replace(",", ""))
        if total is None and text.strip():
            raise InputError(f"{quoted(text.strip())} is not a whole number")
        position = replace(self.question.position, mine_total=total)
        self._edit(self.question._replace(position=position))

    def set_board(self, text: str) -> None:
        """Set the size, total and variant from text such as `expert`. Cells keep their places."""
        if (header := parse_board(text)) is None:
            choices = f"{', '.join(PRESETS)}, 12x10 or 12x10/20"
            raise BoardError(f"{quoted(text.strip())} is not a board: give {choices}")
        self._move_to_grid(header.grid, 0, 0, header.mine_total)

    def move_edge(self, edge: str, lines: int) -> None:
        """Add covered rows or columns at an edge. A negative number of them takes some away."""
        grid, sideways = self.grid, edge in ("left", "right")
        width = grid.width + lines if sideways else grid.width
        height = grid.height if sideways else grid.height + lines
        if min(width, height) < 1:
            raise BoardError(f"the last {'column' if sideways else 'row'} must stay")
        SOLVER_LIMIT.check(width, height)
        down = lines if edge == "top" else 0
        right = lines if edge == "left" else 0
        total = self.question.position.mine_total
        self._move_to_grid(Grid(width, height, grid.stencil, grid.wrap), down, right, total)

    def toggle_cut(self, edge: str) -> None:
        """Cut an edge, or mend it. `all` cuts every edge, or mends them if all are cut."""
        position = self.question.position
        whole = () if position.cut == EDGES else EDGES
        cut = set(position.cut) ^ {edge} if edge in EDGES else whole
        self._edit(self.question._replace(position=with_cut(position, cut)))

    def clear(self) -> None:
        """Cover every cell. The size, the total and the cut stay."""
        position = replace(self.question.position, signs=COVERED * self.grid.size)
        self._edit(Question(position))
        self.cursor = 0, 0

    def paste(self, read: Callable[[Given], Content]) -> None:
        """Replace the position with the one that `read` returns. The worker calls `read`.

        The variant stays, and so does the total where the size is the same and none is given.
        The cut stays for a text that gives neither a cut nor a total.
        """
        grid = self.grid
        given = Given(stencil=grid.stencil, wrap=grid.wrap) if grid.variant else Given()
        self.notices = [Notice("Reading...", tone="faint")]
        self._host.worker.ask("paste", partial(read, given), self._pasted, self._refused)

    def undo(self) -> None:
        """Take back the last edit."""
        self._restore(self._done, self._undone, "undo")

    def redo(self) -> None:
        """Make the edit that was last taken back again."""
        self._restore(self._undone, self._done, "redo")

    @property
    def unsaved(self) -> bool:
        """Whether leaving now would lose an edit."""
        return self.question != self.file.saved

    def save(self, path: str) -> None:
        """Write the position to a file, and say so."""
        text = f"as {file_name(self.file.save(self.question, path))}."
        if doubtful := len(self.question.doubtful):
            text += f" It has {plural(doubtful, 'doubtful cell')} as covered."
        self.notices = [Notice(text, "Saved", "good")]

    def _step(self, cells: int) -> None:
        index = self.grid.index(self.cursor) + cells
        self.cursor = self.grid.cell(max(0, min(index, self.grid.size - 1)))

    def _move_to_grid(self, grid: Grid, down: int, right: int, total: int | None) -> None:
        """Put the cells on another grid, shifted down and right. New cells are covered."""

        def shifted(cell: Cell) -> Cell:
            return cell[0] + down, cell[1] + right

        question, cursor = self.question, shifted(self.cursor)
        rows = [COVERED * right + row[max(-right, 0) :] for row in question.position.rows]
        rows = ([""] * down + rows[max(-down, 0) :])[: grid.height]
        signs = "".join(row[: grid.width].ljust(grid.width, COVERED) for row in rows)
        position = Position(grid, signs.ljust(grid.size, COVERED), total, question.position.cut)
        doubtful = frozenset(cell for cell in map(shifted, question.doubtful) if cell in grid)
        self._edit(Question(position, doubtful))
        self._put_cursor(cursor)

    def _edit(self, question: Question) -> None:
        self.notices = []
        if question != self.question:
            self._done.append((self.question, self.cursor))
            if len(self._done) * self.grid.size > _UNDO_CELLS:
                self._done.popleft()
            self._undone.clear()
            self._set_question(question)

    def _restore(self, source: _Edits, target: _Edits, verb: str) -> None:
        """Go to the last question in `source`, and keep the present one in `target`."""
        if not source:
            self.notices = [Notice(f"There is nothing to {verb}.")]
            return
        self.notices = []
        question, cell = source.pop()
        target.append((self.question, cell))
        self._set_question(question)
        self._put_cursor(cell)

    def _set_question(self, question: Question) -> None:
        self.question, self.grid = question, question.position.grid
        self._put_cursor(self.cursor)
        self.live.ask(question)

    def _put_cursor(self, cell: Cell) -> None:
        (row, col), grid = cell, self.grid
        self.cursor = max(0, min(row, grid.height - 1)), max(0, min(col, grid.width - 1))

    def _pasted(self, content: Content) -> None:
        question = Question.of(content)
        try:
            SOLVER_LIMIT.check(question.position.grid.width, question.position.grid.height)
        except SapperError as error:
            self._refused(error)
            return
        new, old = question.position, self.question.position
        if not (content.picture or new.cut or new.mine_total is not None):
            new = with_cut(new, old.cut)
        if new.mine_total is None and new.grid == old.grid:
            new = replace(new, mine_total=old.mine_total)
        self._edit(question._replace(position=new))
        self.cursor = min(question.doubtful, default=(0, 0))
        self.notices = [Notice(sentence(note)) for note in notes_on(content)]
        self._changed()

    def _refused(self, error: SapperError) -> None:
        self.notices = [Notice(sentence(error), "Not pasted.", "bad")]
        self._changed()

    def _changed(self) -> None:
        self.on_change()
