"""Boards as people write them. An answer must be true of the board that the person meant.

Sapper's own text has one reading, and `own` finds it at once. Other text is read in two stages:
`finding` finds the table, whatever its signs may mean, and `positions` or `layouts` works out the
signs. Each stage lists all that the text could be, and ranks none of it. Six rules then hold:

1. Text in the signs that Sapper writes means what the manual says.
2. In other text, a sign that may be a flag, a mine or a covered cell is never a known mine.
3. A reading is *flawless* if a layout fits with its flags as mines, and no zero has a covered
   neighbour.
4. One flawless reading is taken. If two differ in which cells are open, the user must choose.
5. A lone strange sign is a typing mistake. A line beside the rows that looks like one is a row.
6. What is not one table is refused as what it is.
"""
