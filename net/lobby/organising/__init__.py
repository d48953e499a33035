"""Running a club: what its organisers and its owner ask for."""
