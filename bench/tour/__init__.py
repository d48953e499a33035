"""The parts of `scripts/bench features`."""
