"""Asking the solver whether a reading can be right, and if not, where it goes wrong."""

from collections.abc import Collection

from sapper.core.cut import EDGES
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell
from sapper.core.position import COVERED, Position, marked
from sapper.solver.analysis import solve

CHECK_SECONDS = 1  #: For each time that the solver is asked whether a reading fits.
MOST_CONFLICTS = 4  #: After so many separate contradictions, the whole reading is doubtful.


def fits(position: Position, cut: Collection[str]) -> bool:
    """Return whether some layout fits. If the solver runs out of time, one is taken to."""
    return _conflict(position, cut) is None


def edges_needed(position: Position, cut: frozenset[str]) -> frozenset[str]:
    """Return more edges that must be cut for the numbers to fit, if cutting can do that."""
    needed = frozenset(EDGES) - cut
    if fits(position, cut) or not fits(position, EDGES):
        return frozenset()
    # Where either of two edges would do, it may be either.
    if enough := frozenset(edge for edge in needed if fits(position, cut | {edge})):
        return enough
    for edge in EDGES:
        if fits(position, cut | (needed - {edge})):
            needed -= {edge}
    return needed


def contradicted(position: Position, cut: Collection[str]) -> frozenset[Cell]:
    """Return the numbers that take part in a contradiction."""
    grid, found = position.grid, frozenset[Cell]()
    for _ in range(MOST_CONFLICTS):
        numbers = _conflict(Position(grid, marked(position, found, COVERED).signs), cut)
        if numbers is None:
            return found
        found |= numbers
    return frozenset(grid) - position.covered


def _conflict(position: Position, cut: Collection[str]) -> frozenset[Cell] | None:
    """Return some numbers that contradict each other; None if none are found in time."""
    try:
        conflict = solve(position, timeout=CHECK_SECONDS, cut=cut).conflict
    except GaveUp:
        return None
    return conflict.numbers if conflict else None
