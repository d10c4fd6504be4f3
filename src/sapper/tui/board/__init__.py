"""The board on the screen: what each cell looks like, and where it is."""
