"""From the host to the app. Reasons are codes, which the app words in its own language."""

from typing import Literal

from msgspec import Struct

from cardtable.bots.kinds import Judgement, Level
from cardtable.net.protocol.intents import FIRST_GAMES, Setup
from cardtable.net.protocol.payloads import Payload
from cardtable.rules.game import Outcome

Status = Literal["waiting", "playing", "over"]
Farewell = Literal[
    "version",
    "password",
    "too_many_guesses",
    "banned",
    "removed",
    "host_full",
    "address_full",
    "too_fast",
    "malformed",
    "no_greeting",
    "idle",
    "stopping",
    "lost",
    "fault",
]
Departure = Literal["left", "removed", "moved", "closed", "conflict", "fault"]


class TableSummary(Struct, frozen=True):
    code: str
    game: str
    status: Status
    names: tuple[str, ...]  # of the people in its seats
    bots: int
    seats: int
    yours: bool = False


class SeatView(Struct, frozen=True):
    name: str
    bot: Level | None = None
    away: bool = False
    covered: bool = False  # a bot is playing for them
    wants_rematch: bool = False
    speaker: str = ""  # as in Said; a bot has none


class SeatRequest(Struct, frozen=True):
    """A newcomer may sit only if the players agree."""

    number: int
    name: str
    speaker: str
    seat: int | None  # None: they ask only to watch
    waiting_for: tuple[int, ...]  # the seats that have yet to agree
    left_ms: int  # then it lapses
    yours: bool = False


class SeatTally(Struct, frozen=True):
    """One player's round of Gobb'It."""

    median_ms: int | None
    best_ms: int | None
    catches: int
    escapes: int
    errors: int


class RaceView(Struct, frozen=True):
    beat: int
    frozen: tuple[int, ...] = ()  # the seats whose slaps on this beat will be ignored
    tallies: tuple[SeatTally, ...] | None = None  # on the beat that ends a round


class PastGame(Struct, frozen=True):
    id: str
    game: str
    players: tuple[str, ...]
    started: int  # seconds since 1970
    moves: int
    finished: bool
    winners: tuple[int, ...]
    seat: int | None


class ReviewedMove(Struct, frozen=True):
    number: int  # how many moves came before it
    judgement: Judgement


class _Message(Struct, frozen=True, tag=True):
    pass


class Welcome(_Message, frozen=True):
    version: int
    name: str
    recognised: bool = False  # by a key or a token, so that the host can keep things for them
    returning: bool = False  # the name is one they chose before
    settings: str = ""
    understands: tuple[str, ...] = ()  # see features.py
    games: tuple[str, ...] = FIRST_GAMES
    speaker: str = ""  # the receiver's own, as in Said


class Ping(_Message, frozen=True):
    number: int


class Goodbye(_Message, frozen=True):
    reason: Farewell
    detail: str = ""


class Refused(_Message, frozen=True):
    reason: str
    detail: str = ""


class Named(_Message, frozen=True):
    name: str


class LobbyView(_Message, frozen=True):
    """The lists are cut short on a large host; the counts are whole."""

    tables: tuple[TableSummary, ...]
    table_count: int
    people: tuple[str, ...]
    people_count: int


class LobbyChanges(_Message, frozen=True):
    """The next LobbyView. A number stands for that entry of the last one, and None for its whole list."""

    table_count: int
    people_count: int
    tables: tuple[TableSummary | int, ...] | None = None
    people: tuple[str | int, ...] | None = None


class TableView(_Message, frozen=True):
    code: str
    game_id: str
    setup: Setup
    status: Status
    seats: tuple[SeatView | None, ...]
    you: int | None
    creator: int | None
    watchers: tuple[str, ...] = ()
    rejoin_code: str | None = None
    paused: bool = False
    unsaved: bool = False  # the store is failing, and play waits for it
    watcher_speakers: tuple[str, ...] = ()  # one for each of the watchers, as in Said
    seat_request: SeatRequest | None = None


class LeftTable(_Message, frozen=True):
    reason: Departure


class Update(_Message, frozen=True):
    """The receiver's view after `position` moves, and the events that led there."""

    position: int
    view: Payload
    events: Payload
    recap: bool = False  # the events are old ones, for someone who has just arrived
    outcome: Outcome | None = None
    clock_ms: int | None = None  # left for this turn
    race: RaceView | None = None


class Lags(_Message, frozen=True):
    round_trips_ms: tuple[int | None, ...]
    refunded_ms: int  # the longest round trip that the referee makes up for


class Said(_Message, frozen=True):
    name: str
    text: str
    speaker: str = ""  # opaque; for one key or token at one host, the same under any name


class HintGiven(_Message, frozen=True):
    position: int
    hint: Payload


class History(_Message, frozen=True):
    games: tuple[PastGame, ...]


class RecordGiven(_Message, frozen=True):
    game_id: str
    text: str


class Review(_Message, frozen=True):
    """Sent again as each move is judged, until there are `total` of them."""

    game_id: str
    seat: int
    total: int
    moves: tuple[ReviewedMove, ...]


class Reconnecting(_Message, frozen=True):
    """From the link itself, never the host: the line is down. A new Welcome ends it."""

    reason: Farewell = "lost"


Message = (
    Welcome
    | Ping
    | Goodbye
    | Refused
    | Named
    | LobbyView
    | LobbyChanges
    | TableView
    | LeftTable
    | Update
    | Lags
    | Said
    | HintGiven
    | History
    | RecordGiven
    | Review
    | Reconnecting
)
