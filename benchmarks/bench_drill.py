"""The CPU time for a drill's next puzzle, with 100,000 games and mistakes stored."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.bench_history import GAMES, fill
from benchmarks.measure import report
from sapper import Game, deal_no_guess
from sapper.play.host import Host, Worker, ignore
from sapper.play.training.drill import Drill
from sapper.play.training.rating import Rating
from sapper.play.view import Command
from sapper.store.autosave import Autosave

PUZZLES, DEALS = 30, 40
RATINGS = (700, 1300, 1900, 2500)
LIMIT = 0.1


class Later(Worker):
    """In the game, the next puzzle is found in another process while the player thinks."""

    def __init__(self) -> None:
        self.waiting: list[tuple[Callable[[], object], Callable[[object], object]]] = []

    def run(self, work, done, *, in_place=False) -> Callable[[], object]:
        self.waiting.append((work, done))
        return ignore

    def catch_up(self) -> None:
        while self.waiting:
            super().run(*self.waiting.pop())


def add_training(autosave: Autosave) -> None:
    """Give every game an Expert mistake that is due, and an answer."""
    game = Game(deal_no_guess("expert", (8, 15), "drill"))
    for cell in sorted(game.position.covered - game.layout.mines)[:200]:
        game.open(cell)
    autosave.write("INSERT INTO searched SELECT id, clicks FROM games")
    autosave.write(
        "INSERT INTO cards SELECT id, 1, 'easy', 'all-safe', ?, 0, id, '' FROM games",
        str(game.position),
    )
    autosave.write("INSERT INTO answers SELECT id, id, 'easy', 'all-safe', id % 2, 3 FROM games")


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def waits(drill: Drill, think: Callable[[], object]) -> list[float]:
    times = []
    for _ in range(PUZZLES):
        think()
        times.append(cpu_seconds(lambda: drill.do(Command("new"))))
    return times


def main() -> None:
    peer = cpu_seconds(lambda: [deal_no_guess("expert", (8, 15), n) for n in range(DEALS)]) / DEALS
    report("a no-guess Expert deal, the yardstick", f"{peer * 1e3:.1f} ms")
    hasty: list[float] = []
    with TemporaryDirectory() as home, patch.dict(os.environ, SAPPER_HOME=home):
        fill(Path(home))
        with closing(Autosave()) as autosave:
            add_training(autosave)
            host = Host(saver=autosave, worker=(worker := Later()))
            drills = {f"own mistakes, of {GAMES:,}": waits(Drill(host, seed=0), ignore)}
            autosave.write("UPDATE cards SET due = 9e9")
            for points in RATINGS:
                autosave.log.add_rating(Rating(points, 60), 0)
                fresh = Drill(host, seed=0)
                drills[f"at {points}"] = waits(fresh, worker.catch_up)
                hasty += waits(fresh, ignore)
            assert not autosave.trouble
    figures = {f"slowest of {PUZZLES}: {name}": max(times) for name, times in drills.items()}
    figures["with none ready, median"] = median(hasty)
    figures["with none ready, 95th percentile"] = quantiles(hasty, n=20)[-1]
    for name, wait in figures.items():
        figure = f"{wait * 1e3:.0f} ms, {wait / peer:.1f}x the deal"
        report(f"next puzzle, {name}", figure, "under 100 ms", wait < LIMIT)
