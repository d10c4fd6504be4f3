"""Levels, hints and fair moves, in CPU time, beside a plain no-guess Expert deal."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import mean, median, quantiles
from typing import TypeVar

from benchmarks.measure import report
from sapper import Board, Game, Hint, Level, deal_no_guess, fair_game, grade, hint, solve
from sapper.core.replay import Verdict
from sapper.solver.generating.levels import grade_in_full
from tests.solver.referee import fewest_in_a_sum

_Result = TypeVar("_Result")

DEALS = 200
HINTED_GAMES = 20
SUMMED_GAMES = 120
FAIR_GAMES = 100
EXPERT = Board.parse("expert")
MIDDLE = EXPERT.grid.middle


def timed(work: Callable[[], _Result], times: list[float]) -> _Result:
    began = time.process_time()
    result = work()
    times.append(time.process_time() - began)
    return result


def plain_deal() -> float:
    """The unit. It is measured anew for each figure, as a shared machine's speed drifts."""
    times: list[float] = []
    for seed in range(DEALS):
        timed(partial(deal_no_guess, EXPERT, MIDDLE, seed), times)
    return mean(times)


def compare(what: str, seconds: float, unit: float, most: float | None = None) -> None:
    figure = f"{1000 * seconds:.1f} ms, {seconds / unit:.2f}x a plain deal ({1000 * unit:.1f} ms)"
    report(what, figure, *((f"under {most}x", seconds < most * unit) if most else ()))


def p99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


def deals(board: Board, level: Level) -> None:
    times, plain, layouts = [], [], []
    for seed in range(DEALS):
        timed(partial(deal_no_guess, EXPERT, MIDDLE, seed), plain)
        layouts.append(
            timed(partial(deal_no_guess, board, board.grid.middle, seed, level=level), times)
        )
    compare(f"{level} {board}, mean of {DEALS}", mean(times), mean(plain), 40)
    compare("  slowest", max(times), mean(plain), 300)
    gradings = [grade_in_full(layout) for layout in layouts]
    assert all(grading.level is level for grading in gradings)
    if level.rank >= Level.HARD.rank:
        steps = [grading.hard_steps for grading in gradings]
        report("  hard steps", f"mean {mean(steps):.1f}, from {min(steps)} to {max(steps)}")


def grades() -> None:
    times: list[float] = []
    for seed in range(DEALS):
        timed(partial(grade, deal_no_guess(EXPERT, MIDDLE, seed)), times)
    unit = plain_deal()
    compare(f"grade an Expert layout, mean of {DEALS}", mean(times), unit, 3)
    compare("  99th percentile", p99(times), unit, 3)


def hints() -> None:
    """Follow the hints through whole games, half of them evil."""
    times, beyond_easy = [], []
    for seed in range(HINTED_GAMES):
        game = Game(deal_no_guess(EXPERT, MIDDLE, seed, level="evil" if seed % 2 else None))
        while not game.over:
            found = timed(partial(hint, game.position), times)
            beyond_easy += times[-1:] * (found.level is not Level.EASY)
            for cell in sorted(found.safe):
                game.open(cell)
    unit = plain_deal()
    compare(f"{len(times):,} Expert hints, 99th percentile", p99(times), unit, 10)
    compare(f"  of the {len(beyond_easy):,} above easy", p99(beyond_easy), unit, 10)
    compare("  slowest", max(times), unit)


def hard_hints(board: Board, levels: list[str | None]) -> list[tuple[Hint, float]]:
    """Play no-guess games, and return each hint above `medium` with its time."""
    hints, times = [], list[float]()
    for seed in range(SUMMED_GAMES):
        game = Game(deal_no_guess(board, board.grid.middle, seed, level=levels[seed % len(levels)]))
        while not game.over:
            found = timed(partial(hint, game.position), times)
            if found.level in (Level.HARD, Level.EVIL):
                hints.append((found, times[-1]))
            for cell in sorted(found.safe):
                game.open(cell)
    return hints


def sums() -> None:
    """How often a hard or evil hint supposes, and how long one with a sum takes on Expert."""
    for board in (Board.parse("9x9/22"), Board.parse("10x10/25"), EXPERT):
        hints = hard_hints(board, [None, "hard", "evil"])
        supposing = [it for it, _ in hints if any(step.supposed for step in it.steps)]
        figure, met = f"{len(supposing)} of {len(hints)}", len(supposing) < len(hints) / 20
        report(f"hard and evil hints that suppose, {board}", figure, "under 1 in 20", met)
        missed = sum((fewest_in_a_sum(it.position) or 9) <= 8 for it in supposing)
        report("  though a sum of up to 8 numbers exists", str(missed), "none", not missed)
    unit = plain_deal()
    summed = [time for it, time in hints if any(step.plus or step.minus for step in it.steps)]
    compare(f"{len(summed)} Expert hints with a sum, median", median(summed), unit, 4)
    compare(f"  slowest of all {len(hints)} hard and evil", max(it for _, it in hints), unit, 80)


def fair_moves() -> None:
    """Open the provably safe cells in any order, and guess at random when there is none."""
    times, guesses = [], []
    for seed in range(FAIR_GAMES):
        game, dice = fair_game(EXPERT, seed), random.Random(seed)
        game.open(MIDDLE)
        while not game.over:
            analysis = solve(game)
            cells = sorted(analysis.safe) or [
                dice.choice(sorted(game.position.covered - analysis.mines))
            ]
            for cell in dice.sample(cells, len(cells)):
                if game[cell] == "-":
                    timed(partial(game.open, cell), times)
                    guesses += times[-1:] * (Verdict.FORCED_GUESS in game.verdicts.values())
        assert game.won
    unit = plain_deal()
    compare(f"{len(times):,} fair Expert moves, 99th percentile", p99(times), unit, 1.6)
    compare(f"  of the {len(guesses):,} guesses", p99(guesses), unit, 1.6)
    compare("  slowest", max(times), unit)


def main() -> None:
    grades()
    hints()
    sums()
    fair_moves()
    for board in ("beginner", "intermediate", "expert"):
        for level in Level:
            deals(Board.parse(board), level)
