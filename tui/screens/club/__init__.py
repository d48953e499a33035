"""What the club remembers: the ladder, a profile, and its devices."""
