"""The CPU time for a drill's next puzzle, of each kind, with 100,000 games and mistakes stored."""

import os
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.bench_history import GAMES, fill
from benchmarks.measure import report
from sapper import Game, deal_no_guess
from sapper.play.host import Host, Worker, ignore
from sapper.play.training.drill import Drill
from sapper.play.view import Command
from sapper.solver.puzzles.puzzle import KINDS
from sapper.store.autosave import Autosave

PUZZLES, DEALS = 60, 40
LIMIT = 0.1


class Idle(Worker):
    """In the game, old games are searched in another process."""

    def run(self, *_: object, in_place: bool = False) -> Callable[[], object]:
        return ignore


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


def waits(drill: Drill) -> list[float]:
    return [cpu_seconds(lambda: drill.do(Command("new"))) for _ in range(PUZZLES)]


def main() -> None:
    peer = cpu_seconds(lambda: [deal_no_guess("expert", (8, 15), n) for n in range(DEALS)]) / DEALS
    report("a no-guess Expert deal, the yardstick", f"{peer * 1e3:.1f} ms")
    with TemporaryDirectory() as home, patch.dict(os.environ, SAPPER_HOME=home):
        fill(Path(home))
        with closing(Autosave()) as autosave:
            add_training(autosave)
            host = Host(saver=autosave, worker=Idle())
            drills = {f"own mistakes, of {GAMES:,}": waits(Drill(host, seed=0))}
            autosave.write("UPDATE cards SET pattern = 'none'")  # All are looked at, in vain.
            for kind in KINDS:
                drills[" ".join(kind)] = waits(Drill(host, *kind, seed=0))
            assert not autosave.trouble
    every = [wait for times in drills.values() for wait in times]
    figures = {f"slowest of {PUZZLES}: {name}": max(times) for name, times in drills.items()}
    figures[f"99th percentile of all {len(every):,}"] = quantiles(every, n=100)[-1]
    for name, wait in figures.items():
        figure = f"{wait * 1e3:.0f} ms, {wait / peer:.1f}x the deal"
        report(f"next puzzle, {name}", figure, "under 100 ms", wait < LIMIT)
