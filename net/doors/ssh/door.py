"""The SSH door: its own key, what it offers a client, and the connections that it has."""

import contextlib
import os
import struct
import tempfile
from pathlib import Path

import asyncssh
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_ssh_private_key

from cardtable.net.client.ssh import SOFTWARE
from cardtable.net.doors.child.visit import VISITOR_VARIABLES, Visits
from cardtable.net.doors.listener import StampedSocket
from cardtable.net.doors.ssh.authorized.keys_file import KeysFile
from cardtable.net.doors.ssh.connection import ServerEvents, SshConnection
from cardtable.net.doors.ssh.login import Login
from cardtable.net.doors.ssh.members import Members
from cardtable.net.farewells import farewell_line
from cardtable.net.host import HostError
from cardtable.net.host.addresses import origin
from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell

# Plain Diffie-Hellman is left out: with a large group, one handshake would stall every table.
_QUICK_EXCHANGES = "*25519-sha256*,*nistp*"  # those curves, alone or with ML-KEM
HOST_KEY_FILE = "ssh_host_ed25519_key"


class SshDoor:
    name: Door = "ssh"

    def __init__(
        self, visits: Visits, key: asyncssh.SSHKey, keys: KeysFile | None, members: Members | None
    ) -> None:
        self._members = members
        self._visits = visits
        self._keys = keys
        self._connections: set[SshConnection] = set()
        self._options = asyncssh.SSHServerConnectionOptions(
            config=None,
            server_factory=ServerEvents,
            server_host_keys=[key],
            server_version=SOFTWARE,
            kex_algs=_QUICK_EXCHANGES,
            accept_env=list(VISITOR_VARIABLES),
            max_sessions=None,  # SshConnection counts them, and says why it refuses one
            compression_algs=["none", "zlib@openssh.com"],  # the client chooses; only after the login
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            x509_trusted_certs=None,
            line_editor=False,
            encoding=None,
            login_timeout=0,
        )

    def address_of(self, ip: str) -> str:
        return origin(ip)

    def protocol_for(self, sock: StampedSocket, ip: str) -> SshConnection:
        login = Login(self._visits.gate, self._keys, self._members, ip)
        connection = SshConnection(
            self._visits, self._options, sock, origin(ip), login, self._connections.remove
        )
        self._connections.add(connection)
        return connection

    def refusal(self, reason: Farewell) -> bytes:
        """A version line and SSH_MSG_DISCONNECT (RFC 4253, 11.1): ssh prints it, with no handshake."""
        text = farewell_line(reason).encode()
        payload = struct.pack(f"!BII{len(text)}sI", 1, asyncssh.DISC_BY_APPLICATION, len(text), text, 0)
        padding = 4 + -(len(payload) + 9) % 8
        packet = struct.pack("!IB", len(payload) + padding + 1, padding) + payload + bytes(padding)
        return f"SSH-2.0-{SOFTWARE}\r\n".encode() + packet

    def refuse_those_waiting(self, reason: Farewell) -> None:
        """Ends the connections that have no session, which the lobby does not know of."""
        for connection in self._connections:
            if not connection.sessions:
                connection.refuse(reason)


def as_signing_key(key: asyncssh.SSHKey) -> Ed25519PrivateKey:
    """For the plain port, which proves the same key."""
    if not isinstance(private := load_ssh_private_key(key.export_private_key(), None), Ed25519PrivateKey):
        raise HostError(f"{HOST_KEY_FILE} holds another kind of key; delete it to get a new one")
    return private


def host_key(folder: Path) -> asyncssh.SSHKey:
    """Reads the host's key, or makes it. A damaged one is never replaced: every ssh would then warn."""
    path = folder / HOST_KEY_FILE
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile(dir=folder) as draft:
                draft.write(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                draft.flush()
                os.fsync(draft.fileno())
                with contextlib.suppress(FileExistsError):  # another host got there first
                    os.link(draft.name, path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise HostError(f"cannot use the host key {path}: {error.strerror}") from None
    except ValueError:
        raise HostError(
            f"the host key {path} is damaged; restore it, or delete it to get a new one"
        ) from None
