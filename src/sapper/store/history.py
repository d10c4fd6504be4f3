"""The history: records in and out of the database."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from sapper.core.board import Board
from sapper.core.dealing import BbbvRange, FirstClick, Level
from sapper.core.errors import InputError
from sapper.core.figures import Figures
from sapper.core.game import Action, Move
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.replay import Event, Practice, Replay, WastedClick
from sapper.core.setup import Setup
from sapper.play.host import ignore
from sapper.play.record import Record, Result
from sapper.store.database import HistoryError, caching, connect, explained, transaction
from sapper.store.folders import history_path

_Item = TypeVar("_Item")

#: The columns that must match before two games are compared.
KIND_COLUMNS = ("board", "no_guess", "first_click", "level", "fair", "bbbv_range")
LATEST_FIRST = "ORDER BY started DESC, id DESC"
#: A date, a time or a count above this is damage. As a date, it is in the year 2920.
LARGEST_VALUE = 3e10
#: Selects the games of players who are not the user.
OTHERS_GAMES = (
    "SELECT id FROM games WHERE player != '' AND player NOT IN (SELECT name FROM own_names)"
)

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
_RESUMABLE = "SELECT id FROM games WHERE resumable"
_SAME_KIND = " AND ".join(f"{column} = ?" for column in KIND_COLUMNS)
_WINS = f"FROM games WHERE result = 'won' AND line_game = '' AND NOT imported AND {_SAME_KIND}"
#: The tables with rows that belong to a game.
_PARTS = (
    "layouts",
    "events",
    "wasted",
    "figures",
    "pauses",
    "imports",
    "cards",
    "searched",
    "paths",
)
_WHY_HIDDEN = "finish it or give it up first, since a look would give its mines away"
_KIND_DEFAULTS: tuple[Any, ...] = ("", 0, "")  # Of the columns from `level` on.
_UNDO = "undo"
_BAD_VALUE = (ValueError, TypeError, OverflowError)
_MOST_CLICKS = 10**8
_LARGEST_INTEGER = 2**63 - 1


class DamagedGameError(HistoryError):
    """A stored game that cannot be read. The rest of the history can."""


class MissingGameError(InputError):
    """A game that is not in the history."""


class History:  # pylint: disable=too-many-public-methods
    """Every game played. Any method may raise HistoryError."""

    def __init__(
        self, path: Path | None = None, *, writing: bool = False, patience: float = 2.0
    ) -> None:
        """Open the user's history, or another file. Only `writing` creates or migrates it."""
        self.path = path or history_path()
        self.damaged: set[int] = set()  #: The numbers of the games that could not be read so far.
        self.database = connect(self.path, writing=writing, patience=patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the file."""
        self.database.close()

    def query(self, statement: str, *values: object) -> list[Any]:
        """Run a statement, and return its rows."""
        with explained(self.path):
            return self.database.execute(statement, values).fetchall()

    def column(self, statement: str, *values: object) -> list[Any]:
        """Run a statement that selects one column, and return its values."""
        return [value for (value,) in self.query(statement, *values)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing, with no other writer in between."""
        with explained(self.path), transaction(self.database):
            yield

    @contextmanager
    def caching(self) -> Iterator[None]:
        """Store figures or pauses in one transaction; in memory, if the file cannot be written."""
        with explained(self.path), caching(self.database, self.path, ("figures", "pauses")):
            yield

    def save(self, record: Record, numbered: Callable[[int], object] = ignore) -> None:
        """Write what is new in a record. `numbered` is called with its number before the commit."""
        index = record.setup.board.grid.index
        with self.transaction():
            number = self.database.execute(_SAVE_GAME, _game_row(record)).lastrowid or 0
            numbered(number)
            layout = record.layout
            # Only the fair rule changes a layout that has been dealt.
            stored = self.query("SELECT 1 FROM layouts WHERE game = ?", number)
            if layout and (record.setup.fair or not stored):
                start = None if layout.start is None else index(layout.start)
                self.query(
                    "REPLACE INTO layouts VALUES (?, ?, ?)", number, start, to_bitmap(layout.mask)
                )
            added = self.database.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?)",
                (
                    (number, count, seconds, move.action.value, index(move.cell))
                    if move
                    else (number, count, seconds, _UNDO, None)
                    for count, (seconds, move) in self._unsaved("events", number, record.events)
                ),
            )
            wasted = self._unsaved("wasted", number, record.wasted)
            self.database.executemany(
                "INSERT INTO wasted VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (number, count, place, seconds, action and action.value, cell and index(cell))
                    for count, (place, seconds, action, cell) in wasted
                ),
            )
            self.save_figures(number, record.figures)
            # A move does not wait for the path, which goes with the clock's save each second.
            if record.path and not (added.rowcount > 0 and stored and record.resumable):
                self._save_path(number, record)
        record.number = number

    def _save_path(self, number: int, record: Record) -> None:
        """Add a row with the new points. When the game ends, one row replaces all of those."""
        counts = "SELECT coalesce(max(number), 0), count(*) FROM paths WHERE game = ?"
        [(saved, rows)] = self.query(counts, number)
        stop = len(record.path) - record.resumable  # Until the end, the last point may change.
        if not record.resumable and (saved, rows) != (stop, 1):
            self.query("DELETE FROM paths WHERE game = ?", number)
            saved = 0
        if stop > saved:
            points = record.path.packed(saved, stop)
            self.query("INSERT INTO paths VALUES (?, ?, ?)", number, stop, points)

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
        """Return the game with this number, whether live or not. To show one, use `replay`."""
        rows = self.query(f"{_GAMES} WHERE id = ?", number)
        if not rows:
            raise MissingGameError(f"there is no game {number}")
        layouts = self.query("SELECT start, mines FROM layouts WHERE game = ?", number)
        events = self.query(
            "SELECT seconds, action, cell FROM events WHERE game = ? ORDER BY number", number
        )
        wasted = self.query(
            "SELECT place, seconds, action, cell FROM wasted WHERE game = ? ORDER BY number", number
        )
        path = self.column("SELECT points FROM paths WHERE game = ? ORDER BY number", number)
        with self._reading(number):
            record = _record(rows[0])
            for points in path:
                record.path.unpack(points)
            grid = record.setup.board.grid
            record.layout = _layout(grid, *layouts[0]) if layouts else None
            record.events = [_event(grid, *event) for event in events]
            record.wasted = [_wasted(grid, *click) for click in wasted]
            if record.layout:
                sound = record.layout.board == record.setup.board
            else:
                sound = not any(move and move.opens for _, move in record.events)
            if not sound:
                raise ValueError("it has lost its layout")
        return record

    def replay(self, number: int) -> Replay:
        """Return a game to show to the player. A live one is refused."""
        record = self.record(number)
        if record.live and record.layout:
            raise InputError(f"game {number} is still being played: {_WHY_HIDDEN}")
        if (replay := record.replay) is None:
            raise InputError(f"game {number} has nothing to show: no cell was opened")
        return replay

    def check_not_live(self, layout: Layout) -> None:
        """Refuse a layout from elsewhere that is also that of a live game, such as the daily's."""
        same = (
            "id IN (SELECT id FROM games JOIN layouts ON game = id WHERE resumable AND mines = ?)"
        )
        for game in self.records(same, to_bitmap(layout.mask)):
            # In another variant, the same mines give as much away.
            if game.live and game.setup.board.grid.width == layout.grid.width:
                raise InputError(
                    f"this is the layout of game {game.number}, which is still being played: "
                    + _WHY_HIDDEN
                )

    def check_seed_not_live(self, seed: str) -> None:
        """Refuse the seed of a live game, which is a daily puzzle's: it would deal its layout."""
        for game in self.live_games():
            if game.setup.seed == seed:
                raise InputError(
                    f"this is the seed of game {game.number}, which is still being played: "
                    + _WHY_HIDDEN
                )

    def last_to_show(self) -> int | None:
        """Return the number of the latest game that `replay` would show, if there is one."""
        live = ", ".join(str(game.number) for game in self.live_games())
        dealt = f"SELECT id FROM games JOIN layouts ON game = id WHERE id NOT IN ({live})"
        return next(iter(self.column(f"{dealt} {LATEST_FIRST} LIMIT 1")), None)

    def live_games(self) -> list[Record]:
        """Return the live games, without their layouts and events."""
        return [game for game in self.records(f"id IN ({_RESUMABLE})") if game.live]

    def total(self) -> int:
        """Return how many games there are."""
        return int(self.column("SELECT count(*) FROM games")[0])

    def last_number(self) -> int:
        """Return the highest number that a game has, or 0."""
        return int(self.column("SELECT coalesce(max(id), 0) FROM games")[0])

    def resumable(self) -> list[int]:
        """Return the numbers of the games that can go on, latest first."""
        return self.column(f"{_RESUMABLE} ORDER BY id DESC")

    def best_time(self, setup: Setup) -> float | None:
        """Return the quickest win that counts, among games of this kind."""
        [seconds] = self.column(f"SELECT min(seconds) {_WINS} AND counted = 1", *kind_of(setup))
        return seconds if isinstance(seconds, float) and 0 <= seconds < LARGEST_VALUE else None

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
        """Return the games that meet an SQL condition, oldest first, without layouts or events.

        Those that cannot be read are left out, and noted in `damaged`.
        """
        rows = self.query(f"{_GAMES} WHERE {condition} ORDER BY started, id", *values)
        records = []
        for row in rows:
            try:
                records.append(_record(row))
            except _BAD_VALUE:
                self.damaged.add(row[_COLUMNS.index("id")])
        return records

    def delete(self, number: int) -> None:
        """Delete a game, and all that was made from it."""
        with self.transaction():
            for table in _PARTS:
                self.query(f"DELETE FROM {table} WHERE game = ?", number)
            self.query("DELETE FROM games WHERE id = ?", number)

    def own_names(self) -> list[str]:
        """Return the names in imported games that are the user's. The first stands for them all."""
        return self.column("SELECT name FROM own_names WHERE name != '' ORDER BY place")

    def choices(self) -> dict[str, str]:
        """Return what the player last chose in the game, by name."""
        return dict(self.query("SELECT name, value FROM choices"))

    @contextmanager
    def _reading(self, number: int) -> Iterator[None]:
        try:
            yield
        except _BAD_VALUE as error:
            self.damaged.add(number)
            raise DamagedGameError(f"game {number} in {self.path} is damaged: {error}") from None


def best_game(history: History, other_than: Replay) -> Replay | None:
    """Return the user's quickest other win that counts, imported or not, of a game's kind."""
    setup = other_than.origin.setup or Setup(other_than.layout.board, fair=other_than.fair)
    quickest = (
        f"SELECT id FROM games WHERE result = 'won' AND {_SAME_KIND} AND counted = 1 "
        f"AND line_game = '' AND id NOT IN ({OTHERS_GAMES}) ORDER BY seconds LIMIT 2"
    )
    for number in history.column(quickest, *kind_of(setup)):
        with suppress(DamagedGameError):
            if (game := history.replay(number)) != other_than:
                return game
    return None


def kind_of(setup: Setup) -> tuple[str, bool, str, str, bool, str]:
    """Return a setup's values for `KIND_COLUMNS`."""
    level, bbbv = str(setup.level or ""), str(setup.bbbv or "")
    return str(setup.board), setup.no_guess, setup.rule.value, level, setup.fair, bbbv


@lru_cache
def setup_of(board: str, no_guess: int | str, first_click: str, *later: Any) -> Setup:
    """Return the setup with these values for `KIND_COLUMNS`.

    A choice that an earlier release stored lacks the later ones, which then take their defaults.
    """
    level, fair, bbbv = later + _KIND_DEFAULTS[len(later) :]
    return Setup(
        Board.parse(board),
        bool(int(no_guess)),
        FirstClick(first_click),
        level=Level(level) if level else None,
        fair=bool(int(fair)),
        bbbv=BbbvRange.parse(str(bbbv)) if bbbv else None,
    )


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
    record = Record(
        _as_dealt(kind, game["seed"], game["rule_chosen"]),
        number=game["id"],
        practice=set(map(Practice, str(game["practice"]).split())),
        result=Result(game["result"]),
        started=_bounded(game["started"]),
        seconds=_bounded(game["seconds"]),
        clicks=int(_bounded(game["clicks"], _MOST_CLICKS)),
        hints=int(_bounded(game["hints"])),
        program=str(game["program"]),
        player=str(game["player"]),
        line_game=str(game["line_game"]),
        preopened=bool(game["preopened"]),
        counted=bool(game["counted"]),
        resumable=bool(game["resumable"]),
        paused=bool(game["paused"]),
        imported=bool(game["imported"]),
    )
    if counts[0] is not None and not record.live:
        record.figures = Figures(kind.board, _bounded(counts[0]), *counts[1:])
    return record


def _bounded(value: float, most: float = LARGEST_VALUE) -> float:
    if not 0 <= value < most:
        raise ValueError(f"{value} is not a possible date, time or count")
    return float(value)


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
        return Event(_bounded(seconds), None)
    return Event(_bounded(seconds), Move(Action(action), _cell(grid, index)))


def _wasted(
    grid: Grid, place: int, seconds: float, action: str | None, index: int | None
) -> WastedClick:
    cell = None if index is None else _cell(grid, index)
    return WastedClick(int(place), _bounded(seconds), Action(action) if action else None, cell)


def _cell(grid: Grid, index: int) -> Cell:
    cell = grid.cell(index)
    grid.index(cell)  # This refuses a cell that is off the board.
    return cell
