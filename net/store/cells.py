"""Reads what a query returns, trusting nothing: SQLite lets any column hold any value."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from msgspec import DecodeError, json

from cardtable.net.store.errors import DamagedError

LAST_DATE = 32_000_000_000  # seconds since 1970; every system can print a date up to here
LARGEST_NUMBER = 1000  # far past any mu or sigma, and short of what would overflow in rating it

Report = Callable[[DamagedError], None]
T = TypeVar("T")


def text(cell: object) -> str:
    if not isinstance(cell, bytes):
        raise ValueError(f"{cell!r} is not text")
    return cell.decode()


def lenient(cell: object) -> str:
    """For what is better shown spoilt than not at all."""
    return cell.decode(errors="replace") if isinstance(cell, bytes) else ""


def literally(text: str) -> str:
    """For a pattern of LIKE whose escape is a backslash."""
    return text.replace("\\", r"\\").replace("%", r"\%").replace("_", r"\_")


def date_or_none(cell: object) -> int | None:
    return cell if isinstance(cell, int) and 0 <= cell <= LAST_DATE else None


def date(cell: object) -> int:
    if not isinstance(cell, int) or not 0 <= cell <= LAST_DATE:
        raise ValueError(f"{cell!r:.40} is not a date")
    return cell


def whole(cell: object) -> int:
    if not isinstance(cell, int) or cell < 0:
        raise ValueError(f"{cell!r:.40} is not a count")
    return cell


def number(cell: object) -> float:
    if not isinstance(cell, float) or not abs(cell) < LARGEST_NUMBER:
        raise ValueError(f"{cell!r:.40} is not a number in range")
    return cell


def from_json(cell: object, wanted: type[T]) -> T:
    return json.decode(text(cell), type=wanted)


def as_json(value: object) -> str:
    return json.encode(value).decode()


@contextmanager
def row_of(kind: str, key: object) -> Iterator[None]:
    """Turns a cell that cannot be read into a DamagedError, which names its row."""
    try:
        yield
    except (ValueError, DecodeError, RecursionError) as error:
        name = key.decode(errors="replace") if isinstance(key, bytes) else str(key)
        raise DamagedError(f"{kind} {name}", str(error)) from None


@contextmanager
def skipping(kind: str, key: object, report: Report) -> Iterator[None]:
    try:
        with row_of(kind, key):
            yield
    except DamagedError as damage:
        report(damage)
