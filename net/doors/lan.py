"""The LAN door: frames over TCP."""

import asyncio
import hashlib
import secrets

from cardtable.net.doors.connection import Connection
from cardtable.net.host.addresses import origin, remote_address
from cardtable.net.protocol.intents import Hello, Pong
from cardtable.net.protocol.messages import Farewell, Ping


class LanConnection(Connection):
    door = "lan"
    _counted = False
    _ping_number: int | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.address = origin(remote_address(transport))
        if refusal := self._gate.enter(self.address):
            self.dismiss(refusal)
        else:
            self._counted = True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._counted:
            self._gate.leave(self.address)

    def _vet(self, hello: Hello) -> Farewell | None:
        if hello.token:  # only its hash is kept, so a copy of the database opens no seat
            self.identity = f"token:{hashlib.sha256(hello.token.encode()).hexdigest()[:32]}"
        return self._gate.check_password(self.address, hello.password)

    def _ping(self) -> None:
        self._ping_number = secrets.randbits(63)  # so that no answer can be sent ahead of it
        self.send(Ping(self._ping_number))

    def _is_awaited(self, pong: Pong) -> bool:
        if pong.number != self._ping_number:
            return False
        self._ping_number = None
        return True
