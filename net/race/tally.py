"""How each player's round went."""

from collections.abc import Sequence
from statistics import median

from cardtable.net.protocol.messages import SeatTally
from cardtable.rules.gobbit.events import Called, Event, Slapped, reactions
from cardtable.rules.gobbit.judge import Verdict


def tally(seat: int, events: Sequence[Event]) -> SeatTally:
    """Times are those of right slaps, won or lost. Being first to call counts as a catch."""
    slaps = [event for event in events if isinstance(event, Slapped) and event.seat == seat]
    times = [ms for _, ms in reactions(slaps)]
    won = [slap.verdict for slap in slaps if slap.cards]
    calls = sum(isinstance(event, Called) and event.first == seat for event in events)
    return SeatTally(
        median_ms=round(median(times)) if times else None,
        best_ms=min(times, default=None),
        catches=won.count(Verdict.EAT) + won.count(Verdict.KILL) + calls,
        escapes=won.count(Verdict.DEFEND),
        errors=sum(slap.verdict.error for slap in slaps),
    )
