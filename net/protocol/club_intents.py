"""From the app to the host: profiles, devices, and the lobby's people. Only for a host with the feature."""

from typing import Annotated

from msgspec import Meta, Struct

_Word = Annotated[str, Meta(max_length=128)]


class _Intent(Struct, frozen=True, tag=True):
    pass


class AskLadder(_Intent, frozen=True):
    game: _Word


class AskProfile(_Intent, frozen=True):
    who: _Word = ""  # a profile's handle, or the speaker id of someone who is here; empty for one's own


class AskDevices(_Intent, frozen=True):
    pass


class AskLinkCode(_Intent, frozen=True):
    """It replaces the profile's last one."""


class LinkDevice(_Intent, frozen=True):
    code: _Word  # a link code, or a return code
    confirmed: bool = False  # the answer to a LinkQuestion


class UnlinkDevice(_Intent, frozen=True):
    device: _Word  # its id in the list


class ClaimProfile(_Intent, frozen=True):
    """For a return code, which replaces the last one. A guest gets a profile with it."""


class DeleteProfile(_Intent, frozen=True):
    pass


class AskPeople(_Intent, frozen=True):
    name: _Word = ""  # or a part of one


class SayInLobby(_Intent, frozen=True):
    text: str


class Invite(_Intent, frozen=True):
    speaker: _Word


class Follow(_Intent, frozen=True):
    speaker: _Word


PageIntent = AskLadder | AskProfile
DeviceIntent = AskDevices | AskLinkCode | LinkDevice | UnlinkDevice | ClaimProfile | DeleteProfile
CompanyIntent = AskPeople | SayInLobby | Invite | Follow
ClubIntent = PageIntent | DeviceIntent | CompanyIntent
