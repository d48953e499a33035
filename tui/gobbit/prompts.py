"""The line that says whose flip it is and what you can do, in wordings from the longest to the shortest."""

from collections.abc import Callable, Sequence

from cardtable.net.protocol.messages import Lags
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.rules.gobbit.judge import call_is_due, is_poltergeist
from cardtable.rules.gobbit.view import View
from cardtable.tui.gobbit.hands import Hands
from cardtable.tui.gobbit.words import animal_name
from cardtable.tui.widgets.spans import Line, Span
from cardtable.tui.words import _

Button = Callable[[str, str], list[Span]]  # given an action and a label


def whose_flip(view: View, you: int | None, flipper: str, button: Button) -> Line:
    if view.turn != you:
        return [Span(_("{name} flips.").format(name=flipper) + " ")]
    cap, label = button("flip", _("Your flip!") + " ")
    return [cap, label._replace(ink="accent", bold=True)]


def advice(view: View, you: int, hands: Hands, lags: Lags | None, button: Button) -> Line:
    """The most pressing thing that a player whose hands are free should know."""
    if call_is_due(view) and not is_poltergeist(view, you):
        return [Span(_("Gobb'it! Slap the cemetery:") + " ", "bad", bold=True), *button("call", "")]
    if view.options.circle and not view.has_cards(you):
        return [Span(_("No cards: be first at the next Gobb'it! to come back to life."), "accent")]
    if gestures := _gestures(view.rule, hands, button):
        return [Span(_("Kill twins:") + " ", "accent"), *gestures] if is_poltergeist(view, you) else gestures
    if is_poltergeist(view, you):
        return [Span(_("Poltergeist: when two cards are identical, slap one to kill it."), "accent")]
    if lags and (lags.round_trips_ms[you] or 0) > lags.refunded_ms:
        late = _("Your lag is past the {n} ms that the referee makes up for.")
        return [Span(late.format(n=lags.refunded_ms), "bad")]
    return [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")]


def _gestures(rule: Back | None, hands: Hands, button: Button) -> Line:
    """The buttons that the Expert rule calls for, lit while they count."""
    choices: Sequence[tuple[str, str, bool]] = ()
    if rule is Back.CLAP:
        choices = [("clap", _("clap, then slap"), hands.clapped)]
    elif rule is Back.NAME:
        choices = [(f"say_{animal}", animal_name(animal), hands.said is animal) for animal in Animal]
    spans = []
    for action, label, lit in choices:
        cap, text = button(action, label + ("✓" if lit else " "))
        spans += [cap, text._replace(surface="lit" if lit else None)]
    return spans
