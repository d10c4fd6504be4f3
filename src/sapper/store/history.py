"""The history: records in and out of the database."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import InputError
from sapper.core.game import Action, Move
from sapper.core.grid import Grid
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.replay import Event, Replay
from sapper.core.setup import Setup
from sapper.play.host import ignore
from sapper.play.record import Practice, Record, Result
from sapper.play.statistics import Standing, Statistics
from sapper.store.database import connect, explained, transaction
from sapper.store.folders import data_folder

#: The columns that must match before two games are compared.
KIND_COLUMNS = ("board", "no_guess", "first_click", "level", "fair")

_COLUMNS = (
    "id, started, seconds, clicks, preopened, practice, result, counted, resumable, "
    f"seed, rule_chosen, hints, {', '.join(KIND_COLUMNS)}"
)
_SAVE_GAME = f"REPLACE INTO games ({_COLUMNS}) VALUES (?{', ?' * _COLUMNS.count(',')})"
_WINS = f"FROM games WHERE result = 'won' AND {' = ? AND '.join(KIND_COLUMNS)} = ?"
_UNDO = "undo"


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

    def save(self, record: Record, numbered: Callable[[int], object] = ignore) -> None:
        """Write what is new in a record. `numbered` is told its number before others can see it."""
        database, grid = self._database, record.setup.board.grid
        with explained(self.path), transaction(database):
            number = database.execute(_SAVE_GAME, _game_row(record)).lastrowid or 0
            numbered(number)
            layout = record.layout
            kept = self.query("SELECT 1 FROM layouts WHERE game = ?", number)
            if layout and (record.setup.fair or not kept):
                start = None if layout.start is None else grid.index(layout.start)
                self.query(
                    "REPLACE INTO layouts VALUES (?, ?, ?)", number, start, to_bitmap(layout.mask)
                )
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
            record = _record(rows[0])
            grid = record.setup.board.grid
            record.layout = _layout(grid, *layouts[0]) if layouts else None
            record.events = [_event(grid, *event) for event in events]
            opens = any(action == Action.OPEN for _, action, _ in events)
            if record.layout.board != record.setup.board if record.layout else opens:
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

    def best_time(self, setup: Setup) -> float | None:
        """The quickest win that counts, among games of this kind."""
        [(seconds,)] = self.query(f"SELECT min(seconds) {_WINS} AND counted = 1", *kind_of(setup))
        return None if seconds is None else float(seconds)

    def has_won(self, setup: Setup, times: int) -> bool:
        """Whether so many games of this kind were won, with any help but the bot's."""
        wins = f"SELECT 1 {_WINS} AND practice NOT LIKE '%{Practice.BOT}%' LIMIT ?"
        return len(self.query(wins, *kind_of(setup), times)) == times

    def statistics(self, games: int) -> Statistics:
        """The standing of each kind of game, and so many of the latest games."""
        [(total,)] = self.query("SELECT count(*) FROM games")
        latest = self.query(f"SELECT {_COLUMNS} FROM games ORDER BY id DESC LIMIT ?", games)
        times: dict[tuple[Any, ...], list[float | None]] = defaultdict(list)
        for row in self.query(
            f"SELECT CASE result WHEN 'won' THEN seconds END, {', '.join(KIND_COLUMNS)} "
            "FROM games NOT INDEXED WHERE counted ORDER BY id DESC"
        ):
            times[row[1:]].append(row[0])
        with explained(self.path):
            standings = [Standing.of(setup_of(*kind), them[::-1]) for kind, them in times.items()]
            return Statistics(total, standings, list(map(_record, latest)))

    def choices(self) -> dict[str, str]:
        """What the player last chose in the game, by name."""
        return dict(self.query("SELECT name, value FROM choices"))

    def choose(self, name: str, value: str) -> None:
        """Remember a choice."""
        self.query("REPLACE INTO choices VALUES (?, ?)", name, value)


def read_statistics(games: int) -> Statistics:
    """Return the statistics of the user's history, with so many of the latest games."""
    with History() as history:
        return history.statistics(games)


def kind_of(setup: Setup) -> tuple[str, bool, str, str, bool]:
    """Return a setup's values for `KIND_COLUMNS`."""
    return str(setup.board), setup.no_guess, setup.rule.value, str(setup.level or ""), setup.fair


@lru_cache
def setup_of(
    board: str, no_guess: int | str, first_click: str, level: str = "", fair: int | str = 0
) -> Setup:
    """Return the setup with these values for `KIND_COLUMNS`."""
    plain = Setup(Board.parse(board), bool(int(no_guess)), FirstClick(first_click))
    return replace(plain, level=Level(level) if level else None, fair=bool(int(fair)))


def _game_row(record: Record) -> tuple[object, ...]:
    setup = record.setup
    return (
        *(record.number, record.started, record.seconds, record.clicks, record.preopened),
        " ".join(sorted(record.practice)),
        *(record.result.value, record.counted, record.resumable),
        None if setup.seed is None else setup.seed.encode(errors="surrogatepass"),
        setup.first_click is not None,
        record.hints,
        *kind_of(setup),
    )


def _record(row: tuple[Any, ...]) -> Record:
    number, started, seconds, clicks, preopened, practice, result, counted, resumable = row[:9]
    seed, rule_chosen, hints, *kind = row[9:]
    setup = setup_of(*kind)
    return Record(
        replace(
            setup,
            seed=None if seed is None else str(seed, errors="surrogatepass"),
            first_click=setup.first_click if rule_chosen else None,
        ),
        practice=set(map(Practice, str(practice).split())),
        started=float(started),
        seconds=float(seconds),
        clicks=int(clicks),
        preopened=bool(preopened),
        result=Result(result),
        counted=bool(counted),
        resumable=bool(resumable),
        number=number,
        hints=int(hints),
    )


def _layout(grid: Grid, start: int | None, mines: bytes) -> Layout:
    mask = from_bitmap(int.from_bytes(mines), 8 * len(mines), grid)
    return Layout.from_mask(grid, mask, None if start is None else grid.cell(start))


def _move_columns(grid: Grid, move: Move | None) -> tuple[str, int | None]:
    return (_UNDO, None) if move is None else (move.action.value, grid.index(move.cell))


def _event(grid: Grid, seconds: float, action: str, index: int) -> Event:
    if action == _UNDO:
        return Event(float(seconds), None)
    cell = grid.cell(index)
    grid.index(cell)  # This refuses a cell that is off the board.
    return Event(float(seconds), Move(Action(action), cell))
