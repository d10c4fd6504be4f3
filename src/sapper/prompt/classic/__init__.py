"""The row-and-column game."""
