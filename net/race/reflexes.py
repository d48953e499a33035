"""The bots at a table, and the slaps that they are about to make."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from math import isfinite

import msgspec
from msgspec.structs import replace

from cardtable.bots.gobbit.reflex import Reflex, SlapBot
from cardtable.net.race.beats import Beat
from cardtable.rules.gobbit.moves import CEMETERY, Hit, Slap
from cardtable.rules.gobbit.view import View

MAX_REFLEXES = 32  # from one bot on one beat


class BotError(Exception):
    """A bot raised an exception, or answered with something that is not its own slap."""

    def __init__(self, seat: int, cause: str) -> None:
        super().__init__(seat, cause)
        self.seat = seat
        self.cause = cause

    def __str__(self) -> str:
        return f"the bot in seat {self.seat} failed: {self.cause}"


@dataclass(frozen=True)
class Plan:
    slap: Slap
    time: float
    right: bool


class Reflexes:
    def __init__(self) -> None:
        self.bots: dict[int, SlapBot] = {}
        self._plans: dict[tuple[int, Hit], Plan] = {}

    def seat(self, seat: int, bot: SlapBot | None, beat: Beat, now: float) -> None:
        self._plans = {key: plan for key, plan in self._plans.items() if plan.slap.seat != seat}
        self.bots.pop(seat, None)
        if bot is not None:
            self.bots[seat] = bot
            self._ask(seat, beat, now)

    def show(self, beat: Beat) -> None:
        """A chance that a bot has noticed stays planned for as long as it is open."""
        self._plans = {
            key: plan
            for key, plan in self._plans.items()
            if plan.right and not beat.resumed and beat.verdict(plan.slap).right
        }
        for seat in self.bots:
            self._ask(seat, beat, beat.sent)

    def plan(self, reflexes: Iterable[Reflex], beat: Beat, now: float) -> None:
        for reflex in reflexes:
            plan = Plan(reflex.slap, now + reflex.ms, beat.verdict(reflex.slap).right)
            self._plans.setdefault((reflex.slap.seat, reflex.slap.hit), plan)

    def next_time(self) -> float | None:
        return min((plan.time for plan in self._plans.values()), default=None)

    def landed(self, now: float) -> Iterator[Plan]:
        for key, plan in sorted(self._plans.items(), key=lambda item: item[1].time):
            if plan.time <= now:
                yield self._plans.pop(key)

    def _ask(self, seat: int, beat: Beat, now: float) -> None:
        if beat.view.phase == "over":
            return
        view = replace(beat.view, seat=seat)
        try:
            reflexes = checked_reflexes(self.bots[seat].react(view), view)
        except Exception as error:
            raise BotError(seat, f"{type(error).__name__}: {error}") from error
        self.plan(reflexes, beat, now)


def checked_reflexes(answer: Iterable[object], view: View) -> list[Reflex]:
    """Raises TypeError or ValueError."""
    reflexes = list(islice(answer, MAX_REFLEXES + 1))
    if len(reflexes) > MAX_REFLEXES:
        raise ValueError(f"more than {MAX_REFLEXES} slaps on one beat")
    return [_checked(reflex, view) for reflex in reflexes]


def _checked(reflex: object, view: View) -> Reflex:
    if not isinstance(reflex, Reflex) or not isinstance(reflex.slap, Slap):
        raise TypeError(f"expected a Reflex holding a Slap, not {reflex!r}")
    slap = msgspec.convert(msgspec.to_builtins(reflex.slap), Slap)
    if slap.seat != view.seat:
        raise ValueError(f"it slapped for seat {slap.seat}")
    if slap.hit != CEMETERY and slap.hit not in view.seats:
        raise ValueError(f"there is no pile {slap.hit}")
    if not isfinite(reflex.ms) or reflex.ms < 0:
        raise ValueError(f"{reflex.ms} ms is not a reaction time")
    return Reflex(Slap(slap.seat, slap.hit, slap.say, slap.clap), float(reflex.ms))
