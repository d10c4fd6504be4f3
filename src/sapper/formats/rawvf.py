"""RAWVF: a replay as text. `Key: value` lines, then `Board:` and its rows, then `Events:`.

Every key is optional, and so are the lines `Board:` and `Events:`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from sapper import __version__
from sapper.core.errors import FormatError
from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.pointer import PointerPath, Spot
from sapper.core.replay import Origin, Practice, Replay
from sapper.core.score import pace
from sapper.core.setup import Setup
from sapper.core.words import printable, quoted, whole_number
from sapper.formats.clicks import (
    Click,
    Ending,
    Movements,
    Recording,
    arbiter_time,
    play_back,
    player_name,
)
from sapper.formats.content import Content, LayoutRows, check_total, claimed_grid, claimed_number
from sapper.formats.document import Document
from sapper.formats.sheet import FILLER, Sheet

_CELL_PIXELS = 16
_BUTTONS = {"lc", "lr", "rc", "rr", "mc", "mr", "sc", "cc", "pf"}  # The last two are EVF's.
_IGNORED = {"mv", "sx", "sy"}  # The mouse moves, or the board scrolls.
_CLICKS = {Action.OPEN: "l", Action.FLAG: "r", Action.UNFLAG: "r", Action.CHORD: "m"}
_LEVELS = {"8x8/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert"}
_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("won", "win"), "won"),
    **dict.fromkeys(("lost", "loss", "lose", "boom", "blast"), "lost"),
}
_ONCE_A_GAME = {"rawvf_version", "program", "level", "width", "height", "events"}
_PRACTICE_MODES = {"upk": Practice.LAYOUT, "cheat": Practice.HINT, "hint": Practice.HINT}
#: The words of a mode that keeps the usual rules. Any other word makes the game practice.
_USUAL_MODES = {"classic", "standard", "normal", "density", "win", "nf", "ng", "no", "guess"}
#: Options that flag or open cells for the player.
_OTHER_RULES = ("superflag", "elmartechnique", "nonomouse")

_GAP = r'[\s,;|"]'
_NUMBER = r"(-?[0-9]{1,9})"
_PIXEL = rf"{_NUMBER}(?:\.[0-9]+)?"
_SECONDS = r"-?[0-9]{1,9}(?:[.,][0-9]+)?"
_KEY = re.compile(rf"^{_GAP}*?(width|rawvf_version|events) *:", re.IGNORECASE)
_TIMED = re.compile(rf"({_SECONDS}){_GAP}+([a-z]\w*){_GAP}*(.*)")
_PLACE = re.compile(rf"(?:{_NUMBER}{_GAP}+{_NUMBER}{_GAP}*)?(?:\( *{_PIXEL}{_GAP}+{_PIXEL} *\).*)?")
_MOUSE_EVENT = re.compile(rf"{_GAP}*{_SECONDS}{_GAP}+([lrm][cr]|mv){_GAP}+[(0-9]", re.IGNORECASE)
_MOVEMENT = re.compile(
    rf"(?<![0-9])({_SECONDS}){_GAP}+mv[^(\n]{{0,40}}\( *{_PIXEL}{_GAP}+{_PIXEL}", re.IGNORECASE
)
_ROW = re.compile(rf"{_GAP}*[*0](?:[*0]|{_GAP})*")
_YEAR_FIRST = re.compile(r"(\d{4})" + r"[-/.: ](\d\d?)" * 5)
_PLAYER = re.compile(rb"(?i)(?:^|[\r\n])player *:([^\r\n]*)")
_LAST_LINES = 20
_LATEST_DATE = 3.2e10
_NO_BOARD = "this has no board: RAWVF needs a 'Board:' line or, without one, rows of * and 0"


def claims(document: Document) -> bool:
    """Return whether it has a key that only RAWVF has, or ends with mouse events."""
    lines = document.sheet.lines
    has_key = any(_KEY.match(line) for line in lines if ":" in line)
    return has_key or any(map(_MOUSE_EVENT.match, lines[-_LAST_LINES:]))


def read(document: Document) -> Content:
    """Read the replay."""
    sheet = document.sheet
    top = _top_of_board(sheet)
    first = _first_event(sheet, top)
    header = dict(map(_key_and_value, sheet.lines[:first]))
    options = {key: value.lower() for key, value in header.items()}
    layout, below = _board(sheet[top:], options)
    _check_one_game(below, layout, set(dict(map(_key_and_value, sheet.lines[:top]))))
    pixels = whole_number(options.get("squaresize") or str(_CELL_PIXELS))
    if not pixels:
        raise FormatError(f"{quoted(header['squaresize'])} is not a SquareSize, such as 16")
    mode = set(re.findall("[a-z]+", options.get("mode", "")))
    program = header.get("program") or "RAWVF"
    fair = program == "Sapper" and "lucky" in mode
    origin = Origin(
        _timestamp(header.get("timestamp", "")),
        program,
        _player(header.get("player", ""), document.data),
        Setup(layout.board, no_guess="ng" in mode or mode >= {"no", "guess"}, fair=fair),
        _practice(mode - {"lucky"} if fair else mode, options),
    )
    time = re.match(_SECONDS, options.get("time", ""))
    recording = Recording(
        layout,
        _clicks(below, pixels),
        origin,
        marks="on" in (options.get("marks"), options.get("questionmarks")),
        left_chords=options.get("superclick") == "on",
        from_zero=program == "Sapper",  # Its clock starts at a first flag too.
        fair=fair,
        ending=_ENDINGS.get(options.get("status", "")) or _ending_in_events(below),
        seconds=_seconds(time[0]) if time else None,
        movements=_movements(below, pixels),
    )
    return play_back(recording)


def write(replay: Replay) -> str:
    """Write a replay, with its clicks and the pointer's path. Undone moves are left out."""
    layout, origin, undone = replay.layout, replay.origin, replay.undone
    times = [event.seconds for place, event in enumerate(replay.events) if place not in undone]
    game, seconds = replay.game(), times[-1] if times else 0.0
    ours = origin.program in ("", "Sapper")
    header = {
        "RawVF_Version": "Rev6",
        "Program": "Sapper" if ours else printable(origin.program),
        "Version": __version__ if ours else "",
        "Player": printable(origin.player),
        "Level": _LEVELS.get(str(layout.board), "Custom"),
        "Width": layout.grid.width,
        "Height": layout.grid.height,
        "Mines": layout.mine_total,
        "Marks": "Off",
        "Time": f"{seconds:.3f}",
        "BBBV": layout.bbbv,
        "BBBVS": f"{pace(replay.bbbv_solved, seconds) or 0:.3f}",
        "Timestamp": "" if origin.started is None else iso_time(origin.started),
        "Mode": _mode(replay, game),
        "Status": game.result if game.over else "",
    }
    lines = [f"{key}: {value}" for key, value in header.items() if value != ""]
    lines += ["Board:", *(row.replace(".", "0") for row in layout.rows), "Events:"]
    return "\n".join([*lines, *_mouse_lines(replay, undone)])


def iso_time(seconds: float) -> str:
    """Return a time in seconds since 1970 as `2018-04-17T19:45:57.503000Z`."""
    seconds = max(0.0, min(seconds, _LATEST_DATE))  # A file can name any date at all.
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S.%fZ}"


def _key_and_value(line: str) -> tuple[str, str]:
    key, colon, value = line.partition(":")
    return (key.strip(FILLER).lower(), value.strip(FILLER)) if colon else ("", "")


def _player(name: str, data: bytes) -> str:
    """Read a name that is not ASCII again from its bytes: it may have a code page of its own."""
    line = None if name.isascii() else _PLAYER.search(data)
    return player_name(line[1]).strip(FILLER) if line else name


def _practice(mode: set[str], options: dict[str, str]) -> frozenset[Practice]:
    """Return what the words of the mode, and the options, say against counting the game."""
    reasons = {_PRACTICE_MODES.get(word, Practice.RULES) for word in mode - _USUAL_MODES}
    return frozenset(reasons | {Practice.RULES for key in _OTHER_RULES if options.get(key) == "on"})


def _top_of_board(sheet: Sheet) -> int:
    """Return the place of the line after `Board:`, or else of the first that looks like a row."""
    for row, line in enumerate(sheet.lines):
        if _key_and_value(line) == ("board", ""):
            return row + 1
        if _ROW.fullmatch(line):
            return row
    raise FormatError(_NO_BOARD)


def _board(sheet: Sheet, options: dict[str, str]) -> tuple[Layout, Sheet]:
    """Return the layout that a sheet begins with, and the lines below it."""
    # `Events:` may be absent, and then the first event ends the board.
    ends = (row for row, line in enumerate(sheet.lines) if re.search("[a-zA-Z]{2}", line))
    end = next(ends, len(sheet.lines))
    board = sheet[:end]
    board.check_signs("*0", "a mine (*) or a safe cell (0)")
    height = options.get("height") or str(sum(bool(line.strip(FILLER)) for line in board.lines))
    board = board.solid_rows(claimed_number(height))
    if not board.lines:
        raise FormatError(_NO_BOARD)
    grid = claimed_grid(options.get("width") or str(len(board.lines[0])), height)
    board.check_shape(grid.width if options.get("width") else None, grid.height)
    layout = LayoutRows(None, [row.replace("0", ".") for row in board.lines]).layout()
    if options.get("mines"):
        check_total(claimed_number(options["mines"]), layout.mine_total)
    return layout, sheet[end:]


def _check_one_game(below: Sheet, layout: Layout, keys: set[str]) -> None:
    """Refuse a second header or board below the first board. `keys` are those above it."""
    begun = False
    for row, line in enumerate(below.lines):
        key = _key_and_value(line)[0] if ":" in line else ""
        if key in _ONCE_A_GAME and (begun or key in keys):
            raise below.fault(row, "a second game begins here: give each game a file of its own")
        is_row = " " not in line and len(line) == layout.grid.width and _ROW.fullmatch(line)
        if is_row or key.endswith("board"):
            same = _board(below[row if is_row else row + 1 :], {})[0] == layout
            problem = "the board is set up again" if same else "the layout changes"
            raise below.fault(row, f"{problem} here, and Sapper replays one game on one layout")
        begun = begun or _is_event(line)


def _first_event(sheet: Sheet, top: int) -> int:
    """Return the place of the first event below `top`. Keys may stand anywhere above it."""
    rows = range(top, len(sheet.lines))
    return next((row for row in rows if _is_event(sheet.lines[row])), len(sheet.lines))


def _is_event(line: str) -> bool:
    return bool(_TIMED.fullmatch(line.strip(FILLER).lower()))


def _clicks(sheet: Sheet, pixels: int) -> Iterator[Click]:
    for row, line in enumerate(sheet.lines):
        if " mv " in line:  # Nearly every line is one of these.
            continue
        line = line.strip(FILLER).lower()
        if not line or line[0] not in "-0123456789":
            continue
        timed = _TIMED.fullmatch(line)
        if timed and (timed[2] in _IGNORED or len(timed[2]) > 2):  # A word, such as "start".
            continue
        if timed and timed[2] == "mt":
            yield Click(_seconds(timed[1]), "mt", (-1, -1))
            continue
        place = _PLACE.fullmatch(timed[3]) if timed and timed[2] in _BUTTONS else None
        if not (timed and place and place[0]):
            raise sheet.fault(row, f"{quoted(line)} is not a mouse event, such as 3.07 lr (99 67)")
        if place[3]:
            cell = int(place[4]) // pixels, int(place[3]) // pixels
        else:
            cell = int(place[2]) - 1, int(place[1]) - 1
        yield Click(_seconds(timed[1]), timed[2], cell)


def _movements(sheet: Sheet, pixels: int) -> Movements:
    found = _MOVEMENT.findall("\n".join(sheet.lines))
    return Movements.of(
        [(round(_seconds(at) * 1000), int(y), int(x)) for at, x, y in found], pixels
    )


def _seconds(text: str) -> float:
    return float(text.replace(",", "."))


def _ending_in_events(events: Sheet) -> Ending | None:
    """Return the result that a game event near the end gives: `won`, or `3.07 boom`."""
    lines = (line.strip(FILLER).lower() for line in reversed(events.lines[-_LAST_LINES:]))
    words = (line.lstrip(f"0123456789.{FILLER}") for line in lines)
    return next(filter(None, map(_ENDINGS.get, words)), None)


def _timestamp(text: str) -> float | None:
    """Read a time in any of the forms that programs write; None for another form."""
    if epoch := re.fullmatch(r"([0-9]{9,10}([0-9]{3}){0,2})(\.[0-9]+)?", text):
        return float(text) / 1000.0 ** ((len(epoch[1]) - 9) // 3)  # In s, ms or microseconds.
    with suppress(ValueError, OverflowError, OSError):
        if numbers := _YEAR_FIRST.fullmatch(text):
            year, month, day, hour, minute, second = map(int, numbers.groups())
            return datetime(year, month, day, hour, minute, second).timestamp()
        if text[:1].isalpha():  # `Tue, 27 Feb 2018 14:00:00 GMT`, or as C or JavaScript print it.
            from email.utils import parsedate_to_datetime

            return parsedate_to_datetime(text.replace("GMT+", "+").replace("GMT-", "-")).timestamp()
        return datetime.fromisoformat(text.replace("/", "-")).timestamp()
    return arbiter_time(text)


def _mode(replay: Replay, game: Game) -> str:
    """Return the mode that tells a ranking site whether the game was played straight."""
    practice, setup = replay.practice, replay.origin.setup
    if practice and practice <= {Practice.LAYOUT, Practice.RETRY, Practice.SEED}:
        return "Upk"
    if practice or (game.over and replay.origin.counted is False):
        return "Cheat"
    if setup and setup.bbbv:
        return "Filtered"  # No program ranks a mode that it does not know.
    return "Lucky" if replay.fair else "Classic NG" if setup and setup.no_guess else "Classic"


def _clicks_to_write(replay: Replay, undone: set[int]) -> Iterator[tuple[float, Action, Cell]]:
    """Yield the moves that stand, and the wasted clicks among them.

    Without the undone moves and the question marks, a wasted click might do something. Such a
    click is put off the board, where it still counts; such a chord would not, and is left out.
    """
    game, wasted = Game(replay.layout, ()), list(reversed(replay.wasted))
    outside = game.grid.height, game.grid.width
    for place in range(len(replay.events) + 1):
        while wasted and wasted[-1].place <= place:
            _, seconds, action, cell = wasted.pop()
            if action and cell and not game.targets(_as_clicked(game, action, cell)):
                yield seconds, action, cell
            elif action and action is not Action.CHORD:
                yield seconds, action, outside
        if place < len(replay.events) and place not in undone:
            seconds, move = replay.events[place]
            assert move is not None
            game.play(move)
            yield seconds, *move


def _mouse_lines(replay: Replay, undone: set[int]) -> Iterator[str]:
    """Yield the clicks, each after the movements that led to it."""
    points = list(replay.path)[::-1]
    for seconds, action, cell in _clicks_to_write(replay, undone):
        while points and points[-1].seconds <= seconds:
            at, row, col = points.pop()
            yield _mouse_line(at, "mv", (row, col))
        spot = _spot_of_click(replay.path, seconds, cell)
        yield from (_mouse_line(seconds, _CLICKS[action] + stroke, spot) for stroke in "cr")


def _spot_of_click(path: PointerPath, seconds: float, cell: Cell) -> Spot:
    """Return where the pointer was, if that is in the cell; or else the cell's middle."""
    spots = ((row, col) for _, row, col in path.between(seconds, seconds))
    inside = (spot for spot in spots if (spot[0] // 1, spot[1] // 1) == cell)
    return next(inside, (cell[0] + 0.5, cell[1] + 0.5))


def _mouse_line(seconds: float, name: str, spot: Spot) -> str:
    y, x = (round(side * _CELL_PIXELS) for side in spot)
    return f"{seconds:.3f} {name} {x // _CELL_PIXELS + 1} {y // _CELL_PIXELS + 1} ({x} {y})"


def _as_clicked(game: Game, action: Action, cell: Cell) -> Move:
    return game.toggling(cell) if action is Action.FLAG else Move(action, cell)
