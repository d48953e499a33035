"""One link to a lobby, and the latest of what it has said."""

from collections import deque

from cardtable.net.link import Door, Link
from cardtable.net.protocol import messages
from cardtable.net.protocol.intents import Intent
from cardtable.net.text import MAX_CHAT_CHARS, plain

CHAT_KEPT = 100


class Session:
    def __init__(self, link: Link, door: Door) -> None:
        self.link = link
        self.door = door
        self.name = link.welcome.name
        self.outage: messages.Farewell | None = None
        self.lobby = messages.LobbyView((), 0, (), 0)
        self.table: messages.TableView | None = None
        self.lags: messages.Lags | None = None
        self.history: tuple[messages.PastGame, ...] | None = None
        self.chat: deque[messages.Said] = deque(maxlen=CHAT_KEPT)
        self.muted: set[str] = set()
        self.all_muted = False

    @property
    def solo(self) -> bool:
        return self.door == "solo"

    def send(self, intent: Intent) -> None:
        self.link.send(intent)

    def hears(self, said: messages.Said) -> bool:
        return not self.all_muted and said.name not in self.muted

    def note(self, message: messages.Message) -> None:
        match message:
            case messages.Welcome():
                self.name, self.outage = message.name, None
            case messages.Named():
                self.name = message.name
            case messages.Reconnecting():
                self.outage = message.reason
            case messages.LobbyView():
                self.lobby, self.table, self.lags = message, None, None
                self.chat.clear()
            case messages.TableView():
                self.table = message
            case messages.Lags():
                self.lags = message
            case messages.History():
                self.history = message.games
            case messages.Said():
                self.chat.append(messages.Said(message.name, plain(message.text[:MAX_CHAT_CHARS])))
