"""The rules: in full, in short, as a tutorial, and the choice among them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.net.protocol.intents import GameIntent, Play, Setup
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import BIRDS
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import card_name, describe
from cardtable.tui.words.game_words import Lesson, OptionWords, Step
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
                "A card in your hand says how many you hold, and how many make a flock. ★ marks a flock that "
                "is ready, and ★★ a big one. A collection has a place for each species, with a ● for each "
                "bird. When one flock would win, ○ marks the birds that it lacks."
            ),
        ),
        *section(*(_how_by_keys(keys) if keys["draw"] else _how_by_touch())),
        [Span(_("CuBirds is by Stefan Alexander, from Catch Up Games. This version is unofficial."), "dim")],
    ]


def _how_by_keys(keys: dict[str, str]) -> list[str]:
    return [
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
    ]


def _how_by_touch() -> list[str]:
    return [
        _("By touch"),
        _("Tap a bird in your hand, then the end of a row. To lay it, tap “lay” or the lit cards."),
        _("Tap the collections to list the discards."),
    ]


def crib() -> Sequence[Line]:
    return [
        [Span(_("Win with 7 species, or 3 birds each of 2 species."))],
        [Span(_("A flock collects one bird, and a big flock two."), "dim")],
        [Span("○ ", "bad", bold=True), Span(_("a bird that would win"), "dim")],
    ]


def options(setup: Setup) -> dict[str, OptionWords]:
    ways: dict[object, str] = {"one": _("one card"), "all": _("all of a species")}
    note = _("One card follows the French rules sheet; all of a species follows the publisher's rulebook.")
    return {"lay": OptionWords(_("You lay"), note, ways)}


def summary(setup: Setup) -> Sequence[str]:
    lay = CUBIRDS.read_options(setup.options).lay
    way = _("lay all of a species") if lay == "all" else _("lay one card")
    return [*[_("deal of the day")] * bool(setup.daily), way]


def tutorial(cap: Callable[[str], str]) -> Lesson:
    steps = [
        Step(
            _(
                "Welcome to CuBirds! Four rows of birds lie on the table, and your hand is at the bottom. "
                "You capture birds from the rows, and turn sets of them into your collection."
            )
        ),
        Step(
            _(
                "The collections are the score. You win with 7 different species, or with 3 birds each of 2 "
                "species. You are well on your way: 2 owls and a flamingo."
            )
        ),
        Step(
            _(
                "Lay a bird at the end of a row, and you capture all that lies between it and its own kind. "
                "Choose your duck (←→, Enter), then lay it at the left of row 1 (Enter): the owls light up."
            ),
            yours=True,
            by_touch=_(
                "A bird laid at a row's end captures all between it and its own kind. Tap your duck, and "
                "the owls in row 1 light up. Tap them to take them."
            ),
        ),
        Step(
            _(
                "Now you hold 3 owls, and their card has a ★. Three make a small flock, which collects one "
                "bird, and four a big flock, which collects two. Press {key} to flock."
            ).format(key=cap("flock")),
            yours=True,
            by_touch=_(
                "You hold 3 owls, and their card has a ★. A flock of three collects one bird, and a flock of "
                "four collects two. Tap “flock”."
            ),
        ),
        Step(_("Three owls in your collection: half of a win. Now Bix lays one last card…"), watch=1),
        Step(
            _(
                "Bix ends the turn with an empty hand. That ends the round: every hand is discarded, yours "
                "too! Everyone gets 8 new cards, and Bix plays again."
            ),
            watch=2,
        ),
        Step(
            _(
                "Bix took three cards, and the deck refilled the row. Your turn. Sometimes it pays to "
                "capture nothing: lay your parrot at the left of row 2 (↑↓ change row)."
            ),
            yours=True,
            by_touch=_(
                "Bix took three cards, and the deck refilled the row. Sometimes it pays to capture nothing: "
                "tap your parrot, the left of row 2, and there again."
            ),
        ),
        Step(
            _("When you capture nothing, you may draw two cards. Press {key}.").format(key=cap("draw")),
            yours=True,
            by_touch=_("When you capture nothing, you may draw two cards. Tap “draw”."),
        ),
        Step(
            _(
                "Two flamingos make a small flock, but you need two more in your collection. With three, a "
                "big flock would do it. Press {key} to wait."
            ).format(key=cap("decline")),
            yours=True,
            by_touch=_(
                "Two flamingos would collect one, but you need two more, which takes a big flock of three. "
                "Tap “not now” to wait."
            ),
        ),
        Step(
            _("There is a flamingo in row 3, just beside a toucan. Can you capture it?"), watch=1, yours=True
        ),
        Step(
            _("Three flamingos: a big flock. Press {key}!").format(key=cap("flock")),
            yours=True,
            by_touch=_("Three flamingos: a big flock. Tap “flock”!"),
        ),
        Step(
            _(
                "You win, with 3 owls and 3 flamingos. That is the whole game! At a solo table, {hint} gives "
                "you a hint and {rules} opens the rules."
            ).format(hint=cap("hint"), rules=cap("rules")),
            by_touch=_(
                "You win, with 3 owls and 3 flamingos. That is the whole game! The menu has the rules."
            ),
        ),
    ]
    return Lesson(Path(__file__).with_name("lesson.json"), steps, _attempt)


def _attempt(view: View, intent: GameIntent, expected: Move) -> Move | str:
    if isinstance(intent, Play) and CUBIRDS.read_move(intent.move) == expected:
        return expected
    return _("Try this instead: {move}").format(move=describe(expected))
