"""The editor: a position that is changed cell by cell, with undo, and the solver's answer live."""

import json
import os
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from sapper.core.board import PRESETS, Header
from sapper.core.cut import EDGES, cut_text, parse_cut
from sapper.core.errors import BoardError, FileError, InputError, SapperError
from sapper.core.grid import SOLVER_LIMIT, STENCILS, Cell, Grid
from sapper.core.position import COVERED, DIGITS, FLAG, Position
from sapper.core.words import quoted, sentence, whole_number
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.files import file_name, read_bytes, write_atomically
from sapper.play.coach import Notice
from sapper.play.host import Host, ignore
from sapper.play.live_answer import LiveAnswer
from sapper.play.question import Question

_UNDO_CELLS = 100_000_000  # Each undo step holds a whole position.
_NOT_TEXT = ".png .jpg .jpeg .webp .gif .bmp .svg .mine .mbf .abf .rawvf .avf .evf .rmv .mvf"
_COUNTING_UP = COVERED + DIGITS

#: Earlier or later questions, each with the cell that was edited.
_Edits = deque[tuple[Question, Cell]]


def parse_board(text: str) -> Header | None:
    """Read a preset or a size, with any total and variant. Returns None for anything else."""
    name, _, variant = text.strip().partition(" ")
    return Header.parse(f"{PRESETS.get(name.lower(), name)} {variant}", SOLVER_LIMIT)


def notes_on(content: Content) -> tuple[str, ...]:
    """Return what to say about a reading. A picture's doubtful cells and cut show on the board."""
    if not (picture := content.picture):
        return content.notes
    notes = []
    if picture.several_boards:
        notes.append("the picture has several boards: check that this is the one")
    if picture.cut_note and not content.cut:
        notes.append("the board reaches the picture's edge: cut it if it goes on")
    return tuple(notes)


class Editor:  # pylint: disable=too-many-public-methods
    """A question that is being edited. `on_change` is called when slow work has finished.

    An edit that cannot be made raises InputError, and changes nothing.
    """

    def __init__(self, question: Question, host: Host, path: str | None = None) -> None:
        """`path` is the file that the position came from, if it came from one."""
        SOLVER_LIMIT.check(question.position.grid.width, question.position.grid.height)
        self.question = question
        self.cursor: Cell = min(question.doubtful, default=(0, 0))
        self.notices: list[Notice] = []  #: What to say until the next edit.
        self.on_change: Callable[[], object] = ignore
        self.live = LiveAnswer(question, host, self._changed)
        self.path = path
        self._host = host
        self._saved = question
        self._done, self._undone = _Edits(), _Edits()
        self.live.ask(question)

    @property
    def grid(self) -> Grid:
        """The position's grid."""
        return self.question.position.grid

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
        if was_doubtful and self.question.doubtful:
            self.go_to_next(1)
        elif not was_doubtful:
            self._step(1)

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
        signs = _COUNTING_UP[: len(STENCILS[self.grid.stencil]) + 2]
        self.set_sign(signs[(signs.find(self.sign) + 1) % len(signs)])

    def toggle_flag(self) -> None:
        """Flag the cell under the cursor if it is covered, and else cover it."""
        self.set_sign(FLAG if self.sign == COVERED else COVERED)

    def go_to_next(self, way: int) -> None:
        """Go to the next (1) or previous (-1) cell that is doubtful, or clashes, or is safe."""
        if not (cells := sorted(self.question.doubtful or self.live.cells_of_interest)[::way]):
            return
        beyond = (
            cell for cell in cells if cell != self.cursor and (cell > self.cursor) == (way > 0)
        )
        hint = self.live.hint
        if way > 0 and hint and not self.question.doubtful and self.cursor not in cells:
            self.cursor = hint.cell
        else:
            self.cursor = next(beyond, cells[0])

    def set_total(self, text: str) -> None:
        """Set the mine total from what was typed. Nothing at all means that it is not known."""
        total = whole_number(text.strip().replace(",", ""))
        if total is None and text.strip():
            raise InputError(f"{quoted(text.strip())} is not a whole number")
        position = replace(self.question.position, mine_total=total)
        self._edit(self.question._replace(position=position))

    def set_board(self, text: str) -> None:
        """Change the size, total and variant to such as `expert`. Cells stay, from the top left."""
        if (header := parse_board(text)) is None:
            choices = f"{', '.join(PRESETS)}, 12x10 or 12x10/20"
            raise BoardError(f"{quoted(text.strip())} is not a board: give {choices}")
        self._reframe(header.grid, 0, 0, header.mine_total)

    def move_edge(self, edge: str, lines: int) -> None:
        """Add so many covered rows or columns at an edge, or take some away."""
        grid, upright = self.grid, edge in ("left", "right")
        width, height = grid.width + lines * upright, grid.height + lines * (not upright)
        if min(width, height) < 1:
            raise BoardError(f"the last {'column' if upright else 'row'} must stay")
        SOLVER_LIMIT.check(width, height)
        down, right = lines * (edge == "top"), lines * (edge == "left")
        total = self.question.position.mine_total
        self._reframe(Grid(width, height, grid.stencil, grid.wrap), down, right, total)

    def toggle_cut(self, edge: str) -> None:
        """Cut an edge, or mend it. `all` cuts every edge, or mends them if all are cut."""
        cut = set(self.question.cut)
        cut = cut ^ {edge} if edge in EDGES else set(EDGES if cut != set(EDGES) else ())
        self._edit(self.question._replace(cut=parse_cut(cut), doubtful_size=False))

    def clear(self) -> None:
        """Cover every cell. The size, the total and the cut stay."""
        position = replace(self.question.position, signs=COVERED * self.grid.size)
        self._edit(Question(position, self.question.cut))
        self.cursor = 0, 0

    def paste(self, read: Callable[[Given], Content]) -> None:
        """Take the position that `read` returns, which is slow work for the worker.

        The variant stays, and so does the total where the size is the same and none is given.
        The cut stays for a text that gives neither a cut nor a total.
        """
        given = (
            Given(stencil=self.grid.stencil, wrap=self.grid.wrap) if self.grid.variant else Given()
        )
        self.notices = [Notice("Reading...", tone="faint")]
        self._host.worker.ask("paste", partial(read, given), self._pasted, self._refused)

    def undo(self) -> None:
        """Take back the last edit."""
        self._travel(self._done, self._undone, "undo")

    def redo(self) -> None:
        """Make the edit that was last taken back again."""
        self._travel(self._undone, self._done, "redo")

    @property
    def unsaved(self) -> bool:
        """Whether leaving now would lose an edit."""
        return self.question != self._saved

    @property
    def text(self) -> str:
        """The position and its cut, as they are saved."""
        return _as_text(self.question)

    @property
    def suggested_path(self) -> str:
        """A name to save under: the file's own, unless that is a picture or another format."""
        path = Path(self.path or "position.txt")
        return str(path.with_suffix(".txt") if path.suffix.lower() in _NOT_TEXT.split() else path)

    def would_overwrite(self, path: str) -> bool:
        """Whether saving would replace anything but this editor's own last save, or its start."""
        path = _checked(path)
        with suppress(FileError):
            if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
                return read_bytes(path) != _file_bytes(self._saved, path)
        return os.path.isfile(path)  # noqa: PTH113

    def save(self, path: str) -> None:
        """Write the position to a file: as JSON for the suffix `.json`, and else as text."""
        path = _checked(path)
        write_atomically(path, _file_bytes(self.question, path))
        self.path, self._saved = path, self.question
        doubts = " The file does not say which cells are doubtful." * bool(self.question.doubtful)
        self.notices = [Notice(f"as {file_name(path)}.{doubts}", "Saved", "good")]

    def _step(self, cells: int) -> None:
        index = self.grid.index(self.cursor) + cells
        self.cursor = self.grid.cell(max(0, min(index, self.grid.size - 1)))

    def _reframe(self, grid: Grid, down: int, right: int, total: int | None) -> None:
        """Put the cells on another grid, moved so far down and right."""
        question, width = self.question, grid.width
        rows = [COVERED * right + row[max(-right, 0) :] for row in question.position.rows]
        rows = ([""] * down + rows[max(-down, 0) :])[: grid.height]
        signs = "".join(row[:width].ljust(width, COVERED) for row in rows).ljust(grid.size, COVERED)
        doubtful = ((row + down, col + right) for row, col in question.doubtful)
        position, (row, col) = Position(grid, signs, total), self.cursor
        self._edit(Question(position, question.cut, frozenset(filter(grid.__contains__, doubtful))))
        self._put_cursor((row + down, col + right))

    def _edit(self, question: Question) -> None:
        self.notices = []
        if question != self.question:
            self._done.append((self.question, self.cursor))
            if len(self._done) * self.grid.size > _UNDO_CELLS:
                self._done.popleft()
            self._undone.clear()
            self._become(question)

    def _travel(self, source: _Edits, target: _Edits, verb: str) -> None:
        self.notices = [] if source else [Notice(f"There is nothing to {verb}.")]
        if source:
            question, cell = source.pop()
            target.append((self.question, cell))
            self._become(question)
            self._put_cursor(cell)

    def _become(self, question: Question) -> None:
        self.question = question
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
        if not (content.picture or question.cut or question.position.mine_total is not None):
            question = question._replace(cut=self.question.cut)
        if question.position.mine_total is None and question.position.grid == self.grid:
            total = self.question.position.mine_total
            question = question._replace(position=replace(question.position, mine_total=total))
        self._edit(question)
        self.cursor = min(question.doubtful, default=(0, 0))
        self.notices = [Notice(sentence(note)) for note in notes_on(content)]
        self._changed()

    def _refused(self, error: SapperError) -> None:
        self.notices = [Notice(sentence(error), "Not pasted.", "bad")]
        self._changed()

    def _changed(self) -> None:
        self.on_change()


def _checked(path: str) -> str:
    """A typed name as a path, if a position can be saved there."""
    path = os.path.expanduser(path.strip())  # noqa: PTH111 (Path would raise on an unknown user.)
    if path in ("", "-"):
        raise InputError("give the file a name")
    if (suffix := Path(path).suffix.lower()) in _NOT_TEXT.split():
        raise InputError(f"a position is not saved as {suffix}: end the name in .txt or .json")
    return path


def _as_text(question: Question) -> str:
    cut = f"cut: {cut_text(question.cut)}\n" * bool(question.cut)
    return f"{question.position}\n{cut}"


def _file_bytes(question: Question, path: str) -> bytes:
    if Path(path).suffix.lower() == ".json":
        return f"{json.dumps(question.as_json())}\n".encode()
    return _as_text(question).encode()
