"""One SSH session, as a window for a visit, or as the line of a `cardtable join`."""

import re
from collections.abc import Callable

import asyncssh

from cardtable.net.client.ssh import SUBSYSTEM
from cardtable.net.doors.child.relay import Surface
from cardtable.net.doors.child.visit import Visit
from cardtable.net.doors.child.visits import Visits
from cardtable.net.doors.ssh.carrier import Carrier
from cardtable.net.doors.ssh.joined import Joined
from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell

_PLAIN = re.compile(r"(?<!\S)-{0,2}plain(?!\S)", re.IGNORECASE)


class Session(asyncssh.SSHServerSession[bytes]):
    door: Door = "ssh"

    def __init__(self, visits: Visits, carrier: Carrier, on_gone: Callable[["Session"], None]) -> None:
        self.address, self.identity = carrier.address, carrier.login.identity
        self.ping = carrier.ping
        self.in_use = False
        self._visits = visits
        self._visit = Visit(visits, self)
        self._joined: Joined | None = None
        self._carrier = carrier
        self._on_gone = on_gone

    @property
    def size(self) -> tuple[int, int]:
        return self._channel.get_terminal_size()[:2]

    @property
    def unsent_bytes(self) -> int:
        return self._channel.get_write_buffer_size() + self._carrier.unsent_bytes

    def write(self, data: bytes) -> None:
        if not self._channel.is_closing():
            self._channel.write(data)

    def close(self, status: int, reason: Farewell | None = None) -> None:
        self._channel.exit(status)
        self.in_use = False
        self._carrier.sessions_changed()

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
        self._carrier.sessions_changed()
        if self._channel.get_subsystem():
            self._joined = Joined(self._visits, self._carrier, self._channel)
            return
        term = self._channel.get_terminal_type()
        code, plain = _PLAIN.subn("", self._channel.get_command() or "")
        surface: Surface = "plain_pipe" if term is None else "plain_terminal" if plain else "terminal"
        sent = self._channel.get_environment_bytes()
        variables = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()}
        self._visit.start(self._carrier.login.name, code, variables | {"TERM": term or ""}, surface)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._joined:
            self._joined.data_received(data)
        else:
            self._visit.typed(data, self._carrier.arrived)

    def eof_received(self) -> bool:
        self._visit.input_ended(self._carrier.arrived)
        return not self._joined

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._visit.resized()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._joined:
            self._joined.connection_lost(exc)
        self._visit.hung_up()
        self._on_gone(self)
