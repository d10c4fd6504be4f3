"""The trainer: lessons, drills, the daily puzzle and progress, with no screen in them."""
