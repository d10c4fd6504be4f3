"""Choosing a cell when none is safe."""
