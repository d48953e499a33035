"""From the app to the host: profiles, devices, and the lobby's people."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_Word = Annotated[str, Meta(max_length=128)]
Season = Literal["month", "year"]


class _Intent(Struct, frozen=True, tag=True):
    pass


class AskLadder(_Intent, frozen=True):  # answered by Ladder
    game: _Word
    season: Season | None = None  # the present one; None for all time


class AskProfile(_Intent, frozen=True):  # answered by Profile
    who: _Word = ""  # a profile's handle, or the speaker id of someone who is here; empty for one's own


class AskDevices(_Intent, frozen=True):
    """Answered by Devices."""


class AskLinkCode(_Intent, frozen=True):
    """Answered by LinkCode, which replaces the profile's last one."""


class LinkDevice(_Intent, frozen=True):  # answered by ProfileChanged, or LinkQuestion
    code: _Word  # a link code, or a return code
    confirmed: bool = False  # the answer to a LinkQuestion


class UnlinkDevice(_Intent, frozen=True):
    device: _Word  # its id in the list


class ClaimProfile(_Intent, frozen=True):
    """Answered by ReturnCode, which replaces the last one. A guest gets a profile with it."""


class DeleteProfile(_Intent, frozen=True):
    """In the lobby. Past games stay, under a neutral name."""


class AskPeople(_Intent, frozen=True):  # answered by PeopleFound
    name: _Word = ""  # or a part of one


class SayInLobby(_Intent, frozen=True):
    text: str


class Invite(_Intent, frozen=True):  # to the sender's table; they get an Invitation, and the sender Invited
    speaker: _Word


class AcceptInvitation(_Intent, frozen=True):  # leaves the sender's table only if the other has a place
    speaker: _Word  # as in the Invitation
    code: _Word


class DeclineInvitation(_Intent, frozen=True):  # no answer; until then, it comes again after each Welcome
    code: _Word


class Follow(_Intent, frozen=True):  # from the lobby, to their table
    speaker: _Word


PageIntent = AskLadder | AskProfile
DeviceIntent = AskDevices | AskLinkCode | LinkDevice | UnlinkDevice | ClaimProfile | DeleteProfile
CompanyIntent = AskPeople | SayInLobby | Invite | AcceptInvitation | DeclineInvitation | Follow
ClubIntent = PageIntent | DeviceIntent | CompanyIntent
