"""Gobb'It, as the rest of the app knows it."""

from collections.abc import Callable, Sequence

from cardtable.net.protocol.intents import Fields, Setup
from cardtable.net.race.duration import minutes
from cardtable.rules.gobbit import GOBBIT
from cardtable.rules.gobbit.moves import Options
from cardtable.tui.games import Kit
from cardtable.tui.gobbit.screen import GobbitPage
from cardtable.tui.gobbit.teaching import lesson, rules
from cardtable.tui.widgets.menu import Item, setting
from cardtable.tui.words import _, on_or_off

TARGETS = (1, Options().target)


def _length(target: int) -> str:
    return _("one round") if target == 1 else _("to {n} points").format(n=target)


def _option_items(setup: Setup, change: Callable[[Fields], None]) -> Sequence[Item]:
    options, both = GOBBIT.read_options(setup.options), (False, True)

    def with_time(target: int) -> str:
        return _("{length} ≈ {n} min").format(
            length=_length(target), n=minutes(setup.seats, target, setup.level)
        )

    lengths = " · ".join(map(with_time, TARGETS))
    expert = _("The back of the cemetery's top card adds a rule.")
    circle = _("No poltergeists: the call wins the cemetery, and can bring you back to life.")
    return [
        setting(
            _("Length"),
            options.target,
            TARGETS,
            lambda target: change({"target": target}),
            with_time,
            lengths,
        ),
        setting(
            _("Expert variant"), options.expert, both, lambda on: change({"expert": on}), on_or_off, expert
        ),
        setting(
            _("Circle of life"), options.circle, both, lambda on: change({"circle": on}), on_or_off, circle
        ),
    ]


def _options_summary(options: Options) -> Sequence[str]:
    return [_length(options.target), *[_("Expert")] * options.expert, *[_("Circle of life")] * options.circle]


KIT = Kit(GobbitPage, rules, _option_items, _options_summary, lesson, takes_turns=False)
