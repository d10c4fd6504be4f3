"""Moves and the game, which is the only place that knows the rules."""

from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from sapper.core import dealing
from sapper.core.board import PRESETS, Board, as_board
from sapper.core.dealing import Dealer
from sapper.core.errors import LayoutError, MoveError, WrongTypeError
from sapper.core.grid import Cell, Grid, as_cell, cell_name, parse_cell
from sapper.core.layout import Layout, as_layout
from sapper.core.notebook import ArrayLike, Drawn
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, TO_CODES, Position
from sapper.core.words import expect, plural, quoted

_COVERED, _FLAG, _MINE, _ZERO = (COVERED + FLAG + MINE + "0").encode()
_LARGE_FLOOD = 100  # A flood is large if it opens more than one cell in so many.


class Action(StrEnum):
    """What a move does."""

    OPEN = "open"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"

    @classmethod
    def _missing_(cls, value: object) -> Self:
        raise MoveError(f"{quoted(str(value))} is not an action: choose {', '.join(cls)}")


class _MoveParts(NamedTuple):
    action: Action
    cell: Cell


class Move(_MoveParts):
    """An action at a cell. Each may be given by its name."""

    __slots__ = ()

    def __new__(cls, action: Action | str, cell: Cell | str) -> Self:
        action = action if isinstance(action, Action) else Action(action)
        return tuple.__new__(cls, (action, parse_cell(cell) if isinstance(cell, str) else cell))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `open C7`."""
        expect(text, str, "a move, such as 'open C7'")
        action, _, cell = " ".join(text.split()).partition(" ")
        if not cell and action.lower() not in list(Action):
            raise MoveError(f"{quoted(action)} is not a move: give one such as 'open C7'")
        return cls(action.lower(), cell)

    def __str__(self) -> str:
        return f"{self.action} {cell_name(self.cell)}"

    @property
    def opens(self) -> bool:
        """Whether it is an open or a chord, and not about a flag."""
        return self.action in (Action.OPEN, Action.CHORD)


def as_move(move: Move | str) -> Move:
    """Return a move that is given as itself or as text, such as `open C7`."""
    return move if isinstance(move, Move) else Move.parse(move)


class Changed(Collection[Cell]):
    """The cells that a move changed. A flood can hold millions, so they are kept as indices."""

    __slots__ = ("_grid", "indices")

    def __init__(self, grid: Grid, indices: Sequence[int] = ()) -> None:
        self._grid = grid
        self.indices = indices

    def __len__(self) -> int:
        return len(self.indices)

    def __iter__(self) -> Iterator[Cell]:
        return map(self._grid.cell, self.indices)

    def __contains__(self, cell: object) -> bool:
        wanted = parse_cell(cell) if isinstance(cell, str) else cell
        return any(wanted == changed for changed in self)

    def __repr__(self) -> str:
        return f"<{len(self):,} changed>"


class _Made(NamedTuple):
    """A move that was made, with what it takes to undo it."""

    move: Move
    changed: Changed
    dealt: bool  #: Whether this move dealt the layout.


class _UndoneFlood(NamedTuple):
    """A large flood that was undone. To make or undo it again is to copy the signs."""

    labels: bytes
    before: bytes
    after: bytes
    opened: Sequence[int]


class Game(Drawn, ArrayLike):  # pylint: disable=too-many-public-methods
    """A layout and its moves. `Game.new` puts the layout off until the first cell is opened.

    Every move returns the cells that it changed. One that the rules do not allow, such as opening
    a flagged cell or playing on after the end, changes nothing and is not kept.
    """

    def __init__(self, layout: Layout | str, moves: Iterable[Move] | None = None) -> None:
        """Begin with the layout's start cell open, if it has one; or else replay `moves`."""
        if isinstance(layout, Board) or (isinstance(layout, str) and layout in PRESETS):
            raise WrongTypeError("expected a Layout: for a game on a board, use Game.new(board)")
        layout = as_layout(layout)
        expect(moves, Iterable | None, "a list of moves")
        self._begin(layout.board, layout, dealing.deal)
        if moves is None:
            moves = [] if layout.start is None else [Move(Action.OPEN, layout.start)]
        for move in moves:
            self.play(move)

    @classmethod
    def new(cls, board: Board | str, dealer: Dealer = dealing.deal) -> Self:
        """Return a game that gets its layout from `dealer(board, cell)` at the first open."""
        expect(dealer, Callable, "a function that deals")
        game = cls.__new__(cls)
        game._begin(as_board(board), None, dealer)
        return game

    def _begin(self, board: Board, layout: Layout | None, dealer: Dealer) -> None:
        self.board = board
        self.grid = board.grid
        self._layout = layout
        self._dealer = dealer
        self._signs = bytearray([_COVERED]) * board.grid.size
        self._made: list[_Made] = []
        self._opened = 0
        self._flags = 0
        self._exploded: list[int] = []
        self._undone: _UndoneFlood | None = None
        self._rows: tuple[str, ...] = ()
        self._unread: list[Changed] = []  # What has changed since `_rows` was brought up to date.

    def copy(self) -> Self:
        """Return an independent game in the same state, with the same moves to undo."""
        twin = type(self).__new__(type(self))
        # The layout and the moves made never change, so the two games can share them.
        vars(twin).update(vars(self), _signs=self._signs.copy(), _made=self._made.copy())
        vars(twin).update(_unread=self._unread.copy())
        return twin

    __copy__ = copy

    def __str__(self) -> str:
        return str(self.position)

    def __repr__(self) -> str:
        return f"<Game {self.board}, {self.result} after {plural(len(self._made), 'move')}>"

    def __getitem__(self, cell: Cell | str) -> str:
        """What a cell shows, as in a position, without the cost of building one."""
        return chr(self._signs[self.grid.index(cell)])

    @property
    def layout(self) -> Layout | None:
        """The layout, once it is dealt."""
        return self._layout

    @property
    def position(self) -> Position:
        """What the player sees. A mine that was opened shows as a known mine."""
        return Position(self.grid, self._signs.decode(), self.board.mine_total)

    @property
    def seen(self) -> Position:
        """The position. A fair game adds the numbers that were shown and then undone."""
        return self.position

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far, less those undone."""
        return tuple(made.move for made in self._made)

    @property
    def last_move(self) -> Move | None:
        """The move that `undo` would take back."""
        return self._made[-1].move if self._made else None

    @property
    def won(self) -> bool:
        """Whether every safe cell is open."""
        return not self._exploded and not self.safe_left

    @property
    def lost(self) -> bool:
        """Whether a mine was opened."""
        return bool(self._exploded)

    @property
    def over(self) -> bool:
        """Whether it is won or lost."""
        return bool(self._exploded) or not self.safe_left

    @property
    def result(self) -> str:
        """`won`, `lost` or `unfinished`."""
        return "won" if self.won else "lost" if self.lost else "unfinished"

    @property
    def safe_left(self) -> int:
        """How many safe cells are still to open."""
        return len(self._signs) - self.board.mine_total - self._opened

    @property
    def mines_left(self) -> int:
        """The mine total less the flags; below zero when there are too many flags."""
        return self.board.mine_total - self._flags

    @property
    def exploded(self) -> frozenset[Cell]:
        """The mines that were opened; a chord can open several."""
        return self.grid.cells(self._exploded)

    @property
    def rows(self) -> tuple[str, ...]:
        """Each row's signs. Only the rows that have changed since the last call are read again."""
        stale = set[int]() if self._rows else set(range(self.grid.height))
        while self._unread:
            indices, width = self._unread.pop().indices, self.grid.width
            # Finding the rows of a huge flood would take longer than reading them all.
            many = len(indices) > self.grid.height
            stale.update(range(self.grid.height) if many else (it // width for it in indices))
        if stale:
            rows = list(self._rows) or [""] * self.grid.height
            for row in stale:
                rows[row] = self.row(row)
            self._rows = tuple(rows)
        return self._rows

    def row(self, row: int, start: int = 0, stop: int | None = None) -> str:
        """The signs of a row, or of its columns from `start` to before `stop`."""
        first = self.grid.index((row, 0))
        try:
            start, stop, _ = slice(start, stop).indices(self.grid.width)
        except TypeError:
            raise WrongTypeError("expected the columns as integers") from None
        return self._signs[first + start : first + stop].decode()

    def codes(self) -> bytearray:
        """Return `position.codes()`, without the cost of building the position."""
        return self._signs.translate(TO_CODES)

    def numbers(self, changed: Changed) -> list[int]:
        """The numbers that the cells of an open or a chord show, in order; a mine has none."""
        expect(changed, Changed, "what a move returned")
        shown = [self._signs[index] for index in changed.indices]
        return [sign - _ZERO for sign in shown if sign != _MINE]

    def is_protected(self, first_click: dealing.FirstClick | str | None) -> bool:
        """Whether any cell is safe to open: nothing is dealt yet, and the rule protects it."""
        return self._layout is None and first_click != dealing.FirstClick.UNSAFE

    def deal(self, cell: Cell | str) -> Layout:
        """Return the layout. If there is none yet, deal it with `cell` as the first cell."""
        if self._layout is None:
            layout = self._dealer(self.board, as_cell(cell))
            expect(layout, Layout, "a Layout from the dealer")
            if layout.board != self.board:
                raise LayoutError(f"the dealer gave a {layout.board} layout for {self.board}")
            self._layout = layout
        return self._layout

    def open(self, cell: Cell | str) -> Changed:
        """Open a covered cell. A zero floods, around any flags."""
        return self.play(Move(Action.OPEN, cell))

    def flag(self, cell: Cell | str) -> Changed:
        """Flag a covered cell."""
        return self.play(Move(Action.FLAG, cell))

    def unflag(self, cell: Cell | str) -> Changed:
        """Take a flag off."""
        return self.play(Move(Action.UNFLAG, cell))

    def chord(self, cell: Cell | str) -> Changed:
        """Open the covered neighbours of a number that has just as many flags around it."""
        return self.play(Move(Action.CHORD, cell))

    def open_or_chord(self, cell: Cell | str) -> Changed:
        """Chord if the cell shows a number, else open it."""
        return self.play(self.choosing(cell))

    def toggle_flag(self, cell: Cell | str) -> Changed:
        """Flag a cell, or take its flag off."""
        return self.play(self.toggling(cell))

    def choosing(self, cell: Cell | str) -> Move:
        """The move that `open_or_chord` would make."""
        return Move(Action.CHORD if self[cell] in DIGITS else Action.OPEN, cell)

    def toggling(self, cell: Cell | str) -> Move:
        """The move that `toggle_flag` would make."""
        return Move(Action.UNFLAG if self[cell] == FLAG else Action.FLAG, cell)

    def targets(self, move: Move | str) -> list[Cell]:
        """The cells that a move would act on, before any flood; none if it is not allowed."""
        action, cell = as_move(move)
        indices = self._targets(action, self.grid.index(cell))
        return [self.grid.cell(index) for index in indices]

    def play(self, move: Move | str) -> Changed:
        """Make any move."""
        action, cell = as_move(move)
        index = self.grid.index(cell)
        targets = self._targets(action, index)
        if not targets:
            return Changed(self.grid)
        cell, dealt = self.grid.cell(index), False
        if action in (Action.FLAG, Action.UNFLAG):
            self._toggle(index)
            changed = Changed(self.grid, targets)
        else:
            dealt = self._layout is None
            changed = Changed(self.grid, self._flood(self.deal(cell).labels, targets))
        self._made.append(_Made(Move(action, cell), changed, dealt))
        self._unread.append(changed)
        return changed

    def undo(self) -> Changed:
        """Take back the last move, if any. If it dealt the layout, the next open deals again."""
        if not self._made:
            return Changed(self.grid)
        move, changed, dealt = self._made.pop()
        if move.action in (Action.FLAG, Action.UNFLAG):
            self._toggle(changed.indices[0])
        else:
            self._cover(move, changed.indices)
            self._opened -= len(changed) - len(self._exploded)
            self._exploded = []
        if dealt:
            self._layout = None
        self._unread.append(changed)
        return changed

    def _targets(self, action: Action, index: int) -> list[int]:
        signs = self._signs
        if self.over:
            return []
        if action is not Action.CHORD:
            needed = _FLAG if action is Action.UNFLAG else _COVERED
            return [index] if signs[index] == needed else []
        return _chorded(self.grid, signs, index)

    def _cover(self, move: Move, opened: Sequence[int]) -> None:
        signs = self._signs
        if self._undone and self._undone.opened is opened and signs == self._undone.after:
            signs[:] = self._undone.before
            return
        large = move.action is Action.OPEN and len(opened) > len(signs) // _LARGE_FLOOD + 1
        after = bytes(signs) if large else b""
        for index in opened:
            signs[index] = _COVERED
        if large and self._layout:
            self._undone = _UndoneFlood(self._layout.labels, bytes(signs), after, opened)

    def _toggle(self, index: int) -> None:
        flagged = self._signs[index] == _FLAG
        self._signs[index] = _COVERED if flagged else _FLAG
        self._flags += -1 if flagged else 1

    def _flood(self, labels: bytes, targets: list[int]) -> Sequence[int]:
        """Open the targets and all that their zeros lead to, and return the opened indices."""
        signs, old = self._signs, self._undone
        # Any zero of a flood leads to the same cells.
        same = old and old.labels is labels and [old.after[it] for it in targets] == [_ZERO]
        if old and same and signs == old.before:
            signs[:] = old.after
            self._opened, self._exploded = self._opened + len(old.opened), []
            return old.opened
        kinds, strides = self.grid.strides
        for index in targets:
            signs[index] = labels[index]
        opened = array("I", targets)
        for index in opened:  # It grows as the loop runs: it is the flood's queue too.
            if labels[index] == _ZERO:
                for stride in strides[kinds[index]]:
                    if signs[index + stride] == _COVERED:
                        other = index + stride
                        signs[other] = labels[other]
                        opened.append(other)  # pylint: disable=modified-iterating-list
        self._exploded = [index for index in targets if labels[index] == _MINE]
        self._opened += len(opened) - len(self._exploded)
        return opened


def chord_targets(position: Position, cell: Cell) -> list[Cell]:
    """Return the cells that a chord would open, before any flood. A known mine counts as a flag."""
    grid = position.grid
    return list(map(grid.cell, _chorded(grid, position.signs.encode(), grid.index(cell))))


def _chorded(grid: Grid, signs: bytes | bytearray, index: int) -> list[int]:
    around = grid.around(index)
    flags = sum(signs[other] in (_FLAG, _MINE) for other in around)
    if signs[index] != _ZERO + flags:
        return []
    return [other for other in around if signs[other] == _COVERED]


def as_position(position: Position | Game | str) -> Position:
    """Return a position that is given as itself, as a game or as text."""
    if hasattr(position, "shape"):  # Read as it is, it would be solved without its mine total.
        raise WrongTypeError("expected a Position: use Position.parse(array, mine_total)")
    expect(position, Position | Game | str, "a Position")
    if isinstance(position, str):
        return Position.parse(position)
    return position.position if isinstance(position, Game) else position
