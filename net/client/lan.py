"""A link to a host over TCP or SSH: the way there, and mending it when the line drops."""

import asyncio
import contextlib
import itertools
import os
import platform
import re
import socket
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from cardtable.net.client.invitation import authority
from cardtable.net.client.known_hosts import KnownHosts, TokenNames, entry_name, place_of
from cardtable.net.client.line import FORWARDED, ConnectError, Inbox, Line
from cardtable.net.client.tokens import computer_token, has_token, inherit_token, token_for
from cardtable.net.client.way_back import WayBack
from cardtable.net.link import Link
from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import Hello, Intent
from cardtable.net.protocol.messages import Goodbye, Message, Named, Reconnecting, Welcome

MAX_WORD_CHARS = 128
RETRY_PAUSES = (0.2, 2.0)  # the first and the longest
RETRY_SECONDS = {"lost": 600.0, "stopping": 20.0}
DEFAULT_PORT = 7447
SSH_PORTS = (22, 2222)  # a host takes the first that it can
CONNECT_SECONDS = 5.0
STRAGGLER_SECONDS = 1.5  # for a host's other ports, once one has answered
HANDSHAKE_SECONDS = 5.0  # more, over SSH
SILENCE_SECONDS = 15.0  # a host pings at least every six seconds

_NOBODY = ("no_host", "not_a_host", "not_an_ssh_host")
_PASSING = (*_NOBODY, "host_full", "address_full", "stopping")
_SSH = re.compile(r"ssh://(?:[\w.-]+@)?(.*?)/?", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:\[(?P<v6>[\w:.%-]+)\]|(?P<host>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?")
_BARE_V6 = re.compile(r"[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%-]*")


class Route(Struct, frozen=True):
    host: str
    port: int
    known_hosts: KnownHosts
    over_ssh: bool = False
    is_bare: bool = False  # its address named no scheme and no port

    @classmethod
    def all_to(cls, address: str, folder: Path) -> list[Self]:
        """To be tried in turn, SSH first. An SSH port that has led to the host before is the only one."""
        ssh, known = _SSH.fullmatch(address.strip()), KnownHosts(folder)
        host, port = split_address(ssh[1] if ssh else address, usual_port=0)
        if port and not ssh:
            return [cls(host, port, known)]
        routes = [cls(host, each, known, True, is_bare=not ssh) for each in ([port] if port else SSH_PORTS)]
        met = [route for route in routes if known.knows(route.entry)]
        return met or (routes if ssh else [*routes, cls(host, DEFAULT_PORT, known)])

    @property
    def entry(self) -> str:
        return entry_name(self.host, self.port)

    @property
    def name(self) -> str:
        """For the tokens of the first host that is met there."""
        if self.is_bare:
            return f"{self.host}:{DEFAULT_PORT}"
        return f"{'ssh://' * self.over_ssh}{self.host}:{self.port}"

    async def answers(self) -> bool:
        try:
            _, writer = await asyncio.open_connection(self.host, self.port)
        except (OSError, UnicodeError):
            return False
        writer.close()
        return True

    async def dial(self, password: str | None, hello_for: Callable[[str], Hello]) -> Line:
        """The Hello is made once the host has proved a key that is trusted. Raises ConnectError."""
        try:
            line = await (self._by_ssh(password, hello_for) if self.over_ssh else self._plainly(hello_for))
        except UnicodeError:
            raise ConnectError("bad_address", repr(self.host)) from None
        except socket.gaierror as error:
            raise ConnectError("no_host", error.strerror or "") from None
        except OSError as error:
            raise ConnectError("no_host", os.strerror(error.errno) if error.errno else "") from None
        await line.greeted()
        return line

    def _check(self, key: str) -> None:
        self.known_hosts.check(self.entry, key.removesuffix(f" {FORWARDED}"))

    async def _plainly(self, hello_for: Callable[[str], Hello]) -> Line:
        def if_trusted(key: str) -> Hello:
            self._check(key)
            # Whatever passes the line on can read it, so it gets tokens that open nothing elsewhere.
            return hello_for(f"{key} {self.entry}" if key.endswith(FORWARDED) else key)

        line = Line(if_trusted, SILENCE_SECONDS)
        async with asyncio.timeout(CONNECT_SECONDS):
            await asyncio.get_running_loop().create_connection(lambda: line, self.host, self.port)
        return line

    async def _by_ssh(self, password: str | None, hello_for: Callable[[str], Hello]) -> Line:
        from cardtable.net.client.ssh import open_line

        def line_for(key: str) -> Line:
            return Line(replace(hello_for(key), password=None), SILENCE_SECONDS)

        async with asyncio.timeout(CONNECT_SECONDS + HANDSHAKE_SECONDS):
            return await open_line(self.host, self.port, password, self._check, line_for)


def split_address(address: str, usual_port: int = DEFAULT_PORT) -> tuple[str, int]:
    """HOST, HOST:PORT, an IPv6 address, or one in brackets before :PORT."""
    address = address.strip()
    if _BARE_V6.fullmatch(address):
        return address, usual_port
    parts = _ADDRESS.fullmatch(address)
    if not parts or (parts["port"] and not 0 < int(parts["port"]) < 65536):
        raise ConnectError("bad_address", repr(address))
    return parts["v6"] or parts["host"], int(parts["port"] or usual_port)


async def connect(
    address: str,
    *,
    name: str | None,
    password: str | None = None,
    code: str | None = None,
    folder: Path,
    usual_player: bool = False,
    bot: bool = False,
    games: Sequence[str] = (),
    plain_port: int = DEFAULT_PORT,
) -> Link:
    """Each name is a player, but the `usual_player` is one whatever their name. Raises ConnectError.

    A host is known by its key, so a player stays the same at any of its addresses and ports. Whoever played
    at its `plain_port` before that key was first seen is the same player too.
    `bot` says that a program plays, so the host marks it as one and rates it apart.
    With `games`, it is seated for no others.
    """
    player, token_names = "" if usual_player else name or "", TokenNames(folder)
    greeting = intents.hello(_word(name) or "", None, _word(password), _word(code))
    greeting = replace(greeting, bot=bot, games=tuple(games) or greeting.games, device=_system())

    def has_tokens(host: str) -> bool:
        return has_token(folder, host, player) or has_token(folder, host, "")

    async def by(route: Route) -> Link:
        proved, host, hello = "", "", greeting

        def hello_for(key: str) -> Hello:
            nonlocal proved, host, hello
            formers = [f"{route.host}:{plain_port}"] * route.over_ssh
            for machine, port in map(place_of, route.known_hosts.entries_of(key)):
                formers += f"ssh://{machine}:{port}", f"{machine}:{DEFAULT_PORT}"
            proved, host = key, token_names.name_for(key, route.entry, route.name, formers, has_tokens)
            hello = replace(
                hello, token=token_for(folder, host, player), computer=computer_token(folder, host)
            )
            return hello

        try:
            line = await route.dial(greeting.password, hello_for)
        except ConnectError as error:
            if error.reason != "cleartext" or not error.detail.isdecimal():
                raise
            encrypted = Route(route.host, int(error.detail), route.known_hosts, over_ssh=True)
            if not token_names.is_owned(route.name):  # so that whoever takes the advice stays the same player
                for each in (player, ""):
                    inherit_token(folder, encrypted.name, each, route.name)
            raise ConnectError("cleartext", f"ssh://{authority(route.host, encrypted.port)}") from None

        def also_known_as(alias: str) -> None:
            token_for(folder, host, alias, if_new=hello.token)

        if not bot:
            also_known_as("")  # the first to come from this computer is its usual player
        also_known_as(line.welcome.name)
        return _MendingLink(route, proved, hello, line, also_known_as)

    *others, last = await _answering(Route.all_to(address, folder))
    for route in others:
        try:
            return await by(route)
        except ConnectError as error:
            if error.reason not in _NOBODY:
                raise
    return await by(last)


async def _answering(routes: list[Route]) -> list[Route]:
    """Those whose ports answer, or else the last. They are asked at once: a firewall makes each one wait."""
    if len(routes) == 1:
        return routes
    loop, probes = asyncio.get_running_loop(), [asyncio.create_task(route.answers()) for route in routes]
    try:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CONNECT_SECONDS) as deadline:
                for probe in asyncio.as_completed(probes):
                    if await probe:
                        deadline.reschedule(loop.time() + STRAGGLER_SECONDS)
        answered = (probe.done() and probe.result() for probe in probes)
        return list(itertools.compress(routes, answered)) or routes[-1:]
    finally:
        for probe in probes:
            probe.cancel()


def _system() -> str:
    return {"Darwin": "Mac"}.get(platform.system(), platform.system())


def _word(text: str | None) -> str | None:
    return text[:MAX_WORD_CHARS].encode(errors="ignore").decode() if text else None


class _MendingLink:
    def __init__(
        self, route: Route, key: str, hello: Hello, line: Line, on_name: Callable[[str], None]
    ) -> None:
        self._route, self._key = route, key
        self._on_name = on_name
        self._way_back = WayBack(hello)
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
        self._way_back.follow(message)
        match message:
            case Named():
                self._on_name(message.name)
            case Goodbye() if message.reason in RETRY_SECONDS:
                self._mending = asyncio.create_task(self._mend(message))
                message = Reconnecting(message.reason)
        self._inbox.deliver(message)

    def _hello_for(self, key: str) -> Hello:
        if key != self._key:  # another host that this computer knows has the address now
            raise ConnectError("no_host")
        return self._way_back.hello

    async def _mend(self, goodbye: Goodbye) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + RETRY_SECONDS[goodbye.reason]
        pause, longest = RETRY_PAUSES
        while loop.time() < deadline:
            await asyncio.sleep(pause)
            pause = min(pause * 2, longest)
            try:
                self._line = await self._route.dial(self._way_back.hello.password, self._hello_for)
            except ConnectError as error:
                if error.reason in _PASSING:
                    continue
                goodbye = Goodbye(error.reason, error.detail)
                break
            self._inbox.deliver(self._line.welcome)
            self._line.listen(self._receive)
            return
        self._inbox.deliver(goodbye)
