"""What a screen asks of the app, which alone knows what comes next.

Routes are never compared or printed, and writing those methods for each would delay the first frame.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from cardtable.net.client import Session
from cardtable.net.client.study import Moment, Study
from cardtable.net.protocol.club_messages import Person
from cardtable.net.protocol.coaching import PracticeBegun
from cardtable.rules.record import Record

if TYPE_CHECKING:
    from cardtable.tui.sheets.sheet import Sheet


class Open(Message):
    """A route that only puts up a screen, which `app.destination` chooses."""

    instead: bool = False  # of the screen that asks


class OpenSettings(Open):
    pass


class OpenPastGames(Open):
    pass


class OpenHosts(Message):
    pass


class OpenMutes(Open):
    pass


@dataclass(eq=False, repr=False)
class OpenRules(Open):
    game: str


@dataclass(eq=False, repr=False)
class OpenLesson(Message):
    game: str
    variant: bool = False


@dataclass(eq=False, repr=False)
class OpenDrill(Open):
    game: str
    seed: int | None = None


@dataclass(eq=False, repr=False)
class OpenNewTable(Message):
    game: str | None = None
    guest: Person | None = None  # to invite, once it is open


class ChangeTable(Open):
    """Opens the setup of the player's table, for its next game."""


@dataclass(eq=False, repr=False)
class OpenProfile(Open):
    who: str = ""  # a handle or a speaker id; the player's own by default
    game: str | None = None  # to show first
    instead: bool = False


@dataclass(eq=False, repr=False)
class OpenLadder(Open):
    game: str | None = None


class OpenDevices(Open):
    pass


@dataclass(eq=False, repr=False)
class OpenSheet(Open):
    sheet: "Callable[[Session], Sheet]"


@dataclass(eq=False, repr=False)
class FetchReplay(Message):
    game_id: str


@dataclass(eq=False, repr=False)
class OpenReplay(Open):
    record: Record
    at: int = 0  # moves into it


@dataclass(eq=False, repr=False)
class OpenReview(Open):
    game: str
    game_id: str
    players: Sequence[str]


@dataclass(eq=False, repr=False)
class OpenMoment(Open):
    study: Study
    moment: Moment


@dataclass(eq=False, repr=False)
class OpenPuzzles(Open):
    game: str
    instead: bool = False


@dataclass(eq=False, repr=False)
class OpenPractice(Open):
    begun: PracticeBegun
    instead: bool = False


@dataclass(eq=False, repr=False)
class EnterHost(Message):
    session: Session


class LeaveNight(Message):
    pass


class LeaveHost(Message):
    pass
