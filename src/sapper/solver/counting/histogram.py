"""Running a plan: in how many ways a component's mines can lie, and how often in each box."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

from sapper.core.dealing import Dice
from sapper.solver.budget import Budget, check_memory
from sapper.solver.counting.plan import MINES_MASK, Plan

#: The states that are reached after some stages, and in how many ways each.
Layer: TypeAlias = dict[int, int]

_BYTES_PER_STATE = 140


class Histogram(NamedTuple):
    """A component's arrangements by their number of mines: item `i` is for `least + i` mines."""

    least: int
    ways: list[int]
    boxes: list[tuple[tuple[int, ...], list[int]]]  #: Cells, and their mines over all those ways.


def sweep(plan: Plan, budget: Budget) -> list[Layer]:
    """The layer before the first stage and after each. The last is empty if nothing fits."""
    guards, layer = plan.guards, {plan.start: 1}
    layers, memory = [layer], 0
    state_size = _BYTES_PER_STATE + guards.bit_length() // 7
    for stage in plan.stages:
        budget.spend_forward(len(layer), len(stage.options))
        following: Layer = {}
        for add, weight, _ in stage.options:
            for state, ways in layer.items():
                if not (state := state + add) & guards:
                    if state in following:
                        following[state] += ways * weight
                    else:
                        following[state] = ways * weight
        layers.append(layer := following)
        if len(layer) > 100:
            size = len(layer) * (state_size + next(iter(layer.values())).bit_length() // 7)
            memory += size
            check_memory(memory + 2 * size)
    return layers


def ways_by_mines(final: Layer) -> Histogram:
    """Return a histogram without boxes, from final states that differ only in their mines."""
    by_mines = {state & MINES_MASK: ways for state, ways in final.items()}
    least, most = min(by_mines, default=0), max(by_mines, default=0)
    return Histogram(least, [by_mines.get(mines, 0) for mines in range(least, most + 1)], [])


class Sums:
    """The mines in each box, summed over the ways to each final state.

    One pass back through the layers does it for all final states at once, as each has its own
    field in one long integer.
    """

    def __init__(self, plan: Plan, layers: list[Layer], budget: Budget) -> None:
        self._width = width = max(layers[-1].values(), default=0).bit_length() + 4
        self._shifts = {state: place * width for place, state in enumerate(layers[-1])}
        self._boxes: list[tuple[tuple[int, ...], int]] = []
        size = len(self._shifts) * width // 7
        check_memory(size * (len(plan.stages) + max(map(len, layers))))
        later = {state: 1 << shift for state, shift in self._shifts.items()}
        for stage, layer in zip(reversed(plan.stages), layers[-2::-1], strict=True):
            budget.spend_backward(len(later), len(stage.options), size)
            later, mined = _step_back(stage.options, layer, later)
            if stage.cells:
                self._boxes.append((stage.cells, mined))

    def histogram(self, final: Layer) -> Histogram:
        """The histogram of these final states, which differ only in their mines."""
        least, ways, _ = ways_by_mines(final)
        shifts = [self._width * len(self._shifts)] * len(ways)  # Beyond every field lie zeros.
        for state in final:
            shifts[(state & MINES_MASK) - least] = self._shifts[state]
        mask = (1 << self._width) - 1
        boxes = [(cells, [mined >> at & mask for at in shifts]) for cells, mined in self._boxes]
        return Histogram(least, ways, boxes)


def _step_back(
    options: list[tuple[int, int, int]], layer: Layer, later: Layer
) -> tuple[Layer, int]:
    earlier: Layer = {}
    mined = 0
    for add, weight, mines in options:
        through = 0
        for state, onward in later.items():
            if (state := state - add) in layer:
                if weight > 1:
                    onward *= weight
                earlier[state] = earlier[state] + onward if state in earlier else onward
                if mines:
                    through += layer[state] * onward
        mined += mines * through
    return earlier, mined


def make_histogram(plan: Plan, budget: Budget) -> Histogram:
    """Count a component."""
    layers = sweep(plan, budget)
    return Sums(plan, layers, budget).histogram(layers[-1])


def arrangements(plan: Plan, mines: int, budget: Budget) -> list[tuple[int, ...]]:
    """List the mined cells of each arrangement with exactly `mines` mines. They must be few."""
    layers = sweep(plan, budget)
    tails: dict[int, list[tuple[int, ...]]] = {plan.start + mines: [()]}
    for stage, layer in zip(reversed(plan.stages), layers[-2::-1], strict=True):
        longer: dict[int, list[tuple[int, ...]]] = {}
        for add, _, count in stage.options:
            for state, ends in tails.items():
                if state - add in layer:
                    longer.setdefault(state - add, []).extend(
                        chosen + end for chosen in combinations(stage.cells, count) for end in ends
                    )
        tails = longer
    return tails.get(plan.start, [])


def draw_arrangement(plan: Plan, mines: int, dice: Dice, budget: Budget) -> list[int]:
    """Draw the mined cells of one arrangement, uniformly from those with exactly `mines` mines."""
    state, chosen = plan.start + mines, []
    for stage, layer in zip(reversed(plan.stages), sweep(plan, budget)[-2::-1], strict=True):
        weights = [layer.get(state - add, 0) * weight for add, weight, _ in stage.options]
        add, _, count = stage.options[dice.weighted(weights)]
        chosen += dice.choose(stage.cells, count)
        state -= add
    return chosen
