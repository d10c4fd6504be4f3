"""The test bench: strategies play seeded games, and their win rates are compared."""
