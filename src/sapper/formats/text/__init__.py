"""Boards as people write them. `reader` is the entry point, and reads in two stages.

1. `finding` finds the table: which lines are rows, and which characters are cells. It knows
   nothing of what a sign means. Where a line can be taken in two ways, it offers a table for each.
2. `positions` or `layouts` works out what the signs mean, from the conventions in `signs` and from
   which meaning fits the numbers.

Every guess has a *cost*, which says how unlikely it is: 0 is usual, 1 is common enough, and 2 or
more is rare. Costs add up, and the cheapest reading wins.
"""
