"""The parts of `scripts/bench reasons`."""
