import math

import pytest

from bench.load.figures import Figure, Target
from bench.load.rig import turns

TARGETS = [Target("<=", 1.3, times_released=True), Target("<=", 17, aim=True)]


@pytest.mark.parametrize(
    ("value", "released", "missed", "words"),
    [
        (16, 19, False, "must <= 1.3x released: met; aim <= 17: met"),
        (24, 19, False, "must <= 1.3x released: met; aim <= 17: missed"),
        (16, 12, True, "must <= 1.3x released: MISSED; aim <= 17: met"),
        (math.inf, 19, True, "must <= 1.3x released: MISSED; aim <= 17: missed"),
        (99, None, False, "must <= 1.3x released: not judged; aim <= 17: missed"),
    ],
)
def test_only_a_must_fails_a_run(value, released, missed, words):
    figure = Figure("p99", value, TARGETS, released)
    assert figure.missed() == missed and str(figure).endswith(words)


def test_two_builds_take_equal_turns_and_neither_always_goes_first():
    assert list(turns("AB", 10)) == [("A", 5), ("B", 5), ("B", 5), ("A", 5)]
