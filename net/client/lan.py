"""A link to a host over TCP, which mends itself when the line drops."""

import asyncio
import os
import re
import socket
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from cardtable.net.client.line import ConnectError, Inbox, Line
from cardtable.net.client.tokens import computer_token, token_for
from cardtable.net.link import Link
from cardtable.net.protocol import features
from cardtable.net.protocol.intents import Hello, Intent
from cardtable.net.protocol.messages import (
    Goodbye,
    LeftTable,
    Message,
    Named,
    Reconnecting,
    TableView,
    Welcome,
)

DEFAULT_PORT = 7447
MAX_WORD_CHARS = 128
CONNECT_SECONDS = 5.0
SILENCE_SECONDS = 15.0  # a host pings at least every six seconds
RETRY_PAUSES = (0.2, 2.0)  # the first and the longest
RETRY_SECONDS = {"lost": 600.0, "stopping": 20.0}

_PASSING = ("no_host", "not_a_host", "host_full", "address_full", "stopping")
_ADDRESS = re.compile(r"(?:\[(?P<v6>[\w:.%-]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?")
_BARE_V6 = re.compile(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%-]*")


async def connect(
    address: str,
    *,
    name: str | None,
    password: str | None,
    code: str | None,
    folder: Path,
    usual_player: bool = False,
) -> Link:
    """Each name is a player, but the `usual_player` is one whatever their name. Raises ConnectError."""
    host, port = split_address(address)
    token = token_for(folder, f"{host}:{port}", "" if usual_player else name or "")
    hello = features.hello(_word(name) or "", token, _word(password), _word(code))
    hello = replace(hello, computer=computer_token(folder, f"{host}:{port}"))
    line = await _dial(host, port, hello)

    def also_known_as(alias: str) -> None:
        token_for(folder, f"{host}:{port}", alias, if_new=token)

    also_known_as("")  # the first to come from this computer is its usual player
    also_known_as(line.welcome.name)
    return _MendingLink(host, port, hello, line, also_known_as)


def split_address(address: str) -> tuple[str, int]:
    """HOST, HOST:PORT, an IPv6 address, or one in brackets before :PORT."""
    address = address.strip()
    if _BARE_V6.fullmatch(address):
        return address, DEFAULT_PORT
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < (port := int(parts["port"] or DEFAULT_PORT)) < 65536:
        raise ConnectError("bad_address", repr(address))
    return parts["v6"] or parts["host"], port


def _word(text: str | None) -> str | None:
    return text[:MAX_WORD_CHARS].encode(errors="ignore").decode() if text else None


async def _dial(host: str, port: int, hello: Hello) -> Line:
    loop = asyncio.get_running_loop()
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            _, line = await loop.create_connection(lambda: Line(hello, SILENCE_SECONDS), host, port)
    except UnicodeError:
        raise ConnectError("bad_address", repr(host)) from None
    except socket.gaierror as error:
        raise ConnectError("no_host", error.strerror or "") from None
    except OSError as error:
        raise ConnectError("no_host", os.strerror(error.errno) if error.errno else "") from None
    await line.greeted()
    return line


class _MendingLink:
    def __init__(
        self, host: str, port: int, hello: Hello, line: Line, on_name: Callable[[str], None]
    ) -> None:
        self._host, self._port = host, port
        self._on_name = on_name
        self._hello = replace(hello, code=None)  # kept ready to lead back to where the player is
        self._line = line
        self._inbox = Inbox()
        self._mending: asyncio.Task[None] | None = None
        line.listen(self._receive)

    @property
    def welcome(self) -> Welcome:
        return self._line.welcome

    def listen(self, receive: Callable[[Message], None]) -> None:
        self._inbox.listen(receive)

    def send(self, intent: Intent) -> None:
        """Dropped while the line is down: it answered a view that the host will send afresh."""
        self._line.send(intent)

    async def close(self) -> None:
        if self._mending:
            self._mending.cancel()
            await asyncio.wait([self._mending])
        await self._line.close()

    def _receive(self, message: Message) -> None:
        match message:
            case TableView():
                self._hello = replace(self._hello, code=message.rejoin_code or message.code)
            case LeftTable():
                self._hello = replace(self._hello, code=None)
            case Named():
                self._hello = replace(self._hello, name=message.name)
                self._on_name(message.name)
            case Goodbye() if message.reason in RETRY_SECONDS:
                self._mending = asyncio.create_task(self._mend(message))
                message = Reconnecting(message.reason)
        self._inbox.deliver(message)

    async def _mend(self, goodbye: Goodbye) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + RETRY_SECONDS[goodbye.reason]
        pause, longest = RETRY_PAUSES
        while loop.time() < deadline:
            await asyncio.sleep(pause)
            pause = min(pause * 2, longest)
            try:
                self._line = await _dial(self._host, self._port, self._hello)
            except ConnectError as error:
                if error.reason in _PASSING:
                    continue
                goodbye = Goodbye(error.reason, error.detail)  # type: ignore[arg-type]
                break
            self._inbox.deliver(self._line.welcome)
            self._line.listen(self._receive)
            return
        self._inbox.deliver(goodbye)
