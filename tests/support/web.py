"""The web door's clients that are no browser: a bare request, and a script in the page's place."""

import asyncio
import contextlib
import datetime
import json
from collections.abc import AsyncIterator, Callable
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from tests.support.terminal import PATIENCE_SECONDS

TOKEN = "a token that only this browser knows"


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


async def exchange(port: int, request: bytes, source: str = "127.0.0.1", **options: Any) -> Answer:
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(source, 0), **options)
    with contextlib.closing(writer):
        writer.write(request)
        async with asyncio.timeout(PATIENCE_SECONDS):
            head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    status, *lines = head.decode().split("\r\n")
    return Answer(int(status.split()[1]), dict(line.split(": ", 1) for line in lines), body)


async def get(port: int, path: str = "/", *headers: str, host: str = "127.0.0.1", **options: Any) -> Answer:
    return await exchange(
        port, "\r\n".join([f"GET {path} HTTP/1.1", f"Host: {host}", *headers, "\r\n"]).encode(), **options
    )


class ScriptedPage:
    """It answers pings, and hands on what is painted."""

    def __init__(self, socket: ClientConnection, feed: Callable[[bytes], None] | None) -> None:
        self.socket = socket
        self.output = b""
        self._feed = feed
        self._reading = asyncio.create_task(self._read())

    async def shows(self, text: str) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while text.encode() not in self.output:
                assert not self._reading.done(), f"it was closed: {self.socket.close_reason}"
                await asyncio.sleep(0.02)

    async def farewell(self) -> str | None:
        await asyncio.wait_for(self._reading, PATIENCE_SECONDS)
        return self.socket.close_reason

    async def _read(self) -> None:
        with contextlib.suppress(ConnectionClosed):
            async for message in self.socket:
                if isinstance(message, str):
                    await self.socket.send(message)
                elif self._feed:
                    self._feed(message)
                else:
                    self.output += message


def web_socket(port: int, source: str = "127.0.0.1", **options: Any) -> connect:
    tls = "s" * ("ssl" in options)
    options = {"origin": f"http{tls}://127.0.0.1:{port}", "local_addr": (source, 0)} | options
    return connect(f"ws{tls}://127.0.0.1:{port}/ws", proxy=None, ping_interval=None, max_size=None, **options)


def greeting(**fields: object) -> str:
    return json.dumps({"type": "hello", "token": TOKEN, "size": [80, 24]} | fields)


@contextlib.asynccontextmanager
async def scripted_page(
    port: int, hello: str | None = None, feed: Callable[[bytes], None] | None = None, **options: Any
) -> AsyncIterator[ScriptedPage]:
    async with web_socket(port, **options) as socket:
        await socket.send(hello or greeting())
        yield ScriptedPage(socket, feed)


def make_certificate(folder: Path, name: str = "localhost") -> tuple[Path, Path]:
    """Self-signed, for that name and for loopback. Returns it and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    names = x509.SubjectAlternativeName([x509.DNSName(name), x509.IPAddress(ip_address("127.0.0.1"))])
    day = datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), x509.random_serial_number(), now - day, now + day
    )
    pem = serialization.Encoding.PEM
    folder.mkdir(exist_ok=True)
    paths = folder / "certificate.pem", folder / "key.pem"
    paths[0].write_bytes(
        builder.add_extension(names, critical=False).sign(key, hashes.SHA256()).public_bytes(pem)
    )
    paths[1].write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return paths
