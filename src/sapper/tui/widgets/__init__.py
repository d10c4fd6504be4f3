"""The parts that screens are made of, other than the board."""
