"""Days off from slow games, and what they do to a deadline. Times are by the host's uptime."""

from math import ceil
from typing import NamedTuple

from cardtable.net.clock import DAY_SECONDS


class Leave(NamedTuple):
    began: int
    ends: int
    year: int  # whose allowance it is taken from


Leaves = tuple[Leave, ...]  # one profile's, the earliest first


def deadline(leaves: Leaves, due: int, turn_days: int) -> int:
    """Of a turn that would otherwise end at `due`. The clock stands still during each leave."""
    counted = due - turn_days * DAY_SECONDS
    for began, ends, _ in leaves:
        if began < due and ends > counted:
            due, counted = due + ends - max(began, counted), ends
    return due


def days_used(leaves: Leaves, year: int) -> int:
    return sum(ceil((leave.ends - leave.began) / DAY_SECONDS) for leave in leaves if leave.year == year)


def seconds_off(leaves: Leaves, now: int) -> int:
    return max([0, *(leave.ends - now for leave in leaves)])


def with_more(leaves: Leaves, days: int, now: int, year: int) -> Leaves:
    began = now + seconds_off(leaves, now)
    return (*leaves, Leave(began, began + days * DAY_SECONDS, year))


def ended(leaves: Leaves, now: int) -> Leaves:
    """The whole days that were not used go back to the allowance."""
    return tuple(leave._replace(ends=min(leave.ends, now)) for leave in leaves if leave.began < now)
