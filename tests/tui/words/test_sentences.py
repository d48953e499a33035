"""What a player is told is a function of the view and the events."""

import pytest

from cardtable.net.client.news import Position
from cardtable.rules.cubirds import CUBIRDS, Lay
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.gobbit import GOBBIT, Scramble
from cardtable.rules.gobbit.moves import Slap
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.games import WORDS
from cardtable.tui.words.table import ago
from tests.support.positions import birds_table, showing

ADA = Viewer(["Ada", "Bob"], 0, lambda action: action[0].upper())


def said(line):
    return " ".join("".join(span.text for span in line).split())


def told(game, state, move):
    state, events = game.apply(state, move)
    words, position = WORDS[game.name], Position(1, game.view(state, 0), game.to_move(state), events)
    lines = (words.narrate(event, ADA) for event in events)
    return [said(line) for line in (*lines, words.prompt(position, ADA)[0]) if line]


def test_a_lay_that_captures_nothing():
    assert told(CUBIRDS, birds_table(), Lay(Species.OWL, 0, "left")) == [
        "Ada lays 1 owl in row 1",
        "No capture. Draw two cards? D draw D no draw",
    ]


def test_a_wrong_slap():
    assert told(GOBBIT, showing("snake:red", "mouchtik:red"), Scramble((Slap(0, 1),)))[0] == (
        "Ada's snake errs on Bob's mouchtik: a snake doesn't eat mouchtiks"
    )


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (-5, "just now"),
        (150, "2 min ago"),
        (3600, "1 hour ago"),
        (86399, "23 hours ago"),
        (3e6, "34 days ago"),
    ],
)
def test_a_past_game_is_dated_without_a_time_zone(seconds, words):
    assert ago(seconds) == words
