"""A player's settings and keys."""
