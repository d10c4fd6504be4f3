"""Puzzles: fresh ones of any level and pattern, and those that a game's mistakes make."""
