"""A tutorial: prepared records, of which the player makes their own seat's moves."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.net.protocol.intents import GameIntent


class Step(NamedTuple):
    text: str
    watch: int = 0  # moves of the record that play by themselves first
    yours: bool = False  # then the player makes the next; otherwise they press Enter
    seconds: float | None = None  # to make it in, or the step starts again
    next_record: bool = False
    withheld: Sequence[str] = ()  # the ids of bindings that the board must not offer, as they would mislead
    by_touch: str = ""  # in place of a text that names keys, for a player who has none


class Lesson(NamedTuple):
    records: Path  # a JSON list of them
    steps: Sequence[Step]
    # Given the view, what the player did and the record's move: the move to play, or why not.
    attempt: Callable[[Any, GameIntent, Any], Any]
