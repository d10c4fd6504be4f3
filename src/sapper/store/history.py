"""The history: records in and out of the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import InputError
from sapper.core.figures import Figures
from sapper.core.game import Action, Move
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.replay import Event, Practice, Replay, WastedClick
from sapper.core.setup import Setup
from sapper.play.host import ignore
from sapper.play.record import Record, Result
from sapper.store.database import caching, connect, explained, transaction
from sapper.store.folders import data_folder

_Item = TypeVar("_Item")

#: The columns that must match before two games are compared.
KIND_COLUMNS = ("board", "no_guess", "first_click", "level", "fair")
LATEST_FIRST = "ORDER BY started DESC, id DESC"

#: The columns that hold the field of a `Record` with the same name.
_PLAIN_COLUMNS = (
    *("started", "seconds", "clicks", "hints", "program", "player", "line_game"),
    *("preopened", "counted", "resumable", "paused", "imported"),
)
_COLUMNS = (*KIND_COLUMNS, "id", "practice", "result", "seed", "rule_chosen", *_PLAIN_COLUMNS)
_SAVE_GAME = f"REPLACE INTO games ({', '.join(_COLUMNS)}) VALUES (:{', :'.join(_COLUMNS)})"
_FIGURES = (
    "last_move, bbbv, bbbv_solved, all_clicks, effective, flags, left_clicks, right_clicks, "
    "chords, zini, openings, islands"
)
_GAMES = f"SELECT {', '.join(_COLUMNS)}, {_FIGURES} FROM games LEFT JOIN figures ON game = id"
_WINS = (
    "FROM games WHERE result = 'won' AND line_game = '' AND NOT imported "
    f"AND {' = ? AND '.join(KIND_COLUMNS)} = ?"
)
_UNDO = "undo"
_LARGEST_INTEGER = 2**63 - 1


def history_path() -> Path:
    """Return the path of the user's history."""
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
        """Close the file."""
        self._database.close()

    def query(self, statement: str, *values: object) -> list[Any]:
        """Run a statement, and return its rows."""
        with explained(self.path):
            return self._database.execute(statement, values).fetchall()

    def column(self, statement: str, *values: object) -> list[Any]:
        """Run a statement that selects one column, and return its values."""
        return [value for (value,) in self.query(statement, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing, with no other writer in between."""
        with explained(self.path), transaction(self._database):
            yield

    @contextmanager
    def caching(self) -> Iterator[None]:
        """Store figures or pauses in one transaction; in memory, if the file cannot be written."""
        with explained(self.path), caching(self._database, self.path, ("figures", "pauses")):
            yield

    def save(self, record: Record, numbered: Callable[[int], object] = ignore) -> None:
        """Write what is new in a record. `numbered` gets its number before others can see it."""
        index = record.setup.board.grid.index
        with self.transaction():
            number = self._database.execute(_SAVE_GAME, _game_row(record)).lastrowid or 0
            numbered(number)
            layout = record.layout
            # Only the fair rule changes a layout that has been dealt.
            stored = self.query("SELECT 1 FROM layouts WHERE game = ?", number)
            if layout and (record.setup.fair or not stored):
                start = None if layout.start is None else index(layout.start)
                self.query(
                    "REPLACE INTO layouts VALUES (?, ?, ?)", number, start, to_bitmap(layout.mask)
                )
            self._database.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
                (
                    (number, count, seconds, move.action.value, index(move.cell))
                    if move
                    else (number, count, seconds, _UNDO, None)
                    for count, (seconds, move) in self._unsaved("events", number, record.events)
                ),
            )
            wasted = self._unsaved("wasted", number, record.wasted)
            self._database.executemany(
                "INSERT INTO wasted VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (number, count, place, seconds, action and action.value, cell and index(cell))
                    for count, (place, seconds, action, cell) in wasted
                ),
            )
            self.save_figures(number, record.figures)
        record.number = number

    def _unsaved(self, table: str, game: int, items: list[_Item]) -> Iterator[tuple[int, _Item]]:
        """Return the items of a game that a table lacks so far, each with its number from 1."""
        [saved] = self.column(f"SELECT coalesce(max(number), 0) FROM {table} WHERE game = ?", game)
        return enumerate(items[saved:], saved + 1)

    def save_figures(self, number: int, figures: Figures | None) -> None:
        """Store a game's figures; or with None, delete those that its new moves have outdated."""
        if figures is None:
            self.query("DELETE FROM figures WHERE game = ?", number)
        else:
            places = ", ?" * (len(figures) - 1)
            self.query(f"REPLACE INTO figures VALUES (?{places})", number, *figures[1:])

    def record(self, number: int) -> Record:
        """Return the game with this number."""
        rows = self.query(f"{_GAMES} WHERE id = ?", number)
        if not rows:
            raise InputError(f"there is no game {number}: 'sapper stats' lists the recent ones")
        layouts = self.query("SELECT start, mines FROM layouts WHERE game = ?", number)
        events = self.query(
            "SELECT seconds, action, cell FROM events WHERE game = ? ORDER BY number", number
        )
        wasted = self.query(
            "SELECT place, seconds, action, cell FROM wasted WHERE game = ? ORDER BY number", number
        )
        with explained(self.path):
            record = _record(rows[0])
            grid = record.setup.board.grid
            record.layout = _layout(grid, *layouts[0]) if layouts else None
            record.events = [_event(grid, *event) for event in events]
            record.wasted = [_wasted(grid, *click) for click in wasted]
            if record.layout:
                sound = record.layout.board == record.setup.board
            else:
                sound = not any(move and move.opens for _, move in record.events)
            if not sound:
                raise ValueError(f"game {number} has lost its layout")
        return record

    def replay(self, number: int | None = None) -> Replay:
        """Return the replay of the game with this number, or of the latest game."""
        if number is None:
            dealt = f"SELECT id FROM games JOIN layouts ON game = id {LATEST_FIRST} LIMIT 1"
            if not (numbers := self.column(dealt)):
                raise InputError("no game has been played yet: 'sapper' starts one")
            [number] = numbers
        replay = self.record(number).replay
        if replay is None:
            raise InputError(f"game {number} has nothing to show: no cell was opened")
        return replay

    def resumable(self) -> list[int]:
        """Return the numbers of the games that can go on, latest first."""
        return self.column("SELECT id FROM games WHERE resumable ORDER BY id DESC")

    def best_time(self, setup: Setup) -> float | None:
        """Return the quickest win that counts, among games of this kind."""
        [seconds] = self.column(f"SELECT min(seconds) {_WINS} AND counted = 1", *kind_of(setup))
        return None if seconds is None else float(seconds)

    def has_won(self, setup: Setup, times: int) -> bool:
        """Return whether this kind was won at least `times` times, with any help but the bot's."""
        wins = f"SELECT 1 {_WINS} AND practice NOT LIKE '%{Practice.BOT}%' LIMIT ?"
        return len(self.query(wins, *kind_of(setup), times)) == times

    def latest(self, count: int | None = None) -> list[Record]:
        """Return the latest games by date, or all of them, without their layouts and events."""
        limit = -1 if count is None else min(count, _LARGEST_INTEGER)
        # Sorting the numbers alone spares reading the figures of every game.
        return self.records(f"id IN (SELECT id FROM games {LATEST_FIRST} LIMIT ?)", limit)[::-1]

    def records(self, condition: str, *values: object) -> list[Record]:
        """Return the games that meet an SQL condition, oldest first, without layouts or events."""
        rows = self.query(f"{_GAMES} WHERE {condition} ORDER BY started, id", *values)
        with explained(self.path):
            return list(map(_record, rows))

    def choices(self) -> dict[str, str]:
        """Return what the player last chose in the game, by name."""
        return dict(self.query("SELECT name, value FROM choices"))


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


def _game_row(record: Record) -> dict[str, object]:
    setup = record.setup
    return {
        **{name: getattr(record, name) for name in _PLAIN_COLUMNS},
        "id": record.number,
        "practice": " ".join(sorted(record.practice)),
        "result": record.result.value,
        "seed": None if setup.seed is None else setup.seed.encode(errors="surrogatepass"),
        "rule_chosen": setup.first_click is not None,
        **dict(zip(KIND_COLUMNS, kind_of(setup), strict=True)),
    }


def _record(row: tuple[Any, ...]) -> Record:
    """Return the record in a row of `_GAMES`."""
    game, counts = dict(zip(_COLUMNS, row, strict=False)), row[len(_COLUMNS) :]
    kind = setup_of(*row[: len(KIND_COLUMNS)])
    return Record(
        _as_dealt(kind, game["seed"], game["rule_chosen"]),
        number=game["id"],
        practice=set(map(Practice, str(game["practice"]).split())),
        result=Result(game["result"]),
        figures=None if counts[0] is None else Figures(kind.board, *counts),
        started=float(game["started"]),
        seconds=float(game["seconds"]),
        clicks=int(game["clicks"]),
        hints=int(game["hints"]),
        program=str(game["program"]),
        player=str(game["player"]),
        line_game=str(game["line_game"]),
        preopened=bool(game["preopened"]),
        counted=bool(game["counted"]),
        resumable=bool(game["resumable"]),
        paused=bool(game["paused"]),
        imported=bool(game["imported"]),
    )


@lru_cache
def _as_dealt(kind: Setup, seed: bytes | None, rule_chosen: int) -> Setup:
    return replace(
        kind,
        seed=None if seed is None else str(seed, errors="surrogatepass"),
        first_click=kind.first_click if rule_chosen else None,
    )


def _layout(grid: Grid, start: int | None, mines: bytes) -> Layout:
    mask = from_bitmap(int.from_bytes(mines), 8 * len(mines), grid)
    return Layout.from_mask(grid, mask, None if start is None else grid.cell(start))


def _event(grid: Grid, seconds: float, action: str, index: int) -> Event:
    if action == _UNDO:
        return Event(float(seconds), None)
    return Event(float(seconds), Move(Action(action), _cell(grid, index)))


def _wasted(
    grid: Grid, place: int, seconds: float, action: str | None, index: int | None
) -> WastedClick:
    cell = None if index is None else _cell(grid, index)
    return WastedClick(int(place), float(seconds), Action(action) if action else None, cell)


def _cell(grid: Grid, index: int) -> Cell:
    cell = grid.cell(index)
    grid.index(cell)  # This refuses a cell that is off the board.
    return cell
