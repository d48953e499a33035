"""One SSH session: a visitor's terminal, their child process, and the lobby's view of them."""

import asyncio
import re
import socket
from collections.abc import Mapping
from typing import TYPE_CHECKING

import asyncssh

from cardtable.net.clock import Alarm
from cardtable.net.host.connection import Connection
from cardtable.net.limits import Rate
from cardtable.net.protocol import features
from cardtable.net.protocol.intents import Hello
from cardtable.net.protocol.messages import Farewell
from cardtable.net.ssh.farewells import NEEDS_TERMINAL, farewell_line
from cardtable.net.ssh.relay import Arrival, Finished, Note, Painted, Relay, Resized, Typed

if TYPE_CHECKING:
    from cardtable.net.ssh.door import Caller

GUEST_USER = "play"
MAX_WORD_CHARS = 128
TYPING_BURST_SECONDS = 10
RESIZE_SECONDS = 0.05
PARTING_SECONDS = 3  # for a dismissed visitor's app to say why, in their language

_VARIABLES = ("COLORTERM", "NO_COLOR", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
_VALUE = re.compile(rb"[\w.:@+-]{1,64}")


class Visit(asyncssh.SSHServerSession[bytes]):
    def __init__(self, caller: "Caller") -> None:
        self._caller = caller
        self._door = caller.door
        self._limits = caller.door.gate.limits
        loop = asyncio.get_running_loop()
        self._typing = Rate(self._limits.typed_bytes_per_second, TYPING_BURST_SECONDS, loop)
        self._resizing = Alarm(loop)
        self._parting = Alarm(loop)
        self._relay = Relay(self._receive, self._cut_short)
        self._peer = _ChildConnection(self, caller)
        self._child: int | None = None
        self._plumbing: asyncio.Task[None] | None = None
        self._farewell: Farewell | None = None
        self._painted = False
        self._over = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # it is only ever read as a table code

    def session_started(self) -> None:
        self._caller.session_started()
        if self._channel.get_terminal_type() is None:
            self._channel.write_stderr(f"{NEEDS_TERMINAL}\n".encode())
            self._finish(1, None)
        elif len(self._door.visits) >= self._limits.ssh_visitors:
            self._refuse("host_full")
        else:
            self._start_child()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._over or self._farewell:
            return
        if not self._typing.allows(len(data)) or self._relay.unsent_bytes > self._limits.unsent_bytes:
            self._refuse("too_fast")
        elif self._child is not None:
            self._peer.note_activity()
            self._relay.send(Typed(data, self._caller.heard))

    def eof_received(self) -> bool:
        return True  # `ssh -tt < script` has stopped typing, but still watches

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._child is not None and not self._resizing.is_set:
            self._resizing.set(RESIZE_SECONDS, lambda: self._relay.send(Resized(self._size())))

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        self._caller.session_ended()

    def dismissed(self, reason: Farewell) -> None:
        self._farewell = reason
        if reason == "lost":
            self._caller.drop(reason)
        elif not self._over:
            self._parting.set(PARTING_SECONDS, self._cut_short)

    def _start_child(self) -> None:
        try:
            self._child, to_lobby, to_terminal = self._door.forkserver.start_child()
        except OSError:
            self._refuse("host_full")
            return
        self._door.visits.add(self)
        user = self._channel.get_extra_info("username")
        code = (self._channel.get_command() or "").strip()[:MAX_WORD_CHARS]
        hello = features.hello("" if user == GUEST_USER else user[:MAX_WORD_CHARS], code=code or None)
        env = visitor_env(self._channel.get_terminal_type() or "", self._channel.get_environment_bytes())
        self._relay.send(Arrival(hello, env, self._size()))
        self._plumbing = asyncio.create_task(self._plumb(to_lobby, to_terminal))

    async def _plumb(self, to_lobby: socket.socket, to_terminal: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        await loop.create_unix_connection(lambda: self._peer, sock=to_lobby)
        await loop.create_unix_connection(lambda: self._relay, sock=to_terminal)
        self._plumbing = None

    def _size(self) -> tuple[int, int]:
        columns, lines, _, _ = self._channel.get_terminal_size()
        return min(columns or 80, self._limits.window_columns), min(lines or 24, self._limits.window_lines)

    def _receive(self, note: Note) -> None:
        if isinstance(note, Finished):
            fallback = farewell_line(self._farewell) if self._farewell else None
            self._finish(note.status, note.line or fallback)
        elif isinstance(note, Painted):
            self._painted = True
            self._write(note.data)

    def _write(self, data: bytes) -> None:
        if self._over or self._channel.is_closing():
            return
        if self._channel.get_write_buffer_size() + self._caller.unsent_bytes > self._limits.unsent_bytes:
            self._release()
            self._caller.drop("not reading")
        else:
            self._channel.write(data)

    def _refuse(self, reason: Farewell) -> None:
        self._door.gate.note_refusal("ssh", self._caller.address, reason)
        self._farewell = reason
        self._cut_short()

    def _cut_short(self) -> None:
        """The app did not see itself out, so the door does."""
        if self._painted:
            self._write(self._door.restore_terminal)
        self._finish(1, farewell_line(self._farewell or "fault"))

    def _finish(self, status: int, line: str | None) -> None:
        if line:
            self._write(f"{line}\n".replace("\n", "\r\n").encode())
        if not self._over:
            self._release()
            self._channel.exit(status)
            self._caller.session_ended()

    def _release(self) -> None:
        self._over = True
        self._resizing.cancel()
        self._parting.cancel()
        self._relay.close()
        self._door.visits.discard(self)
        if self._child is not None:
            self._door.forkserver.end_child(self._child)
            self._child = None


def visitor_env(term: str, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """Only what describes their terminal and language, and only plain words."""
    values = {name: sent.get(name.encode(), b"") for name in _VARIABLES} | {"TERM": term.encode()}
    return {"TERM": "unknown"} | {
        name: value.decode() for name, value in values.items() if _VALUE.fullmatch(value)
    }


class _ChildConnection(Connection):
    """The child says nothing of who the visitor is, or of their round trip: the door does."""

    door = "ssh"

    def __init__(self, visit: Visit, caller: "Caller") -> None:
        super().__init__(caller.door.lobby, caller.door.gate)
        self._visit = visit
        self._ssh = caller.ssh
        self.address = caller.address
        self.identity = caller.ssh.proven_key

    def dismiss(self, reason: Farewell, detail: str = "") -> None:
        if not self._ended:
            super().dismiss(reason, detail)
            self._visit.dismissed(reason)

    def _vet(self, hello: Hello) -> Farewell | None:
        return None

    def _ping(self) -> None:
        self._ssh.create_task(self._keepalive())

    async def _keepalive(self) -> None:
        await self._ssh.keepalive()
        if self._heartbeat and not self._ssh.is_closed():
            self._heartbeat.answered()
