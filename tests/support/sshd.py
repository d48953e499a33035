"""The real sshd, and a client that can show it any key, for comparing with the SSH door."""

import contextlib
import hashlib
import os
import shutil
import socket
import subprocess
from base64 import b64decode, b64encode

import asyncssh
import pytest
from asyncssh.packet import Byte, SSHPacket, String, UInt32

from tests.support.terminal import make_key

SSHD = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
TOUCHED, VERIFIED = 0x01, 0x04

needs_sshd = pytest.mark.skipif(not SSHD or os.geteuid() != 0, reason="it needs OpenSSH's sshd, and root")


@contextlib.contextmanager
def real_sshd(folder, keys_file):
    """On loopback, with the accounts play and ann, which exist for it alone. Yields its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    accounts = ["root:*:0:0", "sshd:*:100:100", "play:*:0:0", "ann:*:0:0"]
    (folder / "passwd").write_text("".join(f"{account}::/:/bin/sh\n" for account in accounts))
    settings = {
        "ListenAddress": f"127.0.0.1:{port}",
        "HostKey": make_key(folder / "sshd_key"),
        "AuthorizedKeysFile": keys_file,
        "AuthenticationMethods": "publickey",
        "StrictModes": "no",
        "PidFile": "none",
        "ForceCommand": "true",
    }
    (folder / "sshd_config").write_text("".join(f"{name} {value}\n" for name, value in settings.items()))
    script = 'mount --bind "$1/passwd" /etc/passwd && mount -t tmpfs none /run && mkdir /run/sshd'
    script += ' && exec "$0" -De -f "$1/sshd_config"'
    command = ["unshare", "--mount", "sh", "-c", script, SSHD, folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as sshd:
        try:
            assert b"Server listening" in sshd.stderr.readline()
            with subprocess.Popen(["cat"], stdin=sshd.stderr, stdout=subprocess.DEVNULL) as drain:
                yield port
                drain.kill()
        finally:
            sshd.kill()


class Key(asyncssh.SSHKeyPair):
    """With `attests`, it plays a security key that signs with those flags."""

    def __init__(self, private, signs_with=None, attests=None, certificate=None):
        self.private, self.attests = private, attests
        kind, blob = private.algorithm, private.public_data
        if attests is not None:
            kind = b"sk-ssh-ed25519@openssh.com"
            blob = String(kind) + String(blob[-32:]) + String("ssh:")
        self.line = f"{kind.decode()} {b64encode(blob).decode()}"
        self.signs_with = algorithm = signs_with or kind
        if certificate:
            algorithm = algorithm.removesuffix(b"@openssh.com") + b"-cert-v01@openssh.com"
            blob = b64decode(certificate.split()[1])
        super().__init__(algorithm, self.signs_with, [self.signs_with], [algorithm], blob, None)

    def set_sig_algorithm(self, sig_algorithm):
        pass

    def sign(self, data):
        if self.attests is None:
            return self.private.sign(data, self.signs_with)
        attested = Byte(self.attests) + UInt32(1)
        signed = hashlib.sha256(b"ssh:").digest() + attested + hashlib.sha256(data).digest()
        signature = SSHPacket(self.private.sign(signed, b"ssh-ed25519"))
        signature.get_string()
        return String(self.signs_with) + String(signature.get_string()) + attested


class _Insisting(asyncssh.SSHClient):
    """It offers its key even to a server that says it takes none of the kind."""

    def connection_made(self, connection):
        connection._choose_signature_alg = lambda _: True


async def logs_in(port, key, user="play", source="127.0.0.1"):
    plain = {"known_hosts": None, "config": None, "agent_path": None, "preferred_auth": "publickey"}
    try:
        async with asyncssh.connect(
            "127.0.0.1", port, username=user, client_keys=[key], client_factory=_Insisting,
            local_addr=(source, 0), **plain,
        ):  # fmt: skip
            return True
    except asyncssh.PermissionDenied:
        return False
