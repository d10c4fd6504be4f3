"""What outlives a game: the leaderboard, the history and the settings."""
