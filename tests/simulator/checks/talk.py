"""A line of chat is stored before it is heard, and a mute holds in every window until it is lifted."""

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_messages import Invitation, LobbySaid
from tests.simulator import inside
from tests.simulator.checks.check import Check


class Talk(Check):
    name = "talk"

    def __init__(self, world):
        super().__init__(world)
        self._speakers = {}  # by line
        self._muted = {}  # by a profile's speaker: those that it has muted since this host started
        self._disk_has_failed = False

    def handled(self, line, intent, refusal):
        speaker = self._speakers.get(line)
        if isinstance(intent, intents.Mute) and not refusal and line.visitor.recognised:
            if not intent.on:  # which also lifts those on the ids that they have gone by
                self._muted.pop(speaker, None)
            elif intent.speaker != speaker:
                self._muted.setdefault(speaker, set()).add(intent.speaker)

    def stepped(self):
        self._disk_has_failed |= self.world.host.disk.full

    def sent(self, line, message, data):
        self._disk_has_failed |= self.world.host.disk.full
        if isinstance(message, messages.Welcome):
            self._speakers[line] = message.speaker
            muted = {*message.mutes.muted, *[intents.EVERYONE] * message.mutes.everyone}
            if not muted and not self._is_kept(message.speaker):
                self._muted.pop(message.speaker, None)  # it was merged or deleted, and this is a new one
            lost = self._muted.get(message.speaker, set()) - muted
            self.require(not lost, "{} no longer has {} muted", line, lost)
        heard = {each.speaker for each in _lines_in(message)} & self._muted.get(
            self._speakers.get(line), set()
        )
        self.require(not heard, "{} was sent {}, from someone whom they have muted", line, message)
        if isinstance(message, messages.Said) and line.door != "solo" and not self._disk_has_failed:
            query = "SELECT 1 FROM chat_lines WHERE name = ? AND text = ?"
            stored = self.world.host.sql(query, message.name, message.text)
            self.require(stored or not inside.current_view(line), "{} is not in the store", message)

    def ended(self):
        self._muted.clear()
        self._disk_has_failed = False

    def _is_kept(self, speaker):
        speaker_of = self.world.host.lobby.services.speakers.of
        profiles = self.world.host.sql("SELECT DISTINCT profile FROM mutes")
        return any(speaker_of(profile) == speaker for (profile,) in profiles)


def _lines_in(message):
    if isinstance(message, messages.ChatRecap | LobbySaid):
        return message.lines
    return [message] if isinstance(message, messages.Said | Invitation) else []
