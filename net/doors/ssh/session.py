"""One SSH session, as a window for a visit, or as the line of a `cardtable join`."""

from collections.abc import Callable

import asyncssh

from cardtable.net.client.ssh import SUBSYSTEM
from cardtable.net.doors.child.visit import Visit
from cardtable.net.doors.child.visits import Visits
from cardtable.net.doors.ssh.carrier import Carrier
from cardtable.net.doors.ssh.joined import Joined
from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell

NEEDS_TERMINAL = (
    "cardtable needs a terminal. Connect from one, and with a table code use: ssh -t play@HOST CODE"
)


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
        return True  # it is only ever read as a table code

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == SUBSYSTEM

    def session_started(self) -> None:
        self.in_use = True
        self._carrier.sessions_changed()
        if self._channel.get_subsystem():
            self._joined = Joined(self._visits, self._carrier, self._channel)
            return
        if (term := self._channel.get_terminal_type()) is None:
            self._channel.write_stderr(f"{NEEDS_TERMINAL}\n".encode())
            self.close(1)
            return
        sent = self._channel.get_environment_bytes()
        variables = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()}
        variables["TERM"] = term
        self._visit.start(self._carrier.login.name, self._channel.get_command() or "", variables, "terminal")

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._joined:
            self._joined.data_received(data)
        else:
            self._visit.typed(data, self._carrier.arrived)

    def eof_received(self) -> bool:
        return not self._joined  # `ssh -tt < script` has stopped typing, but still watches

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._visit.resized()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._joined:
            self._joined.connection_lost(exc)
        self._visit.hung_up()
        self._on_gone(self)
