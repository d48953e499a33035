"""Which rivals play casually, to judge by the moves that everyone saw.

A casual player captures whenever the bird laid can. A careful one passes up a capture in about
one lay of four, to keep a hand that is quick to empty or to draw.
"""

from collections.abc import Sequence
from math import exp

from cardtable.bots.cubirds.memory import rewound
from cardtable.rules.cubirds.cards import Row
from cardtable.rules.cubirds.events import Event, Laid
from cardtable.rules.cubirds.moves import SIDES
from cardtable.rules.cubirds.play import captured
from cardtable.rules.cubirds.view import View

# What one lay adds to the log odds that its player is casual.
CAPTURED, FOUND_NOTHING, PASSED_UP = 0.4, -0.3, -4.0
LIKENESS = 0.7  # people at one table tend to play alike: so much of each one's evidence counts for the others
SUREST = 5.0
EVENTS_READ = 300


def casual_chances(view: View, history: Sequence[Event]) -> list[float]:
    """By seat, from the player to move, whose own is 0."""
    seats = len(view.hand_sizes)
    evidence = [0.0] * seats
    for event, rows in rewound(view, history[-EVENTS_READ:]):
        if isinstance(event, Laid):
            evidence[(event.seat - view.turn) % seats] += _sign(event, rows)
    rivals = [_bounded(odds) for odds in evidence[1:]]
    # It costs less to overrate a rival than to underrate one, and most of all a lone rival.
    prior = 0.0 if seats > 2 else -2.0
    log_odds = [_bounded(prior + own + LIKENESS * (sum(rivals) - own)) for own in rivals]
    return [0.0, *(1 / (1 + exp(-odds)) for odds in log_odds)]


def _sign(lay: Laid, rows: Sequence[Row]) -> float:
    if lay.captured:
        return CAPTURED
    could = any(captured(row, lay.species, side) for row in rows for side in SIDES)
    return PASSED_UP if could else FOUND_NOTHING


def _bounded(log_odds: float) -> float:
    return max(-SUREST, min(log_odds, SUREST))
