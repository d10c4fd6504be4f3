"""FROZEN: the figures that decide which no-guess layout a seed gives. Change none of them.

The dealer redraws until a budget of steps is spent, and then repairs. So the price of its work
decides when it changes method, and with that the layout. It pays these prices, not those of
`Budget`, which leaves the counter's own free to be tuned.

A count is priced by how many states it passes through. That follows from the order of the clues
(`Knowledge.components`), of the boxes (`plan._order`) and of combining (`_outer_weights`). To
give the counter another order, add it beside these, and leave the dealer on the old one.
`tests/solver/seeds.txt` pins the results.
"""

from sapper.solver.budget import Budget

# Budgets, in steps.
REDRAWING = 600_000
REPAIRING = 12_000_000
ONE_COUNT = 100_000  # A harder count is no fair thing to ask of a player, nor of a hint.

# Prices, in steps.
PER_RUN = 200
PER_OPENED_CELL = 20
PER_COUNTED_CLUE = 60
CELLS_PER_COUNT_STEP = 10
PER_DRAW = 4
PER_REPAIR = 150
PER_WALLED_CELL = 10

# The limits of repair.
MOST_PASSES = 60
CLUES_TRIED = 3
DRAWS_PER_PARTNER = 20
DENSEST_PERCENT = 45
SPARSE = 32  # One cell in four is a mine, with eight neighbours; one in eight, with four.
SPARSE_PASSES = 12
NARROWEST = 8


class FrozenBudget(Budget):
    """A budget whose prices for counting never change."""

    def spend_forward(self, states: int, options: int) -> None:
        self.spend(states * options + 10)

    def spend_backward(self, states: int, options: int, state_bytes: int) -> None:
        self.spend(states * options * (2 + state_bytes // 100))

    def spend_combining(self, ways: int, weights: int) -> None:
        self.spend(ways * weights)
