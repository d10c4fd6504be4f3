"""Checking that logic clears a layout, and repairing one that it does not."""
