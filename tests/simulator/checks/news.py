"""What a person was last sent may be behind the host, but not for long, and a way to a table is answered."""

from msgspec.structs import replace

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_intents import Follow
from cardtable.net.protocol.club_messages import LinkQuestion, ProfileChanged
from cardtable.net.protocol.nights import NightView
from tests.simulator import inside
from tests.simulator.checks.check import Check

CATCH_UP_SECONDS = 6
_ANSWERS = messages.TableView | messages.Refused | messages.LeftTable | LinkQuestion | ProfileChanged
_ANSWERS |= NightView


class News(Check):
    """It looks every few seconds, and fails if a line is behind twice in the same way."""

    name = "news"

    def __init__(self, world):
        super().__init__(world)
        self._updates = {}  # by line: the last that it was sent
        self._unanswered = {}  # by line
        self._behind, self._looked = {}, 0

    def arriving(self, line, intent, seen):
        if isinstance(intent, intents.LobbyIntent | Follow):
            self._unanswered[line] = intent

    def sent(self, line, message, data):
        if isinstance(message, messages.Update):
            self._updates[line] = message
        elif isinstance(message, _ANSWERS):
            self._unanswered.pop(line, None)

    def stepped(self):
        host, now = self.world.host, self.world.clock.now
        if not host.disk.sound or host.database.busy:
            self._behind = {}
        elif now > self._looked + CATCH_UP_SECONDS:
            behind = {line: lack for line in host.lines if line.visitor and (lack := self._lack_of(line))}
            for line, (what, since) in behind.items():
                stuck = line in self._behind and self._behind[line][1] is since
                self.require(not stuck, "{} is never sent {}", line, what)
            self._behind, self._looked = behind, now

    def _lack_of(self, line):
        """What it should be sent, and the object that stays the same for as long as it is not."""
        if intent := self._unanswered.get(line):
            return f"an answer to {intent}", intent
        current, sent = _lasting(inside.current_view(line)), _lasting(line.table)
        if current != sent:
            differences = {name: value for name, value in current.items() if value != sent.get(name)}
            return differences or "that they have left their table", line.table
        position, update = inside.position(line), self._updates.get(line)
        # A race is followed by its beats, so a concession in one needs no Update.
        has_it = (
            update and update.game_id == sent.get("game_id") and (update.race or update.position == position)
        )
        return None if has_it or position is None else (f"position {position}", update)


def _lasting(view):
    """All but the times that run down."""
    names = set(messages.TableView.__struct_fields__) - {"countdown_ms"}
    return {name: _timeless(getattr(view, name)) for name in sorted(names)} if view else {}


def _timeless(value):
    return replace(value, left_ms=0) if hasattr(value, "left_ms") else value
