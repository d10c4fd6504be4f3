"""The history: records in and out of the database."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import InputError
from sapper.core.figures import Figures
from sapper.core.game import Action, Move
from sapper.core.grid import Cell, Grid
from sapper.core.layout import Layout, from_bitmap, to_bitmap
from sapper.core.replay import Event, Replay, WastedClick
from sapper.core.setup import Setup
from sapper.play.host import ignore
from sapper.play.record import Practice, Record, Result
from sapper.play.statistics import Outcome, Standing, Statistics
from sapper.store.database import caching, connect, explained, transaction
from sapper.store.folders import data_folder

#: The columns that must match before two games are compared.
KIND_COLUMNS = ("board", "no_guess", "first_click", "level", "fair")

_COLUMNS = (
    "id, started, seconds, clicks, preopened, practice, result, counted, resumable, "
    f"seed, rule_chosen, hints, paused, program, player, line_game, imported, "
    f"{', '.join(KIND_COLUMNS)}"
)
_SAVE_GAME = f"REPLACE INTO games ({_COLUMNS}) VALUES (?{', ?' * _COLUMNS.count(',')})"
_FIGURES = (
    "last_move, bbbv, bbbv_solved, all_clicks, effective, flags, left_clicks, right_clicks, "
    "chords, zini, openings, islands"
)
_GAMES = f"SELECT {_COLUMNS}, {_FIGURES} FROM games LEFT JOIN figures ON game = id"
_LATEST_FIRST = "ORDER BY started DESC, id DESC"
_WINS = (
    "FROM games WHERE result = 'won' AND line_game = '' AND NOT imported "
    f"AND {' = ? AND '.join(KIND_COLUMNS)} = ?"
)
# One text that tells the kinds apart is quicker to fetch and to group by than their seven columns.
# With `= 1`, SQLite reads the table in order; through the index of counted games it is far slower.
_OUTCOMES = """
    SELECT started, id, CASE result WHEN 'won' THEN seconds END, bbbv_solved / seconds, flags,
        paused, board || first_click || level || line_game || (no_guess + 2 * fair + 4 * imported)
    FROM games LEFT JOIN figures ON game = CASE result WHEN 'won' THEN id END WHERE counted = 1
"""
_UNDO = "undo"
_LARGEST_INTEGER = 2**63 - 1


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

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Write all or nothing, with no other writer in between."""
        with explained(self.path), transaction(self._database):
            yield

    @contextmanager
    def caching(self) -> Iterator[None]:
        """A transaction that adds figures or pauses. It works where the file cannot be written."""
        with explained(self.path), caching(self._database, self.path, ("figures", "pauses")):
            yield

    def save(self, record: Record, numbered: Callable[[int], object] = ignore) -> None:
        """Write what is new in a record. `numbered` is told its number before others can see it."""
        database, grid = self._database, record.setup.board.grid
        with self.transaction():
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
            self._save_wasted(number, record)
            self.save_figures(number, record.figures)
        record.number = number

    def save_figures(self, number: int, figures: Figures | None) -> None:
        """Keep a game's figures; or with None, forget those that its new moves have outdated."""
        if figures is None:
            self.query("DELETE FROM figures WHERE game = ?", number)
        else:
            places = ", ?" * (len(figures) - 1)
            self.query(f"REPLACE INTO figures VALUES (?{places})", number, *figures[1:])

    def _save_wasted(self, number: int, record: Record) -> None:
        if record.wasted:
            last = "SELECT coalesce(max(number), 0) FROM wasted WHERE game = ?"
            [(saved,)], index = self.query(last, number), record.setup.board.grid.index
            fresh = enumerate(record.wasted[saved:], saved + 1)
            self._database.executemany(
                "INSERT INTO wasted VALUES (?, ?, ?, ?, ?, ?)",
                (
                    (number, count, place, seconds, action and action.value, cell and index(cell))
                    for count, (place, seconds, action, cell) in fresh
                ),
            )

    def record(self, number: int) -> Record:
        """The game with this number."""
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
            opens = any(action == Action.OPEN for _, action, _ in events)
            if record.layout.board != record.setup.board if record.layout else opens:
                raise ValueError(f"game {number} has lost its layout")
        return record

    def replay(self, number: int | None = None) -> Replay:
        """The game with this number, or the latest, to watch or review."""
        if number is None:
            rows = self.query(
                f"SELECT id FROM games JOIN layouts ON game = id {_LATEST_FIRST} LIMIT 1"
            )
            if not rows:
                raise InputError("no game has been played yet: 'sapper' starts one")
            [(number,)] = rows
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

    def latest(self, count: int | None = None) -> list[Record]:
        """The latest games by date, or all of them, without their layouts and events."""
        # Sorting the numbers alone spares reading the figures of every game.
        chosen = f"SELECT id FROM games {_LATEST_FIRST} LIMIT ?"
        limit = -1 if count is None else min(count, _LARGEST_INTEGER)
        return self.records(f"id IN ({chosen})", limit)[::-1]

    def records(self, condition: str, *values: object) -> list[Record]:
        """The games that meet an SQL condition, oldest first, without their layouts and events."""
        rows = self.query(f"{_GAMES} WHERE {condition} ORDER BY started, id", *values)
        with explained(self.path):
            return list(map(_record, rows))

    def statistics(self, games: int) -> Statistics:
        """The standing of each kind of game, and so many of the latest games."""
        [(total,)] = self.query("SELECT count(*) FROM games")
        kinds: dict[str, list[Outcome]] = defaultdict(list)
        with explained(self.path):
            for row in self._database.execute(_OUTCOMES):
                kinds[row[-1]].append(row[:-1])
            for outcomes in kinds.values():
                outcomes.sort(key=itemgetter(0))
            latest_first = sorted(kinds.values(), key=lambda kind: kind[-1][:2], reverse=True)
            return Statistics(total, list(map(self._standing, latest_first)), self.latest(games))

    def _standing(self, outcomes: list[Outcome]) -> Standing:
        [(line_game, imported, *kind)] = self.query(
            f"SELECT line_game, imported, {', '.join(KIND_COLUMNS)} FROM games WHERE id = ?",
            outcomes[0][1],
        )
        standing = Standing.of(setup_of(*kind), line_game, bool(imported), outcomes)
        if not standing.won:
            return standing
        [best] = self.records("id = ?", standing.best_wins[0].number)
        return standing._replace(best_figures=best.figures)

    def choices(self) -> dict[str, str]:
        """What the player last chose in the game, by name."""
        return dict(self.query("SELECT name, value FROM choices"))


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
        *(record.hints, record.paused, record.program, record.player),
        *(record.line_game, record.imported),
        *kind_of(setup),
    )


def _record(row: tuple[Any, ...]) -> Record:  # pylint: disable=too-many-locals
    number, started, seconds, clicks, preopened, practice, result, counted, resumable = row[:9]
    seed, rule_chosen, hints, paused, program, player, line_game, imported = row[9:17]
    setup, figures = setup_of(*row[17:22]), row[22:]
    return Record(
        _as_dealt(setup, seed, rule_chosen),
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
        paused=bool(paused),
        line_game=str(line_game),
        imported=bool(imported),
        program=str(program),
        player=str(player),
        figures=None if figures[0] is None else Figures(setup.board, *figures),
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


def _move_columns(grid: Grid, move: Move | None) -> tuple[str, int | None]:
    return (_UNDO, None) if move is None else (move.action.value, grid.index(move.cell))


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
