"""The two ends of a line between an app and a lobby, whatever carries it."""

from collections.abc import Callable
from typing import Literal, Protocol

from cardtable.net.protocol.intents import Intent
from cardtable.net.protocol.messages import Farewell, Message, Welcome

Door = Literal["solo", "lan", "ssh", "web"]


class Link(Protocol):
    """The app's end, once greeted. It answers pings by itself."""

    @property
    def welcome(self) -> Welcome: ...

    def listen(self, receive: Callable[[Message], None]) -> None:
        """Deliver every message since the Welcome, in order. The last is a Goodbye."""

    def send(self, intent: Intent) -> None: ...

    async def close(self) -> None: ...


class Peer(Protocol):
    """The lobby's end."""

    @property
    def door(self) -> Door: ...

    @property
    def address(self) -> str: ...

    @property
    def identity(self) -> str | None:
        """What the door has proof of, such as a key's fingerprint. None for a guest."""

    @property
    def trusted_timings(self) -> bool:
        """Whether the app runs on the host itself, so that its word on its own delays can be taken."""

    @property
    def waited(self) -> float:
        """Seconds between the intent that is being handled reaching this machine, and now."""

    def send(self, message: Message) -> None:
        """Never blocks, never raises and never calls back into the lobby."""

    def probe(self) -> None:
        """Ping now, unless a ping is out. The answer reaches `Player.note_round_trip`, never at once."""

    def dismiss(self, reason: Farewell) -> None:
        """Say goodbye and hang up."""
