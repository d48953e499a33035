"""Bots against bots, in worker processes."""

from cardtable.arena.gobbit import RACE
from cardtable.arena.play_style import PlayStyle

# For the games that are not played in turns.
PLAY_STYLES: dict[str, PlayStyle] = {
    "gobbit": RACE,
}
