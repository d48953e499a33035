"""Lists in columns, for a terminal."""

import time
from collections.abc import Sequence


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str) -> None:
    """Names go last, where their width cannot upset the columns."""
    if not rows:
        print(if_empty)
        return
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    for row in (heading, *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())


def as_date(seconds: int | None) -> str:
    return "-" if seconds is None else time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
