"""The parts of the fairness benchmark. Times are seconds of `time.monotonic()` unless named `_ms`."""
