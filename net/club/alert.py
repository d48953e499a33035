"""What an alert tells, before it is put into words."""

from typing import NamedTuple


class Alert(NamedTuple):
    kind: str  # as in net/store/alert_queue.py
    language: str = "en"
    stop_code: str = ""
    game: str = ""
    table: str = ""  # its code
    names: tuple[str, ...] = ()  # the other players, or who invites
    seconds: int = 0  # left for the turn
    won: bool = False
    winners: tuple[str, ...] = ()
    text: str = ""  # an announcement, or the code that confirms an address
