"""From the app to the host."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtable.bots.kinds import Level
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.moves import Hit

MAX_SETTINGS_CHARS = 2000
MAX_TURN_SECONDS = 600
# What a greeting means when it lists no games: those that the protocol began with.
FIRST_GAMES = ("cubirds", "gobbit")

Word = Annotated[str, Meta(max_length=128)]
Words = Annotated[tuple[Word, ...], Meta(max_length=64)]
Pace = Literal["slow", "normal", "fast"]
Fields = dict[str, object]  # plain values, nested as deep as a frame allows; the game's rules read them


class Setup(Struct, frozen=True):
    """Everything that is chosen when a table is opened."""

    game: Word
    seats: int
    options: Fields = {}
    bots: int = 0
    level: Level = "normal"
    private: bool = False
    hints: bool = False
    turn_seconds: Annotated[int, Meta(ge=0, le=MAX_TURN_SECONDS)] = 0  # 0: no clock
    pace: Pace = "normal"


class _Intent(Struct, frozen=True, tag=True):
    pass


class Hello(_Intent, frozen=True):
    version: int
    name: Word = ""
    token: Word | None = None  # a secret that the client makes, and keeps for this host
    password: Word | None = None
    code: Word | None = None  # of a table, or of a seat to rejoin
    understands: Words = ()  # see features.py
    games: Words = FIRST_GAMES
    computer: Word | None = None  # a secret like the token, but the same under every name


class Pong(_Intent, frozen=True):
    number: int


class Rename(_Intent, frozen=True):
    name: Word


class SaveSettings(_Intent, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_SETTINGS_CHARS)]


class Mute(_Intent, frozen=True):
    """For this connection: withhold the chat of this speaker, whoever they come back as."""

    speaker: Word
    on: bool


class OpenTable(_Intent, frozen=True):
    setup: Setup


class QuickPlay(_Intent, frozen=True):
    game: Word


class EnterCode(_Intent, frozen=True):
    code: Word
    watch: bool = False


class ResumeGame(_Intent, frozen=True):
    game_id: Word


class AskHistory(_Intent, frozen=True):
    pass


class AskRecord(_Intent, frozen=True):
    game_id: Word


class AskReview(_Intent, frozen=True):
    game_id: Word


class TakeSeat(_Intent, frozen=True):
    """A spectator sits down: in a free seat before the start, in a bot's after it."""


class AnswerSeatRequest(_Intent, frozen=True):
    request: int  # its number
    allow: bool


class AddBot(_Intent, frozen=True):
    level: Level


class ClearSeat(_Intent, frozen=True):
    seat: int


class StartGame(_Intent, frozen=True):
    fill: bool  # with bots, in the empty seats


class LeaveTable(_Intent, frozen=True):
    pass


class Rematch(_Intent, frozen=True):
    pass


class Say(_Intent, frozen=True):
    text: str


class Play(_Intent, frozen=True):
    position: int
    move: Fields


class AskHint(_Intent, frozen=True):
    position: int


class SlapPile(_Intent, frozen=True):
    beat: int
    hit: Hit
    reaction_ms: float | None = None  # None: not measured
    say: Animal | None = None
    clap: bool = False
    span_ms: float | None = None  # from painting the beat to the key's arrival; only the host's own apps


class FlipCard(_Intent, frozen=True):
    beat: int
    reaction_ms: float | None = None


class SetAutoFlip(_Intent, frozen=True):
    on: bool


class SetPace(_Intent, frozen=True):
    pace: Pace


class Pause(_Intent, frozen=True):
    on: bool


class SkipRound(_Intent, frozen=True):
    pass


LobbyIntent = OpenTable | QuickPlay | EnterCode | ResumeGame
PersonalIntent = Rename | SaveSettings | Mute | AskHistory | AskRecord | AskReview
SeatingIntent = (
    TakeSeat
    | AnswerSeatRequest
    | AddBot
    | ClearSeat
    | StartGame
    | LeaveTable
    | Rematch
    | Say
    | SetPace
    | Pause
)
GameIntent = Play | AskHint | SlapPile | FlipCard | SetAutoFlip | SkipRound
Intent = Hello | Pong | LobbyIntent | PersonalIntent | SeatingIntent | GameIntent
