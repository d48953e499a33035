"""Running a club: what organisers ask and are answered, and what others hear of it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardtable.net.protocol.club_messages import LobbyLine

LONGEST_SANCTION_SECONDS = 10 * 366 * 86_400

_Word = Annotated[str, Meta(max_length=128)]
Seconds = Annotated[int, Meta(ge=1, le=LONGEST_SANCTION_SECONDS)]
Restriction = Literal["mute", "ban"]
Deed = Literal[
    "organiser",  # the owner named them
    "no_organiser",
    "renamed",  # `detail` is the new name
    "freed_name",  # the same
    "recovery",  # a code was given out
    "recovered",  # it was used
    "announced",  # `detail` is the text
    "notice",  # the same; empty if it was taken down
    "mute",
    "ban",
    "unmute",
    "unban",
    "removed",
    "closed_report",
    "struck",  # `detail` is the game's id, and `whom` its players
    "stop",  # with no `seconds`, it was called off
    "started_round",  # `detail` is the night's name, as in the next two
    "removed_from_night",
    "ended_night",
]


class _Tagged(Struct, frozen=True, tag=True):
    pass


class ReportLine(_Tagged, frozen=True):  # answered by LineReported
    """From anyone: shows the organisers a line of chat that the sender heard where they are now."""

    speaker: _Word
    text: str


class AskMembers(_Tagged, frozen=True):  # answered by Members
    name: _Word = ""  # a part of one, or a member's id


class RenameMember(_Tagged, frozen=True):
    member: _Word  # as in Member
    name: _Word


class FreeName(_Tagged, frozen=True):
    """The member's name gets a number, so that someone else can take it."""

    member: _Word


class AskRecoveryCode(_Tagged, frozen=True):  # answered by RecoveryCode
    member: _Word


class Announce(_Tagged, frozen=True):  # everyone gets an Announced
    text: str


class SetNotice(_Tagged, frozen=True):
    text: str  # empty takes it down


class AskReports(_Tagged, frozen=True):
    """Answered by Reports."""


class CloseReport(_Tagged, frozen=True):
    report: _Word  # its id


class Restrict(_Tagged, frozen=True):
    how: Restriction
    member: _Word  # or the `author` of a Report, who may be a guest
    seconds: Seconds | None = None  # None: until it is lifted


class AskRestrictions(_Tagged, frozen=True):
    """Answered by Restrictions."""


class LiftRestriction(_Tagged, frozen=True):
    restriction: _Word  # its id


class AskResults(_Tagged, frozen=True):  # answered by Results
    member: _Word = ""  # empty for everyone's


class StrikeResult(_Tagged, frozen=True):
    """The game stays in the history, and the ratings are worked out again without it."""

    game_id: _Word


class AskLog(_Tagged, frozen=True):
    """Answered by Log."""


OrganiserIntent = (
    AskMembers
    | RenameMember
    | FreeName
    | AskRecoveryCode
    | Announce
    | SetNotice
    | AskReports
    | CloseReport
    | Restrict
    | AskRestrictions
    | LiftRestriction
    | AskResults
    | StrikeResult
    | AskLog
)


class ClubInfo(Struct, frozen=True, omit_defaults=True):
    name: str = ""  # the host's, if its owner gave one
    notice: str = ""  # for the lobby
    organiser: bool = False  # the receiver is one
    reports: int = 0  # for an organiser: how many are open
    alerts: tuple[str, ...] = ()  # the ways that a player may choose: `mail`, `ntfy`


class Member(Struct, frozen=True):
    id: str
    name: str
    seen: int | None  # their last visit, to the hour; None if it was before the host kept such dates
    organiser: bool = False
    online: bool = False


class Report(Struct, frozen=True):
    id: str
    at: int
    reporter: str  # a name
    author: str  # an id, for Restrict
    table: str  # its game; empty for the lobby
    lines: tuple[LobbyLine, ...]
    line: int  # which of them was reported


class Restricted(Struct, frozen=True):
    id: str
    how: Restriction
    name: str  # or an address
    since: int
    until: int | None


class RatedResult(Struct, frozen=True):
    game_id: str
    game: str
    finished: int
    players: tuple[str, ...]  # by seat
    winners: tuple[int, ...]


class LogEntry(Struct, frozen=True):
    at: int
    by: str  # an organiser's name; empty for the host's owner
    deed: str  # a Deed; a later host may add others
    whom: str = ""  # a name
    detail: str = ""
    seconds: int | None = None  # of a mute or a ban, or until a stop


class Members(_Tagged, frozen=True):
    name: str  # as asked
    members: tuple[Member, ...]  # the latest visitors first
    count: int  # of all who match


class RecoveryCode(_Tagged, frozen=True):
    name: str  # the member's
    code: str  # a link code, in groups
    seconds: int  # then it expires
    withheld: int  # games in play that it will not open


class Reports(_Tagged, frozen=True):
    reports: tuple[Report, ...]  # the oldest first


class Restrictions(_Tagged, frozen=True):
    restrictions: tuple[Restricted, ...]


class Results(_Tagged, frozen=True):
    member: str  # as asked
    results: tuple[RatedResult, ...]  # the latest first


class Log(_Tagged, frozen=True):
    entries: tuple[LogEntry, ...]  # the latest first


class Logged(_Tagged, frozen=True):
    """The answer to whatever an organiser changes."""

    entry: LogEntry


class LineReported(_Tagged, frozen=True):
    """The organisers will see it."""


class OrganiserActed(_Tagged, frozen=True):
    """To each of a member's devices, once: what was done to their name or their profile."""

    entry: LogEntry


class Announced(_Tagged, frozen=True):
    by: str  # as in a LogEntry
    text: str


class StopPlanned(_Tagged, frozen=True):
    """It replaces any earlier one, and follows the Welcome of whoever comes meanwhile."""

    seconds: int | None  # until the host stops; None if that is called off


class ClubInfoChanged(_Tagged, frozen=True):
    club: ClubInfo


OrganiserAnswer = Members | RecoveryCode | Reports | Restrictions | Results | Log | Logged
OrganisingMessage = (
    OrganiserAnswer | LineReported | OrganiserActed | Announced | StopPlanned | ClubInfoChanged
)
