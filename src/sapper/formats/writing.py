"""Writing any format. A format that would change the board is refused; omissions are listed."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from sapper.core.errors import FormatError, WrongTypeError
from sapper.core.game import Game, Move
from sapper.core.grid import cell_name
from sapper.core.layout import Layout
from sapper.core.position import COVERED, MINE, Position
from sapper.core.replay import Event, Replay
from sapper.core.words import expect, listed, quoted
from sapper.formats import chat, link, mbf, mine, rawvf, tatham
from sapper.formats.content import Content
from sapper.formats.files import FilePath, file_name, write_atomically
from sapper.formats.share_code import write_code

if TYPE_CHECKING:
    from sapper.drawing.animation import Progress
    from sapper.drawing.picture import Drawable, Picture

Writable: TypeAlias = Layout | Position | Replay | Game


class Output(NamedTuple):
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
    "labelled": _LayoutWriter(chat.write_labelled, holds_start=True),
    "emoji": _LayoutWriter(chat.write_emoji),
    "spoilers": _LayoutWriter(chat.write_spoilers, holds_start=True),
}
POSITION_WRITERS: dict[str, Callable[[Position], str]] = {
    "text": str,
    "labelled": chat.write_labelled,
    "emoji": chat.write_emoji,
}
_HOLD_A_VARIANT = (*POSITION_WRITERS, "spoilers", "code", "json")
_SUFFIXES = {".txt": "text", ".abf": "mbf"} | {
    f".{name}": name for name in ("mbf", "mine", "rawvf", "json", "svg", "png", "gif")
}

PICTURES = ("svg", "png")
WRITABLE = (*_LAYOUT_WRITERS, "mine", "rawvf", "json", *PICTURES, "gif")


def to_bytes(held: "Writable | Drawable", target_format: str) -> bytes:
    """Return a layout, position, replay or game as the bytes of a file.

    An analysis, a hint or a puzzle can be written too, as `svg` or `png`.
    """
    return _write(held, target_format).data


def write_file(
    held: "Writable | Drawable", path: FilePath, target_format: str | None = None
) -> list[str]:
    """Write a file atomically, by default in its suffix's format. Returns what was left out."""
    expect(path, str | PathLike, "a path")
    data, left_out = _write(held, target_format or format_of(path))
    write_atomically(path, data)
    return left_out


def format_of(path: FilePath) -> str:
    """The format that a file's suffix stands for."""
    name = _SUFFIXES.get(PurePath(path).suffix.lower())
    if name is None:
        choices = listed(WRITABLE, "or")
        raise FormatError(f"the name {file_name(path)} shows no format: choose {choices}")
    return name


def write_content(
    content: Content, target_format: str, progress: "Progress | None" = None
) -> Output:
    """Write as much of the content as the format can hold. Only a GIF reports its progress."""
    name, main = _format_name(target_format), content.main
    if name in PICTURES:
        return _write(main, name)
    if name == "gif":
        return Output(_as_gif(content.replay, progress), [])
    variant = (main.layout if isinstance(main, Replay) else main).grid.variant
    if variant and name not in _HOLD_A_VARIANT:
        raise FormatError(f"{name} cannot hold the variant '{variant}': choose text, code or json")
    if name == "json":
        return Output(_encoded(_as_json(content)), [])
    if name == "mine":
        return _as_mine(content)
    # A replay is kept as its layout in text, and shown as its last position in the others.
    shown = content.position if content.replay and name != "text" else main
    if name in POSITION_WRITERS and isinstance(shown, Position):
        return _position_as_text(shown, content, name)
    return _as_layout(content, name)


def picture_bytes(picture: "Picture", name: str) -> bytes:
    """Return a picture as a file in one of the `PICTURES` formats."""
    if name == "svg":
        from sapper.drawing.svg import as_svg

        return _encoded(as_svg(picture))
    from sapper.drawing.raster import as_png

    return as_png(picture)


def _as_json(content: Content) -> str:
    from sapper.formats import json_board, replay_json

    return replay_json.write(content.replay) if content.replay else json_board.write(content)


def _as_gif(replay: Replay | None, progress: "Progress | None") -> bytes:
    if replay is None:
        raise FormatError("gif shows a game's moves, and this has none: choose png or svg")
    from sapper.drawing.animation import animate

    return animate(replay, progress)


def _format_name(target_format: str) -> str:
    """Return a format's name in lower case, or raise if Sapper cannot write that format."""
    expect(target_format, str, "a format's name")
    if (name := target_format.lower()) not in WRITABLE:
        choices = listed(WRITABLE, "or")
        raise FormatError(f"{quoted(name)} is not a format that can be written: choose {choices}")
    return name


def _write(held: "Writable | Drawable", target_format: str) -> Output:
    name = _format_name(target_format)
    if name not in PICTURES:
        return write_content(_content(held, name), name)
    from sapper.drawing.picture import draw

    return Output(picture_bytes(draw(held), name), [])


def _content(held: object, name: str) -> Content:
    """As text, a game is what its player sees. In other formats it is its layout and moves."""
    if not isinstance(held, Writable):
        kind = type(held).__name__
        raise WrongTypeError(f"expected a Layout, Position, Replay or Game for {name}, not {kind}")
    if not isinstance(held, Game):
        return Content.of(held)
    if held.layout is None or name in POSITION_WRITERS:
        return Content(position=held.position)
    return Content.of(_untimed_replay(held.layout, held.moves))


def _untimed_replay(layout: Layout, moves: Iterable[Move]) -> Replay:
    return Replay(layout, tuple(Event(0.0, move) for move in moves))


def _position_as_text(position: Position, content: Content, name: str) -> Output:
    hides_mines = content.layout and content.layout.mines != position.mines | position.flags
    left_out = _moves(content) + (["the hidden mines"] if hides_mines else [])
    return Output(_encoded(POSITION_WRITERS[name](position)), left_out)


def _as_layout(content: Content, name: str) -> Output:
    """Write a format that needs to know every mine."""
    layout, replay = content.layout, content.replay
    if layout is None:
        raise FormatError(f"{name} holds a layout, and this position does not show every mine")
    left_out = ["the open cells and flags"] if isinstance(content.main, Position) else []
    if name == "rawvf":
        replay = replay or _untimed_replay(layout, Game(layout).moves)
        if any(event.move is None for event in replay.events):
            left_out.append("the moves that were undone")
        return Output(_encoded(rawvf.write(replay)), left_out)
    writer = _LAYOUT_WRITERS[name]
    left_out += _moves(content) + ([] if writer.holds_start else _start(layout))
    return Output(_encoded(writer.write(layout)), left_out)


def _as_mine(content: Content) -> Output:
    layout, main = content.layout, content.main
    if isinstance(main, Layout):
        covered = Position(main.grid, COVERED * main.grid.size, main.mine_total)
        return Output(_encoded(mine.write(covered, main)), _start(main))
    position = content.require_position()
    left_out = _moves(content)
    if layout is None and MINE in position.signs:
        left_out.append("the difference between known mines and flags")
    if layout is not None and position.mine_total is None:
        position = Position(position.grid, position.signs, layout.mine_total)
    return Output(_encoded(mine.write(position, layout)), left_out)


def _moves(content: Content) -> list[str]:
    return ["the moves"] if content.replay and content.replay.events else []


def _start(layout: Layout) -> list[str]:
    return [] if layout.start is None else [f"the start cell ({cell_name(layout.start)})"]


def _encoded(data: str | bytes) -> bytes:
    return f"{data}\n".encode() if isinstance(data, str) else data
