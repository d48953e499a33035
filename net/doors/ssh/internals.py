"""Everything that leans on asyncssh's internals."""

import asyncio
from typing import Any

import asyncssh
from asyncssh.public_key import decode_ssh_public_key

MAX_VARIABLES = 64
MAX_VARIABLE_BYTES = 256


class _Environment(dict[bytes, bytes]):
    """asyncssh would keep every variable that a client cares to send."""

    def __setitem__(self, name: bytes, value: bytes) -> None:
        if len(self) < MAX_VARIABLES and len(name) + len(value) <= MAX_VARIABLE_BYTES:
            super().__setitem__(name, value)


class ServerConnection(asyncssh.SSHServerConnection):
    proven_key: str | None = None
    """The fingerprint of a key whose signature was checked. Anyone can merely offer a key."""

    sufficient_key: str | None = None
    """The fingerprint of the key that may log in. Proving another only says who will give the password."""

    def __init__(self, options: asyncssh.SSHServerConnectionOptions, owner: asyncssh.SSHServer) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = lambda: owner

    async def validate_public_key(self, username: str, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        valid = await super().validate_public_key(username, key_data, msg, signature)
        if valid and msg:  # with no message, the client is only asking whether to sign
            self.proven_key = decode_ssh_public_key(key_data).get_fingerprint()
            return self.proven_key == self.sufficient_key
        return valid

    def create_server_channel(self, *args: Any, **options: Any) -> asyncssh.SSHServerChannel[Any]:
        channel = super().create_server_channel(*args, **options)
        channel._env = _Environment()
        return channel

    async def reload_config(self) -> None:
        """There is no config file, and rebuilding the options would cost each login a thread's turn."""

    async def keepalive(self) -> None:
        """Returns when the client answers, or when the connection is lost."""
        await self._make_global_request(b"keepalive@openssh.com")
