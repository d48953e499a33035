"""From the app to the host."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtable.bots.kinds import Level
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.alerts import AlertIntent
from cardtable.net.protocol.club_intents import ClubIntent
from cardtable.net.protocol.coaching import CoachingIntent
from cardtable.net.protocol.nights import NightIntent
from cardtable.net.protocol.organising import OrganiserIntent, ReportLine
from cardtable.rules import GAMES
from cardtable.rules.gobbit.cards import Animal
from cardtable.rules.gobbit.moves import Hit

MAX_SETTINGS_CHARS = 2000
MAX_TURN_SECONDS = 600
TURN_DAYS = (1, 3, 7)
MAX_HEAD_START_MS = 1000
EVERYONE = "*"  # in a Mute
# What a greeting means when it lists no games: those that the protocol began with.
FIRST_GAMES = ("cubirds", "gobbit")

Word = Annotated[str, Meta(max_length=128)]
Words = Annotated[tuple[Word, ...], Meta(max_length=64)]
Pace = Literal["slow", "normal", "fast"]
Fields = dict[str, object]  # plain values, nested as deep as a frame allows; the game's rules read them


class Setup(Struct, frozen=True):
    """Everything that is chosen when a table is opened."""

    game: Word  # `cubirds` (2 to 5 seats) or `gobbit` (2 to 8)
    seats: int  # bots included
    options: Fields = {}  # any of the game's Options; a TableView spells out all
    bots: int = 0  # how many of the last seats bots take at once; fewer than `seats`
    level: Level = "normal"  # of those bots, and of any that covers a seat
    private: bool = False  # not listed, and with a longer code
    hints: bool = False  # whether AskHint is allowed; it always is for one person among bots
    turn_seconds: Annotated[int, Meta(ge=0, le=MAX_TURN_SECONDS)] = 0  # 0: no clock; 1 to 4 are refused
    pace: Pace = "normal"  # of bots and flips
    rated: bool = True  # a wish; a TableView says whether it holds
    turn_days: int = 0  # 1, 3 or 7 makes a game of turns a slow game, with no `turn_seconds`; only at a host
    rung: int | None = None  # of the bots, from 1 on the game's ladder; `level` is then the nearest level
    auto: bool = False  # the host chooses the rung for each game, to suit the players
    listening: bool = False  # flips come every 2.5 s whatever the pace, so that each can be spoken
    daily: Word = ""  # the day whose deal this is, as YYYY-MM-DD; at a host, only PlayDaily sets it

    def allows_hints(self, people: int) -> bool:
        return not self.daily and (self.hints or people == 1)


class Whereabouts(Struct, frozen=True):
    """Where a client was when its line dropped."""

    table: Word = ""  # its code; empty for the lobby
    watching: bool = False


class _Intent(Struct, frozen=True, tag=True):
    pass


class _OfGame(_Intent, frozen=True, kw_only=True):
    game_id: Word | None = None  # as the sender saw it; refused if the table has gone on to another


class _OfSeat(_OfGame, frozen=True, kw_only=True):
    who: Word | None = None  # the `occupant` that the sender saw in that seat; refused if it has another


class Hello(_Intent, frozen=True):
    version: int
    name: Word = ""  # if empty or taken, the token's own or a made-up one; a secret code counts as `code`
    token: Word | None = None  # a secret that the client makes up and keeps for this host; None for a guest
    password: Word | None = None  # for a private host
    code: Word | None = None  # of a table, or of a seat to rejoin, to go straight there
    games: Words = FIRST_GAMES  # tables of other games are neither listed nor open to the sender
    computer: Word | None = None  # a secret, the same under every name; it opens no seat, but bans use it
    bot: bool = False  # a program plays; its token is then another player's than without
    was: Whereabouts | None = None  # on mending a line: it leads back there, if `code` leads nowhere
    device: Word = ""  # what kind it is, such as "Linux", for the player's list of devices


class Pong(_Intent, frozen=True):
    number: int  # the Ping's


class Rename(_Intent, frozen=True):  # answered by Named
    name: Word  # a link code or a return code is taken as a LinkDevice, and never as a name


class SaveSettings(_Intent, frozen=True):  # no answer; the text returns in the next Welcome
    text: Annotated[str, Meta(max_length=MAX_SETTINGS_CHARS)]


class ChangeSettings(_Intent, frozen=True):  # no answer
    """Replaces just these keys of the settings, read as TOML, and leaves what other devices have set."""

    values: Fields  # None removes a key


class Mute(_Intent, frozen=True):  # answered by Mutes
    """Until it is lifted, the profile's windows get no chat and no invitation from this speaker."""

    speaker: Word  # `*` is everyone, whose lines still come, for the client to hide
    on: bool  # false also lets someone who is `silenced` be heard
    name: Word = ""  # for the list, if they are not here


class OpenTable(_Intent, frozen=True):  # the sender gets seat 0, and is the table's creator
    setup: Setup


class QuickPlay(_Intent, frozen=True):  # joins the fullest waiting public table, or opens one of `auto` bots
    game: Word


class EnterCode(_Intent, frozen=True):  # leads to one's own seat, else a free one, else to watching
    code: Word  # a table's code, a night's or a rejoin code, in any case
    watch: bool = False  # leave free seats alone


class ResumeGame(_Intent, frozen=True):
    game_id: Word  # an unfinished game in History, or any in SlowGames


class PlayDaily(_Intent, frozen=True):
    """Deals the host's game of the day, or goes back to it. It needs a profile."""

    pace: Pace = "normal"


class AskDaily(_Intent, frozen=True):
    """Answered by DailyBoards."""


class AskHistory(_Intent, frozen=True):
    """Answered by History."""


class AskRecord(_Intent, frozen=True):  # answered by RecordGiven
    game_id: Word  # a finished game that the sender played, or is at


class AskReview(_Intent, frozen=True):  # answered by Review
    game_id: Word  # a finished game of CuBirds that the sender played


class TakeSeat(_OfSeat, frozen=True):
    """A spectator sits down: in a free seat, a bot's, or between games a new one after the last."""

    seat: int | None = None  # None: the first of those that is offered


class AnswerSeatRequest(_OfGame, frozen=True):
    request: int  # its number
    allow: bool  # one no ends it


class AddBot(_OfSeat, frozen=True):
    level: Level  # the table's own, with no `rung`, adds one like its other bots, with their `rung` or `auto`
    rung: int | None = None
    seat: int | None = None  # a free one, or another bot's; None: the first free one


class ClearSeat(_OfSeat, frozen=True):  # removes its bot or its player
    seat: int


class ChangeSetup(_Intent, frozen=True):
    """For the next game. The people keep their seats."""

    setup: Setup  # `bots` is how many in all; they stay unless `game`, `level`, `rung` or `auto` changes


class StandUp(_OfSeat, frozen=True):
    """That seat's player becomes a spectator: oneself or, for the creator, anyone."""

    seat: int


class SwapSeats(_OfSeat, frozen=True):  # either may be free
    seat: int
    other: int
    other_who: Word | None = None  # as `who`, for the other seat


class GiveSeat(_OfSeat, frozen=True):
    seat: int  # a free one, a bot's, or an absent player's: in a game, once covered or past a slow deadline
    watcher: Word  # one of the table's `watcher_speakers`


class HandOver(_OfSeat, frozen=True):
    """That seat's player becomes the creator."""

    seat: int


class SetHeadStart(_OfSeat, frozen=True):  # for a person in Gobb'It; not during a rated game at a host
    seat: int
    ms: int  # 0 to 1000: that seat's slaps rank as if made so much earlier


class Ready(_OfGame, frozen=True):
    """Answers a ready check."""


class Concede(_Intent, frozen=True):  # a bot plays the seat out; it ends with one seat left, or no person
    game_id: Word


class TakeBack(_Intent, frozen=True):  # it needs the yes of every other person still in the game
    """Undoes the sender's latest turn, and all that came after it."""

    game_id: Word


class AnswerTakeBack(_OfGame, frozen=True):
    request: int  # its number
    allow: bool  # one no ends it


class CallClock(_OfGame, frozen=True):
    """Where there is no clock, gives whoever has taken two minutes over a turn one more minute."""


class CallOff(_OfGame, frozen=True):
    """Ends the game with no result, once the others agree."""


class AnswerProposal(_OfGame, frozen=True):
    request: int  # its number
    allow: bool  # whoever says no to new terms stands up to watch


class StartGame(_OfGame, frozen=True):
    fill: bool  # put bots in the free seats; otherwise those go, and the rest are numbered afresh


class LeaveTable(_Intent, frozen=True):
    """Answered by LeftTable, then LobbyView. In a live game, a bot keeps the seat."""


class Rematch(_OfGame, frozen=True):
    """A vote. It deals when all who are seated have voted, or after 3 minutes if the creator is silent."""

    terms: int | None = None  # as in the action that was offered; the vote is also a yes to those terms


class Say(_Intent, frozen=True):  # everyone at the table gets a Said
    text: str


class Play(_OfGame, frozen=True):
    position: int  # of the Update that it answers, so that no move is played twice
    move: Fields  # one of the game's moves


class AskHint(_OfGame, frozen=True):  # on the sender's turn; answered by HintGiven
    position: int


class SlapPile(_OfGame, frozen=True):
    beat: int  # the `race.beat` that the player was looking at
    hit: Hit  # a seat's discard pile, or the cemetery
    reaction_ms: float | None = None  # from showing that beat to the key; None if it was not measured
    say: Animal | None = None  # under the `name` rule
    clap: bool = False  # under the `clap` rule
    span_ms: float | None = None  # from painting the beat to the key's arrival; only the host's own apps


class FlipCard(_OfGame, frozen=True):  # the host flips when the pace allows, and after 3 s unasked
    beat: int
    reaction_ms: float | None = None


class SetAutoFlip(_OfGame, frozen=True):  # the host flips as soon as the pace allows; no answer
    on: bool


class SetPace(_Intent, frozen=True):
    pace: Pace


class Pause(_OfGame, frozen=True):
    on: bool  # true halts play at once; false, from any player, ends that; not in a slow game


class SkipRound(_OfGame, frozen=True):
    """Solo only, when only bots hold cards: plays the round out at once."""


def hello(
    name: str = "", token: str | None = None, password: str | None = None, code: str | None = None
) -> Hello:
    """The greeting of an app of this version."""
    return Hello(VERSION, name, token, password, code, tuple(GAMES))


LobbyIntent = OpenTable | QuickPlay | EnterCode | ResumeGame | PlayDaily
PersonalIntent = Rename | SaveSettings | ChangeSettings | Mute | AskHistory | AskRecord | AskReview | AskDaily
SeatIntent = TakeSeat | AddBot | ClearSeat | StandUp | SwapSeats | GiveSeat | HandOver | SetHeadStart
Answer = AnswerSeatRequest | AnswerTakeBack | AnswerProposal
TableIntent = (
    SeatIntent
    | ChangeSetup
    | SetPace
    | StartGame
    | Rematch
    | Ready
    | Pause
    | Concede
    | TakeBack
    | CallClock
    | CallOff
    | Answer
    | Say
    | LeaveTable
)
GameIntent = Play | AskHint | SlapPile | FlipCard | SetAutoFlip | SkipRound
MembershipIntent = OrganiserIntent | ReportLine | AlertIntent | NightIntent
Intent = (
    Hello
    | Pong
    | LobbyIntent
    | PersonalIntent
    | TableIntent
    | GameIntent
    | ClubIntent
    | CoachingIntent
    | MembershipIntent
)
