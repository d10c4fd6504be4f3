"""Counting, hints, no-guess dealing, review and the bot. All reason from a position alone."""
