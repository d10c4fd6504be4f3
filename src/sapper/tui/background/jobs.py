"""What the worker's process does. The solver is imported here, so the game starts without it."""

import os
import pickle
import sys
from collections.abc import Callable
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import TYPE_CHECKING

from sapper.core.cell import Cell
from sapper.core.errors import SapperError
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Replay
from sapper.solver.dealer import make_dealer
from sapper.store.kind import Kind

if TYPE_CHECKING:
    from sapper.solver.analysis import Analysis
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement, Review
    from sapper.store.statistics import Statistics

_LISTED_GAMES = 30


def serve() -> None:
    """Answer the pickled jobs on standard input, and die the moment that it closes."""
    jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        except (EOFError, pickle.UnpicklingError):
            jobs.put(None)
        finally:
            os._exit(0)

    listener = Thread(target=listen, daemon=True)
    listener.start()
    for job in iter(jobs.get, None):
        try:
            answer = job()
        except SapperError as error:
            answer = error
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    listener.join()


def warm_up() -> None:
    """Be ready for the first click."""
    import_module("sapper.solver.no_guess")


def deal(kind: Kind, seed: str | None, cell: Cell) -> Layout:
    """A layout of this kind, whose numbers are already counted."""
    layout = make_dealer(seed, kind.first_click, no_guess=kind.no_guess)(kind.board, cell)
    _ = layout.labels
    return layout


def solve(position: Position) -> "Analysis":
    """Each cell's risk."""
    from sapper.solver import analysis

    return analysis.solve(position)


def hint(position: Position) -> "Hint":
    """A cell to open, and why."""
    from sapper.solver import hints

    return hints.hint(position)


def best_move(position: Position) -> Cell:
    """The cell that the bot opens next."""
    from sapper.solver import bot

    return bot.best_move(position)


def judge_last(replay: Replay) -> "Judgement":
    """The verdict on the move that ended a game."""
    from sapper.solver import verdicts

    move = replay.events[-1].move
    assert move is not None
    return verdicts.judge(replay.game(-1).position, move)


def review(replay: Replay) -> "Review":
    """The verdict on every move."""
    from sapper.solver import verdicts

    return verdicts.review(replay)


def statistics() -> "Statistics":
    """The statistics of the user's history."""
    from sapper.store.statistics import read_statistics

    return read_statistics(_LISTED_GAMES)
