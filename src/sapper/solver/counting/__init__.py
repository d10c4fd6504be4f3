"""Exact counting: deduce, split into components, plan and tally each, and put them together."""
