"""Saved games of Mines, from Simon Tatham's puzzle collection: a game ID and the moves since."""

import re

from sapper.core.errors import FormatError
from sapper.core.game import Action, Game, Move
from sapper.core.words import quoted, whole_number
from sapper.formats.content import Content, claimed_number
from sapper.formats.document import Document
from sapper.formats.sheet import FILLER
from sapper.formats.tatham import layout_of

_SIGNATURE = re.compile(r"SAVEFILE\s*:41:Simon", re.IGNORECASE)
_FIELD = re.compile(r"([A-Za-z]+) *:([0-9]{1,9}):(.*)")
_MOVE = re.compile(r"([FOC])([0-9]+),([0-9]+)")
_STATES = ("MOVE", "SOLVE", "RESTART")


def claims(document: Document) -> bool:
    """Return whether a text has the line that every saved game of the collection begins with."""
    return bool(_SIGNATURE.search(document.text, 0, 1000))


def read(document: Document) -> Content:
    """Return the layout, and the position when it was saved, without the moves that were undone."""
    fields = _fields(document)
    values = dict(fields)
    if values.get("GAME", "").lower() != "mines":
        raise FormatError(f"this is a saved game of {quoted(values.get('GAME', ''))}, not of Mines")
    for key in ("CPARAMS", "DESC", "STATEPOS"):
        if key not in values:
            raise FormatError(f"this saved game is cut short: it has no {key}")
    if values["DESC"].lower().startswith("r"):
        raise FormatError("this game was saved before its first click, so it has no layout yet")
    layout = layout_of(values["CPARAMS"], values["DESC"])
    states = [(key, value) for key, value in fields if key in _STATES]
    played = whole_number(values["STATEPOS"])
    if not played or played > len(states) + 1:
        raise FormatError("this saved game is cut short: some of its moves are missing")
    # A game that the player began by a click has PRIVDESC, and that click among its moves.
    game = Game(layout, [] if "PRIVDESC" in values else None)
    for key, value in states[: played - 1]:
        if key == "RESTART":
            game = Game(layout)
        elif key == "SOLVE":
            safe = (cell for cell in layout.grid if not layout.is_mine(cell))
            game = Game(layout, [Move(Action.OPEN, cell) for cell in safe])
        else:
            _play(game, value.upper())
    return Content(layout, game.position)


def _fields(document: Document) -> list[tuple[str, str]]:
    """Return the key and the value on each line `KEY:LENGTH:VALUE`."""
    fields = []
    for row, line in enumerate(document.sheet.lines):
        if found := _FIELD.fullmatch(line.strip(FILLER)):
            key = found[1].upper()
            if key in (*_STATES, "DESC", "STATEPOS") and len(found[3]) != int(found[2]):
                raise document.sheet.fault(row, f"this {key} is not as long as it says")
            fields.append((key, found[3]))
    return fields


def _play(game: Game, moves: str) -> None:
    """Make the moves of one state, such as `O3,4` or `F0,0;F0,1`. The column comes first."""
    for move in moves.strip(";").split(";"):
        if not (found := _MOVE.fullmatch(move)):
            raise FormatError(f"{quoted(move)} is not a move of Mines")
        act = {"O": game.open, "F": game.toggle_flag, "C": game.chord}[found[1]]
        act((claimed_number(found[3]), claimed_number(found[2])))
