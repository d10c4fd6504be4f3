"""The order in which a component's cells are counted, compiled to additions on one integer.

A *box* is the cells that touch the same clues. Only how many mines it holds matters, so a count
takes one stage for each box. All that a partial count must remember is packed into a *state*:

    ... | slot 1 | slot 0 | mines beside the probe: 4 bits | mines so far: 20 bits

A clue has a slot from its first box to its last, with two 5-bit fields: one counts its mines and
one its safe cells. Each starts so far below 16 that one too many sets the fifth bit. So a stage is
one addition, and one `&` with the guard bits tells whether every clue still holds. A finished
clue has both fields at 15 whatever came before, which merges its states and frees its slot.
"""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple, TypeAlias

from sapper.solver.budget import Budget, check_memory
from sapper.solver.counting.knowledge import Component

MINES_MASK = (1 << 20) - 1
PROBE_SHIFT = 20
_SLOTS_SHIFT = 24
_SLOT_BITS = 10
_SAFE_SHIFT = 5
_WIDE = 16
_BYTES_PER_SLOT_AND_STEP = 20
_GUARD = 16 | 16 << _SAFE_SHIFT

#: What to add to a state, in how many ways it can be done, and the mines that it takes.
Option: TypeAlias = tuple[int, int, int]


class Stage(NamedTuple):
    """A box, and what it adds to a state: to begin its new clues, for a mine, for a safe cell."""

    cells: tuple[int, ...]
    begin: int
    mine: int
    safe: int
    options: list[Option]


class Plan(NamedTuple):
    """The stages of a count, and the bits that no state may have."""

    stages: list[Stage]
    guards: int

    @property
    def start(self) -> int:
        """The state before the first stage: every field at 15."""
        return (self.guards >> 4) * 15


def make_stage(cells: tuple[int, ...], begin: int, mine: int, safe: int, mines: range) -> Stage:
    """A stage whose box holds any number in `mines`."""
    size = len(cells)
    options = [(begin + k * mine + (size - k) * safe, comb(size, k), k) for k in mines]
    return Stage(cells, begin, mine, safe, options)


def make_plan(component: Component, budget: Budget, *, by_mines: bool) -> Plan:
    """Plan a count. Unless `by_mines`, states do not count their mines, and so there are fewer."""
    touching: dict[int, tuple[int, ...]] = {}
    for clue, (cells, _) in enumerate(component):
        for cell in cells:
            touching[cell] = (*touching[cell], clue) if cell in touching else (clue,)
    boxes: dict[tuple[int, ...], list[int]] = {}
    for cell in sorted(touching):
        boxes.setdefault(touching[cell], []).append(cell)
    order = _order(list(boxes), len(component), budget)
    return _compile(component, [(clues, tuple(boxes[clues])) for clues in order], by_mines)


def _order(boxes: list[tuple[int, ...]], clue_count: int, budget: Budget) -> list[tuple[int, ...]]:
    """Boxes, given as the clues they touch, in an order that leaves few clues unfinished at once.

    It begins at the last clue, a far end, and always finishes the clue that is closest to done.
    Seeds depend on this order: see `generating/frozen.py` before you change it.
    """
    waiting: list[list[tuple[int, ...]]] = [[] for _ in range(clue_count)]
    for box in boxes:
        for clue in box:
            waiting[clue].append(box)
    order = []
    unfinished = {clue_count - 1: 0}
    while unfinished:
        if len(unfinished) > _WIDE:
            budget.spend()
            check_memory(len(unfinished) * len(boxes) * _BYTES_PER_SLOT_AND_STEP)
        for box in waiting[min(unfinished, key=unfinished.__getitem__)][:]:
            order.append(box)
            for clue in box:
                left = waiting[clue]
                left.remove(box)
                if left:
                    unfinished[clue] = len(left)
                else:
                    unfinished.pop(clue, None)
    return order


def _compile(
    component: Component, boxes: list[tuple[tuple[int, ...], tuple[int, ...]]], by_mines: bool
) -> Plan:
    left = [len(cells) for cells, _ in component]
    units = [0] * len(component)
    free: list[int] = []
    stages, fresh = [], 1 << _SLOTS_SHIFT
    for clues, cells in boxes:
        begin, mine, most = 0, 0, len(cells)
        for clue in clues:
            need = component[clue][1]
            if not units[clue]:
                if not free:
                    free.append(fresh)
                    fresh <<= _SLOT_BITS
                units[clue] = free.pop()
                begin -= units[clue] * (need + (left[clue] - need << _SAFE_SHIFT))
            mine += units[clue]
            most = min(most, need)
        for clue in clues:
            left[clue] -= len(cells)
            if not left[clue]:
                free.append(units[clue])
        stages.append(
            make_stage(cells, begin, mine + by_mines, mine << _SAFE_SHIFT, range(most + 1))
        )
    return Plan(stages, _guards(fresh))


def _guards(first_unused: int) -> int:
    slots = range(_SLOTS_SHIFT, first_unused.bit_length() - 1, _SLOT_BITS)
    return sum(_GUARD << shift for shift in slots)


def join(plans: list[Plan]) -> Plan:
    """One plan that counts several components in turn."""
    stages = [stage for plan in plans for stage in plan.stages]
    return Plan(stages, max((plan.guards for plan in plans), default=0))


def loose_stage(cells: tuple[int, ...], most: int, *, probed: bool = False) -> Stage:
    """A stage for cells that no clue touches."""
    return make_stage(cells, 0, 1 + (probed << PROBE_SHIFT), 0, range(min(most, len(cells)) + 1))


def suppose(
    plan: Plan, mines: frozenset[int], safe: frozenset[int], probed: frozenset[int] = frozenset()
) -> Plan:
    """The plan with some cells fixed, whose states also count the mines among `probed`."""
    marked = mines | safe | probed
    stages = []
    for stage in plan.stages:
        if marked.isdisjoint(stage.cells):
            stages.append(stage)
        else:
            stages += _split(stage, mines, safe, probed)
    return Plan(stages, plan.guards)


def _split(
    stage: Stage, mines: frozenset[int], safe: frozenset[int], probed: frozenset[int]
) -> Iterator[Stage]:
    """Split a stage into its probed and its other cells. Fixed cells are added to the first."""
    fixed = len(mines.intersection(stage.cells))
    begin = stage.begin + fixed * stage.mine + len(safe.intersection(stage.cells)) * stage.safe
    free = [cell for cell in stage.cells if cell not in mines and cell not in safe]
    parts = [
        (tuple(cell for cell in free if cell in probed), stage.mine + (1 << PROBE_SHIFT)),
        (tuple(cell for cell in free if cell not in probed), stage.mine),
    ]
    for cells, mine in [part for part in parts if part[0]] or parts[:1]:
        most = min(len(cells), stage.options[-1][2] - fixed)
        yield make_stage(cells, begin, mine, stage.safe, range(most + 1))
        begin = 0
