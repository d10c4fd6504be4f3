"""Pencil marks: cells that the player supposes to be mines, or safe. They are not moves."""

from enum import Enum

from sapper.core.game import Game
from sapper.core.grid import Cell, cell_name
from sapper.core.position import COVERED, DIGITS, FLAG
from sapper.core.words import listed, plural, sentence
from sapper.drawing.scene import Mark, Marks
from sapper.play.view import Notice, Option, options

_MOST_NAMED = 4
_NEXT = {None: Mark.SUPPOSED_MINE, Mark.SUPPOSED_MINE: Mark.SUPPOSED_SAFE}


class _Effect(Enum):
    """What pencil marks can do to a number, in words."""

    TOO_MANY = "would have too many mines"
    TOO_FEW = "would have too little room"
    FULL = "would need no more mines"
    FORCED = "would need every cell that is left"


_BROKEN = {_Effect.TOO_MANY, _Effect.TOO_FEW}


class Pencil:
    """The marks on one game's board. A mark shows only while its cell is covered."""

    def __init__(self) -> None:
        self.checking = False  #: Whether to show the numbers that the marks fill or break.
        self._marks: dict[Cell, Mark] = {}

    def mark(self, game: Game, cell: Cell) -> None:
        """Suppose that a covered cell is a mine; the next time that it is safe; then neither."""
        if game[cell] == COVERED and (mark := _NEXT.get(self._marks.pop(cell, None))):
            self._marks[cell] = mark

    def clear(self) -> None:
        """Rub out every mark."""
        self.checking, self._marks = False, {}

    def marks(self, game: Game) -> Marks:
        """Return the marks to draw, with the numbers that they fill or break if that is wanted."""
        marks: Marks = {
            cell: Mark.CLASH if effect in _BROKEN else Mark.CITED
            for cell, effect in self._effects(game).items()
        }
        return marks | self._shown(game)

    def notice(self, game: Game) -> Notice | None:
        """Say what the marks do to the numbers, or else how to find out."""
        if not self._shown(game):
            return None
        if not self.checking:
            tip = "{pencil_check} shows what follows, which is a hint; {pencil_clear} clears them."
            return Notice("M supposes a mine, and S a safe cell.", "Pencil.", "key", tip=tip)
        effects = self._effects(game)
        numbers = {kind: [at for at, it in effects.items() if it is kind] for kind in _Effect}
        said = [sentence(f"{_named(game, it)} {kind.value}") for kind, it in numbers.items() if it]
        if _BROKEN.intersection(effects.values()):
            return Notice(" ".join(said), "That cannot be.", "bad")
        return Notice(" ".join(said) or "These marks fill or break no number.", "Pencil.", "key")

    def options(self, game: Game) -> tuple[Option, ...]:
        """Return what can be done with the marks, once there are any."""
        return options(pencil="pencil", pencil_clear="clear") if self._shown(game) else ()

    def _shown(self, game: Game) -> dict[Cell, Mark]:
        marks = {} if game.over else self._marks
        return {cell: mark for cell, mark in marks.items() if game[cell] == COVERED}

    def _effects(self, game: Game) -> dict[Cell, _Effect]:
        """Return the numbers beside a mark that are filled or broken. Flags count as mines."""
        marks, around = self._shown(game) if self.checking else {}, game.grid.neighbours
        effects = {}
        for number in sorted({it for cell in marks for it in around(cell) if game[it] in DIGITS}):
            beside = [marks.get(cell, game[cell]) for cell in around(number)]
            need = int(game[number]) - beside.count(FLAG) - beside.count(Mark.SUPPOSED_MINE)
            room = beside.count(COVERED)
            if need <= 0:
                effects[number] = _Effect.TOO_MANY if need else _Effect.FULL
            elif need >= room:
                effects[number] = _Effect.TOO_FEW if need > room else _Effect.FORCED
        return effects


def _named(game: Game, cells: list[Cell]) -> str:
    """`the 2 at B3 and the 1 at B4`; `7 numbers`."""
    if len(cells) > _MOST_NAMED:
        return plural(len(cells), "number")
    return listed(f"the {game[cell]} at {cell_name(cell)}" for cell in cells)
