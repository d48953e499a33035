"""Club nights and leagues."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_NIGHT_NAME_CHARS = 30
MAX_ROUNDS = 12
MAX_DAYS_AHEAD = 60
MAX_ROUND_DAYS = 60

_Word = Annotated[str, Meta(max_length=128)]


class NightSummary(Struct, frozen=True):
    id: str
    code: str  # for EnterCode, which joins it
    name: str
    games: tuple[str, ...]  # by turns
    rounds: int
    round_days: int  # 0, unless it is a league
    stage: str  # open, playing, break or over
    round: int  # how many have been dealt
    players: int
    left_seconds: int | None  # of this stage; None when it is over, or waits for two players
    entry: str = ""  # the receiver's, if any: playing, resting or removed
    place: int = 0  # the receiver's, once they have played


class NightLine(Struct, frozen=True):
    entrant: int  # for RemoveFromNight
    place: int
    name: str
    points: int
    wins: int
    played: int
    doing: str = ""  # playing, resting, removed or away
    yours: bool = False


class NightTableLine(Struct, frozen=True):
    code: str
    names: tuple[str, ...]
    yours: bool = False


class _Tagged(Struct, frozen=True, tag=True):
    pass


class OpenNight(_Tagged, frozen=True):
    """The sender joins it, and follows it."""

    name: _Word
    games: Annotated[tuple[_Word, ...], Meta(min_length=1, max_length=8)]  # by turns
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
    starts_in: Annotated[int, Meta(ge=0, le=MAX_DAYS_AHEAD * 86_400)] = 0  # seconds; 0 leaves time to gather
    round_days: Annotated[int, Meta(ge=0, le=MAX_ROUND_DAYS)] = 0  # makes it a league, of slow games


class FollowNight(_Tagged, frozen=True):  # a NightView comes now and at each change
    night: _Word  # its id; empty to stop


class JoinNight(_Tagged, frozen=True):  # from the next round on, also after resting; the sender follows it
    night: _Word


class RestFromNight(_Tagged, frozen=True):
    """The sender is not seated until they join again. If they never were, they are no longer listed."""

    night: _Word


class StartRound(_Tagged, frozen=True):  # at once; this and the next two are for its opener or an organiser
    night: _Word
    round: int  # as in the summary that the sender saw


class RemoveFromNight(_Tagged, frozen=True):  # for good; their game and their points stand
    night: _Word
    entrant: int


class EndNight(_Tagged, frozen=True):  # an unfinished round does not count, and its games go on
    night: _Word


class Nights(_Tagged, frozen=True):  # after the Welcome if there are any, and whenever one changes
    nights: tuple[NightSummary, ...]  # the most pressing first; one that is over stays for a while


class NightView(_Tagged, frozen=True):
    night: NightSummary
    standings: tuple[NightLine, ...]  # the top of them and the receiver's; all, for one who may manage it
    tables: tuple[NightTableLine, ...]  # some of those in play, and the receiver's
    may_manage: bool = False
    entering: bool = False  # the receiver follows it from now on


NightIntent = OpenNight | FollowNight | JoinNight | RestFromNight | StartRound | RemoveFromNight | EndNight
NightMessage = Nights | NightView
