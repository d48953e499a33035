"""What the door and a visitor's child process say about the terminal, in frames on a socket of its own."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Literal, cast

from msgspec import Meta, Struct
from msgspec.msgpack import Decoder

from cardtable.net.protocol.frames import MAX_MESSAGE_BYTES, Splitter, frame
from cardtable.net.protocol.intents import Hello, Word

# What the visitor has, and so which client the child runs: the app, or plain mode.
Surface = Literal["terminal", "page", "touch", "plain_terminal", "plain_pipe", "plain_page"]


class PageDraft(Struct, frozen=True):
    """An unsent line of chat. The page keeps a copy, since an app does not outlive its host."""

    table: Word  # its code; empty for the lobby
    text: Annotated[str, Meta(max_length=2000)]
    typing: bool


class _Note(Struct, frozen=True, tag=True, array_like=True):
    pass


class Arrival(_Note, frozen=True):
    hello: Hello
    env: dict[str, str]
    size: tuple[int, int]
    surface: Surface
    drafts: tuple[PageDraft, ...] = ()


class Returned(_Note, frozen=True):
    """The app has a page again, which shows nothing yet."""

    size: tuple[int, int]
    drafts: tuple[PageDraft, ...]


class Typed(_Note, frozen=True):
    data: bytes  # for plain mode, none is the end of the input
    time: float  # time.monotonic() at the door, which every process on a machine shares


class Resized(_Note, frozen=True):
    size: tuple[int, int]


class Painted(_Note, frozen=True):
    data: bytes


class Probe(_Note, frozen=True):
    """Asks the child to send this note back, to show that it has not hung."""


class Racing(_Note, frozen=True):
    """The visitor has sat down to a game in real time."""


class Finished(_Note, frozen=True):
    """The app has restored the terminal."""

    status: int
    line: str | None


Note = Arrival | Returned | Typed | Resized | Painted | Probe | Racing | Finished
_NOTES: Decoder[Note] = Decoder(Note)  # both ends are the host's own

# asyncio's usual 256 KiB is so large that malloc maps and unmaps it afresh for each key. A child's allocator
# does that for much less, and little is sent to a child.
READ_BYTES, CHILD_READ_BYTES = 1 << 16, 1 << 12


def read_in_pieces(transport: asyncio.BaseTransport, size: int) -> None:
    vars(transport)["max_size"] = size


class Relay(asyncio.Protocol):
    """One end of the socket between a door and a child. Notes sent before it is ready wait for it."""

    def __init__(self, receive: Callable[[Note], None], lost: Callable[[], None]) -> None:
        self._receive = receive
        self._lost = lost
        self._splitter = Splitter(MAX_MESSAGE_BYTES)
        self._transport: asyncio.Transport | None = None
        self._waiting = b""
        self._closed = False

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size() if self._transport else len(self._waiting)

    def send(self, note: Note) -> None:
        if not self._transport:
            self._waiting += frame(note)
        elif not self._transport.is_closing():
            self._transport.write(frame(note))

    def close(self) -> None:
        self._closed = True
        if self._transport:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        read_in_pieces(transport, READ_BYTES)
        self._transport.write(self._waiting)
        self._waiting = b""
        if self._closed:
            self._transport.close()

    def data_received(self, data: bytes) -> None:
        for payload in self._splitter.feed(data):
            self._receive(_NOTES.decode(payload))

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost()
