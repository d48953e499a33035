"""What a Session reports. A message that holds a game's data arrives already read, in the game's types."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from cardtable.net.protocol import messages
from cardtable.net.protocol.alerts import AlertMessage
from cardtable.net.protocol.club_messages import ClubMessage
from cardtable.net.protocol.coaching import CoachingMessage
from cardtable.net.protocol.codec import Payload, read_payload
from cardtable.net.protocol.daily import DailyBoards
from cardtable.net.protocol.nights import NightMessage
from cardtable.net.protocol.organising import OrganisingMessage
from cardtable.rules.game import AnyGame, Outcome
from cardtable.rules.record import Record

View = TypeVar("View", covariant=True)
Event = TypeVar("Event", covariant=True)


class Position(Struct, Generic[View, Event], frozen=True):
    """One seat's view after `number` moves, and the events that led there."""

    number: int
    view: View
    turn: int
    events: Sequence[Event] = ()
    recap: bool = False  # the events are the game so far, and none of them has just happened
    outcome: Outcome | None = None
    race: messages.RaceView | None = None
    deadline: float | None = None  # of this turn, by `time.monotonic`
    missed: int = 0  # in a slow game's recap: so many of the last events happened since the player left

    def repeats(self, shown: "Position[object, object] | None") -> bool:
        """Whether it is a recap of that one, as when a line is mended and nothing has happened meanwhile."""
        return self.recap and shown is not None and (shown.number, shown.view) == (self.number, self.view)


class Hinted(Struct, frozen=True):
    """For the position that the session holds."""

    hint: object  # of the game's own type


class PracticeHinted(Struct, frozen=True):
    position: int
    hint: object


class Recorded(Struct, frozen=True):
    game_id: str
    record: Record


class Unplayable(Struct, frozen=True):
    """The table's game is one that this program lacks, or has in another form. The session has left it."""

    game: str


News = (
    Position[object, object]
    | Hinted
    | Recorded
    | Unplayable
    | messages.Welcome
    | messages.Goodbye
    | messages.Reconnecting
    | messages.Refused
    | messages.Named
    | messages.Mutes
    | messages.SettingsChanged
    | messages.ChatRecap
    | messages.LobbyView
    | messages.TableView
    | messages.TableEvent
    | messages.SlowGames
    | messages.LeftTable
    | messages.Lags
    | messages.Said
    | messages.History
    | messages.Review
    | DailyBoards
    | ClubMessage
    | CoachingMessage
    | PracticeHinted
    | OrganisingMessage
    | AlertMessage
    | NightMessage
)


def read_view(game: AnyGame, view: Payload, events: Payload) -> tuple[Any, list[Any]]:
    """With its events, in the game's own types. Raises ValueError."""
    return read_payload(view, game.view_type), read_payload(events, list[game.event_types])  # type: ignore[name-defined]
