"""The menu game with scores. To its player, a cell is a field and a mine is a trap."""
