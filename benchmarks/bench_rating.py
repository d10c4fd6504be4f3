"""Simulated players in real drills, and how often puzzles repeat."""

from random import Random
from statistics import fmean, median

from benchmarks.measure import report
from sapper import Level, hint
from sapper.core.dealing import Dice
from sapper.play.host import Host, Worker
from sapper.play.training.drill import Drill
from sapper.play.training.rating import LADDER
from sapper.play.training.supply import Supply
from sapper.play.view import Command
from sapper.solver.puzzles.fresh import unseen_puzzle
from sapper.solver.puzzles.puzzle import kinds_of
from sapper.solver.puzzles.rating import key_numbers

ANSWERS, SETTLING = 100, 30
STRENGTHS = (700, 1100, 1500, 1900, 2300)
MOST_NUMBERS = (1, 2, 4, 99)
SERIES = 200


def drilled(chance, seed):
    """Return the player's rating after each answer, and each puzzle's; and the share right."""
    drill, random, ratings, puzzles = Drill(Host(), seed=seed), Random(seed), [], []
    for _ in range(ANSWERS):
        exercise, position = drill.exercise, drill.game.position
        if random.random() > chance(drill):
            wrong = position.covered - exercise.to_open - position.flags
            drill.do(Command("open", min(wrong)) if wrong else Command("hint"))
        drill.do(Command("open", min(exercise.to_open)))
        ratings.append(drill.rating.points)
        puzzles.append(drill.puzzle_rating)
        drill.do(Command("new"))
    return ratings, puzzles, fmean(it.result.correct for it in drill.answered[SETTLING:])


def tell(player, ratings, puzzles, right):
    report(
        player,
        f"{ratings[SETTLING - 1]:.0f} after {SETTLING}, {ratings[-1]:.0f} after {ANSWERS}; "
        f"served a median of {median(puzzles[SETTLING:]):.0f}, {right:.0%} right",
    )


def of_strength(strength):
    return lambda drill: 1 / (1 + 10 ** ((drill.puzzle_rating - strength) / 400))


def seeing(most):
    """A player who is right 9 times in 10, but only in a proof of up to so many numbers."""

    def chance(drill):
        proof = hint(drill.game.position)
        counts = proof.with_total and proof.level is Level.EVIL
        return 0.9 if max(len(key_numbers(proof)), 5 * counts) <= most else 0.1

    return chance


def main() -> None:
    players()
    variety()


def players():
    for strength in STRENGTHS:
        tell(f"a player of strength {strength}", *drilled(of_strength(strength), strength))
    for most in MOST_NUMBERS:
        tell(f"a player who sees up to {most} numbers", *drilled(seeing(most), most))


def variety():
    for level in Level:
        seen, alone = set(), {unseen_puzzle(level, None, it, ()).core for it in range(SERIES)}
        for seed in range(SERIES):
            seen.add(unseen_puzzle(level, None, seed, seen).core)
        supply = Supply(kinds_of(level, None), Dice(1), Worker())
        for _ in range(SERIES):
            supply.prepare(LADDER[level][1])
            supply.take(0)
        repeats = supply.repeats.total(), SERIES - len(seen), SERIES - len(alone)
        figure = "{} in a drill, {} in a series, {} apart".format(*repeats)
        met = max(repeats[:2]) <= SERIES / 20
        report(f"repeated cores in {SERIES} {level} puzzles", figure, "at most 10", met)
