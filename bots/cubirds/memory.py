"""What an attentive player remembers."""

from collections import Counter
from collections.abc import Sequence

from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.events import Event, Flocked, Laid, RoundEnded


def known_hands(history: Sequence[Event], seats: int) -> list[Counter[Species]]:
    """The cards that each seat was seen to capture and must still hold. The history may start anywhere."""
    known: list[Counter[Species]] = [Counter() for _ in range(seats)]
    start = len(history)
    while start and not isinstance(history[start - 1], RoundEnded):
        start -= 1
    for event in history[start:]:
        if isinstance(event, Laid):
            hand = known[event.seat]
            hand[event.species] -= min(event.count, hand[event.species])
            hand.update(event.captured)
        elif isinstance(event, Flocked):
            del known[event.seat][event.species]
    return [+hand for hand in known]
