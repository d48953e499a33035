"""The rules: in full, in short, as a tutorial, and the choice among them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from cardtable.net.protocol.intents import FlipCard, GameIntent, Setup, SlapPile
from cardtable.net.race.duration import minutes
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.rules.gobbit.judge import judge
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Move, Scramble, Slap
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _
from cardtable.tui.words.game_words import Lesson, OptionWords, Step
from cardtable.tui.words.gobbit.names import KEYS, rule_name, rule_text
from cardtable.tui.words.gobbit.narration import fault
from cardtable.tui.words.spans import Line, Span, section

AT_SPEED_SECONDS = 1.6
SLOWEST_SHOWN_MS = 3000  # any longer was spent reading


def rulebook(cap: Callable[[str], str]) -> Sequence[Line]:
    keys = {action: cap(action) for action in KEYS}
    backs = [_("{name}: {rule}").format(name=rule_name(back), rule=rule_text(back)) for back in Back]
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
            *(_how_by_keys(keys) if keys["flip"] else _how_by_touch()),
            _("Your lag is measured and refunded: the quicker hand wins, not the nearer one."),
        ),
        [
            Span(
                _("Gobb'It is by Tournier, Fremaux and Luzurier, from OldChap. This version is unofficial."),
                "dim",
            )
        ],
    ]


def _how_by_keys(keys: dict[str, str]) -> list[str]:
    return [
        _("Keys"),
        _(
            "Slap a pile with the key printed beside it, or click it. {defend} defends, {call} calls and "
            "{flip} flips. After three seconds your card is flipped for you; {auto_flip} makes that "
            "always so."
        ).format(**keys),
        _(
            "{clap} claps. {names} name the mouchtik, chameleon, snake and gorilla. Esc opens the menu."
        ).format(names=" ".join(keys[f"say_{animal}"] for animal in Animal), **keys),
    ]


def _how_by_touch() -> list[str]:
    return [
        _("By touch"),
        _(
            "Touch a pile to slap it, your own to defend, and the cemetery to call. After three seconds "
            "your card is flipped for you; the menu can make that always so."
        ),
        _("When a rule asks for a clap or a name, tap its button first."),
    ]


def crib() -> Sequence[Line]:
    return [
        [Span(_("Be the last player with cards."))],
        [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")],
        [Span(_("Mouchtiks in all three colours: slap the cemetery."), "dim")],
    ]


def options(setup: Setup) -> dict[str, OptionWords]:
    offered = next(option.choices for option in GOBBIT.options if option.name == "target")
    lengths: dict[object, str] = {
        target: _("{length} ≈ {n} min").format(
            length=_length(target), n=minutes(setup.seats, target, setup.level)
        )
        for target in (*offered, GOBBIT.read_options(setup.options).target)
    }
    circle = _("No poltergeists: the call wins the cemetery, and can bring you back to life.")
    return {
        "target": OptionWords(_("Length"), " · ".join(lengths.values()), lengths),
        "expert": OptionWords(_("Expert variant"), _("The back of the cemetery's top card adds a rule.")),
        "circle": OptionWords(_("Circle of life"), circle),
    }


def summary(setup: Setup) -> Sequence[str]:
    chosen = GOBBIT.read_options(setup.options)
    return [_length(chosen.target), *[_("Expert")] * chosen.expert, *[_("Circle of life")] * chosen.circle]


def _length(target: int) -> str:
    return _("one round") if target == 1 else _("to {n} points").format(n=target)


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


def expert_tutorial(cap: Callable[[str], str]) -> Lesson:
    steps = [
        Step(
            _("In the Expert variant, the back of the cemetery's top card adds a rule, until it is covered.")
        ),
        Step(
            _("This one says clap first: press {clap}, then slap your prey."),
            watch=1,
            yours=True,
            by_touch=_("This one says clap first: tap “clap”, then your prey."),
        ),
        Step(
            _("This one says name your prey first: press {say_mouchtik} for mouchtik, then slap it."),
            watch=1,
            yours=True,
            next_record=True,
            by_touch=_("This one says name your prey first: tap “mouchtik”, then its pile."),
        ),
        Step(_("The rules list all six. To play with them, turn on the Expert variant at a new table.")),
    ]
    keys = {action: cap(action) for action in KEYS}
    steps = [step._replace(text=step.text.format(**keys), withheld=("flip",)) for step in steps]
    return Lesson(Path(__file__).with_name("expert_lesson.json"), steps, _attempt)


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
