"""The history: records in and out of the database."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from sapper.core.errors import InputError
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.move import Action, Move
from sapper.core.replay import Event, Replay
from sapper.store.database import connect, explained, transaction
from sapper.store.folders import data_folder
from sapper.store.kind import Kind
from sapper.store.record import Practice, Record, Result

_COLUMNS = (
    "board, no_guess, first_click, seed, started, seconds, clicks, "
    "preopened, practice, result, counted, resumable"
)
_SAVE_GAME = f"REPLACE INTO games (id, {_COLUMNS}) VALUES (?{', ?' * 12})"
_UNDO = "undo"
_TO_BITS = bytes.maketrans(b"\0\1", b"01")
_FROM_BITS = bytes.maketrans(b"01", b"\0\1")


def history_path() -> Path:
    """Where the user's history is."""
    return data_folder() / "history.db"


class History:
    """Every game played. Any method may raise HistoryError."""

    def __init__(self, *, writing: bool = False, patience: float = 2.0) -> None:
        self.path = history_path()
        self._database = connect(self.path, writing=writing, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()

    def query(self, statement: str, *values: object) -> list[Any]:
        """The rows that a statement gives."""
        with explained(self.path):
            return self._database.execute(statement, values).fetchall()

    def save(self, record: Record, numbered: Callable[[int], object] = int) -> None:
        """Write what is new in a record. `numbered` is told its number before others can see it."""
        database, grid = self._database, record.kind.board.grid
        with explained(self.path), transaction(database):
            number = database.execute(_SAVE_GAME, _game_row(record)).lastrowid or 0
            numbered(number)
            layout = record.layout
            if layout and not self.query("SELECT 1 FROM layouts WHERE game = ?", number):
                database.execute("INSERT INTO layouts VALUES (?, ?, ?)", (number, *_packed(layout)))
            [(saved,)] = self.query(
                "SELECT coalesce(max(number), 0) FROM events WHERE game = ?", number
            )
            database.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
                (
                    (number, place, seconds, *_move_columns(grid, move))
                    for place, (seconds, move) in enumerate(record.events[saved:], saved + 1)
                ),
            )
        record.number = number

    def record(self, number: int) -> Record:
        """The game with this number."""
        rows = self.query(f"SELECT {_COLUMNS} FROM games WHERE id = ?", number)
        if not rows:
            raise InputError(f"there is no game {number}: 'sapper stats' lists the recent ones")
        layouts = self.query("SELECT start, mines FROM layouts WHERE game = ?", number)
        events = self.query(
            "SELECT seconds, action, cell FROM events WHERE game = ? ORDER BY number", number
        )
        with explained(self.path):
            record = _record(number, rows[0])
            grid = record.kind.board.grid
            record.layout = _unpacked(grid, *layouts[0]) if layouts else None
            record.events = [_event(grid, *event) for event in events]
            opens = any(action == Action.OPEN for _, action, _ in events)
            if record.layout.board != record.kind.board if record.layout else opens:
                raise ValueError(f"game {number} has lost its layout")
        return record

    def replay(self, number: int | None = None) -> Replay:
        """The game with this number, or the latest, to watch or review."""
        if number is None:
            [(number,)] = self.query("SELECT max(game) FROM layouts")
            if number is None:
                raise InputError("no game has been played yet: 'sapper' starts one")
        replay = self.record(number).replay
        if replay is None:
            raise InputError(f"game {number} has nothing to show: no cell was opened")
        return replay

    def resumable(self) -> list[int]:
        """The numbers of the games that can go on, latest first."""
        rows = self.query("SELECT id FROM games WHERE resumable ORDER BY id DESC")
        return [number for (number,) in rows]

    def choices(self) -> dict[str, str]:
        """What the player last chose in the game, by name."""
        return dict(self.query("SELECT name, value FROM choices"))

    def choose(self, name: str, value: str) -> None:
        """Remember a choice."""
        self.query("REPLACE INTO choices VALUES (?, ?)", name, value)


def _game_row(record: Record) -> tuple[object, ...]:
    return (
        record.number,
        *record.kind.columns,
        None if record.seed is None else record.seed.encode(errors="surrogatepass"),
        record.started,
        record.seconds,
        record.clicks,
        record.preopened,
        " ".join(sorted(record.practice)),
        record.result.value,
        record.counted,
        record.resumable,
    )


def _record(number: int, row: tuple[Any, ...]) -> Record:
    seed, started, seconds, clicks, preopened, practice, result, counted, resumable = row[3:]
    return Record(
        Kind.from_columns(*row[:3]),
        practice=set(map(Practice, str(practice).split())),
        seed=None if seed is None else str(seed, errors="surrogatepass"),
        started=float(started),
        seconds=float(seconds),
        clicks=int(clicks),
        preopened=bool(preopened),
        result=Result(result),
        counted=bool(counted),
        resumable=bool(resumable),
        number=number,
    )


def _packed(layout: Layout) -> tuple[int | None, bytes]:
    bits = layout.mask.translate(_TO_BITS) + b"0" * (-layout.grid.size % 8)
    start = None if layout.start is None else layout.grid.index(layout.start)
    return start, int(bits, 2).to_bytes(len(bits) // 8)


def _unpacked(grid: Grid, start: int | None, mines: bytes) -> Layout:
    bits = f"{int.from_bytes(mines):0{8 * len(mines)}b}".encode()
    mask = bits[: grid.size].translate(_FROM_BITS)
    return Layout.from_mask(grid, mask, None if start is None else grid.cell(start))


def _move_columns(grid: Grid, move: Move | None) -> tuple[str, int | None]:
    return (_UNDO, None) if move is None else (move.action.value, grid.index(move.cell))


def _event(grid: Grid, seconds: float, action: str, index: int) -> Event:
    if action == _UNDO:
        return Event(float(seconds), None)
    cell = grid.cell(index)
    grid.index(cell)  # This refuses a cell that is off the board.
    return Event(float(seconds), Move(Action(action), cell))
