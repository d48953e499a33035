"""Learning from a finished game: its review, trying it again, and puzzles."""
