"""One TCP connection to the SSH door, and its sessions. It stands between the socket and asyncssh."""

import asyncio
import logging
import re
from collections.abc import Callable
from typing import cast

import asyncssh

from cardtable.net.client.ssh import SUBSYSTEM
from cardtable.net.clock import Alarm
from cardtable.net.doors.child.relay import Surface
from cardtable.net.doors.child.visit import TYPING_BURST_SECONDS, Visit, Visits
from cardtable.net.doors.lan import JoinConnection
from cardtable.net.doors.listener import LINGER_SECONDS, StampedSocket
from cardtable.net.doors.ssh.internals import ServerConnection
from cardtable.net.doors.ssh.login import Login
from cardtable.net.farewells import farewell_line
from cardtable.net.link import Door
from cardtable.net.protocol.intents import Hello
from cardtable.net.protocol.messages import Farewell
from cardtable.net.rate_limit import RateLimit

WIRE_BYTES_PER_TYPED_BYTE = 8
PING_ANSWER_BYTES = 100  # at most, with any cipher
MAX_SESSIONS = 10  # at once, as in sshd; after so many, one more may open each second

log = logging.getLogger("cardtable")
_PLAIN = re.compile(r"(?<!\S)-{0,2}plain(?!\S)", re.IGNORECASE)


class SshConnection(asyncio.Protocol):
    def __init__(
        self,
        visits: Visits,
        options: asyncssh.SSHServerConnectionOptions,
        sock: StampedSocket,
        address: str,
        login: Login,
        on_gone: Callable[["SshConnection"], None],
    ) -> None:
        self.address = address
        self.login = login
        self.sessions: set[SshSession] = set()
        self._visits = visits
        self._gate = visits.gate
        self._limits = visits.gate.limits
        self._sock = sock
        self._on_gone = on_gone
        self._ssh = ServerConnection(options, login, self.refuse, self._afford)
        self._ssh.set_extra_info(owner=self)
        loop = asyncio.get_running_loop()
        self._deadline = Alarm(loop)
        wire_rate = self._limits.typed_bytes_per_second * WIRE_BYTES_PER_TYPED_BYTE
        self._rate = RateLimit.per_second(wire_rate, TYPING_BURST_SECONDS, loop.time)
        self._openings = RateLimit.per_second(1, MAX_SESSIONS, loop.time)
        self._free_bytes = 0  # for the answers to the host's own pings
        self._ended = False

    @property
    def arrived(self) -> float:
        """When the bytes that are being handled reached this machine."""
        return self._sock.arrived

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline.set(self._limits.login_seconds, lambda: self.refuse("no_greeting"))
        self._ssh.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        if self._ended:
            return
        free = min(self._free_bytes, len(data))
        self._free_bytes -= free
        if not self._afford(len(data) - free):
            return
        if self.unsent_bytes > 2 * self._limits.unsent_bytes:  # answers to requests, left unread
            self._gate.note_refusal("ssh", self.address, "not reading")
            self._transport.abort()
        else:
            self._ssh.data_received(data)

    def _afford(self, count: int) -> bool:
        """Counts so many bytes against the client's rate, and refuses one who is past it."""
        if count and not self._rate.take(count=count):
            self.refuse("too_fast")
            return False
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended = True
        self._deadline.cancel()
        self._gate.leave(self.address)
        self._on_gone(self)
        self._ssh.connection_lost(exc)

    def ping(self, answered: Callable[[float], None]) -> None:
        async def keepalive() -> None:
            await self._ssh.keepalive()
            if not self._ended and not self._ssh.is_closed():
                answered(self.arrived)

        self._free_bytes = min(self._free_bytes + PING_ANSWER_BYTES, MAX_SESSIONS * PING_ANSWER_BYTES)
        self._ssh.create_task(keepalive())

    def refuse(self, reason: Farewell) -> None:
        self._gate.note_refusal("ssh", self.address, reason)
        self._ended = True
        if in_use := [session for session in self.sessions if session.in_use]:
            for session in in_use:  # a bare disconnection would leave their terminal as the app had it
                session.refuse(reason)
            self._deadline.set(LINGER_SECONDS, self._transport.abort)
        else:
            self._ssh.disconnect(asyncssh.DISC_BY_APPLICATION, farewell_line(reason))

    def open_session(self) -> "SshSession":
        """Opens a session. Each after the first counts as a connection, or sharing would avoid the limits."""
        refusal: Farewell | None = None
        if len(self.sessions) >= MAX_SESSIONS:
            refusal = "address_full"
        elif not self._openings.take():
            refusal = "too_fast"
        elif self.sessions:
            refusal = self._gate.enter(self.address)
        if refusal:
            self._gate.note_refusal("ssh", self.address, refusal)
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, farewell_line(refusal))
        session = SshSession(self._visits, self)
        self.sessions.add(session)
        return session

    def sessions_changed(self) -> None:
        """Sets the time to hang up: a shared connection outlives its last session for a while."""
        if self._ended:
            return
        if any(session.in_use for session in self.sessions):
            self._deadline.cancel()
        elif self._gate.stopping and not self.sessions:
            self._deadline.set(LINGER_SECONDS, self._transport.abort)
        elif not self._deadline.is_set:
            # With no word: ssh would obey a disconnection at once, without showing the output before it.
            self._deadline.set(self._limits.greeting_seconds, self._transport.abort)

    def logged_in(self) -> None:
        # `ssh -N` never asks for a session.
        self._deadline.set(self._limits.greeting_seconds, lambda: self.refuse("no_greeting"))

    def session_gone(self, session: "SshSession") -> None:
        self.sessions.remove(session)
        if self.sessions:
            self._gate.leave(self.address)
        self.sessions_changed()


class ServerEvents(asyncssh.SSHServer):
    """Whatever is not named here, asyncssh refuses: sftp, and all forwarding."""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection: SshConnection = conn.get_extra_info("owner")

    def connection_lost(self, exc: Exception | None) -> None:
        if exc and not isinstance(exc, asyncssh.Error | OSError):  # asyncssh would keep it to itself
            log.error("a fault at the SSH door, with %s", self._connection.address, exc_info=exc)

    def auth_completed(self) -> None:
        self._connection.logged_in()

    def session_requested(self) -> "SshSession":
        return self._connection.open_session()


class SshSession(asyncssh.SSHServerSession[bytes]):
    door: Door = "ssh"

    def __init__(self, visits: Visits, connection: SshConnection) -> None:
        self.address, self.identity = connection.address, connection.login.identity
        self.ping = connection.ping
        self.in_use = False
        self._visits = visits
        self._visit = Visit(visits, self)
        self._joined: SshJoinConnection | None = None
        self._connection = connection

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    @property
    def unsent_bytes(self) -> int:
        return self._channel.get_write_buffer_size() + self._connection.unsent_bytes

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def close(self, status: int, reason: Farewell | None = None) -> None:
        self._channel.exit(status)
        self.in_use = False
        self._connection.sessions_changed()

    def refuse(self, reason: Farewell) -> None:
        if self._joined:
            self._joined.dismiss(reason)
        else:
            self._visit.refuse(reason, at_once=True)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # it is only ever read as a table code, and the word plain

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == SUBSYSTEM

    def session_started(self) -> None:
        self.in_use = True
        self._connection.sessions_changed()
        if self._channel.get_subsystem():
            self._joined = SshJoinConnection(self._visits, self._connection, self._channel)
            return
        self._connection.login.vouch_for(self.identity)
        term = self._channel.get_terminal_type()
        code, plain = _PLAIN.subn("", self._channel.get_command() or "")
        surface: Surface = "plain_pipe" if term is None else "plain_terminal" if plain else "terminal"
        sent = self._channel.get_environment_bytes()
        variables = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()}
        self._visit.start(self._connection.login.name, code, variables | {"TERM": term or ""}, surface)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._joined:
            self._joined.data_received(data)
        else:
            self._visit.typed(data, self._connection.arrived)

    def eof_received(self) -> bool:
        self._visit.input_ended(self._connection.arrived)
        return not self._joined

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._visit.resized()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._joined:
            self._joined.connection_lost(exc)
        self._visit.hung_up()
        self._connection.session_gone(self)


class SshJoinConnection(JoinConnection):
    """The connection of `cardtable join ssh://`: the plain port's frames, in an SSH session."""

    def __init__(
        self, visits: Visits, connection: SshConnection, channel: asyncssh.SSHServerChannel[bytes]
    ) -> None:
        super().__init__(visits.lobby, visits.gate, connection, connection.address)
        self._login = connection.login
        self.connection_made(cast(asyncio.Transport, _ChannelTransport(connection, channel)))

    def _vet(self, hello: Hello) -> Farewell | None:
        """Settles the identity. The login has checked the password, and a ban covers its key."""
        self._recognise(hello)
        self._login.vouch_for(self.identity)
        self.computer = self._login.identity or self.computer
        return None


class _ChannelTransport:
    """As much of a transport as a Connection uses."""

    def __init__(self, connection: SshConnection, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._connection, self._channel = connection, channel
        self.write, self.is_closing, self.abort = channel.write, channel.is_closing, channel.abort
        self.write_eof = channel.close
        self.pause_reading, self.resume_reading = channel.pause_reading, channel.resume_reading

    def get_write_buffer_size(self) -> int:
        return self._channel.get_write_buffer_size() + self._connection.unsent_bytes
