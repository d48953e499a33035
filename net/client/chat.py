"""What has been said at a table or in the lobby, and whom the player would rather not hear."""

from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from cardtable.net.protocol.club_messages import LobbyLine
from cardtable.net.protocol.messages import MuteList, Said
from cardtable.net.text import MAX_CHAT_CHARS, MAX_NAME_CHARS, cut

LINES_KEPT = 500
ANNOUNCER = "!"  # the speaker of an announcement among the lines, which no mute hides


def voice(name: str, speaker: str) -> str:
    """What a mute holds on to: the host's mark for that person, or their name where it gives none."""
    return speaker or name


class Chat:
    def __init__(self, mutes_of: "Chat | None" = None) -> None:
        self.lines: deque[Said] = deque(maxlen=LINES_KEPT)
        # By voice, the name that they had then.
        self.muted: dict[str, str] = mutes_of.muted if mutes_of else {}
        # The same for newcomers who only share a muted person's address.
        self.silenced: dict[str, str] = mutes_of.silenced if mutes_of else {}
        self.all_muted = False
        self.unread = 0  # lines from others, since a screen last set it to 0

    @property
    def heard(self) -> list[Said]:
        return [said for said in self.lines if self.hears(said)]

    def hears(self, said: Said) -> bool:
        muted = self.all_muted or voice(said.name, said.speaker) in self.muted
        return not muted or said.speaker == ANNOUNCER

    def take_mutes(self, mutes: MuteList) -> None:
        self.all_muted = mutes.everyone
        for own, names in ((self.muted, mutes.muted), (self.silenced, mutes.silenced)):
            own.clear()
            own.update({speaker: cut(name, MAX_NAME_CHARS) for speaker, name in names.items()})

    def note_all(self, lines: Iterable[LobbyLine], afresh: bool) -> None:
        if afresh:
            announced = [said for said in self.lines if said.speaker == ANNOUNCER]
            self.lines.clear()
            self.lines += announced[-1:]
        for line in lines:
            self.note(Said(line.name, line.text, line.speaker))

    def note(self, said: Said) -> Said:
        """As it is kept: safe to show, whatever the host let through."""
        name, text = cut(said.name, MAX_NAME_CHARS), cut(said.text, MAX_CHAT_CHARS)
        self.lines.append(replace(said, name=name, text=text))
        return self.lines[-1]
