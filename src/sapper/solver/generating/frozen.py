"""FROZEN: the figures that decide which no-guess layout a seed gives. Change none of them.

The dealer redraws until a budget of steps is spent, and then repairs. So the price of its work
decides when it changes method, and with that the layout. It pays these prices, and those of
`Budget` for a count.

A count is priced by how many states it passes through. That follows from the order of the clues
(`Knowledge.components`), of the boxes (`plan._order`) and of combining (`_outer_weights`). To
give the counter another order, add it beside these, and leave the dealer on the old one.
`tests/solver/seeds.txt` pins the results.
"""

# Budgets, in steps.
REDRAWING = 600_000
REPAIRING = 12_000_000
ONE_COUNT = 100_000  # A harder count would be too much for a player, and for a hint.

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

# Dealing a level.
REDRAWING_A_LEVEL = 150_000
CHOOSING = 200_000  # The budget for building a layout with more hard steps than the best so far,
IMPROVING = 600_000  # and that for moving its mines to the same end.
LAST_RESORT = 12_000_000
WALKED_CELLS = 400  # On a larger board, each move of a walk costs too much.
WALK = 100  # A walk begins anew after about so many moves.
PER_REDRAWN_CELL = 8
PER_PROVABLE_BOX = 300
LISTED_CELLS = 250_000  # Every layout is tried if they have no more cells than this between them.
TRIES_PER_STEP = 50
TRIES_FOR_EVIL = 200
PATIENCE = 5  # After so many tries in a row get stuck, the last planted step is taken back.
CELLS_BETWEEN_STEPS = 65
RINGS = 2  # How far beyond the edge a try redraws.
PLANTED_PERCENT = 29
EVIL_PERCENT = 18  # Fewer mines make a longer edge, with room for five numbers to matter.
ENDINGS = 25  # How many ways to go on from the planted steps are repaired,
ENDING = 800_000  # and the budget after which no more are begun.
TRIES_PER_ENDING = 20
CLUES_TRIED_SPARING = 10
COUNTED_CELLS = 150
FEW_CELLS = 12  # A deduction among so few unknown cells is a mere count of the last ones.
