"""Who is connected: their names, what is kept for them, and how much they may ask."""
