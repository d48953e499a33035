"""One visit: a visitor's terminal, their child process, and the lobby's view of them."""

import asyncio
import re
import socket
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from cardtable.net.client.lan import MAX_WORD_CHARS
from cardtable.net.clock import Alarm
from cardtable.net.doors.child.connection import ChildConnection, RemoteWindow
from cardtable.net.doors.child.cursor_queries import CursorQueries
from cardtable.net.doors.child.forkserver import CHILD_DESCRIPTORS, Forkserver
from cardtable.net.doors.child.relay import (
    Arrival,
    Finished,
    Note,
    PageDraft,
    Painted,
    Probe,
    Relay,
    Resized,
    Returned,
    Surface,
    Typed,
)
from cardtable.net.farewells import farewell_line
from cardtable.net.host.gate import Gate
from cardtable.net.lobby import Lobby
from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import Farewell
from cardtable.net.rate_limit import RateLimit

TYPING_BURST_SECONDS = 10
RESIZE_SECONDS = 0.05
PROBE_SECONDS = 3
PARTING_SECONDS = 3  # for a dismissed visitor's app to say why, in their language
DRAIN_SECONDS = 4  # for what their terminal has already sent to come in
ANSWER_SECONDS = 1  # for a terminal to answer a query that has reached its machine
_WORD = re.compile(r"[\w.:@+-]{1,64}", re.ASCII)
# A zone's name or a POSIX rule. The C library opens it as a file, so it may not leave the folder of zones.
_TIME_ZONE = re.compile(r"(?!.*\.\.):?[A-Za-z<][\w<>,./:+-]{0,63}", re.ASCII)
_WORDS = ("TERM", "COLORTERM", "NO_COLOR", "LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES")
VISITOR_VARIABLES = dict.fromkeys((*_WORDS, "LC_TERMINAL"), _WORD) | {"TZ": _TIME_ZONE}


def visitor_env(sent: Mapping[str, str]) -> dict[str, str]:
    """What a visitor's child may know of their environment: their terminal, language and time zone."""
    kept = {
        name: sent[name] for name, form in VISITOR_VARIABLES.items() if form.fullmatch(sent.get(name, ""))
    }
    return {"TERM": "unknown"} | kept


@dataclass
class Visits:
    """What all the visits to a host share, through every door. It starts and counts their children."""

    lobby: Lobby
    gate: Gate
    forkserver: Forkserver
    restore_terminal: bytes  # sent to a visitor whose app could not send it
    # Those that have lost their page, the longest waiting first, with the address that each came from.
    waiting: dict["Visit", str] = field(default_factory=dict)
    _children: int = 0

    def __post_init__(self) -> None:
        self.gate.free_descriptors = self._end_one_waiting

    @property
    def are_full(self) -> bool:
        return self._children - len(self.waiting) >= self.gate.limits.ssh_visitors

    def end_those_waiting(self) -> None:
        while self._end_one_waiting():
            pass

    def _end_one_waiting(self) -> bool:
        """The oldest from the address that has the most, so that nobody can crowd out another's."""
        if not self.waiting:
            return False
        held = Counter(self.waiting.values())
        max(self.waiting, key=lambda visit: held[self.waiting[visit]]).hung_up()
        return True

    def start_child(self) -> tuple[int, socket.socket, socket.socket] | None:
        """Returns a new child's number and its two sockets, or None if the host is full."""
        if self.are_full:
            return None
        if self._children >= self.gate.limits.ssh_visitors:
            self._end_one_waiting()
        if not self.gate.take_descriptors(CHILD_DESCRIPTORS):
            return None
        try:
            child = self.forkserver.start_child()
        except OSError:
            self.gate.return_descriptors(CHILD_DESCRIPTORS)
            return None
        self._children += 1
        return child

    def end_child(self, child: int) -> None:
        self._children -= 1
        self.gate.return_descriptors(CHILD_DESCRIPTORS)
        self.forkserver.end_child(child)


class Visit:
    """The door calls `start`, then `typed` and `resized`, and last `hung_up`.

    A page's visit can outlive its socket: see `wait` and `resume`.
    """

    def __init__(
        self, visits: Visits, window: RemoteWindow, ended: Callable[[], object] = lambda: None
    ) -> None:
        self._ended = ended
        self._visits = visits
        self._window = window
        self._limits = visits.gate.limits
        loop = asyncio.get_running_loop()
        self._typing = RateLimit.per_second(
            self._limits.typed_bytes_per_second, TYPING_BURST_SECONDS, loop.time
        )
        self._resizing = Alarm(loop)
        self._deadline = Alarm(loop)  # to start the child, probe it, see it leave, and drain the terminal
        self._patience = Alarm(loop)  # for a page to come back
        self._relay = Relay(self._receive, self._cut_short)
        self._peer = ChildConnection(visits.lobby, visits.gate, window, self._relay, self._dismissed)
        self._queries = CursorQueries()
        self._child: int | None = None
        self._plumbing: asyncio.Task[None] | None = None
        self._farewell: Farewell | None = None
        self._surface: Surface | None = None  # set once it has started
        self._painted = False  # so the terminal is no longer as it was
        self._heard = False  # from the app, since the last look
        self._status: int | None = None  # set once the child is gone
        self._caught_up = False  # the visitor's machine has had the last of the output
        self._closed = False

    @property
    def table(self) -> str:
        """The code of the one that the app is at, if any."""
        return self._peer.way_back.table if self._peer.way_back else ""

    def start(
        self,
        name: str,
        code: str,
        variables: Mapping[str, str],
        surface: Surface,
        device: str = "",
        drafts: tuple[PageDraft, ...] = (),
        was: intents.Whereabouts | None = None,
    ) -> None:
        """Starts the visitor's app. `name`, `code` and `variables` come from the visitor, unchecked."""
        hello = intents.hello(name[:MAX_WORD_CHARS], code=code.strip()[:MAX_WORD_CHARS] or None)
        hello = replace(hello, device=device, was=was)
        self._relay.send(Arrival(hello, visitor_env(variables), self._size(), surface, drafts))
        self._surface = surface
        if not self._visits.are_full and (delay := self._visits.gate.app_start_delay(self._window.address)):
            self._deadline.set(delay, self._start_child)
        else:
            self._start_child()

    def typed(self, data: bytes, arrived: float) -> None:
        self._queries.note_input(data)
        if not self._is_running:
            self._close_if_drained()
        elif not self._typing.take(count=len(data)) or self._relay.unsent_bytes > self._limits.unsent_bytes:
            self.refuse("too_fast")
        else:
            self._peer.note_activity()
            self._relay.send(Typed(data, arrived))

    def input_ended(self, arrived: float) -> None:
        """Tells plain mode that input has ended. The app carries on: `ssh -tt < script` still watches."""
        if self._is_plain:
            self.typed(b"", arrived)

    def resized(self) -> None:
        if self._is_running and not self._resizing.is_set:
            self._resizing.set(RESIZE_SECONDS, lambda: self._relay.send(Resized(self._size())))

    def refuse(self, reason: Farewell, *, at_once: bool = False) -> None:
        """Ends the visit for that reason. With `at_once`, the terminal's last answers are not waited for."""
        if self._status is None:
            self._visits.gate.note_refusal(self._window.door, self._window.address, reason)
            self._farewell = reason
            self._cut_short()
        if at_once:
            self._close()

    def wait(self) -> None:
        """The window is gone. The app waits for another, while the lobby counts the visitor as away."""
        if self in self._visits.waiting:
            return
        if not (self._is_running and self._peer.way_back) or self._farewell or self._visits.gate.stopping:
            self.hung_up()
            return
        self._visits.waiting[self] = self._window.address
        self._patience.set(self._limits.waiting_seconds, self.hung_up)
        self._peer.step_out()

    def resume(self, window: RemoteWindow, drafts: tuple[PageDraft, ...]) -> None:
        """Gives an app that is waiting its new window."""
        del self._visits.waiting[self]
        self._patience.cancel()
        self._window = window
        if owed := self._queries.give_up():  # or each later answer would be taken for an earlier query's
            self._relay.send(Typed(owed, asyncio.get_running_loop().time()))
        self._relay.send(Returned(self._size(), drafts))
        self._peer.come_back(window)

    def hung_up(self) -> None:
        self._closed = True
        self._release(1)

    @property
    def _is_running(self) -> bool:
        return self._surface is not None and self._status is None

    @property
    def _is_plain(self) -> bool:
        return self._surface in ("plain_terminal", "plain_pipe", "plain_page")

    def _start_child(self) -> None:
        if child := self._visits.start_child():
            self._child, to_lobby, to_terminal = child
            self._plumbing = asyncio.create_task(self._plumb(to_lobby, to_terminal))
            self._deadline.set(PROBE_SECONDS, self._probe)
        else:
            self.refuse("host_full")

    async def _plumb(self, to_lobby: socket.socket, to_terminal: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        await loop.create_unix_connection(lambda: self._peer, sock=to_lobby)
        await loop.create_unix_connection(lambda: self._relay, sock=to_terminal)
        self._plumbing = None

    def _size(self) -> tuple[int, int]:
        columns, lines = self._window.size
        return min(columns or 80, self._limits.window_columns), min(lines or 24, self._limits.window_lines)

    def _probe(self) -> None:
        """Checks that the app still answers. A hung one reads no Ctrl+C, and would hold the terminal."""
        if self._heard:
            self._deadline.set(PROBE_SECONDS, self._probe)
        else:
            self._relay.send(Probe())
            self._deadline.set(self._limits.answer_seconds, lambda: self.refuse("fault"))
        self._heard = False

    def _receive(self, note: Note) -> None:
        if self._status is not None:
            return
        if isinstance(note, Painted):
            self._heard = True
            self._paint(note.data)
        elif isinstance(note, Finished):
            self._finish(note.status, note.line or (self._farewell and self._line_for(self._farewell)))
        elif isinstance(note, Probe) and not self._farewell:
            self._deadline.set(PROBE_SECONDS, self._probe)

    def _paint(self, data: bytes) -> None:
        if self in self._visits.waiting:
            self._queries.note_output(data)
        elif self._window.unsent_bytes > self._limits.unsent_bytes:
            self._visits.gate.note_refusal(self._window.door, self._window.address, "not reading")
            self._queries.note_output(data)
            self._dismissed("lost")
        else:
            self._painted = not self._is_plain
            self._queries.note_output(data)
            self._window.write(data)

    def _dismissed(self, reason: Farewell) -> None:
        if self._status is not None:
            return
        if reason == "lost" and self._window.door == "web":
            self._window.close(1, reason)  # whereupon the door has it wait
        elif reason == "lost":
            self._farewell = reason
            self._cut_short()
        else:
            self._farewell = reason
            self._deadline.set(PARTING_SECONDS, self._cut_short)

    def _cut_short(self) -> None:
        """Restores the terminal and ends the visit, for an app that has not done so itself."""
        if self._status is None:
            if self._painted:
                self._window.write(self._visits.restore_terminal)
            self._finish(1, self._line_for(self._farewell or "fault"))

    def _line_for(self, reason: Farewell) -> str:
        return farewell_line(reason, self._visits.gate.ban_left(self._window.identity))

    def _finish(self, status: int, line: str | None) -> None:
        """Ends the child, and waits for input still on its way, which must not reach the visitor's shell."""
        if self in self._visits.waiting:
            self.hung_up()
            return
        self._release(status)
        if line:
            ending = "\n" if self._surface == "plain_pipe" else "\r\n"
            self._window.write(f"{line}\n".replace("\n", ending).encode())
        if self._painted and self._farewell != "lost":
            self._deadline.set(DRAIN_SECONDS, self._close)
            self._window.ping(self._catch_up)
        else:
            self._close()

    def _catch_up(self, arrived: float) -> None:
        if not self._closed:
            self._caught_up = True
            self._deadline.set(ANSWER_SECONDS, self._close)
            self._close_if_drained()

    def _close_if_drained(self) -> None:
        if self._caught_up and not self._queries.unanswered:
            self._close()

    def _close(self) -> None:
        if not self._closed:
            self._closed = True
            self._deadline.cancel()
            self._window.close(self._status or 0, self._farewell)

    def _release(self, status: int) -> None:
        self._status = status
        self._visits.waiting.pop(self, None)
        self._ended()
        for alarm in (self._resizing, self._deadline, self._patience):
            alarm.cancel()
        self._relay.close()
        if self._child is not None:
            self._visits.end_child(self._child)
            self._child = None
