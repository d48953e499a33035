"""The keys that players can change."""

from cardtable.tui.words import N_
from cardtable.tui.words.game_words import Key

# Clockwise from your left, as at a full table. With the digits, smaller tables count their own piles.
_PLACES = {
    6: N_("Slap bottom left"),
    3: N_("Slap left"),
    0: N_("Slap top left"),
    1: N_("Slap top"),
    2: N_("Slap top right"),
    5: N_("Slap right"),
    8: N_("Slap bottom right"),
}

KEYS = {
    "flip": Key("f", N_("Flip your card"), slot=9),
    "defend": Key("space", N_("Defend your pile"), slot=7),
    "call": Key("g", N_("Call Gobb'it!"), slot=4),
    "clap": Key("x", N_("Clap")),
    "say_mouchtik": Key("m", N_("Say mouchtik")),
    "say_chameleon": Key("c", N_("Say chameleon")),
    "say_snake": Key("s", N_("Say snake")),
    "say_gorilla": Key("r", N_("Say gorilla")),
    "auto_flip": Key("a", N_("Flip automatically")),
    "skip": Key("k", N_("Skip to the round's end")),
    **{
        f"slap_{number}": Key(str(number), N_("Slap pile {n}"), slot, placed)
        for number, (slot, placed) in enumerate(_PLACES.items(), 1)
    },
}
