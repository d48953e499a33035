"""What the club works out, with no I/O: results, ratings and codes."""
