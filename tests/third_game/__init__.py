"""Pairs, a tiny game that only the tests know, to prove that games plug in.

It has two seats, hidden hands, a move that holds a list, and options named like another game's.
"""

from contextlib import contextmanager
from unittest.mock import patch

from cardtable.bots import ROSTERS
from cardtable.rules import GAMES
from cardtable.tui.games import KITS
from cardtable.tui.words.games import WORDS
from tests.third_game import words
from tests.third_game.bots import ROSTER
from tests.third_game.rules import PAIRS


@contextmanager
def registered():
    with (
        patch.dict(GAMES, pairs=PAIRS),
        patch.dict(ROSTERS, pairs=ROSTER),
        patch.dict(WORDS, pairs=words.WORDS),
        patch.dict(KITS, pairs="tests.third_game.board"),
    ):
        yield PAIRS
