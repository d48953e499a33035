"""The line that says whose flip it is and what you can do."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.net.client.news import Position
from cardtable.net.protocol.messages import Lags
from cardtable.rules.gobbit.cards import Animal, Back
from cardtable.rules.gobbit.events import Event
from cardtable.rules.gobbit.judge import is_poltergeist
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
    position: Position[View, Event],
    viewer: Viewer,
    gesture: Gesture | None = NO_GESTURE,
    lags: Lags | None = None,
    flips: bool = True,
) -> Sequence[Line]:
    """It never says that a slap or the call is due. With no `gesture`, their buttons are elsewhere."""
    view, you = position.view, viewer.you
    if you is None:
        line: Line = [Span(_("You are watching."), "dim")]
    elif position.race and you in position.race.frozen:
        line = [Span(_("After an error, your hands are frozen through the next flip."), "bad")]
    else:
        line = _advice(view, you, viewer, gesture, lags)
    return [[*_whose_flip(view, viewer), *line], line] if flips else [line]


def status(view: View) -> Line:
    if view.rule:
        text = rule_text(view.rule)
        return [Span(text[0].upper() + text[1:], "accent", bold=True)]
    left = QUIET_LIMIT - view.quiet
    return [Span(_("quiet flips left: {n}").format(n=left), "bad")] if left <= QUIET_WARNING else []


def _whose_flip(view: View, viewer: Viewer) -> Line:
    if view.turn != viewer.you:
        return [Span(_("{name} flips.").format(name=viewer.name(view.turn, 14)) + " ")]
    cap, label = viewer.button("flip", _("Your flip!") + " ")
    return [cap, label._replace(ink="accent", bold=True)]


def _advice(view: View, you: int, viewer: Viewer, gesture: Gesture | None, lags: Lags | None) -> Line:
    """The most pressing thing that a player whose hands are free should know."""
    if view.options.circle and not view.has_cards(you):
        return [Span(_("No cards: be first at the next Gobb'it! to come back to life."), "accent")]
    if gesture and (buttons := _gesture_buttons(view.rule, viewer, gesture)):
        return [Span(_("Kill twins:") + " ", "accent"), *buttons] if is_poltergeist(view, you) else buttons
    if is_poltergeist(view, you):
        return [Span(_("Poltergeist: when two cards are identical, slap one to kill it."), "accent")]
    if lags and (lags.round_trips_ms[you] or 0) > lags.refunded_ms:
        late = _("Your lag is past the {n} ms that the referee makes up for.")
        return [Span(late.format(n=lags.refunded_ms), "bad")]
    return [Span(_("Slap your prey, or your own pile when you are hunted."), "dim")]


def gestures(rule: Back | None, gesture: Gesture) -> list[tuple[str, str, bool]]:
    """Those that the Expert rule calls for: the action, its words, and whether it counts now."""
    if rule is Back.CLAP:
        return [("clap", _("clap, then slap"), gesture.clapped)]
    if rule is Back.NAME:
        return [(f"say_{animal}", animal_name(animal), gesture.said is animal) for animal in Animal]
    return []


def _gesture_buttons(rule: Back | None, viewer: Viewer, gesture: Gesture) -> Line:
    spans = []
    for action, label, lit in gestures(rule, gesture):
        cap, text = viewer.button(action, label + ("✓" if lit else " "))
        spans += [cap, text._replace(surface="lit" if lit else None)]
    return spans
