"""The board on the screen: what each cell looks like, where it is, and the mouse on it."""
