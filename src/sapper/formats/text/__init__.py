"""Boards as people write them, read in two stages.

`finding` finds the table: which lines are rows, and which characters are cells. It knows nothing
of what a sign means, and where a line can be taken in two ways it offers a table for each.
`positions` and `layouts` then work out what the signs mean, from the conventions in `signs` and
from which reading fits the numbers.
"""
