"""The rules: in full, in short, and the choice among them."""

from collections.abc import Callable, Sequence

from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import BIRDS
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import card_name
from cardtable.tui.words.game_words import OptionWords
from cardtable.tui.words.spans import Line, Span, padded, section


def rulebook(cap: Callable[[str], str]) -> Sequence[Line]:
    flocks = [
        [
            Span(f" {padded(card_name(species), 11)}", surface=species),
            Span(f" {cards(bird.cards):>9}  "),
            Span(_("flock: {small} or {big}").format(small=bird.small_flock, big=bird.big_flock)),
        ]
        for species, bird in BIRDS.items()
    ]
    keys = {action: cap(action) for action in ("draw", "flock", "decline", "hint", "discards")}
    return [
        *section(
            _("The aim"),
            _("Be first to collect 7 different species, or 3 birds each of 2 species."),
        ),
        *section(
            _("Your turn"),
            _(
                "1. Lay a bird at either end of a row: one card, or all that you hold of it if the table "
                "plays that way."
            ),
            _(
                "2. If that species is already in the row, you capture every card in between. A row left "
                "with one species, or under three cards, is refilled from the deck."
            ),
            _("3. If you captured nothing, you may draw two cards."),
            _(
                "4. You may flock one species, using all that you hold of it. A small flock puts one bird in "
                "your collection and a big flock two; the others are discarded."
            ),
        ),
        *section(
            _("The end of a round"),
            _(
                "End your turn with no cards, and everyone else discards their hand. All get 8 new cards, "
                "and you play again. If there are too few cards for that, the largest collection wins."
            ),
        ),
        *section(_("The birds"))[:-1],
        *flocks,
        [],
        *section(
            _("Reading the table"),
            _(
                "In your hand, ×3 4/6 means that you hold 3, and that a flock takes 4 cards and a big one 6. "
                "A ★ marks a flock that is ready. Beside each name, two gauges fill toward the two wins, "
                "and ! flags a player who is one flock from winning."
            ),
        ),
        *section(
            _("Keys"),
            _(
                "Choose a bird with ←→ and Enter, or with its place in your hand, 1 to 8. Choose an end with "
                "the arrows, and lay with Enter. With a mouse, click a bird, then an end; click the chosen "
                "end to lay."
            ),
            _(
                "{draw} draws, {flock} flocks and {decline} declines. {hint} gives a hint and {discards} "
                "lists the discards. Esc opens the menu."
            ).format(**keys),
        ),
        [Span(_("CuBirds is by Stefan Alexander, from Catch Up Games. This version is unofficial."), "dim")],
    ]


def crib() -> Sequence[Line]:
    return [
        [Span(_("Win with 7 species, or 3 birds each of 2 species."))],
        [Span("×3 4/6 ", "accent"), Span(_("you hold 3; a flock takes 4, a big one 6."), "dim")],
        [Span(" ! ", surface="alert"), Span(" " + _("one flock from winning"), "dim")],
    ]


def options(setup: Setup) -> dict[str, OptionWords]:
    ways: dict[object, str] = {"one": _("one card"), "all": _("all of a species")}
    note = _("One card follows the French rules sheet; all of a species follows the publisher's rulebook.")
    return {"lay": OptionWords(_("You lay"), note, ways)}


def summary(setup: Setup) -> Sequence[str]:
    lay = CUBIRDS.read_options(setup.options).lay
    return [_("lay all of a species") if lay == "all" else _("lay one card")]
