"""`cardtable join ssh://`: the plain port's frames, in an SSH session."""

import asyncio
from typing import cast

import asyncssh

from cardtable.net.doors.child.visits import Visits
from cardtable.net.doors.lan import JoinConnection
from cardtable.net.doors.ssh.carrier import Carrier
from cardtable.net.protocol.intents import Hello
from cardtable.net.protocol.messages import Farewell


class Joined(JoinConnection):
    def __init__(self, visits: Visits, carrier: Carrier, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        super().__init__(visits.lobby, visits.gate, carrier, carrier.address)
        self._key = carrier.login.identity
        self.connection_made(cast(asyncio.Transport, _ChannelTransport(carrier, channel)))

    def _vet(self, hello: Hello) -> Farewell | None:
        """The login has seen to the password. A key that it showed is banned with its players."""
        self._recognise(hello)
        self.computer = self._key or self.computer
        return None


class _ChannelTransport:
    """As much of a transport as a Connection uses."""

    def __init__(self, carrier: Carrier, channel: asyncssh.SSHServerChannel[bytes]) -> None:
        self._carrier, self._channel = carrier, channel
        self.write, self.is_closing, self.abort = channel.write, channel.is_closing, channel.abort
        self.write_eof = channel.close
        self.pause_reading, self.resume_reading = channel.pause_reading, channel.resume_reading

    def get_write_buffer_size(self) -> int:
        return self._channel.get_write_buffer_size() + self._carrier.unsent_bytes
