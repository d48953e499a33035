"""The tutorial."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, GameIntent, SlapPile
from cardtable.rules.gobbit.judge import judge
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Move, Scramble, Slap
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _
from cardtable.tui.words.gobbit.keys import KEYS
from cardtable.tui.words.gobbit.narration import fault
from cardtable.tui.words.lessons import Lesson, Step

AT_SPEED_SECONDS = 1.6
SLOWEST_SHOWN_MS = 3000  # any longer was spent reading


def tutorial(cap: Callable[[str], str]) -> Lesson:
    keys = {action: cap(action) for action in (*KEYS, "rules")}
    race = _("At speed! Watch the cards, and slap as soon as you can eat, kill, defend or call.")
    cheers = ("", _("Got it!") + " ", _("Safe!") + " ", _("Got it!") + " ")
    steps = [
        Step(
            _(
                "Welcome to Gobb'It! Players flip cards in turn, and you are the animal on your pile. "
                "There is no clock for now. Press {flip} to flip."
            ),
            yours=True,
            by_touch=_(
                "Welcome to Gobb'It! Players flip cards in turn, and you are the animal on your pile. "
                "Tap “flip”."
            ),
        ),
        Step(
            _(
                "From now on the cards flip by themselves. A chameleon eats mouchtiks of its own colour: "
                "when a red one shows, slap it with its key, or tap it."
            ),
            watch=2,
            yours=True,
            by_touch=_(
                "Now the cards flip by themselves. A chameleon eats mouchtiks of its colour: tap a red one."
            ),
        ),
        Step(
            _(
                "Its pile is yours! Next, a snake eats chameleons of its own colour, and never mouchtiks. "
                "Slap your prey when it shows."
            ),
            watch=2,
            yours=True,
        ),
        Step(
            _(
                "You can be prey too. When a hunter of your colour is on the table, defend your own pile "
                "with {defend} before it strikes."
            ),
            watch=2,
            yours=True,
            by_touch=_(
                "You can be prey too. When a hunter of your colour shows, tap your own pile to defend it."
            ),
        ),
        Step(
            _(
                "Safe! A gorilla kills any other animal, of any colour, and sends its pile to the cemetery. "
                "When you are the gorilla, slap Bix's pile."
            ),
            watch=3,
            yours=True,
        ),
        Step(
            _(
                "Once there is a cemetery, watch the mouchtiks. When they show all three colours, everyone "
                "races to slap it: press {call}."
            ),
            watch=3,
            yours=True,
            by_touch=_(
                "When the mouchtiks show all three colours, everyone races to slap the cemetery. Tap it!"
            ),
        ),
        Step(
            _(
                "The quickest takes the slowest player's pile. But a wrong slap sends yours to the "
                "cemetery! The last player with cards wins the round."
            )
        ),
        Step(
            _(
                "Out of cards? You become a poltergeist. When two cards are identical, slap one to kill it: "
                "try Cleo's."
            ),
            watch=2,
            yours=True,
            next_record=True,
        ),
        Step(
            _(
                "In the Expert variant, the cemetery adds a rule. This one says clap first: press {clap}, "
                "then slap your prey."
            ),
            watch=1,
            yours=True,
            next_record=True,
            by_touch=_(
                "In the Expert variant, the cemetery adds a rule. This one says clap first: tap “clap”, "
                "then your prey."
            ),
        ),
        Step(
            _("This one says name your prey first: press {say_mouchtik} for mouchtik, then slap it."),
            watch=1,
            yours=True,
            next_record=True,
            by_touch=_("This one says name your prey first: tap “mouchtik”, then its pile."),
        ),
        Step(_("Now at speed: you have under two seconds for each slap. Ready?"), next_record=True),
        *(
            Step(cheer + race, watch=flips, yours=True, seconds=AT_SPEED_SECONDS)
            for cheer, flips in zip(cheers, (3, 2, 4, 3), strict=True)
        ),
        Step(
            _("Well slapped! You are ready for a real table, where {rules} opens the rules at any time."),
            by_touch=_("Well slapped! You are ready for a real table. The menu has the rules."),
        ),
    ]
    steps[1:] = [step._replace(withheld=("flip",)) for step in steps[1:]]
    steps = [step._replace(text=step.text.format(**keys)) for step in steps]
    return Lesson(Path(__file__).with_name("lesson.json"), steps, _attempt)


def _attempt(view: View, intent: GameIntent, expected: Move) -> Move | str:
    if isinstance(expected, Flip):
        return expected if isinstance(intent, FlipCard) else _("Flip your card first.")
    if not isinstance(intent, SlapPile):
        return _("No need to flip: there is something to slap.")
    wanted, *others = expected.slaps
    slap = Slap(wanted.seat, intent.hit, intent.say, intent.clap)
    verdict = judge(view, slap)
    if not verdict.right:
        target = None if slap.hit == CEMETERY else view.faces[slap.hit]
        return _("Error: {why}").format(why=fault(verdict, view.faces[slap.seat], target))
    if slap.hit != wanted.hit:
        return _("That works too, but try the other pile here.")
    ms = round(intent.reaction_ms or 0)
    return Scramble((replace(slap, ms=ms if ms < SLOWEST_SHOWN_MS else None), *others))
