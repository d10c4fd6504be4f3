"""Whole-board labelling at array speed."""
