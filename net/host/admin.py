"""The socket through which its owner asks things of a running host."""

import asyncio
import contextlib
import socket
import tempfile
import unicodedata
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path

from msgspec import DecodeError, Struct, json

from cardtable.net.host import HostError
from cardtable.net.host.acceptor import Acceptor
from cardtable.net.host.addresses import origin
from cardtable.net.protocol.messages import Refused
from cardtable.net.protocol.nights import OpenNight
from cardtable.net.protocol.organising import OrganiserAnswer, OrganiserIntent
from cardtable.net.store import Ban

SOCKET = Path("admin", "host.sock")
MAX_SOCKET_PATH_BYTES = 100
ANSWER_SECONDS = 30
MAX_ASKING = 16


def same_name(one: str, other: str) -> bool:
    return unicodedata.normalize("NFC", one).casefold() == unicodedata.normalize("NFC", other).casefold()


class ListedVisitor(Struct, frozen=True):
    name: str
    door: str
    address: str
    identity: str | None
    table: str | None
    computer: str | None = None
    names: tuple[str, ...] = ()  # all that they have gone by on this connection
    tag: str = ""  # of this connection alone
    profile: str = ""  # while they are here

    def is_known_as(self, who: str) -> bool:
        """Whether `who` means this visitor. An address never matches a name, which anyone can choose."""
        try:
            return origin(who) == self.address
        except ValueError:
            return same_name(who, self.name) or who in (self.identity, self.tag or None)

    def was_known_as(self, who: str) -> bool:
        return who == self.identity or any(same_name(who, name) for name in self.names)


class _Tagged(Struct, frozen=True, tag=True):
    pass


class Who(_Tagged, frozen=True):
    pass


class Remove(_Tagged, frozen=True):
    who: str


class BanTargets(_Tagged, frozen=True):
    name: str  # empty for an address
    targets: list[str]
    seconds: int | None


class AskBans(_Tagged, frozen=True):
    pass


class NameOrganiser(_Tagged, frozen=True):
    member: str
    on: bool


class Stop(_Tagged, frozen=True):
    seconds: int | None  # None calls it off


class EndNight(_Tagged, frozen=True):
    code: str


class NightDone(_Tagged, frozen=True):
    name: str
    code: str
    starts: int


class Visitors(_Tagged, frozen=True):
    here: list[ListedVisitor]
    departed: list[ListedVisitor]  # lately, the latest last


class Bans(_Tagged, frozen=True):
    bans: list[Ban]


class NoHost(_Tagged, frozen=True):
    """What was asked needs one that is running."""


AdminRequest = (
    Who | Remove | BanTargets | AskBans | NameOrganiser | Stop | OpenNight | EndNight | OrganiserIntent
)
AdminAnswer = Visitors | Bans | NightDone | NoHost | OrganiserAnswer | Refused


@contextlib.asynccontextmanager
async def serve_admin(
    folder: Path, handle: Callable[[AdminRequest], Awaitable[AdminAnswer]]
) -> AsyncIterator[None]:
    answering: set[asyncio.Task[None]] = set()

    async def answer(sock: socket.socket) -> None:
        reader, writer = await asyncio.open_unix_connection(sock=sock)
        with contextlib.closing(writer), contextlib.suppress(DecodeError, ValueError, OSError):
            line = await asyncio.wait_for(reader.readline(), ANSWER_SECONDS)
            writer.write(json.encode(await handle(json.decode(line, type=AdminRequest))))

    def take(sock: socket.socket, _: str) -> None:
        if len(answering) >= MAX_ASKING:
            sock.close()
            return
        task = asyncio.create_task(answer(sock))
        answering.add(task)
        task.add_done_callback(answering.discard)

    path = folder / SOCKET
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.parent.chmod(0o700)
        path.unlink(missing_ok=True)  # a killed host leaves it behind
        with _short(path) as address:
            server = Acceptor(socket.create_server(address, family=socket.AF_UNIX), take)
        path.chmod(0o600)
    except OSError as error:
        raise HostError(f"cannot make the admin socket in {path.parent}: {error.strerror}") from None
    try:
        yield
    finally:
        server.close()
        path.unlink(missing_ok=True)


def is_listening(folder: Path) -> bool:
    with (
        contextlib.suppress(OSError),
        socket.socket(socket.AF_UNIX) as host,
        _short(folder / SOCKET) as address,
    ):
        host.connect(address)
        return True
    return False


def ask_host(folder: Path, request: AdminRequest) -> AdminAnswer:
    try:
        with socket.socket(socket.AF_UNIX) as host, host.makefile("rb") as answer:
            host.settimeout(ANSWER_SECONDS)
            with _short(folder / SOCKET) as address:
                host.connect(address)
            host.sendall(json.encode(request) + b"\n")
            decoded: AdminAnswer = json.decode(answer.read(), type=AdminAnswer)
            return decoded
    except (ConnectionRefusedError, FileNotFoundError):
        return NoHost()
    except (OSError, DecodeError) as error:
        raise HostError(f"the host on {folder} did not answer: {error}") from None


@contextlib.contextmanager
def _short(path: Path) -> Iterator[str]:
    """A name for the path that fits in a socket address."""
    if len(bytes(path)) <= MAX_SOCKET_PATH_BYTES:
        yield str(path)
        return
    with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
        link = Path(scratch, "to")
        link.symlink_to(path.parent)
        yield str(link / path.name)
