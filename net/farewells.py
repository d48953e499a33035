"""What a door itself says, when there is no app to say it."""

from cardtable.net.protocol.messages import Farewell

_LINES: dict[Farewell, str] = {
    "too_many_guesses": "Too many wrong passwords. Try again in a minute.",
    "banned": "You are banned from this host.",
    "address_banned": "This host keeps out your address, which others may share. Come from another network.",
    "no_guests": "Guests cannot come in from your address. Come with an SSH key, or in a browser.",
    "removed": "The host's owner has removed you.",
    "host_full": "This host is full. Try again later.",
    "address_full": "There are too many connections from your address.",
    "too_fast": "You were sending faster than this host allows.",
    "no_greeting": "No session was opened in time.",
    "idle": "You were idle for too long.",
    "stopping": "The host is stopping. Games in play are saved.",
    "lost": "Your connection stopped answering.",
}


_UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def farewell_line(reason: Farewell, ban_left: str = "") -> str:
    """`ban_left` is in seconds, as in a Goodbye."""
    line = _LINES.get(reason, "Something went wrong on the host. Connect again to get your seat back.")
    if reason != "banned" or not ban_left:
        return line
    seconds = max(2, int(ban_left))
    unit, length = next(one for one in _UNITS if seconds >= 2 * one[1])
    return f"{line} It ends in {round(seconds / length)} {unit}."


def farewell_in(line: str) -> Farewell | None:
    """SSH has no codes for these, so a client knows them by their words."""
    return next((reason for reason, words in _LINES.items() if line.startswith(words)), None)
