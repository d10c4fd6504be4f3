"""Draws imaginary Minesweeper programs, and trains the screenshot reader on them."""
