"""RAWVF: a replay as text. `Key: value` lines, then `Board:` and its rows, then `Events:`."""

import re
from collections.abc import Iterator

from sapper import __version__
from sapper.core.errors import FormatError
from sapper.core.game import Action
from sapper.core.layout import Layout
from sapper.core.replay import Event, Replay
from sapper.core.score import pace
from sapper.core.words import quoted
from sapper.formats.clicks import Click, replay_clicks
from sapper.formats.content import Content, claimed_grid, claimed_number
from sapper.formats.document import Document
from sapper.formats.layout_text import check_total, mask_of
from sapper.formats.sheet import FILLER, Sheet

_CELL_PIXELS = 16
_BUTTONS = {"lc", "lr", "rc", "rr", "mc", "mr", "sc"}
_CLICKS = {Action.OPEN: "l", Action.FLAG: "r", Action.UNFLAG: "r", Action.CHORD: "m"}
_LEVELS = {"8x8/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert"}

_GAP = r'[\s,;|"]'
_NUMBER = r"(-?[0-9]{1,9})"
_KEY = re.compile(rf"^{_GAP}*?(width|rawvf_version) *:", re.IGNORECASE)
_TIMED = re.compile(rf"(-?[0-9]{{1,9}}(?:[.,][0-9]+)?){_GAP}+([a-z]\w*){_GAP}*(.*)")
_PLACE = re.compile(
    rf"(?:{_NUMBER}{_GAP}+{_NUMBER}{_GAP}*)?(?:\( *{_NUMBER}{_GAP}+{_NUMBER} *\).*)?"
)


def claims(document: Document) -> bool:
    """Whether it has a line that only RAWVF has."""
    return any(_KEY.match(line) for line in document.sheet.lines if ":" in line)


def read(document: Document) -> Content:
    """The replay."""
    sheet = document.sheet
    keys = [_key_and_value(line) for line in sheet.lines]
    names = [key for key, _ in keys]
    if "board" not in names:
        raise FormatError("RAWVF needs a 'Board:' line")
    top = len(names) - 1 - names[::-1].index("board")
    header = dict(keys[:top])
    for key in ("width", "height", "mines"):
        if key not in header:
            raise FormatError(f"RAWVF needs a '{key.title()}:' line before 'Board:'")
    grid = claimed_grid(header["width"], header["height"])
    below = sheet[top + 1 :]
    end = next((row for row, line in enumerate(below.lines) if _ends_board(line)), len(below.lines))
    board = below[:end]
    board.check_signs("*0", "a mine (*) or a safe cell (0)")
    board = board.solid_rows(grid.height)
    board.check_shape(grid.width, grid.height)
    mask = mask_of([row.replace("0", ".") for row in board.lines])
    check_total(claimed_number(header["mines"]), mask.count(1))
    layout, marks = Layout.from_mask(grid, mask), header.get("marks") == "on"
    return Content.of(replay_clicks(layout, _clicks(below[end:]), marks=marks))


def write(replay: Replay) -> str:
    """A replay, with each move as a click in the middle of its cell. Undone moves are left out."""
    layout, undone = replay.layout, replay.undone
    events = [event for place, event in enumerate(replay.events) if place not in undone]
    game, seconds = replay.game(), events[-1].seconds if events else 0.0
    header = {
        "RawVF_Version": "Rev6",
        "Program": "Sapper",
        "Version": __version__,
        "Level": _LEVELS.get(str(layout.board), "Custom"),
        "Width": layout.grid.width,
        "Height": layout.grid.height,
        "Mines": layout.mine_total,
        "Marks": "Off",
        "Time": f"{seconds:.3f}",
        "BBBV": layout.bbbv,
        "BBBVS": f"{pace(replay.bbbv_solved, seconds) or 0:.3f}",
        "Mode": "Classic",
    }
    if game.over:
        header["Status"] = "won" if game.won else "lost"
    lines = [f"{key}: {value}" for key, value in header.items()]
    lines += ["Board:", *(row.replace(".", "0") for row in layout.rows), "Events:"]
    return "\n".join([*lines, *(line for event in events for line in _event_lines(event))])


def _key_and_value(line: str) -> tuple[str, str]:
    key, colon, value = line.lower().partition(":")
    return (key.strip(FILLER), value.strip(FILLER)) if colon else ("", "")


def _ends_board(line: str) -> bool:
    """`Events:` may be absent, and then the first event ends the board."""
    return bool(re.search("[a-zA-Z]{2}", line))


def _clicks(sheet: Sheet) -> Iterator[Click]:
    for row, line in enumerate(sheet.lines):
        line = line.strip(FILLER).lower()
        if not line or line[0] not in "-0123456789":
            continue
        timed = _TIMED.fullmatch(line)
        if timed and (timed[2] == "mv" or len(timed[2]) > 2):  # A move, or a word such as "start".
            continue
        place = _PLACE.fullmatch(timed[3]) if timed and timed[2] in _BUTTONS else None
        if not (timed and place and place[0]):
            raise sheet.fault(row, f"{quoted(line)} is not a mouse event, such as 3.07 lr (99 67)")
        if place[3]:
            cell = int(place[4]) // _CELL_PIXELS, int(place[3]) // _CELL_PIXELS
        else:
            cell = int(place[2]) - 1, int(place[1]) - 1
        yield Click(float(timed[1].replace(",", ".")), timed[2], cell)


def _event_lines(event: Event) -> Iterator[str]:
    if event.move is not None:
        row, col = event.move.cell
        x, y = (side * _CELL_PIXELS + _CELL_PIXELS // 2 for side in (col, row))
        for stroke in "cr":
            button = _CLICKS[event.move.action] + stroke
            yield f"{event.seconds:.3f} {button} {col + 1} {row + 1} ({x} {y})"
