"""Readers for the values of flags."""

import argparse
from collections.abc import Callable

MOST_GAMES = 1_000_000  # for --games


def whole_number(least: int, most: int) -> Callable[[str], int]:
    longest = max(len(str(least)), len(str(most)))

    def parse(text: str) -> int:
        digits = text.removeprefix("-") if least < 0 else text
        if not (digits.isdecimal() and len(text) <= longest and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"expected a whole number from {least} to {most}, not {text[:50]!r}"
            )
        return int(text)

    return parse
