"""A page in a browser, as a window for a visit.

Binary messages are the terminal's bytes. Text messages are the notes below, in JSON. The socket closes with
a Farewell for its reason, with "left", or with one of two that are about a browser's other tab: "elsewhere"
asks whether to move here, and "moved" says that it has. A ban that ends is "banned SECONDS".
"""

import asyncio
import contextlib
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, NamedTuple, Protocol

from msgspec import DecodeError, Meta, Struct, json
from msgspec.structs import replace

from cardtable.net.club import codes
from cardtable.net.doors.child.relay import PageDraft, Surface
from cardtable.net.doors.child.visit import Visit, Visits
from cardtable.net.doors.lan import hashed
from cardtable.net.doors.ssh.members import Members
from cardtable.net.host import HostError
from cardtable.net.link import Door
from cardtable.net.protocol.intents import Whereabouts, Word
from cardtable.net.protocol.messages import Farewell
from cardtable.net.store import StoreError

RECHECK_SECONDS = 2

Cells = Annotated[int, Meta(ge=0, le=1 << 16)]


class _Note(Struct, frozen=True, tag=str.lower):
    pass


class Hello(_Note, frozen=True):
    token: Annotated[str, Meta(min_length=16, max_length=128)]  # it counts only where there is no cookie
    size: tuple[Cells, Cells]
    password: Word | None = None  # at a host of listed keys, a link code
    code: Word = ""
    languages: Word = ""  # as in LANGUAGE: fr:en
    zone: Word = ""
    touch: bool = False  # fingers, and no keyboard
    plain: bool = False  # the page of plain mode
    page: Word = ""  # random, and the same until the page is loaded again
    followed: bool = True  # a link has just led here, so the code, or its lack, is not the page's own
    move: bool = False  # the answer to "elsewhere"
    drafts: Annotated[tuple[PageDraft, ...], Meta(max_length=2)] = ()

    @property
    def surface(self) -> Surface:
        return "plain_page" if self.plain else "touch" if self.touch else "page"


class Size(_Note, frozen=True):
    size: tuple[Cells, Cells]


class Ping(_Note, frozen=True):
    """The page sends it back, once it has painted all that came before."""

    number: int


class Probe(_Note, frozen=True):
    """The door sends it back, to a page that doubts its line."""


_NOTES: json.Decoder[Hello | Size | Ping | Probe] = json.Decoder(Hello | Size | Ping | Probe)
_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


class PageSocket(Protocol):
    address: str

    @property
    def unsent_bytes(self) -> int: ...

    def send(self, message: str | bytes) -> None: ...

    def hang_up(self, reason: str) -> None: ...


class Browser(NamedTuple):
    """What a socket's request says of it."""

    ip: str
    token: str | None  # from its cookie
    label: str


@dataclass
class OpenApp:
    """A browser has one, which is in one of its tabs or waits for one."""

    visit: Visit
    hello: Hello  # of its latest tab
    tab: "Tab"


class Tab:
    door: Door = "web"

    def __init__(
        self,
        visits: Visits,
        apps: dict[str, OpenApp],
        socket: PageSocket,
        members: Members | None,
        browser: Browser,
    ) -> None:
        """`apps` is shared by all tabs, by each browser's identity."""
        self.address = socket.address
        self.identity: str | None = None
        self.size = (0, 0)
        self.visit: Visit | None = None
        self._visits = visits
        self._socket = socket
        self._apps, self._members, self._browser = apps, members, browser
        self._admission: asyncio.Task[None] | None = None
        self._probes: set[asyncio.Queue[bool]] = set()  # by other tabs, of whether this one is alive
        self._pings: dict[int, Callable[[float], None]] = {}

    @property
    def has_greeted(self) -> bool:
        return self._admission is not None

    @property
    def unsent_bytes(self) -> int:
        return self._socket.unsent_bytes

    def write(self, data: bytes) -> None:
        self._socket.send(data)

    def ping(self, answered: Callable[[float], None]) -> None:
        number = secrets.randbits(53)  # so that no answer can be sent ahead of it
        self._pings[number] = answered
        self._tell(Ping(number))

    def close(self, status: int, reason: Farewell | None) -> None:
        self._hang_up(reason or ("fault" if status else "left"))

    def typed(self, data: bytes, arrived: float) -> None:
        if self.visit:
            self.visit.typed(data, arrived)
        elif not self.has_greeted:
            self._refuse("malformed")

    def noted(self, text: bytes, arrived: float) -> None:
        try:
            note = _NOTES.decode(text)
        except (DecodeError, UnicodeError, RecursionError):
            note = None
        match note:
            case Hello() if not self.has_greeted:
                self._greet(note)
            case Size() if self.has_greeted:
                self.size = note.size
                if self.visit:
                    self.visit.resized()
            case Ping() if self.has_greeted:
                if answered := self._pings.pop(note.number, None):
                    answered(arrived)
            case Probe() if self.has_greeted:
                self._tell(note)
            case _:
                self._refuse("malformed")

    def hung_up(self) -> None:
        self._pings.clear()
        for answers in self._probes:
            answers.put_nowait(False)
        if self._admission:
            self._admission.cancel()
        if visit := self.visit:
            self.visit = None
            visit.wait()

    async def is_alive(self) -> bool:
        """A phone that has frozen a tab, or changed its network, leaves a socket that looks open."""
        answers: asyncio.Queue[bool] = asyncio.Queue()
        self.ping(lambda _arrived: answers.put_nowait(True))
        self._probes.add(answers)
        try:
            return await asyncio.wait_for(answers.get(), self._visits.gate.limits.probe_seconds)
        except TimeoutError:
            return False
        finally:
            self._probes.remove(answers)

    def _greet(self, hello: Hello) -> None:
        gate = self._visits.gate
        self.identity, self.size = hashed("browser", self._browser.token or hello.token), hello.size
        assert self.identity
        refusal = gate.check_password(self.address, hello.password)
        if refusal := refusal or gate.check_bans(self.address, self.identity, None):
            self._refuse(refusal)
        elif self._members:
            self._admission = asyncio.create_task(
                self._admit_while_linked(self._members, self.identity, hello)
            )
        else:
            self._admission = asyncio.create_task(self._admit(self.identity, hello, hello.code))

    async def _admit_while_linked(self, members: Members, identity: str, hello: Hello) -> None:
        """The visit ends if the browser is unlinked, its link code lapses unused, or the key is unlisted."""
        code, ip = hello.password or hello.code, self._browser.ip
        try:
            refusal = await members.refusal(identity, code, ip)
            is_linked = await members.admit(identity, "", ip)
        except (HostError, StoreError) as error:
            self._visits.gate.note_refusal(self.door, self.address, str(error))
            refusal = "fault"
        if not refusal and is_linked:
            await self._admit(identity, hello, hello.code)
        elif not refusal:
            await self._admit(identity, replace(hello, followed=True), code)
        while not refusal:
            await asyncio.sleep(RECHECK_SECONDS)
            with contextlib.suppress(HostError, StoreError):  # as while the keys file is being replaced
                refusal = None if await members.admit(identity, code, ip) else "unlinked"
        self._refuse(refusal)

    async def _admit(self, identity: str, hello: Hello, code: str) -> None:
        """Takes over the browser's app, if it has one that will do, or else starts one."""
        if app := self._apps.get(identity):
            await asyncio.sleep(self._visits.gate.app_start_delay(self.address))
            same_page = hello.page and hello.page == app.hello.page
            if app.tab.visit and not (hello.move or same_page) and await app.tab.is_alive():
                self._socket.hang_up("elsewhere")
                return
        if app := self._apps.get(identity):
            app.tab._socket.hang_up("moved")
            leads_away = hello.followed and codes.as_typed(code) not in ("", app.visit.table)
            if app.visit in self._visits.waiting and app.hello.surface == hello.surface and not leads_away:
                self.visit, app.hello, app.tab = app.visit, hello, self
                self.visit.resume(self, hello.drafts)
                return
            app.visit.hung_up()
        self._start(identity, hello, code)

    def _start(self, identity: str, hello: Hello, code: str) -> None:
        def forget() -> None:
            if identity in apps and apps[identity].visit is visit:
                del apps[identity]

        apps, visit = self._apps, Visit(self._visits, self, forget)
        self.visit, apps[identity] = visit, OpenApp(visit, hello, self)
        locale = {"LANGUAGE": hello.languages, "LANG": hello.languages.partition(":")[0], "TZ": hello.zone}
        # A page that was in the lobby goes back there, and leaves any game to the device that it was on.
        was = None if code or hello.followed else Whereabouts()
        visit.start("", code, _TERMINAL | locale, hello.surface, self._browser.label, hello.drafts, was)

    def _tell(self, note: _Note) -> None:
        self._socket.send(json.encode(note).decode())

    def _refuse(self, reason: Farewell) -> None:
        self._visits.gate.note_refusal(self.door, self.address, reason)
        if self.visit:  # it is not to wait
            self.visit.hung_up()
        self._hang_up(reason)

    def _hang_up(self, reason: str) -> None:
        seconds = self._visits.gate.ban_left(self.identity) if reason == "banned" else ""
        self._socket.hang_up(f"{reason} {seconds}".rstrip())
