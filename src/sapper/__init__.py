"""Minesweeper: one rules core, a labeller, and an exact solver that explains itself."""

__version__ = "1.0.0"
