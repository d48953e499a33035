"""The host's end of one app's stream of frames, whichever door it came through."""

import asyncio
import contextlib
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from cardtable.net.clock import Alarm
from cardtable.net.doors.heartbeat import Heartbeat
from cardtable.net.doors.listener import LINGER_SECONDS
from cardtable.net.host.gate import Gate
from cardtable.net.link import Door
from cardtable.net.lobby import Lobby, Visitor
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.frames import FrameError, IntentReader, Knock, VersionError, frame
from cardtable.net.protocol.intents import Hello, Intent, Pong
from cardtable.net.protocol.messages import (
    Farewell,
    Goodbye,
    Message,
    Named,
    Reconnecting,
    TableView,
    Welcome,
)
from cardtable.net.rate_limit import RateLimit
from cardtable.net.store import StoreError

BURST_SECONDS = 4
INTENTS_A_TURN = 4

log = logging.getLogger("cardtable")


class Connection(asyncio.Protocol, ABC):
    """The lobby's Peer for one app. Each door's subclass says who the visitor is, and how to ping them."""

    door: Door
    address: str
    identity: str | None = None
    computer: str | None = None  # what the players of one `cardtable join` have in common
    trusted_timings = False

    def __init__(self, lobby: Lobby, gate: Gate) -> None:
        self._lobby = lobby
        self._gate = gate
        self._limits = gate.limits
        self._loop = asyncio.get_running_loop()
        self._reader = IntentReader(knocked=lambda knock: self._transport.write(frame(self._answer(knock))))
        self._rate = RateLimit.per_second(self._limits.messages_per_second, BURST_SECONDS, self._loop.time)
        self._deadline = Alarm(self._loop)  # to greet, then to stay idle, then to hang up
        self._active = self._loop.time()
        self._early: list[Intent] = []  # sent before the lobby had answered the Hello
        self._admission: asyncio.Task[None] | None = None
        self._visitor: Visitor | None = None
        self._heartbeat: Heartbeat | None = None
        self._ended = False
        self._is_out = False  # of the lobby, for a while

    @property
    def waited(self) -> float:
        return 0.0

    @abstractmethod
    def _vet(self, hello: Hello) -> Farewell | None:
        """Settles `identity`, or says why this greeting is refused."""

    @abstractmethod
    def _ping(self) -> None: ...

    def _answer(self, knock: Knock) -> Knock:
        """Only the plain port has a key to prove."""
        return Knock(VERSION)

    def _fell_silent(self) -> None:
        self.dismiss("lost")

    def _is_awaited(self, pong: Pong) -> bool:
        """Whether this answers the host's latest Ping. Only a door that pings in frames awaits one."""
        return False

    def _answered(self, arrived: float) -> None:
        if self._heartbeat:
            self._heartbeat.answered(arrived)

    def send(self, message: Message) -> None:
        if isinstance(message, (Welcome, Named)):
            self._gate.history.named(self, message.name)
        if isinstance(message, Welcome):
            gate = self._gate
            message = replace(
                message, ssh_url=gate.ssh_url, web_url=gate.web_url, has_password=gate.has_password
            )
        if self._ended or self._transport.is_closing() or (self._is_out and not self._admission):
            return
        if self._transport.get_write_buffer_size() > self._limits.unsent_bytes:
            self._end("not reading")
            self._transport.abort()
            return
        self._transport.write(frame(message))
        if self._heartbeat and isinstance(message, TableView):
            self._loop.call_soon(self._heartbeat.reconsider)  # once the table has finished seating them

    def dismiss(self, reason: Farewell, detail: str = "") -> None:
        if self._ended:
            return
        if not self._visitor and reason != "stopping":
            self._gate.note_refusal(self.door, self.address, reason)
        self._end(reason)
        detail = self._gate.ban_left(self.identity, self.computer) if reason == "banned" else detail
        with contextlib.suppress(OSError):
            if not self._transport.is_closing():
                self._transport.write(frame(Goodbye(reason, detail)))
                self._transport.write_eof()
        self._deadline.set(LINGER_SECONDS, self._transport.abort)

    def step_out(self) -> None:
        """Leaves the lobby as a dropped line does, but keeps the app's stream for `step_in`."""
        if not self._admission:  # which otherwise does this when it has finished
            self.send(Reconnecting())
            self._leave_lobby("their line dropped")
            self._deadline.cancel()
        self._is_out = True

    def step_in(self, hello: Hello) -> None:
        self._is_out = False
        self.note_activity()
        if not self._admission:
            self._greet(hello)

    def probe(self) -> None:
        if self._heartbeat:
            self._heartbeat.probe()

    def note_activity(self) -> None:
        self._active = self._loop.time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._deadline.set(self._limits.greeting_seconds, lambda: self.dismiss("no_greeting"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._end("hung up")
        self._deadline.cancel()

    def data_received(self, data: bytes) -> None:
        if not self._ended:
            self._take_turn(self._reader.feed(data))

    def _take_turn(self, intents: Iterator[Intent]) -> None:
        """Handles a few intents in each turn of the loop, so that one visitor's burst delays nobody."""
        try:
            for _ in range(INTENTS_A_TURN):
                if self._ended or (intent := next(intents, None)) is None:
                    break
                self._receive(intent)
            else:
                self._transport.pause_reading()
                self._loop.call_soon(self._take_turn, intents)
                return
        except VersionError:
            self.dismiss("version", str(VERSION))
        except FrameError as error:
            self.dismiss("malformed", str(error))
        self._transport.resume_reading()

    def _receive(self, intent: Intent) -> None:
        if isinstance(intent, Pong) and self._is_awaited(intent):  # the host asked for it, so it is free
            self._answered(self._loop.time() - self.waited)
        elif not self._rate.take():
            self.dismiss("too_fast")
        elif isinstance(intent, Pong):
            pass
        elif isinstance(intent, Hello):
            self._greet(intent)
        elif self._visitor:
            self.note_activity()
            self._pass_on(self._visitor, intent)
        elif not self._is_out:
            self._early.append(intent)

    def _greet(self, hello: Hello) -> None:
        refusal = self._vet(hello) or self._barred()
        if refusal := refusal or (self._gate.admit_bot(self) if hello.bot else None):
            self.dismiss(refusal)
        else:
            self._gate.history.came(self, self.computer)
            self._admission = asyncio.create_task(self._admit(hello))

    def _barred(self) -> Farewell | None:
        if self._gate.stopping:
            return "stopping"
        return self._gate.check_bans(self.address, self.identity, self.computer)

    async def _admit(self, hello: Hello) -> None:
        try:
            visitor = await self._lobby.admit(self, hello)
        except Exception as error:
            log.error(
                "could not admit %s: %s", self.address, error, exc_info=not isinstance(error, StoreError)
            )
            self.dismiss("fault")
            return
        finally:
            self._admission = None
        log.info(
            "%s came by %s from %s, as %s", visitor.name, self.door, self.address, self.identity or "a guest"
        )
        if refusal := self._barred():  # while the lobby was reading the store
            self.dismiss(refusal)
        if self._ended:
            visitor.gone()
            return
        self._visitor = visitor
        self._heartbeat = Heartbeat(
            self._loop, visitor, self._ping, self._fell_silent, self._limits.answer_seconds
        )
        self._check_idleness()
        while self._early:
            self._pass_on(visitor, self._early.pop(0))
        if self._is_out:
            self._is_out = False
            self.step_out()

    def _pass_on(self, visitor: Visitor, intent: Intent) -> None:
        try:
            visitor.receive(intent)
        except Exception:
            log.exception("a fault in handling %s from %s", type(intent).__name__, self.address)
            self.dismiss("fault")

    def _check_idleness(self) -> None:
        left = self._active + self._limits.idle_seconds - self._loop.time()
        if left > 0:
            self._deadline.set(left, self._check_idleness)
        else:
            self.dismiss("idle")

    def _end(self, why: str) -> None:
        self._ended = True
        self._leave_lobby(why)

    def _leave_lobby(self, why: str) -> None:
        self._early.clear()
        self._gate.bots.discard(self)
        if self._heartbeat:
            self._heartbeat.stop()
        if self._visitor:
            log.info("%s has gone: %s", self._visitor.name, why)
            self._gate.history.left(self, self._visitor.device)
            self._loop.call_soon(self._visitor.gone)  # not at once: the lobby may be the caller
        self._visitor = self._heartbeat = None
