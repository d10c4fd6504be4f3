"""Measuring a strategy: seeded games, played in batches on any executor."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from queue import Empty, SimpleQueue
from types import NoneType
from typing import SupportsIndex

from sapper.core.board import Board, as_board
from sapper.core.dealing import BbbvRange, FirstClick, Level, seed_text
from sapper.core.errors import InputError
from sapper.core.game import Game
from sapper.core.grid import SOLVER_LIMIT, Cell, as_cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.core.words import expect
from sapper.solver.dealer import deal_setup
from sapper.solver.trials.report import BotReport, Forfeit, Results
from sapper.solver.trials.strategies import Contestant, ForfeitError, Player, Strategy, load_player

DEFAULT_SEED = "bot"

_BATCH_CELLS = 10_000
_FEWEST_BATCHES = 64
# Enough to keep a cluster busy, while ten million games still queue only a few at a time.
_MOST_PENDING = 2000
_cpu_time = getattr(time, "thread_time", time.perf_counter)  # Pyodide has no thread_time.


@dataclass(frozen=True)
class Trial:
    """Who plays, and on which series of layouts."""

    board: Board
    strategy: Strategy | Contestant | str = "sapper"
    against: Strategy | Contestant | str | None = None  #: A second one, on the same layouts.
    seed: str | int = DEFAULT_SEED
    start: Cell | str = (0, 0)
    first_click: FirstClick | str | None = None  #: `safe` by default; `opening` with `no_guess`.
    no_guess: bool = False
    level: Level | str | None = None  #: It implies `no_guess`.
    bbbv: str | None = None  #: A range of 3BV, such as `100-130`.

    def __post_init__(self) -> None:
        vars(self).update(board=as_board(self.board), start=as_cell(self.start))
        if self.level is not None:
            vars(self).update(level=Level(self.level), no_guess=True)
        if not isinstance(self.seed, str | int):  # A generator gives the series one seed.
            vars(self)["seed"] = seed_text(self.seed)

    @property
    def setup(self) -> Setup:
        """How the first game of the series is dealt."""
        seed, level = seed_text(self.seed), Level(self.level) if self.level else None
        bbbv = None if self.bbbv is None else BbbvRange.parse(str(self.bbbv))
        start = as_cell(self.start)
        return Setup(self.board, self.no_guess, self.rule, seed, start, level=level, bbbv=bbbv)

    @property
    def rule(self) -> FirstClick:
        """The first-click rule that applies."""
        usual = FirstClick.OPENING if self.no_guess else FirstClick.SAFE
        return FirstClick(self.first_click or usual)

    @property
    def strategies(self) -> list[Strategy | Contestant | str]:
        """The one or two strategies."""
        return [self.strategy] if self.against is None else [self.strategy, self.against]


def run_bot(
    trial: Trial | Board | str,
    games: int,
    executor: Executor | None = None,
    on_progress: Callable[[BotReport], object] | None = None,
) -> BotReport:
    """Play games in this process or on an executor. The wins are the same either way.

    A board stands for the default trial on it. `on_progress` gets the report so far.
    """
    trial = trial if isinstance(trial, Trial) else Trial(as_board(trial))
    expect(games, SupportsIndex, "a number of games")
    expect(on_progress, Callable | None, "a function to tell of progress")
    if not hasattr(executor, "submit"):
        expect(executor, NoneType, "an Executor")
    if games < 1:
        raise InputError(f"a trial takes at least 1 game, not {games}")
    grid = trial.board.grid
    SOLVER_LIMIT.check(grid.width, grid.height)
    trial.setup.check()
    size = max(1, min(_BATCH_CELLS // grid.size, games // _FEWEST_BATCHES))
    # The first batch is one game, so that a player that fails is heard of early.
    bounds = chain([1], range(2, games + 1, size), [games + 1])
    batches = (range(first, stop) for first, stop in pairwise(bounds))
    # An empty batch gives an empty report, and raises now if a strategy cannot be loaded.
    report = play_batch(trial, range(0))
    for part in _play_batches(trial, batches, executor):
        report += part
        if on_progress:
            on_progress(report)
    return report


def _play_batches(
    trial: Trial, batches: Iterator[range], executor: Executor | None
) -> Iterator[BotReport]:
    """Yield each batch's report as it finishes."""
    if executor is None:
        yield from (play_batch(trial, batch) for batch in batches)
        return
    pending: set[Future[BotReport]] = set()
    finished: SimpleQueue[Future[BotReport]] = SimpleQueue()
    try:
        while True:
            for batch in islice(batches, _MOST_PENDING - len(pending)):
                future = executor.submit(play_batch, trial, batch)
                pending.add(future)
                future.add_done_callback(finished.put)
            if not pending:
                return
            with suppress(Empty):  # Windows cannot interrupt a wait that has no end.
                future = finished.get(timeout=0.5)
                pending.remove(future)
                yield future.result()
    finally:
        for future in pending:
            future.cancel()


def play_batch(trial: Trial, numbers: range) -> BotReport:
    """Play the games with these numbers, from 1, in the trial's series."""
    players = [load_player(strategy) for strategy in trial.strategies]
    # This thread only waits while a contestant thinks.
    clocks = [
        time.perf_counter if isinstance(strategy, Contestant) else _cpu_time
        for strategy in trial.strategies
    ]
    totals, split = [Results(0, 0, 0.0) for _ in players], 0
    setup, start = trial.setup, as_cell(trial.start)
    for number in numbers:
        layout = deal_setup(setup.in_series(number), start)
        played = [
            _play_game(player, clock, layout, start, number)
            for player, clock in zip(players, clocks, strict=True)
        ]
        totals = [total + game for total, game in zip(totals, played, strict=True)]
        split += played[0].wins != played[-1].wins
    return BotReport(totals[0], None if trial.against is None else totals[1], split)


def _play_game(
    player: Player, clock: Callable[[], float], layout: Layout, start: Cell, number: int
) -> Results:
    began = clock()
    game = Game(layout, ())
    try:
        player(game, game.open(start))
    except ForfeitError as error:
        return Results(1, 0, clock() - began, 1, Forfeit(number, error.reason, error.last_words))
    return Results(1, int(game.won), clock() - began)
