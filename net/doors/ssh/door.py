"""The SSH door, up to the start of a session: limits, logging in, and refusing all but a terminal."""

import asyncio
import struct
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

import asyncssh
from asyncssh.kex import get_default_kex_algs

from cardtable.net.clock import Alarm
from cardtable.net.doors.child.farewells import farewell_line
from cardtable.net.doors.child.visit import TYPING_BURST_SECONDS, Visits
from cardtable.net.doors.connection import hang_up
from cardtable.net.doors.ssh.internals import ServerConnection
from cardtable.net.doors.ssh.keys import authorized_keys
from cardtable.net.doors.ssh.session import Session
from cardtable.net.host import HostError
from cardtable.net.host.addresses import origin, remote_address
from cardtable.net.limits import Rate
from cardtable.net.protocol.messages import Farewell

SOFTWARE = "cardtable"
WIRE_BYTES_PER_TYPED_BYTE = 8
# Plain Diffie-Hellman is left out: with a large group, one handshake would stall every table.
_QUICK_EXCHANGES = ("mlkem", "curve25519", "ecdh-sha2-nistp")


class SshDoor:
    def __init__(
        self,
        visits: Visits,
        key: asyncssh.SSHKey,
        keys_file: Path | None,
    ) -> None:
        self.visits = visits
        self.gate = visits.gate
        self.keys_file = keys_file
        self.callers: set[Caller] = set()
        exchanges = (name.decode() for name in get_default_kex_algs())
        self.options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_host_keys=[key],
            server_version=SOFTWARE,
            kex_algs=[name for name in exchanges if name.startswith(_QUICK_EXCHANGES)],
            compression_algs=["none"],
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            x509_trusted_certs=None,
            line_editor=False,
            encoding=None,
            login_timeout=0,
        )

    @property
    def is_private(self) -> bool:
        return self.gate.has_password or self.keys_file is not None


class Caller(asyncio.Protocol):
    """One TCP connection. It stands between the socket and asyncssh, to count, stamp and bound."""

    ssh: ServerConnection

    def __init__(self, door: SshDoor) -> None:
        self.door = door
        self.arrived = 0.0
        self.sessions: set[Session] = set()
        self._limits = door.gate.limits
        loop = asyncio.get_running_loop()
        self._deadline = Alarm(loop)
        wire_rate = self._limits.typed_bytes_per_second * WIRE_BYTES_PER_TYPED_BYTE
        self._rate = Rate(wire_rate, TYPING_BURST_SECONDS, loop)

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    @property
    def identity(self) -> str | None:
        return self.ssh.proven_key

    @property
    def name(self) -> str:
        user: str = self.ssh.get_extra_info("username")
        return "" if user == "play" else user

    def ping(self, answered: Callable[[float], None]) -> None:
        async def keepalive() -> None:
            await self.ssh.keepalive()
            if not self.ssh.is_closed():
                answered(self.arrived)

        self.ssh.create_task(keepalive())

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.address = origin(remote_address(transport))
        if refusal := self.door.gate.enter(self.address):
            self.door.gate.note_refusal("ssh", self.address, refusal)
            hang_up(self._transport, _early_disconnect(farewell_line(refusal)), self._deadline)
            return
        self.door.callers.add(self)
        self._deadline.set(self._limits.login_seconds, lambda: self.refuse("no_greeting"))
        self.ssh = ServerConnection(self.door.options, _Login(self, remote_address(transport)))
        self.ssh.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.arrived = time.monotonic()
        if self not in self.door.callers:
            return
        if not self._rate.allows(len(data)):
            self.refuse("too_fast")
        elif self.unsent_bytes > 2 * self._limits.unsent_bytes:  # answers to requests, left unread
            self.drop("not reading")
        else:
            self.ssh.data_received(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        if self in self.door.callers:
            self.door.callers.remove(self)
            self.door.gate.leave(self.address)
            self.ssh.connection_lost(exc)

    def logged_in(self) -> None:
        # `ssh -N` never asks for a session.
        self._deadline.set(self._limits.greeting_seconds, lambda: self.refuse("no_greeting"))

    def sessions_changed(self) -> None:
        if any(session.in_use for session in self.sessions):
            self._deadline.cancel()
        elif self in self.door.callers:
            self._deadline.set(self._limits.greeting_seconds, self._transport.abort)

    def session_gone(self, session: Session) -> None:
        self.sessions.discard(session)
        self.sessions_changed()

    def refuse(self, reason: Farewell) -> None:
        self.door.gate.note_refusal("ssh", self.address, reason)
        self.ssh.disconnect(asyncssh.DISC_BY_APPLICATION, farewell_line(reason))

    def drop(self, why: str) -> None:
        """For a visitor who would not receive a farewell."""
        self.door.gate.note_refusal("ssh", self.address, why)
        self._transport.abort()


class _Login(asyncssh.SSHServer):
    """An open host asks nothing: any key will do, and so will no key. asyncssh refuses all forwarding."""

    def __init__(self, caller: Caller, ip: str) -> None:
        self._caller = caller
        self._door = caller.door
        self._ip = ip.removeprefix("::ffff:")
        self._had_session = False

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        ssh = self._caller.ssh
        if not self._door.is_private or await self._is_listed(key):
            ssh.sufficient_key = key.get_fingerprint()
            return True
        return self._door.gate.has_password and ssh.proven_key is None

    async def _is_listed(self, key: asyncssh.SSHKey) -> bool:
        if not self._door.keys_file:
            return False
        try:
            # Read at each login, so that an edit needs no restart.
            keys = await asyncio.to_thread(authorized_keys, self._door.keys_file)
        except HostError as error:
            self._door.gate.note_refusal("ssh", self._caller.address, str(error))
            return False
        return keys.validate(key, self._ip, self._ip) is not None

    def kbdint_auth_supported(self) -> bool:
        return not self._door.is_private

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        return not self._door.is_private

    def password_auth_supported(self) -> bool:
        return self._door.gate.has_password

    def validate_password(self, username: str, password: str) -> bool:
        refusal = self._door.gate.check_password(self._caller.address, password)
        if refusal == "too_many_guesses":
            self._caller.refuse(refusal)
        elif refusal:
            self._door.gate.note_refusal("ssh", self._caller.address, refusal)
        return self._door.gate.has_password and refusal is None

    def auth_completed(self) -> None:
        self._caller.logged_in()

    def session_requested(self) -> Session | bool:
        if self._had_session:  # or one connection would get round the limits on them
            return False
        self._had_session = True
        session = Session(self._door.visits, self._caller, self._caller.session_gone)
        self._caller.sessions.add(session)
        return session


def _early_disconnect(reason: str) -> bytes:
    """A version line and SSH_MSG_DISCONNECT (RFC 4253, 11.1): ssh prints it, and it costs no handshake."""
    text = reason.encode()
    payload = struct.pack(f"!BII{len(text)}sI", 1, asyncssh.DISC_BY_APPLICATION, len(text), text, 0)
    padding = 4 + -(len(payload) + 9) % 8
    packet = struct.pack("!IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
    return f"SSH-2.0-{SOFTWARE}\r\n".encode() + packet
