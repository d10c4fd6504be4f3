"""`sapper edit`: a position on the full screen, to type, correct and ask about."""
