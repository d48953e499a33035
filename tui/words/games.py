"""Each game's words, by its name."""

from typing import Any

from cardtable.rules import GAMES
from cardtable.tui.words import _, cubirds, gobbit
from cardtable.tui.words.game_words import GameWords

WORDS: dict[str, GameWords[Any, Any]] = {
    "cubirds": cubirds.WORDS,
    "gobbit": gobbit.WORDS,
}


def variant_title(game: str) -> str:
    """Of the lesson on the game's variant."""
    variant = WORDS[game].variant
    assert variant
    return _("{game}: {variant}").format(game=title_of(game), variant=_(variant.name))


def title_of(game: str) -> str:
    """A newer host may name a game that this program lacks."""
    return GAMES[game].title if game in GAMES else game
