"""Pairs in words."""

from cardtable.tui.words.game_words import GameWords, Key, OptionWords
from cardtable.tui.words.spans import Span, section


def prompt(position, viewer):
    if position.turn != viewer.you:
        return [[Span(f"{viewer.name(position.turn)} is shedding")]]
    return [viewer.button("shed", "shed your largest set")]


WORDS = GameWords(
    blurb=lambda: "Shed sets of one rank.",
    rules=lambda cap: section("Pairs", f"{cap('shed')} sheds your largest set."),
    narrate=lambda scored, viewer: [Span(f"{viewer.name(scored.seat)} scores {scored.points}")],
    prompt=prompt,
    options=lambda setup: {"target": OptionWords("Length of play")},
    keys={"shed": Key("s", "Shed a set")},
)
