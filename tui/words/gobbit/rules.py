"""The rules: in full, in short, and the choice among them."""

from collections.abc import Callable, Sequence

from cardtable.net.protocol.intents import Setup
from cardtable.net.race.duration import minutes
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.tui.words import _
from cardtable.tui.words.game_words import OptionWords
from cardtable.tui.words.gobbit.keys import KEYS
from cardtable.tui.words.gobbit.names import rule_name, rule_text
from cardtable.tui.words.spans import Line, Span, section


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
            _("Keys"),
            _(
                "Slap a pile with the key printed beside it, or click it. {defend} defends, {call} calls and "
                "{flip} flips. After three seconds your card is flipped for you; {auto_flip} makes that "
                "always so."
            ).format(**keys),
            _(
                "{clap} claps. {names} name the mouchtik, chameleon, snake and gorilla. Esc opens the menu."
            ).format(names=" ".join(cap(f"say_{animal}") for animal in Animal), **keys),
            _("Your lag is measured and refunded: the quicker hand wins, not the nearer one."),
        ),
        [
            Span(
                _("Gobb'It is by Tournier, Fremaux and Luzurier, from OldChap. This version is unofficial."),
                "dim",
            )
        ],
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
