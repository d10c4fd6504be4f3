"""Pace: how much of the 3BV a game had solved at each move, and how that compares with a win."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple, Self

from sapper.core.position import DIGITS
from sapper.core.replay import Replay
from sapper.core.score import bbbv_units


class Pace(NamedTuple):
    """A game's progress. Item `n` of each list is for the moment after `n` events."""

    bbbv: int
    solved: list[int]
    seconds: list[float]

    @classmethod
    def of(cls, replay: Replay) -> Self:
        """Play a game through."""
        game, units = replay.game(0), bbbv_units(replay.layout.grid, replay.layout.labels)
        unit_of = {index: number for number, unit in enumerate(units) for index in unit}
        opened, shown, solved = set[int](), Counter[int](), [0]
        for event in replay.events:
            count = solved[-1]
            for index in filter(unit_of.__contains__, event.apply(game).indices):
                if (game[game.grid.cell(index)] in DIGITS) != (index in opened):
                    unit = unit_of[index]
                    count -= shown[unit] == len(units[unit])
                    opened ^= {index}
                    shown[unit] += 1 if index in opened else -1
                    count += shown[unit] == len(units[unit])
            solved.append(count)
        return cls(len(units), solved, [0.0, *(seconds for seconds, _ in replay.events)])

    def behind(self, win: "Pace", place: int) -> float:
        """Return the seconds lost by a place against a win that had no undo; below 0, gained.

        The layouts differ, so the two are compared at the same share of their 3BV.
        """
        same_share = -(-self.solved[place] * win.bbbv // self.bbbv)
        then = min(bisect_left(win.solved, same_share), len(win.solved) - 1)
        return self.seconds[place] - win.seconds[then]


def paces(replay: Replay, best: Replay | None) -> tuple[Pace, Pace | None]:
    """Return the pace of a game, and that of the one to compare it with."""
    return Pace.of(replay), Pace.of(best) if best else None
