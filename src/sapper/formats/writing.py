"""The one writer. It refuses to change a board, and says what a format leaves out."""

from collections.abc import Callable
from os import PathLike
from pathlib import PurePath
from typing import NamedTuple, TypeAlias

from sapper.core.errors import FormatError
from sapper.core.game import Game
from sapper.core.grid import cell_name
from sapper.core.layout import Layout
from sapper.core.position import COVERED, MINE, Position
from sapper.core.replay import Event, Replay
from sapper.core.words import expect, listed, quoted
from sapper.formats import link, mbf, mine, rawvf, tatham
from sapper.formats.content import Content
from sapper.formats.files import FilePath, file_name, write_atomically
from sapper.formats.share_code import write_code

Writable: TypeAlias = Layout | Position | Replay | Game


class Written(NamedTuple):
    """A file's bytes, and what its format left out, such as `the start cell (E5)`."""

    data: bytes
    left_out: list[str]


class _LayoutWriter(NamedTuple):
    write: Callable[[Layout], str | bytes]
    holds_start: bool = False


_LAYOUT_WRITERS = {
    "text": _LayoutWriter(str, holds_start=True),
    "code": _LayoutWriter(write_code, holds_start=True),
    "mbf": _LayoutWriter(mbf.write),
    "hex": _LayoutWriter(mbf.write_hex),
    "tatham": _LayoutWriter(tatham.write, holds_start=True),
    "tatham-plain": _LayoutWriter(tatham.write_plain, holds_start=True),
    "link": _LayoutWriter(link.write),
}
_HOLD_A_VARIANT = ("text", "code")
_SUFFIXES = {".txt": "text", ".mbf": "mbf", ".abf": "mbf", ".mine": "mine", ".rawvf": "rawvf"}

WRITABLE = (*_LAYOUT_WRITERS, "mine", "rawvf")


def to_bytes(held: Writable, target_format: str) -> bytes:
    """Return a layout, position, replay or game as the bytes of a file."""
    return written(_content(held, target_format), target_format).data


def write_file(held: Writable, path: FilePath, target_format: str | None = None) -> list[str]:
    """Write a file atomically, by default in its suffix's format. Returns what was left out."""
    expect(path, str | PathLike, "a path")
    target_format = target_format or format_of(path)
    data, left_out = written(_content(held, target_format), target_format)
    write_atomically(path, data)
    return left_out


def format_of(path: FilePath) -> str:
    """The format that a file's suffix stands for."""
    name = _SUFFIXES.get(PurePath(path).suffix.lower())
    if name is None:
        choices = listed(WRITABLE, "or")
        raise FormatError(f"the name {file_name(path)} shows no format: choose {choices}")
    return name


def written(content: Content, target_format: str) -> Written:
    """All of a file's content that a format can hold."""
    name = target_format.lower()
    if name not in WRITABLE:
        choices = listed(WRITABLE, "or")
        raise FormatError(f"{quoted(name)} is not a format that can be written: choose {choices}")
    main = content.main
    variant = (main.layout if isinstance(main, Replay) else main).grid.variant
    if variant and name not in _HOLD_A_VARIANT:
        raise FormatError(f"{name} cannot hold the variant '{variant}': only text and code can")
    if name == "mine":
        data, left_out = _as_mine(content)
    elif name == "text" and isinstance(main, Position):
        hidden = content.layout is not None and content.layout.mines != main.mines | main.flags
        data, left_out = str(main), ["the hidden mines"] if hidden else []
    else:
        return _with_layout(content, name)
    return Written(_encoded(data), left_out)


def _content(held: Writable, target_format: str) -> Content:
    """As text, a game is what its player sees. In other formats it is its layout and moves."""
    expect(held, Writable, "a Layout, Position, Replay or Game")
    expect(target_format, str, "a format's name")
    if not isinstance(held, Game):
        return Content.of(held)
    if held.layout is None or target_format.lower() == "text":
        return Content(position=held.position)
    return Content.of(Replay(held.layout, tuple(Event(0.0, move) for move in held.moves)))


def _with_layout(content: Content, name: str) -> Written:
    layout, _, replay = content
    if layout is None:
        raise FormatError(f"{name} holds a layout, and this position does not show every mine")
    left_out = ["the open cells and flags"] if isinstance(content.main, Position) else []
    if name == "rawvf":
        replay = replay or Replay(layout, tuple(Event(0.0, move) for move in Game(layout).moves))
        if any(event.move is None for event in replay.events):
            left_out.append("the moves that were undone")
        return Written(_encoded(rawvf.write(replay)), left_out)
    writer = _LAYOUT_WRITERS[name]
    left_out += _moves(content) + ([] if writer.holds_start else _start(layout))
    return Written(_encoded(writer.write(layout)), left_out)


def _as_mine(content: Content) -> tuple[str, list[str]]:
    layout, main = content.layout, content.main
    if isinstance(main, Layout):
        covered = Position(main.grid, COVERED * main.grid.size, main.mine_total)
        return mine.write(covered, main), _start(main)
    position = content.position if isinstance(main, Replay) else main
    assert position is not None
    left_out = _moves(content)
    if layout is None and MINE in position.signs:
        left_out.append("the difference between known mines and flags")
    if layout is not None and position.mine_total is None:
        position = Position(position.grid, position.signs, layout.mine_total)
    return mine.write(position, layout), left_out


def _moves(content: Content) -> list[str]:
    return ["the moves"] if content.replay and content.replay.events else []


def _start(layout: Layout) -> list[str]:
    return [] if layout.start is None else [f"the start cell ({cell_name(layout.start)})"]


def _encoded(data: str | bytes) -> bytes:
    return f"{data}\n".encode() if isinstance(data, str) else data
