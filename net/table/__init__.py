"""One table: the only authority on its game."""
