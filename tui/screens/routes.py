"""What a screen asks of the app, which alone knows what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.message import Message

from cardtable.net.client import Session
from cardtable.net.protocol.club_messages import Person
from cardtable.rules.record import Record


class OpenSettings(Message):
    pass


class OpenPastGames(Message):
    pass


class OpenHosts(Message):
    pass


class OpenMutes(Message):
    pass


@dataclass
class OpenRules(Message):
    game: str


@dataclass
class OpenLesson(Message):
    game: str


@dataclass
class OpenDrill(Message):
    game: str
    seed: int | None = None


@dataclass
class OpenNewTable(Message):
    game: str | None = None
    guest: Person | None = None  # to invite, once it is open


class ChangeTable(Message):
    """The one that the player is at, for its next game."""


@dataclass
class OpenProfile(Message):
    who: str = ""  # a handle or a speaker id; the player's own by default
    game: str | None = None  # to show first
    instead: bool = False  # of the page that is up


@dataclass
class OpenLadder(Message):
    game: str | None = None


class OpenDevices(Message):
    pass


@dataclass
class FetchReplay(Message):
    game_id: str


@dataclass
class OpenReplay(Message):
    record: Record
    at: int = 0  # moves into it


@dataclass
class OpenReview(Message):
    game: str
    game_id: str
    players: Sequence[str]


@dataclass
class EnterHost(Message):
    session: Session


class LeaveHost(Message):
    pass
