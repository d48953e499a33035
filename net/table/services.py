"""What every table of a lobby is handed: disk, time, chance and thinking power."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from cardtable.net.bot_pool import BotPool
from cardtable.net.clock import Clock, Uptime
from cardtable.net.club import days_off
from cardtable.net.club.days_off import Leaves
from cardtable.net.limits import Limits
from cardtable.net.store import Store
from cardtable.net.store.game_header import GameHeader, Place
from cardtable.net.store.slow_games import Turn
from cardtable.net.table.player import Speakers


def secret_seed() -> int:
    return secrets.randbits(128)


@dataclass(frozen=True)
class Services:
    store: Store
    bot_pool: BotPool
    clock: Clock
    limits: Limits
    place: Place
    new_seed: Callable[[], int]
    speakers: Speakers
    seeds_known: bool = False  # to a player, so no game is rated
    date: Callable[[], float] = time.time
    table_codes: set[str] = field(default_factory=set)  # those in use, of tables open or put away

    days_off: dict[str, Leaves] = field(default_factory=dict)  # by profile

    def deadline(self, header: GameHeader, turn: Turn) -> int:
        """Of a slow game's turn, with its player's days off."""
        seat = header.seats[turn.mover] if turn.mover in range(len(header.seats)) else None
        if not seat or seat.left or seat.gone_since is not None:
            return turn.due
        return days_off.deadline(self.days_off.get(seat.identity or "", ()), turn.due, header.setup.turn_days)

    def seconds_off(self, identity: str | None) -> int:
        return days_off.seconds_off(self.days_off.get(identity or "", ()), self.uptime.now())

    @cached_property
    def uptime(self) -> Uptime:
        return Uptime(self.clock)
