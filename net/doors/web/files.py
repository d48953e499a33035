"""The door's answers over plain HTTP: the page's own files, and refusals."""

import gzip
import hashlib
import html
import json
import re
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

from cardtable.net.doors.web.modules import joined
from cardtable.net.farewells import farewell_line
from cardtable.net.protocol.messages import Farewell

PAGE_FOLDER = Path(__file__).with_name("page")
VERSION_CHARS = 16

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
_FOR_GOOD = "max-age=31536000, immutable"
_LINK = re.compile(r'(?:(?<= src=")|(?<= href="))[\w-]+\.(?:js|css|svg)(?=")')
_GZIP = re.compile(r"\bgzip\b(?! *; *q=0(?:\.0*)? *(?:,|$))", re.IGNORECASE)  # q=0 refuses it


class _File:
    """A body, packed and named once for all who ask."""

    def __init__(self, suffix: str, body: bytes) -> None:
        self.kind, self.body = _TYPES[suffix], body
        self.gzipped = None if suffix == ".png" else gzip.compress(body, mtime=0)
        self.version = hashlib.sha256(body).hexdigest()[:VERSION_CHARS]


class Files:
    """The page's files. They are read once, so that no request's path ever reaches the disk.

    A browser asks again for a page at each visit. The page links to files whose names hold their versions,
    so those can be kept for good, and a new host's page never gets an old script.
    """

    def __init__(self, name: str, folder: Path = PAGE_FOLDER) -> None:
        """The host's `name`, if it has one, heads the page."""
        self._by_path: dict[str, _File] = {}
        self._lasting: set[str] = set()  # the paths that hold a version
        for file in folder.iterdir():
            if file.suffix == ".html":
                page = _LINK.sub(lambda link: self._add_lasting(folder / link[0]), _headed(file, name))
                self._by_path["/" + file.stem.removesuffix("index")] = _File(file.suffix, page.encode())
            elif file.suffix in (".svg", ".png", ".webmanifest"):  # a home screen remembers these names
                self._by_path["/" + file.name] = _File(file.suffix, _content(file, name))

    def answer(self, path: str, asked: Headers, names: Iterable[str]) -> Response:
        """`asked` are the request's headers. `names` are those by which the visitor may know this host."""
        if not (file := self._by_path.get(path)):
            return complaint(HTTPStatus.NOT_FOUND, "There is no such page. The game is at /")
        headers = {
            "Content-Security-Policy": " ".join([_POLICY, *map(_sockets_at, names)]),
            "Cache-Control": _FOR_GOOD if path in self._lasting else "no-cache",
            "ETag": f'W/"{file.version}"',  # weak, since it stands for both encodings
            "Vary": "Accept-Encoding",
        }
        if any(f'"{file.version}"' in tags for tags in asked.get_all("If-None-Match")):
            return _response(HTTPStatus.NOT_MODIFIED, headers)
        if file.gzipped and any(map(_GZIP.search, asked.get_all("Accept-Encoding"))):
            return _with_body(HTTPStatus.OK, file.kind, file.gzipped, headers | {"Content-Encoding": "gzip"})
        return _with_body(HTTPStatus.OK, file.kind, file.body, headers)

    def _add_lasting(self, source: Path) -> str:
        """Returns the name under which it is served."""
        file = _File(
            source.suffix, joined(source).encode() if source.suffix == ".js" else source.read_bytes()
        )
        name = f"{source.stem}.{file.version}{source.suffix}"
        self._by_path["/" + name] = file
        self._lasting.add("/" + name)
        return name


def _headed(page: Path, name: str) -> str:
    return page.read_text(encoding="utf-8").replace(">cardtable<", f">{html.escape(name or 'cardtable')}<")


def _content(file: Path, name: str) -> bytes:
    content = file.read_bytes()
    if name and file.suffix == ".webmanifest":
        return content.replace(b'"cardtable"', json.dumps(name).encode())
    return content


def _sockets_at(name: str) -> str:
    """Safari 15 does not count a socket as 'self'. A policy has no way to write an IPv6 address."""
    return "ws: wss:" if ":" in name else f"ws://{name}:* wss://{name}:*"


def complaint(status: HTTPStatus, line: str, **headers: str) -> Response:
    return _with_body(status, "text/plain; charset=utf-8", f"{line}\n".encode(), headers)


def refusal_page(reason: Farewell) -> Response:
    """The HTTP answer for a refusal. A header has the reason, for an open page to translate."""
    status = HTTPStatus.FORBIDDEN if reason.endswith("banned") else HTTPStatus.SERVICE_UNAVAILABLE
    return complaint(status, farewell_line(reason), Farewell=reason)


def _with_body(status: HTTPStatus, kind: str, body: bytes, headers: dict[str, str]) -> Response:
    return _response(status, {"Content-Type": kind, "Content-Length": str(len(body))} | headers, body)


def _response(status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> Response:
    return Response(status.value, status.phrase, Headers(_GUARDS | headers), body)
