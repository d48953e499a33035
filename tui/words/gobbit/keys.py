"""The keys that players can change."""

from cardtable.tui.words import N_
from cardtable.tui.words.game_words import Key

KEYS = {
    "flip": Key("f", N_("Flip your card")),
    "defend": Key("space", N_("Defend your pile")),
    "call": Key("g", N_("Call Gobb'it!")),
    "clap": Key("x", N_("Clap")),
    "say_mouchtik": Key("m", N_("Say mouchtik")),
    "say_chameleon": Key("c", N_("Say chameleon")),
    "say_snake": Key("s", N_("Say snake")),
    "say_gorilla": Key("r", N_("Say gorilla")),
    "auto_flip": Key("a", N_("Flip automatically")),
    "skip": Key("k", N_("Skip to the round's end")),
    **{f"slap_{number}": Key(str(number), N_("Slap pile {n}")) for number in range(1, 8)},
}
