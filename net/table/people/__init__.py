"""Who is at a table, and what they may do to each other."""
