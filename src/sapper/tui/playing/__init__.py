"""A game or a replay as it goes on: its state, its clock and its words. None needs Textual."""
