"""Exact counting: deduce, split into components, plan and histogram each, and put them together."""
