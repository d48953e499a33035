"""The table and the ways to reach it."""
