"""`sapper stats` and the game's start with 100,000 stored games, against an empty history."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.measure import best_of, report
from benchmarks.pseudo_terminal import sapper
from sapper.core.board import PRESETS, Board
from sapper.core.dealing import deal
from sapper.core.figures import measure
from sapper.core.game import Game
from sapper.core.replay import Event
from sapper.core.setup import Setup
from sapper.play.record import Record, Result
from sapper.store.history import History
from sapper.store.schema import MIGRATIONS

GAMES, MOVES, RUNS = 100_000, 30, 5
SECONDS_APART = 1500  # So the games span five years.
TABLES = "games", "layouts", "events", "figures"


def played(number: int) -> Record:
    """A game of a preset, cut off after so many moves, and called won or lost."""
    board = Board.parse(list(PRESETS)[number % 3])
    game = Game(layout := deal(board, (0, 0), number))
    for cell in board.grid:
        if not layout.is_mine(cell) and len(game.moves) < MOVES:
            game.open(cell)
    events = [Event(float(place), move) for place, move in enumerate(game.moves)]
    record = Record(Setup(board, no_guess=number % 2 == 0), layout, events, seconds=20 + number / 7)
    record.end(Result.WON if number % 5 < 3 else Result.LOST)
    record.figures = record.replay and measure(record.replay)
    return record


def fill(home: Path, games: int = GAMES) -> None:
    """Save a hundred games as the game does, and copy them until there are enough."""
    with patch.dict(os.environ, SAPPER_HOME=str(home)), History(writing=True) as history:
        for number in range(count := 100):
            history.save(played(number))
        while count < games:
            for table in TABLES:
                key = "id" if table == "games" else "game"
                names = [
                    name
                    for (name,) in history.query("SELECT name FROM pragma_table_info(?)", table)
                ]
                history.query(
                    f"INSERT INTO {table} SELECT {key} + ?, {', '.join(names[1:])} "
                    f"FROM {table} WHERE {key} <= ?",
                    count,
                    games - count,
                )
            count *= 2
        history.query("UPDATE games SET started = started - (? - id) * ?", games, SECONDS_APART)
        assert history.query("SELECT count(*) FROM games") == [(games,)]


def at_version_5(home: Path) -> Path:
    """Copy the games into a history of that version, and return its folder."""
    (folder := home / "old").mkdir()
    with closing(sqlite3.connect(folder / "history.db")) as file, file:
        file.executescript(";".join([*MIGRATIONS[:5], "PRAGMA user_version = 5"]))
        file.execute("ATTACH ? AS new", [str(home / "history.db")])
        for table in TABLES:
            names = [name for _, name, *_ in file.execute(f"PRAGMA main.table_info({table})")]
            file.execute(f"INSERT INTO main.{table} SELECT {', '.join(names)} FROM new.{table}")
    return folder


def stats(home: Path, *options: str) -> float:
    command = [sys.executable, "-m", "sapper", "stats", *options]
    environment = {**os.environ, "SAPPER_HOME": str(home)}
    run = partial(subprocess.run, command, env=environment, check=True, capture_output=True)
    return best_of(RUNS, run)


def start(home: Path) -> float:
    times = []
    for _ in range(RUNS):
        with sapper(home) as game:
            times.append(game.first_frame)
    return min(times)


def main() -> None:
    works: dict[str, Callable[[Path], float]] = {
        "stats": stats,
        "stats --json": lambda home: stats(home, "--json"),
        "first frame": start,
    }
    with TemporaryDirectory() as empty, TemporaryDirectory() as full:
        fill(Path(full))
        for name, work in works.items():
            few, many = work(Path(empty)), work(Path(full))
            figure = f"{many * 1e3:.0f} ms, {many / few:.2f}x an empty history"
            met = many <= 2 * few or many < 1
            report(f"{name} with {GAMES:,} games", figure, "2x, or under 1 s", met)
        current = stats(Path(full))
        old = stats(at_version_5(Path(full)))
        figure = f"{old * 1e3:.0f} ms, {old / current:.2f}x the latest version"
        report("stats on that history at version 5", figure, "3x", old <= 3 * current)
