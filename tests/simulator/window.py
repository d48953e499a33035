"""People, their devices, and the windows that they have open."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from cardtable.net.client import Session
from cardtable.net.client.line import Inbox
from cardtable.net.client.way_back import WayBack
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_messages import LinkCode, PeopleFound, ReturnCode
from cardtable.net.protocol.messages import with_changes
from cardtable.net.protocol.organising import OrganiserAnswer
from tests.simulator.line import Line


@dataclass(frozen=True)
class Device:
    person: str
    identity: str | None  # a guest has none
    door: str
    address: str
    bot: bool = False


@dataclass
class Notes:
    """What a person at a window has seen, and may use later."""

    views: list = field(default_factory=list)  # of tables, oldest first
    kinds_offered: set = field(default_factory=set)  # by the last of them
    offers: dict = field(default_factory=dict)  # by kind: each action that was offered, and its first view
    profile_code: str | None = None  # the latest link code or return code
    answers: dict = field(default_factory=dict)  # to an organiser, or to a search: the latest of each kind

    def add(self, view):
        self.views.append(view)
        self.kinds_offered = set(map(type, view.actions))
        for action in view.actions:
            if hasattr(action, "game_id"):
                self.offers.setdefault(type(action), {}).setdefault(action, view)


class Window:
    """A Link that outlasts its lines, as that of `cardtable join` does, and the Session on it."""

    has_screen = False

    def __init__(self, world, number, device):
        self.number, self.device = number, device
        self.line = self.session = self.welcome = None
        self.notes = Notes()
        self.way_back = None  # the code that a person would type to come back
        self._greeting = None  # and what a program greets with
        self.world = world
        self._inbox = Inbox()
        self._lobby = messages.LobbyView((), 0, (), 0)
        self._seen = None

    def __str__(self):
        return f"{self.device.person} (window {self.number})"

    @property
    def online(self):
        """As far as the window knows."""
        return bool(self.line and self.session and not self.session.outage)

    @property
    def table(self):
        return self.session.table if self.online else None

    def connect(self, code=None):
        """With a Session, it mends its line as a program does. Otherwise it starts afresh, with that code."""
        self.line = line = Line(self.world, self)
        self.world.host.lines.append(line)
        if not self.session:
            self._greeting = WayBack(
                replace(intents.hello(self.device.person, code=code), bot=self.device.bot)
            )
        line.post(self._greeting.hello)

    def lose_line(self, silently=False):
        line, self.line = self.line, None
        if line:
            line.fall_silent()
            if not silently:
                line.hang_up()
            if self.session:
                self._tell(messages.Reconnecting())

    def shut(self):
        """The next line starts a new Session, as a reload does."""
        self.lose_line()
        self.session, self._inbox = None, Inbox()

    def act(self, action, seen):
        """Sends an action that was offered in that view."""
        self._seen = seen
        self.session.act(action)
        self._seen = None

    def receive(self, message):
        self._greeting.follow(message)
        match message:
            case messages.Welcome():
                self.welcome = message
                if not self.session:
                    self._begin()
                    return
            case messages.TableView():
                self.way_back = message.rejoin_code or message.code
                self.notes.add(message)
            case messages.LeftTable():
                self.way_back = None
            case messages.LobbyView():
                self._lobby = message
            case messages.LobbyChanges():
                message = self._lobby = with_changes(self._lobby, message)
            case messages.Goodbye():
                self.lose_line()
                return
            case LinkCode() | ReturnCode():
                self.notes.profile_code = message.code
            case _ if isinstance(message, OrganiserAnswer | PeopleFound):
                self.notes.answers[type(message)] = message
        self._tell(message)

    # As a Link

    def listen(self, receive):
        self._inbox.listen(receive)

    def send(self, intent):
        if self.line:
            self.line.post(intent, self._seen)

    async def close(self):
        pass

    def _begin(self):
        self.session = Session(self, self.device.door)
        self.session.subscribe(self.world.errors.note_news)
        self.session.start()

    def _tell(self, message):
        self.world.screens_loop.enter()
        self._inbox.deliver(message)
