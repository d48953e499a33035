"""The door's answers over plain HTTP: the page's own files, and refusals."""

import html
import json
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

from cardtable.net.farewells import farewell_line
from cardtable.net.protocol.messages import Farewell

PAGE_FOLDER = Path(__file__).with_name("page")

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml; charset=utf-8",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; "
    "connect-src 'self'"
)
_GUARDS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class Files:
    """The page's files. They are read once, so that no request's path ever reaches the disk."""

    def __init__(self, name: str) -> None:
        """The host's `name`, if it has one, heads the page."""
        self._by_path = {
            "/" + file.name.removesuffix(".html").removesuffix("index"): (
                _TYPES[file.suffix],
                _headed(file, name) if name else file.read_bytes(),
            )
            for file in PAGE_FOLDER.iterdir()
            if file.suffix in _TYPES
        }

    def answer(self, path: str, names: Iterable[str]) -> Response:
        """`names` are those by which the visitor may know this host."""
        if path not in self._by_path:
            return complaint(HTTPStatus.NOT_FOUND, "There is no such page. The game is at /")
        response = _response(HTTPStatus.OK, *self._by_path[path])
        del response.headers["Content-Security-Policy"]
        response.headers["Content-Security-Policy"] = " ".join([_POLICY, *map(_sockets_at, names)])
        return response


def _headed(file: Path, name: str) -> bytes:
    content = file.read_bytes()
    if file.suffix == ".html":
        return content.replace(b">cardtable<", f">{html.escape(name)}<".encode())
    return (
        content.replace(b'"cardtable"', json.dumps(name).encode())
        if file.suffix == ".webmanifest"
        else content
    )


def _sockets_at(name: str) -> str:
    """Safari 15 does not count a socket as 'self'. A policy has no way to write an IPv6 address."""
    return "ws: wss:" if ":" in name else f"ws://{name}:* wss://{name}:*"


def complaint(status: HTTPStatus, line: str, **headers: str) -> Response:
    response = _response(status, "text/plain; charset=utf-8", f"{line}\n".encode())
    response.headers.update(headers)
    return response


def refusal_page(reason: Farewell) -> Response:
    """The HTTP answer for a refusal. A header has the reason, for an open page to translate."""
    status = HTTPStatus.FORBIDDEN if reason.endswith("banned") else HTTPStatus.SERVICE_UNAVAILABLE
    return complaint(status, farewell_line(reason), Farewell=reason)


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = {"Content-Type": kind, "Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(headers | _GUARDS), body)
