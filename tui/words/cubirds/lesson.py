"""The tutorial."""

from collections.abc import Callable
from pathlib import Path

from cardtable.net.protocol.intents import GameIntent, Play
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _
from cardtable.tui.words.cubirds.names import describe
from cardtable.tui.words.lessons import Lesson, Step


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
                "Now you hold 3 owls. Their card says 3/4: three make a small flock, which collects one "
                "bird, and four a big flock, which collects two. Press {key} to flock."
            ).format(key=cap("flock")),
            yours=True,
            by_touch=_(
                "You hold 3 owls. Their card says 3/4: a flock of three collects one bird, and a flock of "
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
                "tap your parrot, then twice the left of row 2."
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
