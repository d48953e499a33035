"""From the host to the app: profiles, devices, and the lobby's people. Dates are seconds since 1970."""

from typing import Literal

from msgspec import Struct

from cardtable.bots.kinds import Level

# What a deleted profile is called in its past games. It reads alike in English and French.
NEUTRAL_NAME = "Incognito"

DeviceKind = Literal["ssh", "join", "browser", "code"]
Doing = Literal["lobby", "waiting", "playing", "watching"]  # waiting: seated, before or between games
Change = Literal["linked", "unlinked", "claimed", "deleted"]


class Person(Struct, frozen=True, omit_defaults=True):
    """Someone who is here, however many windows they have open."""

    name: str
    speaker: str
    doing: Doing = "lobby"
    game: str = ""
    table: str = ""  # its code; empty in the lobby and at a private table


class Standing(Struct, frozen=True):
    """A rating in one game, and the rated games behind it."""

    name: str
    handle: str  # for AskProfile
    rating: int
    provisional: bool
    games: int
    wins: int
    rank: int  # from 1; provisional ratings come after all the others


class Anchor(Struct, frozen=True):
    level: Level
    rating: int


class Rival(Struct, frozen=True):
    """The games that both played, by who finished ahead."""

    name: str
    handle: str  # empty for a bot, and for all deleted profiles together
    wins: int
    losses: int
    draws: int
    bot: Level | None = None


class GameStats(Struct, frozen=True):
    """A profile's finished games of one kind, rated or not."""

    game: str
    games: int
    wins: int
    standing: Standing | None = None  # None before the first rated game
    curve: tuple[int, ...] = ()  # the rating before its latest rated games and after each, oldest first
    rivals: tuple[Rival, ...] = ()  # the most played first; on another's page the asker leads
    best_ms: int | None = None  # in a game of reflexes
    median_ms: int | None = None
    rung: int | None = None  # where the level `auto` stands for them, on the game's ladder of bots


class Device(Struct, frozen=True):
    id: str
    kind: DeviceKind
    label: str  # a key's fingerprint, or a browser and its system; may be empty
    linked: int | None  # None: before the host kept such dates
    seen: int | None
    current: bool = False  # the one that is asking
    online: bool = False


class RatingChange(Struct, frozen=True):
    seat: int
    before: int
    after: int
    provisional: bool


class DaysOff(Struct, frozen=True):
    """From slow games."""

    left: int  # this year
    allowance: int  # for a year
    seconds: int = 0  # until those that are running end


class PodiumPlace(Struct, frozen=True):
    night: str  # its name
    place: int
    date: int


class LobbyLine(Struct, frozen=True):
    """A line of chat."""

    name: str
    text: str
    speaker: str


class _Message(Struct, frozen=True, tag=True):
    pass


class Ladder(_Message, frozen=True):
    game: str
    standings: tuple[Standing, ...]  # the top of it
    count: int  # of the whole ladder
    you: Standing | None = None  # wherever it is
    anchors: tuple[Anchor, ...] = ()  # the bots' fixed ratings
    visiting_bots: tuple[Standing, ...] = ()  # the top of a ladder of their own
    season: str | None = None  # as asked; its ranks go by wins, and its games and wins are the season's


class Profile(_Message, frozen=True):
    name: str
    handle: str  # empty before the first finished game
    yours: bool
    games: tuple[GameStats, ...]  # those that they have finished at least once
    days_off: DaysOff | None = None  # at a host
    podiums: tuple[PodiumPlace, ...] = ()  # of club nights, the latest first


class RatingsChanged(_Message, frozen=True):
    """To everyone at the table, after the last Update of a rated game."""

    game_id: str
    changes: tuple[RatingChange, ...]


class Devices(_Message, frozen=True):
    """Sent again whenever the list changes. A guest has none."""

    devices: tuple[Device, ...]


class LinkCode(_Message, frozen=True):
    code: str  # as it is shown, in groups
    seconds: int  # then it expires


class ReturnCode(_Message, frozen=True):
    """The lasting secret of someone who has no key. The host keeps only its hash, so it is shown once."""

    code: str


class LinkQuestion(_Message, frozen=True):
    """This device has games of its own. Nothing changes until LinkDevice comes again, confirmed."""

    code: str
    name: str  # of the profile that it would join
    games: int
    merges: bool  # its games would go with it; otherwise they stay with its profile's other devices


class ProfileChanged(_Message, frozen=True):
    """This window is now someone else's. A Welcome with the name and settings came just before."""

    change: Change


class PeopleFound(_Message, frozen=True):
    """Those in the lobby come first, and the asker is left out."""

    name: str  # as asked
    people: tuple[Person, ...]
    absent: tuple[Person, ...] = ()  # members who can be invited to the asker's slow game all the same


class LobbySaid(_Message, frozen=True):
    lines: tuple[LobbyLine, ...]
    recap: bool = False  # the recent lines, for someone who comes to the lobby; they replace any others


class Invitation(_Message, frozen=True):
    name: str  # of who invites
    speaker: str
    code: str
    game: str
    slow: bool = False  # played over days


class InvitationWithdrawn(_Message, frozen=True):  # its sender has left that table, or the code has changed
    speaker: str
    code: str


class Invited(_Message, frozen=True):
    """To the sender of an invitation, who is not told of a mute."""

    name: str


ClubMessage = (
    Ladder
    | Profile
    | RatingsChanged
    | Devices
    | LinkCode
    | ReturnCode
    | LinkQuestion
    | ProfileChanged
    | PeopleFound
    | LobbySaid
    | Invitation
    | InvitationWithdrawn
    | Invited
)
