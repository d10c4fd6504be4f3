"""Pickles from version 1.0 look here for these two types, which `game.py` defines."""

from sapper.core.game import Action, Move

__all__ = ["Action", "Move"]
