"""From the host to the app. Reasons are codes, which the app words in its own language."""

from collections.abc import Hashable
from typing import Literal, TypeVar

from msgspec import Struct

from cardtable.bots.kinds import Judgement, Level
from cardtable.net.protocol.alerts import AlertMessage
from cardtable.net.protocol.club_messages import ClubMessage, LobbyLine, Person
from cardtable.net.protocol.coaching import CoachingMessage
from cardtable.net.protocol.codec import Payload
from cardtable.net.protocol.daily import DailyBoards
from cardtable.net.protocol.intents import FIRST_GAMES, Setup, TableIntent
from cardtable.net.protocol.nights import NightMessage
from cardtable.net.protocol.organising import ClubInfo, OrganisingMessage
from cardtable.rules.game import Outcome

Action = TypeVar("Action", bound=TableIntent)

Status = Literal["waiting", "playing", "over"]
Farewell = Literal[
    "version",  # another protocol version; `detail` is the host's
    "password",  # it is missing or wrong
    "too_many_guesses",  # too many passwords were wrong
    "banned",  # `detail` is the seconds until it ends, if it does
    "address_banned",  # everyone at the sender's address is
    "no_guests",  # someone at that address is banned, so only a key or a token gets in from there
    "removed",  # by the host's owner
    "host_full",  # a limit on connections, visitors or visiting bots
    "address_full",  # the limit on connections from one address
    "too_fast",  # a limit on how fast a visitor may send
    "malformed",  # a frame that cannot be read; `detail` says how
    "no_greeting",  # no Hello came in time
    "idle",  # no key or intent for too long
    "stopping",  # the host is stopping cleanly
    "lost",  # a ping went unanswered
    "fault",  # an error on the host, which is in its log
    "no_bots",  # the host's owner keeps visiting bots out
    "cleartext",  # the plain port is only for the host's own and private networks; `detail` is its SSH port
    "unlinked",  # a host of listed keys admits only a browser that a member has linked
]
Departure = Literal[
    "left",  # by LeaveTable
    "removed",  # by the table's creator
    "moved",  # the seat went to another connection
    "closed",  # the table was put away
    "night",  # a club night has gone on to its next round, or to its podium
    "conflict",  # another process took the game over
    "fault",  # an error on the host; the game is saved
]
_Entry = TypeVar("_Entry", bound=Hashable)


class TableSummary(Struct, frozen=True):
    code: str
    game: str
    status: Status
    names: tuple[str, ...]  # of the people in its seats
    bots: int
    seats: int
    yours: bool = False  # the receiver has a seat there
    turn_days: int = 0


class SeatView(Struct, frozen=True):
    name: str
    bot: Level | None = None  # its level; None for a person
    away: bool = False  # their link is down, or they left
    covered: bool = False  # a bot is playing for them
    wants_rematch: bool = False
    speaker: str = ""  # as in Said; a bot has none
    rung: int | None = None  # a bot's place on the game's ladder, if it is finer than its level
    auto: bool = False  # the host chooses that rung
    head_start_ms: int = 0
    conceded: bool = False  # a bot plays the seat out
    visiting_bot: bool = False  # it greeted with `bot`; its name begins with "Bot ", and its `bot` is None


class SeatRequest(Struct, frozen=True):
    """A newcomer may sit only if the players agree."""

    number: int
    name: str  # of who asks
    speaker: str
    seat: int | None  # the one that they would get; None if they ask only to watch
    waiting_for: tuple[int, ...]  # the seats that have yet to agree
    left_ms: int  # then it lapses; 0 in a slow game, where it waits
    yours: bool = False  # the receiver is the one who asks
    given_by: int | None = None  # the creator's seat, if it is they who would give this one


class TakeBackRequest(Struct, frozen=True):
    number: int
    seat: int  # of who asks
    waiting_for: tuple[int, ...]  # the seats that have yet to agree
    left_ms: int  # then it lapses; 0 in a slow game, where it waits


class Proposal(Struct, frozen=True):
    """Any other question to the players."""

    number: int
    kind: str  # `call_off`; or `terms`: the setup has changed, and nothing is dealt until they agree to it
    seat: int | None  # of who asks
    waiting_for: tuple[int, ...]  # the seats that have yet to agree
    left_ms: int  # then it lapses; 0 if it waits


class ScoreLine(Struct, frozen=True):
    """One player's evening at a table."""

    name: str
    speaker: str  # as in Said; a bot has none
    played: int
    wins: dict[str, int]  # by game, without zeros

    @property
    def total(self) -> int:
        return sum(self.wins.values())


class SlowGame(Struct, frozen=True):
    id: str  # for ResumeGame
    code: str
    game: str
    status: Status  # one that is over is listed until its end is seen, and again if a rematch is offered
    players: tuple[str, ...]  # by seat; a free one has no name
    seat: int  # the receiver's
    turn_days: int
    turn: int | None = None  # the seat to move
    left_seconds: int | None = None  # for that turn
    asks_you: bool = False  # a question there waits for your answer
    days_off: bool = False  # whoever is to move is taking some, and `left_seconds` counts them in

    @property
    def your_move(self) -> bool:
        return self.turn == self.seat

    @property
    def waits_for_you(self) -> bool:
        return self.your_move or self.asks_you


class SeatTally(Struct, frozen=True):
    """One player's round of Gobb'It, or at its end their whole game."""

    median_ms: int | None  # of their reaction times
    best_ms: int | None
    catches: int
    escapes: int
    errors: int


class RaceView(Struct, frozen=True):
    beat: int  # counts what has been shown, and starts again when a table is restored
    frozen: tuple[int, ...] = ()  # the seats whose slaps on this beat are refused, after an error
    tallies: tuple[SeatTally, ...] | None = None  # for each seat, on the beat that ends a round


class PastGame(Struct, frozen=True):
    id: str
    game: str
    players: tuple[str, ...]  # by seat
    started: int  # seconds since 1970
    moves: int  # its last `position`
    finished: bool
    winners: tuple[int, ...]
    seat: int | None  # the receiver's


class ReviewedMove(Struct, frozen=True):
    number: int  # how many moves came before it
    judgement: Judgement


class MuteList(Struct, frozen=True):
    """Whom a profile does not hear: their names, by speaker."""

    muted: dict[str, str] = {}
    silenced: dict[str, str] = {}  # newcomers, only for sharing a muted person's address
    everyone: bool = False


class _Message(Struct, frozen=True, tag=True):
    pass


class Welcome(_Message, frozen=True):
    version: int
    name: str
    recognised: bool = False  # by a key or a token, so that the host can keep things for them
    returning: bool = False  # the name is one they chose before
    settings: str = ""  # the last SaveSettings, with any ChangeSettings since
    games: tuple[str, ...] = FIRST_GAMES
    speaker: str = ""  # the receiver's own, as in Said
    ssh_url: str = ""  # where friends reach this host, for invitations: ssh://HOST:PORT
    web_url: str = ""  # its page, if the web door is open
    has_password: bool = False  # the host asks for one
    mutes: MuteList = MuteList()
    taken: str = ""  # the name that was asked for, if it is someone else's
    has_games: bool = False
    has_other_devices: bool = False  # a return code is one
    club: ClubInfo = ClubInfo()


class Ping(_Message, frozen=True):
    number: int  # random


class Goodbye(_Message, frozen=True):  # the host then hangs up
    reason: str  # why; a later host may add reasons
    detail: str = ""


class Refused(_Message, frozen=True):
    reason: str
    detail: str = ""


class Named(_Message, frozen=True):
    name: str


class Mutes(_Message, frozen=True):  # whenever it changes
    mutes: MuteList


class SettingsChanged(_Message, frozen=True):  # to a profile's windows, while it has several
    settings: str  # as in the Welcome


class LobbyView(_Message, frozen=True):
    """The lists are cut short on a large host; the counts are whole."""

    tables: tuple[TableSummary, ...]  # public ones, and the receiver's own
    table_count: int
    people: tuple[str, ...]
    people_count: int
    here: tuple[Person, ...] = ()  # those in `people`, and where they are


class LobbyChanges(_Message, frozen=True):
    """The next LobbyView. A number stands for that entry of the last one, and None for its whole list."""

    table_count: int
    people_count: int
    tables: tuple[TableSummary | int, ...] | None = None
    people: tuple[str | int, ...] | None = None
    here: tuple[Person | int, ...] | None = None


class TableView(_Message, frozen=True):
    code: str
    game_id: str
    setup: Setup
    status: Status
    seats: tuple[SeatView | None, ...]  # None for a free seat
    you: int | None  # the receiver's seat; None for a spectator
    creator: int | None  # the seat that may arrange the table: if its creator is away, the first present
    watchers: tuple[str, ...] = ()  # names
    rejoin_code: str | None = None  # of the receiver's seat; whoever has it can take the seat
    paused: bool = False  # play is halted, also while a restored table waits for its players
    unsaved: bool = False  # the store is failing, and play waits for it
    watcher_speakers: tuple[str, ...] = ()  # one for each of the watchers, as in Said
    seat_request: SeatRequest | None = None
    score: tuple[ScoreLine, ...] = ()  # the best first
    games_played: int = 0
    previous: PastGame | None = None  # the latest game that was finished here
    rated: bool = False  # before the deal: if it began now; in a game: if it ended now
    unrated: str = ""  # why not; a later host may add reasons
    paused_by: int | None = None  # the seat that asked
    unready: tuple[int, ...] = ()  # the seats that a ready check waits for; whoever dealt is ready
    countdown_ms: int | None = None  # to the ready check's end, else to play; between games, to the deal
    take_back: TakeBackRequest | None = None
    next_rung: int | None = None  # between games: that of the `auto` bots in the next
    lost_seat: int | None = None  # for a spectator: the seat that was dealt to them, and given to another
    actions: tuple[TableIntent, ...] = ()  # all that the receiver may ask of the table now, ready to send
    proposal: Proposal | None = None
    night: str = ""  # the id of the one that dealt its game; such a table has no creator and no next game

    def offered(self, kind: type[Action], **fields: object) -> Action | None:
        """The first of the `actions` that is of this kind, and has these values."""
        of_kind = (action for action in self.actions if isinstance(action, kind))
        return next((one for one in of_kind if all(getattr(one, k) == v for k, v in fields.items())), None)

    def occupant(self, number: int) -> str:
        """What an intent's `who` calls whoever has that seat: a speaker, a bot's name, or "" for nobody."""
        seat = self.seats[number] if 0 <= number < len(self.seats) else None
        return (seat.speaker or seat.name) if seat else ""


class TableEvent(_Message, frozen=True):
    """Something that a person did, for the log."""

    deed: str  # conceded, took_back, paused, resumed, gave_seat, handed_over, called_clock, called_off
    name: str
    to: str = ""  # who got the seat or the role, or whose clock was called
    game_id: str = ""


class Missed(_Message, frozen=True):
    """Comes just before a slow game's recap."""

    events: int  # so many of its last events happened since the receiver left
    game_id: str = ""


class SlowGames(_Message, frozen=True):  # after the Welcome if there are any, and whenever one changes
    """All of the receiver's: first those where it is their move, the most pressing first."""

    games: tuple[SlowGame, ...]


class LeftTable(_Message, frozen=True):  # the receiver is in the lobby again
    reason: str  # why; a later host may add reasons


class Update(_Message, frozen=True):
    """The receiver's view after `position` moves, and the events that led there."""

    position: int  # counts moves, take-backs and concessions; it repeats if only the clock or the beat is new
    view: Payload  # the game's View
    events: Payload  # an array of the game's events, which are public
    recap: bool = False  # the events are the game so far, and replace any others: on arrival or a take-back
    outcome: Outcome | None = None
    clock_ms: int | None = None  # left for this turn
    race: RaceView | None = None  # in Gobb'It
    game_id: str = ""


class Lags(_Message, frozen=True):  # about once a second, in Gobb'It
    round_trips_ms: tuple[int | None, ...]  # by seat; None where nobody is connected
    refunded_ms: int  # the longest round trip that the referee makes up for
    game_id: str = ""
    extras_ms: tuple[int, ...] = ()  # by seat: the extra delay allowed to an unsteady line; empty if none is

    def extra_ms(self, seat: int) -> int:
        return self.extras_ms[seat] if seat < len(self.extras_ms) else 0


class Said(_Message, frozen=True):
    name: str
    text: str
    speaker: str = ""  # opaque; for one key or token at one host, the same under any name


class ChatRecap(_Message, frozen=True):
    """For someone who is back at a table: the lines that they had heard. Those they missed follow as Said."""

    lines: tuple[LobbyLine, ...]  # they replace any others


class HintGiven(_Message, frozen=True):
    position: int  # the one asked about
    hint: Payload  # the game's Hint
    game_id: str = ""


class History(_Message, frozen=True):
    games: tuple[PastGame, ...]


class RecordGiven(_Message, frozen=True):
    game_id: str
    text: str  # the record, as JSON


class Review(_Message, frozen=True):
    """Sent again as each move is judged, until there are `total` of them."""

    game_id: str
    seat: int
    total: int  # how many of the receiver's moves are being judged
    moves: tuple[ReviewedMove, ...]


class Reconnecting(_Message, frozen=True):
    """From the link itself, never the host: the line is down. A new Welcome ends it."""

    reason: str = "lost"


Message = (
    Welcome
    | Ping
    | Goodbye
    | Refused
    | Named
    | Mutes
    | SettingsChanged
    | LobbyView
    | LobbyChanges
    | TableView
    | TableEvent
    | Missed
    | SlowGames
    | LeftTable
    | Update
    | Lags
    | Said
    | ChatRecap
    | HintGiven
    | History
    | RecordGiven
    | Review
    | DailyBoards
    | Reconnecting
    | ClubMessage
    | CoachingMessage
    | OrganisingMessage
    | AlertMessage
    | NightMessage
)


def changes_between(old: LobbyView, new: LobbyView) -> LobbyChanges:
    tables, people = _shortened(old.tables, new.tables), _shortened(old.people, new.people)
    return LobbyChanges(new.table_count, new.people_count, tables, people, _shortened(old.here, new.here))


def with_changes(old: LobbyView, changes: LobbyChanges) -> LobbyView:
    tables, people = _restored(old.tables, changes.tables), _restored(old.people, changes.people)
    return LobbyView(
        tables, changes.table_count, people, changes.people_count, _restored(old.here, changes.here)
    )


def _shortened(old: tuple[_Entry, ...], new: tuple[_Entry, ...]) -> tuple[_Entry | int, ...] | None:
    if new == old:
        return None
    places = {entry: place for place, entry in enumerate(old)}
    return tuple(places.get(entry, entry) for entry in new)


def _restored(old: tuple[_Entry, ...], entries: tuple[_Entry | int, ...] | None) -> tuple[_Entry, ...]:
    if entries is None:
        return old
    known = (entry for entry in entries if not isinstance(entry, int) or 0 <= entry < len(old))
    return tuple(old[entry] if isinstance(entry, int) else entry for entry in known)
