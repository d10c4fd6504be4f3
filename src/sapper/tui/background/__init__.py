"""The second process, in which the solver works."""
