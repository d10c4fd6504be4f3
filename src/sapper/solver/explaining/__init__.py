"""Finding the few numbers that prove something, and putting the proof into words."""
