"""The line that says whose flip it is and what you can do."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.net.client.news import Position
from cardtable.net.protocol.messages import Lags
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.rules.gobbit.events import Event
from cardtable.rules.gobbit.judge import call_is_due, is_poltergeist
from cardtable.rules.gobbit.play import QUIET_LIMIT
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit.names import animal_name, rule_text
from cardtable.tui.words.spans import Line, Span

QUIET_WARNING = 15  # flips before a stalled round is called off


class Gesture(NamedTuple):
    """What counts for the player's next slap."""

    said: Animal | None = None
    clapped: bool = False


NO_GESTURE = Gesture()


def prompt(
    position: Position[View, Event], viewer: Viewer, gesture: Gesture = NO_GESTURE, lags: Lags | None = None
) -> Sequence[Line]:
    view, you = position.view, viewer.you
    if you is None:
        line: Line = [Span(_("You are watching."), "dim")]
    elif position.race and you in position.race.frozen:
        line = [Span(_("After an error, your hands are frozen through the next flip."), "bad")]
    else:
        line = _advice(view, you, viewer, gesture, lags)
    return [[*_whose_flip(view, viewer), *line], line]


def status(view: View) -> Line:
    if view.rule:
        return [Span(_("Rule: {name}").format(name=rule_text(view.rule)), "accent", bold=True)]
    left = QUIET_LIMIT - view.quiet
    return [Span(_("quiet flips left: {n}").format(n=left), "bad")] if left <= QUIET_WARNING else []


def _whose_flip(view: View, viewer: Viewer) -> Line:
    if view.turn != viewer.you:
        return [Span(_("{name} flips.").format(name=viewer.name(view.turn, 14)) + " ")]
    cap, label = viewer.button("flip", _("Your flip!") + " ")
    return [cap, label._replace(ink="accent", bold=True)]


def _advice(view: View, you: int, viewer: Viewer, gesture: Gesture, lags: Lags | None) -> Line:
    """The most pressing thing that a player whose hands are free should know."""
    if call_is_due(view) and not is_poltergeist(view, you):
        return [Span(_("Gobb'it! Slap the cemetery:") + " ", "bad", bold=True), *viewer.button("call", "")]
    if view.options.circle and not view.has_cards(you):
        return [Span(_("No cards: be first at the next Gobb'it! to come back to life."), "accent")]
    if buttons := _gesture_buttons(view.rule, viewer, gesture):
        return [Span(_("Kill twins:") + " ", "accent"), *buttons] if is_poltergeist(view, you) else buttons
    if is_poltergeist(view, you):
        return [Span(_("Poltergeist: when two cards are identical, slap one to kill it."), "accent")]
    if lags and (lags.round_trips_ms[you] or 0) > lags.refunded_ms:
        late = _("Your lag is past the {n} ms that the referee makes up for.")
        return [Span(late.format(n=lags.refunded_ms), "bad")]
    return [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")]


def _gesture_buttons(rule: Back | None, viewer: Viewer, gesture: Gesture) -> Line:
    """Those that the Expert rule calls for, lit while they count."""
    choices: Sequence[tuple[str, str, bool]] = ()
    if rule is Back.CLAP:
        choices = [("clap", _("clap, then slap"), gesture.clapped)]
    elif rule is Back.NAME:
        choices = [(f"say_{animal}", animal_name(animal), gesture.said is animal) for animal in Animal]
    spans = []
    for action, label, lit in choices:
        cap, text = viewer.button(action, label + ("✓" if lit else " "))
        spans += [cap, text._replace(surface="lit" if lit else None)]
    return spans
