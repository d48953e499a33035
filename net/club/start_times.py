"""When a night starts, as people type it."""

import re
from datetime import datetime, timedelta

_UNITS = {"m": 60, "h": 3600, "d": 86_400, "j": 86_400}
_CLOCK = re.compile(r"(?:([0-9]{4}-[0-9]{2}-[0-9]{2})[ t])?([0-9]{1,2})(?:[:h.]([0-9]{2})|h)? ?([ap]m)?")
_WAIT = re.compile(r"(?:in |dans |\+)([0-9]{1,4}) ?([mhdj])[a-z]*")


def seconds_until(typed: str, now: float) -> int | None:
    """For 20:30, 20h30, 8pm, 2027-01-08 20:30 or `in 45 min`, in this machine's zone. None if it is past."""
    typed, today = " ".join(typed.lower().split()), datetime.fromtimestamp(now)
    if wait := _WAIT.fullmatch(typed):
        return int(wait[1]) * _UNITS[wait[2]]
    if not (clock := _CLOCK.fullmatch(typed)) or typed.isdecimal():
        return None
    day, hour, minute, half = clock.groups()
    if half and not 1 <= int(hour) <= 12:
        return None
    try:
        moment = (datetime.fromisoformat(day) if day else today).replace(
            hour=int(hour) % 12 + 12 * (half == "pm") if half else int(hour),
            minute=int(minute or 0),
            second=0,
            microsecond=0,
        )
        moment += timedelta(days=not day and moment < today.replace(second=0, microsecond=0))
        seconds = round(moment.timestamp() - now)
    except (ValueError, OverflowError):
        return None
    return max(0, seconds) if seconds > -60 else None
