"""Each game's words, by its name."""

from typing import Any

from cardtable.rules import GAMES
from cardtable.tui.words import cubirds, gobbit
from cardtable.tui.words.game_words import GameWords

WORDS: dict[str, GameWords[Any, Any]] = {
    "cubirds": cubirds.WORDS,
    "gobbit": gobbit.WORDS,
}


def title_of(game: str) -> str:
    """A newer host may name a game that this program lacks."""
    return GAMES[game].title if game in GAMES else game
