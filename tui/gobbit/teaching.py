"""The rules page and the tutorial."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, GameIntent, SlapPile
from cardtable.rules.gobbit.cards import Back
from cardtable.rules.gobbit.judge import judge
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Move, Scramble, Slap
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit import words
from cardtable.tui.play.lesson import Lesson, Step
from cardtable.tui.widgets.spans import Line, Span, section
from cardtable.tui.words import _

AT_SPEED_SECONDS = 1.6
SLOWEST_SHOWN_MS = 3000  # any longer was spent reading
_ACTIONS = ("flip", "defend", "call", "clap", "auto_flip", "slap_1", "slap_2", "rules")
_NAMES = ("say_mouchtik", "say_chameleon", "say_snake", "say_gorilla")


def rules(cap: Callable[[str], str]) -> Sequence[Line]:
    keys = {action: cap(action) for action in _ACTIONS}
    backs = [
        _("{name}: {rule}").format(name=words.rule_name(back), rule=words.rule_text(back)) for back in Back
    ]
    return [
        *section(
            _("The aim"),
            _(
                "Be the last player with cards. That scores 1 point, and 1 more for each chameleon that you "
                "hold. In turn, each player flips a card: you are the animal on top of your pile."
            ),
        ),
        *section(
            _("Slap at any time"),
            _(
                "Eat: a snake eats a chameleon, and a chameleon a mouchtik, if they share a colour. Slap "
                "your prey, and its pile is yours."
            ),
            _("Kill: a gorilla sends any other animal's pile to the cemetery, whatever its colour."),
            _("Defend: when someone could eat or kill you, slap your own pile first to keep it."),
            _(
                "Any other slap is an error: your pile goes to the cemetery, and your hands are frozen "
                "through the next flip. Missing a chance costs nothing."
            ),
        ),
        *section(
            _("Gobb'it!"),
            _(
                "When there is a cemetery and the mouchtiks on show have all three colours, everyone slaps "
                "the cemetery. The slowest gives their pile to the quickest, and the others take theirs "
                "back."
            ),
        ),
        *section(
            _("Poltergeists"),
            _(
                "With no cards left, you haunt the round: when two cards on show are identical, slap either "
                "to kill it. Their owners may defend."
            ),
        ),
        *section(
            _("A round that stalls"),
            _(
                "After 60 flips in which no card changes hands, the player with the most cards takes the "
                "round."
            ),
        ),
        *section(_("Expert variant"), _("The back of the cemetery's top card adds a rule."), *backs),
        *section(
            _("Circle of life variant"),
            _(
                "There are no poltergeists. At the call, the quickest takes the whole cemetery, and the "
                "slowest player's pile becomes the new one. A player with no cards may call, and so come "
                "back to life."
            ),
        ),
        *section(
            _("Keys"),
            _(
                "Slap a pile with the key printed beside it, or click it. {defend} defends, {call} calls and "
                "{flip} flips. After three seconds your card is flipped for you; {auto_flip} makes that "
                "always so."
            ).format(**keys),
            _(
                "{clap} claps. {names} name the mouchtik, chameleon, snake and gorilla. Esc opens the menu."
            ).format(names=" ".join(map(cap, _NAMES)), **keys),
            _("Your lag is measured and refunded: the quicker hand wins, not the nearer one."),
        ),
        [
            Span(
                _("Gobb'It is by Tournier, Fremaux and Luzurier, from OldChap. This version is unofficial."),
                "dim",
            )
        ],
    ]


def lesson(cap: Callable[[str], str]) -> Lesson:
    keys = {action: cap(action) for action in (*_ACTIONS, *_NAMES)}
    race = _("At speed! Watch the cards, and slap as soon as you can eat, kill, defend or call.")
    cheers = ("", _("Got it!") + " ", _("Safe!") + " ", _("Got it!") + " ")
    steps = [
        Step(
            _(
                "Welcome to Gobb'It! Players flip cards in turn, and you are the animal on your pile. "
                "There is no clock for now. Press {flip} to flip."
            ),
            yours=True,
        ),
        Step(
            _(
                "A chameleon eats mouchtiks of its own colour. You are red: wait for a red one, then slap it "
                "with the key beside it."
            ),
            watch=2,
            yours=True,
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
        ),
        Step(
            _(
                "Safe! A gorilla kills any other animal, of any colour, and sends its pile to the cemetery. "
                "When you are the gorilla, slap Bix with {slap_1}."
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
                "press {slap_2}."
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
        ),
        Step(
            _("This one says name your prey first: press {say_mouchtik} for mouchtik, then slap it."),
            watch=1,
            yours=True,
            next_record=True,
        ),
        Step(_("Now at speed: you have under two seconds for each slap. Ready?"), next_record=True),
        *(
            Step(cheer + race, watch=flips, yours=True, seconds=AT_SPEED_SECONDS)
            for cheer, flips in zip(cheers, (3, 2, 4, 3), strict=True)
        ),
        Step(_("Well slapped! You are ready for a real table, where {rules} opens the rules at any time.")),
    ]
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
        return _("Error: {why}").format(why=words.fault(verdict, view.faces[slap.seat], target))
    if slap.hit != wanted.hit:
        return _("That works too, but try the other pile here.")
    ms = round(intent.reaction_ms or 0)
    return Scramble((replace(slap, ms=ms if ms < SLOWEST_SHOWN_MS else None), *others))
