"""The web door and its connections: each is a request for a file, or a page's socket."""

import asyncio
import contextlib
import logging
import ssl
from http import HTTPStatus
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from cardtable.net.client.invitation import authority, ssh_command
from cardtable.net.clock import Alarm
from cardtable.net.doors.child.visit import TYPING_BURST_SECONDS, Visits
from cardtable.net.doors.listener import LINGER_SECONDS, StampedSocket
from cardtable.net.doors.ssh.members import Members
from cardtable.net.doors.web.deflate import DeflateOffer
from cardtable.net.doors.web.devices import TokenCookie, label_of
from cardtable.net.doors.web.files import Files, complaint, refusal_page
from cardtable.net.doors.web.site import Site
from cardtable.net.doors.web.tab import Browser, OpenApp, Tab
from cardtable.net.doors.web.tls import ACCESS_DENIED, HANDSHAKE, TlsCertificate
from cardtable.net.host.addresses import origin
from cardtable.net.link import Door
from cardtable.net.protocol.messages import Farewell
from cardtable.net.rate_limit import RateLimit

MAX_HEAD_BYTES = 32_768  # other sites on the same machine may have left many cookies
MAX_MESSAGE_BYTES = 16_384
READ_BYTES = 4096  # in one turn of the loop, since each six may be a frame to parse
FRAMES_PER_SECOND = 300
FRAME_BYTES = 256  # so many count as one more frame
SEND_SECONDS = 30  # for a file to be read

_UNKNOWN_NAME = "This host does not go by that name. Use its address, or give it the name with --public-url."
_CLEARTEXT = (
    "This address is not encrypted, so it is only for the host's own network. From where you are, use:\n"
    "Cette adresse n'est pas chiffrée, et donc réservée au réseau de l'hôte. De là où vous êtes, utilisez :\n"
)

_quiet = logging.getLogger("websockets.server")
_quiet.setLevel(logging.ERROR)  # lower levels would show what visitors send


class WebDoor:
    name: Door = "web"

    def __init__(
        self, visits: Visits, site: Site, certificate: TlsCertificate | None, members: Members | None
    ) -> None:
        self.members = members  # if only their browsers may come in
        self.visits, self.site, self.certificate = visits, site, certificate
        self.files = Files(visits.lobby.news.name)
        self.cookie = TokenCookie(visits.lobby.services.speakers.of("cookie"))
        self.apps: dict[str, OpenApp] = {}
        self.connections: set[WebConnection] = set()

    def address_of(self, ip: str) -> str | None:
        return None if self.site.is_proxy(ip) else origin(ip)

    def protocol_for(self, sock: StampedSocket, ip: str) -> "WebConnection":
        return WebConnection(self, sock, ip)

    def refusal(self, reason: Farewell) -> bytes:
        return ACCESS_DENIED if self.certificate else refusal_page(reason).serialize()

    def refuse_those_waiting(self, reason: Farewell) -> None:
        """Ends the connections that have no app, which the lobby does not know of."""
        for connection in self.connections:
            if not connection.has_app:
                connection.hang_up(reason)


class WebConnection(asyncio.Protocol):
    def __init__(self, door: WebDoor, sock: StampedSocket, ip: str) -> None:
        door.connections.add(self)
        self.address = origin(ip)
        self._door, self._site, self._sock, self._ip = door, door.site, sock, ip
        self._gate, self._limits = door.visits.gate, door.visits.gate.limits
        self._tls = door.certificate.new_layer() if door.certificate else None
        self._proxied = door.site.is_proxy(ip)
        self._counted = None if self._proxied else self.address  # as whom, at the gate
        loop = asyncio.get_running_loop()
        self._deadline = Alarm(loop)
        self._effort = RateLimit.per_second(FRAMES_PER_SECOND, TYPING_BURST_SECONDS, loop.time)
        self._socket = ServerProtocol(
            extensions=[DeflateOffer(self._afford)], max_size=MAX_MESSAGE_BYTES, logger=_quiet
        )
        self._tab: Tab | None = None
        self._head_bytes = 0
        self._message, self._is_text = b"", False
        self._ended = False

    @property
    def has_app(self) -> bool:
        return self._tab is not None and self._tab.visit is not None

    @property
    def unsent_bytes(self) -> int:
        return self._transport.get_write_buffer_size()

    def send(self, message: str | bytes) -> None:
        if self._socket.state is State.OPEN and not self._ended:
            if isinstance(message, str):
                self._socket.send_text(message.encode())
            else:
                self._socket.send_binary(message)
            self._flush()

    def hang_up(self, reason: str) -> None:
        if self._socket.state is State.OPEN and not self._ended:
            self._socket.send_close(CloseCode.NORMAL_CLOSURE, reason)
            self._flush()
        self._end(LINGER_SECONDS)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        vars(transport)["max_size"] = READ_BYTES
        self._deadline.set(self._limits.greeting_seconds, lambda: self.hang_up("no_greeting"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended = True
        self._deadline.cancel()
        self._gate.leave(self._counted)
        self._door.connections.remove(self)
        if self._tab:
            self._tab.hung_up()

    def data_received(self, data: bytes) -> None:
        if not self._effort.take(count=1 + len(data) // FRAME_BYTES):
            self._throw_out("too_fast")
        elif self._ended:
            pass
        elif self._tab:
            self._read_frames(self._tab, self._decrypted(data))
        else:
            self._read_head(data)

    def _afford(self, count: int) -> bool:
        """Counts the bytes that compression spared the page, as if it had sent them."""
        if not (affordable := self._effort.take(count=count // FRAME_BYTES)):
            self._throw_out("too_fast")
        return affordable

    def _decrypted(self, data: bytes) -> bytes:
        try:
            return self._tls.decrypt(data) if self._tls else data
        except ssl.SSLError as error:
            self._gate.note_refusal("web", self.address, f"TLS failed ({error.reason})")
            self._end(LINGER_SECONDS)
            return b""
        finally:
            self._write(b"")

    def _read_head(self, data: bytes) -> None:
        if not self._head_bytes and data.startswith(HANDSHAKE) != bool(self._tls):
            scheme, self._tls = "https" if self._tls else "http", None
            self._answer(complaint(HTTPStatus.BAD_REQUEST, f"This address begins with {scheme}://"))
            return
        self._head_bytes += len(data)
        self._socket.receive_data(self._decrypted(data))
        events = self._socket.events_received()
        if self._head_bytes > MAX_HEAD_BYTES or any(self._socket.data_to_send()):
            self._answer(complaint(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too long."))
        elif self._socket.eof_sent or len(events) > 1:
            self._answer(complaint(HTTPStatus.BAD_REQUEST, "That is not a request for a page."))
        elif events and (response := self._respond(cast(Request, events[0]))):
            self._answer(response)

    def _respond(self, request: Request) -> Response | None:
        """The answer to an HTTP request, or None if it has opened the WebSocket."""
        scheme = self._site.scheme_behind(self._ip, request.headers)
        try:
            visitor = self._site.visitor_behind(self._ip, request.headers) if scheme else self._ip
        except ValueError:
            return complaint(HTTPStatus.BAD_REQUEST, "X-Forwarded-For does not end with an address.")
        if self._proxied and (refusal := self._count_as(visitor)):
            return refusal
        if not self._site.is_named_by(request.headers):
            self._gate.note_refusal("web", self.address, "an unknown Host; see --public-url")
            return complaint(HTTPStatus.FORBIDDEN, _UNKNOWN_NAME)
        # A proxy that was not named is believed only against the visitor, so forging its words gains nothing.
        unencrypted_from = [self._ip] * (not self._tls) + [visitor] * (scheme not in ("", "https", "wss"))
        if not all(map(self._gate.takes_cleartext_from, unencrypted_from)):
            self._gate.note_refusal("web", self.address, "cleartext")
            return self._encrypted_ways_in(self._site.name_in(request.headers))
        if request.method not in ("GET", "HEAD"):
            return complaint(HTTPStatus.METHOD_NOT_ALLOWED, "This host only gives pages.", Allow="GET, HEAD")
        if (path := self._site.own_path(request.path)) == "/ws/cookie":
            cookie = self._door.cookie.renewed(
                request.headers, encrypted=not unencrypted_from or scheme == "https"
            )
            if cookie:
                return complaint(HTTPStatus.OK, "", **{"Set-Cookie": cookie})
            return complaint(HTTPStatus.FORBIDDEN, "Only this host's own page may ask for its cookie.")
        if path != "/ws":
            response = self._door.files.answer(path, request.headers, self._site.names_for(request.headers))
            response.body = response.body if request.method == "GET" else b""
            return response
        if not self._site.is_origin_of(request.headers, proxied=self._proxied):
            self._gate.note_refusal("web", self.address, "a foreign Origin; see --public-url")
            return complaint(HTTPStatus.FORBIDDEN, "Only this host's own page may open its socket.")
        response = self._socket.accept(request)
        if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
            return response
        self._socket.send_response(response)
        self._flush()
        door, headers = self._door, request.headers
        browser = Browser(
            visitor if self._proxied else self._ip, door.cookie.token_in(headers), label_of(headers)
        )
        self._tab = Tab(door.visits, door.apps, self, door.members, browser)
        return None

    def _encrypted_ways_in(self, name: str) -> Response:
        ways = [self._gate.web_url] * self._gate.web_url.startswith("https:")
        ways.append(ssh_command(f"ssh://{authority(name, self._gate.ssh_port)}"))
        return complaint(HTTPStatus.FORBIDDEN, "\n    ".join([_CLEARTEXT, *ways]), Farewell="cleartext")

    def _count_as(self, visitor: str) -> Response | None:
        self.address = origin(visitor)
        if refusal := self._gate.enter(self.address):
            self._gate.note_refusal("web", self.address, refusal)
            return refusal_page(refusal)
        self._gate.leave(None)
        self._counted = self.address
        return None

    def _answer(self, response: Response) -> None:
        if not self._ended:
            self._write(response.serialize())
            self._end(SEND_SECONDS if self.unsent_bytes else LINGER_SECONDS)

    def _read_frames(self, tab: Tab, data: bytes) -> None:
        self._socket.receive_data(data)
        frames = cast(list[Frame], self._socket.events_received())
        if not self._effort.take(count=len(frames)) or self.unsent_bytes > 2 * self._limits.unsent_bytes:
            self._throw_out("too_fast")
        for frame in frames:
            if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
                self._message, self._is_text = b"", frame.opcode is Opcode.TEXT
            elif frame.opcode is not Opcode.CONT:
                continue
            self._message += frame.data
            if frame.fin and not self._ended:
                self._pass_on(tab)
        self._flush()
        if self._socket.eof_sent:
            self._end(LINGER_SECONDS)

    def _pass_on(self, tab: Tab) -> None:
        greeted = tab.has_greeted
        (tab.noted if self._is_text else tab.typed)(self._message, self._sock.arrived)
        if not greeted and tab.has_greeted and not self._ended:
            self._deadline.cancel()

    def _throw_out(self, reason: str) -> None:
        self._gate.note_refusal("web", self.address, reason)
        self.hang_up(reason)
        self._transport.pause_reading()

    def _flush(self) -> None:
        self._write(b"".join(self._socket.data_to_send()))

    def _write(self, data: bytes) -> None:
        if not self._ended and not self._transport.is_closing():
            self._transport.write(self._tls.encrypt(data) if self._tls else data)

    def _end(self, patience: float) -> None:
        """Ends the connection, letting the other end close first so that it loses none of the last bytes."""
        if self._ended:
            return
        self._ended = True
        self._deadline.set(patience, self._transport.abort)
        if self._tab:
            self._tab.hung_up()
        with contextlib.suppress(OSError):
            if not self._transport.is_closing():
                self._transport.write(self._tls.close() if self._tls else b"")
                self._transport.write_eof()
