"""One table of two scripted players, and a spectator who notes what the host announces."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec import convert

from bench.fair.browser import BrowserPlayer
from bench.fair.contests import Contest, Hand, Script
from bench.fair.links import Client, LinkKind, Pairing
from bench.fair.players import LIE_MS, LanPlayer, Player
from bench.fair.proxy import LOOPBACK, DelayProxy
from bench.fair.screen import ScreenPlayer
from cardtable.net.client import connect
from cardtable.net.protocol.intents import EnterCode, LeaveTable, OpenTable, Setup
from cardtable.net.protocol.messages import Lags, Message, TableView, Update
from cardtable.rules.gobbit.events import Event, Flipped, Slapped
from cardtable.rules.gobbit.moves import MAX_TARGET

SETUP = Setup("gobbit", seats=2, options={"target": MAX_TARGET}, pace="fast", rated=False)
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class HostPorts:
    ssh_port: int
    lan_port: int
    web_port: int
    folder: Path

    def port_for(self, client: Client) -> int:
        return self.ssh_port if "ssh" in client else self.web_port if client == "web" else self.lan_port


@dataclass(frozen=True)
class Timing:
    link: LinkKind
    true_ms: float  # from the cards showing to the key, as the player measured it
    credited_ms: int | None  # as the host announced it; None if the slap did not count
    arrival_ms: float  # from the beat being sent to the key reaching the host
    beat_ms: float  # from the beat being sent to its cards showing
    extra_ms: int  # of allowance, as the seat showed it


@dataclass(frozen=True)
class Result:
    timings: tuple[Timing, Timing]
    winner: int | None  # an index into `timings`; None if an error was called
    crossed: bool  # a flip was shown between the chance and its scramble


def _awaited(table: TableView) -> set[int]:
    """Who has yet to deal, or to say that they are ready."""
    return {table.creator or 0} if table.status == "waiting" else set(table.unready)


class Duel:
    def __init__(
        self, host: HostPorts, pairing: Pairing, number: int, report: Callable[[Result], None]
    ) -> None:
        self._host = host
        self._pairing = pairing
        self._report = report
        self._number = number
        random = Random(number)
        self._script = Script(random)
        self._proxies = [DelayProxy(link, host.port_for(link.client), random) for link in pairing]
        self._players: dict[int, Player] = {}
        self._table: TableView | None = None
        self._lags: Lags | None = None
        self._flips: list[float] = []  # when each was announced

    async def play(self) -> None:
        """Until it is cancelled."""
        try:
            await self._gather()
            await asyncio.Future()
        finally:
            for player in self._players.values():
                await player.leave()

    async def _gather(self) -> None:
        address, name = f"{LOOPBACK}:{self._host.lan_port}", f"umpire{self._number}"
        umpire = await connect(address, name=name, password=None, code=None, folder=self._folder(name))
        umpire.listen(self._receive)
        umpire.send(OpenTable(SETUP))
        code = (await self._until(lambda table: table.you == 0)).code
        await self._seat(1, code)
        umpire.send(LeaveTable())
        umpire.send(EnterCode(code, watch=True))
        await self._until(lambda table: table.you is None)
        await self._seat(0, code)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while awaited := _awaited(await self._until(lambda table: table.creator is not None)):
                await asyncio.sleep(1)
                for side in awaited & _awaited(await self._until(bool)):
                    self._players[side].press("go")

    async def _seat(self, side: int, code: str) -> None:
        """A side's number is its seat's."""
        client, name = self._pairing[side].client, f"p{self._number}{'ab'[side]}"
        player: Player
        if client in ("lan", "liar"):
            player = LanPlayer(self._folder(name), LIE_MS * (client == "liar"))
        else:
            window = self._pairing[side].window
            player = (
                BrowserPlayer(window) if client == "web" else ScreenPlayer(self._folder(name), client, window)
            )
        await player.sit(
            await self._proxies[side].start(), name, code, Hand(side, self._script, player.press)
        )
        self._players[side] = player
        await self._until(lambda table: bool((seat := table.seats[side]) and seat.name == name))

    def _folder(self, name: str) -> Path:
        return self._host.folder / name

    async def _until(self, holds: Callable[[TableView], bool]) -> TableView:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (self._table and holds(self._table)):
                await asyncio.sleep(0.05)
        return self._table

    def _receive(self, message: Message) -> None:
        if isinstance(message, TableView):
            self._table = message
        elif isinstance(message, Lags):
            self._lags = message
        elif isinstance(message, Update) and not message.recap:
            events = convert(message.events, list[Event])
            if any(isinstance(event, Flipped) for event in events):
                self._flips.append(time.monotonic())
            slaps = [event for event in events if isinstance(event, Slapped)]
            if slaps and (contest := self._script.latest) and len(contest.pressed) == 2:
                self._script.latest = None
                self._report(self._result(contest, slaps))

    def _result(self, contest: Contest, slaps: list[Slapped]) -> Result:
        sent = min(self._flips[-8:], key=lambda flip: abs(flip - contest.opened))
        credited = {slap.seat: slap.ms for slap in slaps if slap.verdict.right}
        first, second = (
            Timing(
                self._pairing[side],
                (contest.pressed[side] - contest.seen[side]) * 1000,
                credited.get(side),
                (self._proxies[side].arrival(contest.pressed[side]) - sent) * 1000,
                (contest.seen[side] - sent) * 1000,
                self._lags.extra_ms(side) if self._lags else 0,
            )
            for side in (0, 1)
        )
        winner = None if any(slap.verdict.error for slap in slaps) else slaps[0].seat
        return Result((first, second), winner, crossed=sent != self._flips[-1])
