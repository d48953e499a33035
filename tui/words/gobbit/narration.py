"""A game in words: whose flip it is, each slap, why a wrong one was wrong, and how everyone did."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.net.client.news import Position
from cardtable.net.protocol.messages import Lags, SeatTally
from cardtable.rules.gobbit import events
from cardtable.rules.gobbit.cards import Animal, Back, Face
from cardtable.rules.gobbit.events import Event, RoundWon
from cardtable.rules.gobbit.judge import Verdict, is_poltergeist
from cardtable.rules.gobbit.moves import CEMETERY, Hit
from cardtable.rules.gobbit.play import QUIET_LIMIT
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _, cards, listed, ngettext, pgettext
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit.names import animal_name, rule_text
from cardtable.tui.words.spans import Line, Span, padded

NAME_WIDTH = 12
LEAST_NAME_WIDTH, MOST_NAME_WIDTH = 9, 17
COLUMN_WIDTH = 9
_SCORE, _MEDIAN, _BEST, _CATCHES, _ESCAPES, _ERRORS = range(6)
_BY_IMPORTANCE = (_SCORE, _MEDIAN, _ERRORS, _CATCHES, _BEST, _ESCAPES)
QUIET_WARNING = 15  # flips before a stalled round is called off


def fault(verdict: Verdict, own: Face | None, target: Face | None) -> str:
    if verdict is Verdict.NOT_PREY and own and target:
        hunter = {
            Animal.MOUCHTIK: _("a mouchtik doesn't eat {prey}"),
            Animal.CHAMELEON: _("a chameleon doesn't eat {prey}"),
            Animal.SNAKE: _("a snake doesn't eat {prey}"),
            Animal.GORILLA: _("a gorilla doesn't kill {prey}"),
        }[own.animal]
        prey = {
            Animal.MOUCHTIK: _("mouchtiks"),
            Animal.CHAMELEON: _("chameleons"),
            Animal.SNAKE: _("snakes"),
            Animal.GORILLA: _("gorillas"),
        }[target.animal]
        return hunter.format(prey=prey)
    if verdict is Verdict.WRONG_COLOUR and own and target and own.shares_colour(target):
        return _("only strangers eat now: no shared colour")
    return {
        Verdict.WRONG_COLOUR: _("the two cards share no colour"),
        Verdict.NO_ANIMAL: _("you need a card showing to attack"),
        Verdict.NO_TWIN: _("a poltergeist kills only twins"),
        Verdict.NO_THREAT: _("nothing threatened that pile"),
        Verdict.NO_CALL: _("the call was not due"),
        Verdict.NOT_NAMED: _("the animal must be named first"),
        Verdict.NO_CLAP: _("a clap must come first"),
        Verdict.FALSE_START: _("false start, before the card showed"),
    }.get(verdict, _("there is nothing to slap there"))


def milliseconds(ms: int | None) -> str:
    return "" if ms is None else _("{n} ms").format(n=ms)


def caption(slap: events.Slapped) -> str:
    """A few letters, for beside the slapper's pile."""
    if slap.verdict.error:
        return _("error")
    if slap.verdict is Verdict.CALL:
        return _("called")
    if not slap.cards:
        return _("too late")
    return {Verdict.EAT: _("ate {n}"), Verdict.KILL: _("killed {n}")}.get(
        slap.verdict, _("saved {n}")
    ).format(n=slap.cards)


def went_to(seat: int, end: Hit | None, viewer: Viewer) -> str:
    """Where that seat's pile has gone."""
    if end is None:
        return ""
    if end == seat:
        return "✓ " + _("saved")
    return "→ " + (_("Cemetery") if end == CEMETERY else viewer.name(end))


def ink_of(slap: events.Slapped, viewer: Viewer) -> str | None:
    if slap.verdict.error:
        return viewer.news_ink(loses=slap.seat)
    if slap.hit == CEMETERY or not slap.cards:
        return None
    return viewer.news_ink(slap.seat, slap.hit)


def narrate(event: events.Event, viewer: Viewer) -> Line | None:
    match event:
        case events.Slapped() if event.verdict.error or event.cards:
            return [Span(_slap(event, viewer), ink_of(event, viewer))]
        case events.Called(first, last, won):
            text = (
                _("{name} calls first and takes {cards}; last: {names}")
                if won
                else _("{name} calls first; last: {names}")
            )
            slowest = listed([viewer.name(seat, NAME_WIDTH) for seat in last])
            text = text.format(name=viewer.name(first, NAME_WIDTH), cards=cards(won), names=slowest)
            return [Span(text, viewer.news_ink(first, viewer.you if viewer.you in last else None))]
        case events.RoundWon(seat, points):
            text = ngettext("{name} wins the round: {n} point", "{name} wins the round: {n} points", points)
            text = text.format(name=viewer.name(seat, NAME_WIDTH), n=points)
            return [Span(text, viewer.news_ink(seat) or "accent", bold=True)]
    return None


def player_as(seat: int, face: Face | None, viewer: Viewer) -> str:
    """Such as "Ada's snake"."""
    name = viewer.name(seat, NAME_WIDTH)
    return _("{name}'s {animal}").format(name=name, animal=animal_name(face.animal).lower()) if face else name


def _slap(slap: events.Slapped, viewer: Viewer) -> str:
    slapper = player_as(slap.seat, slap.own, viewer)
    target = "" if slap.hit in (CEMETERY, slap.seat) else player_as(int(slap.hit), slap.target, viewer)
    if slap.verdict.error:
        text = _("{slapper} errs on {target}: {why}") if target else _("{slapper} errs: {why}")
        return text.format(slapper=slapper, target=target, why=fault(slap.verdict, slap.own, slap.target))
    text = {
        Verdict.EAT: _("{slapper} eats {target}: {cards}"),
        Verdict.KILL: _("{slapper} kills {target}: {cards} buried"),
    }.get(slap.verdict, _("{slapper} escapes with {cards}"))
    text = text.format(slapper=slapper, target=target, cards=cards(slap.cards))
    return text if slap.ms is None else f"{text} ({milliseconds(slap.ms)})"


def tally_lines(position: Position[View, Event], viewer: Viewer, width: int) -> list[Line]:
    """With as many columns as fit."""
    scores, tallies = position.view.scores, position.race.tallies if position.race else None
    if not tallies:
        return []
    columns = sorted(_BY_IMPORTANCE[: (width - LEAST_NAME_WIDTH) // COLUMN_WIDTH])
    name_width = min(width - len(columns) * COLUMN_WIDTH, MOST_NAME_WIDTH)

    def row(first: str, cells: Sequence[object]) -> str:
        return padded(first, name_width) + "".join(f"{cells[n]:>{COLUMN_WIDTH}}" for n in columns)

    heads = [
        pgettext("8 letters", "Score"),
        pgettext("8 letters", "Median"),
        pgettext("8 letters", "Best"),
        pgettext("8 letters", "Catches"),
        pgettext("8 letters", "Escapes"),
        pgettext("8 letters", "Errors"),
    ]
    lines: list[Line] = [[Span(row("", heads), "dim")]]
    for seat in sorted(range(len(tallies)), key=lambda seat: -scores[seat]):
        text = row(viewer.name(seat), _cells(scores[seat], tallies[seat]))
        lines.append([Span(text, "accent" if scores[seat] == max(scores) else "text")])
    return lines


def standings(position: Position[View, Event], viewer: Viewer, width: int = 72) -> list[Line]:
    target = position.view.options.target
    lines = [_("First to {n} points. The figures are for the whole game.").format(n=target)] * (target > 1)
    won = next((event for event in reversed(position.events) if isinstance(event, RoundWon)), None)
    if won and not lines:
        how = _("Most cards after 60 quiet flips") if won.stalled else _("Last with cards")
        lines.append(_("{how}: 1 point, +{n} for chameleons.").format(how=how, n=won.points - 1))
    return [[Span(" ".join(lines))], *tally_lines(position, viewer, width)]


def _cells(score: int, tally: SeatTally) -> Sequence[object]:
    median, best = (milliseconds(ms) or "–" for ms in (tally.median_ms, tally.best_ms))
    return score, median, best, tally.catches, tally.escapes, tally.errors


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
    if not viewer.cap("flip"):
        return [Span(_("Your flip!") + " ", "accent", bold=True)]
    cap, label = viewer.button("flip", _("Your flip!") + " ")
    return [cap, label._replace(ink="accent", bold=True)]


def _advice(view: View, you: int, viewer: Viewer, gesture: Gesture | None, lags: Lags | None) -> Line:
    """The most pressing thing that a player whose hands are free should know."""
    if view.options.circle and not view.has_cards(you):
        return [Span(_("No cards: be first at the next Gobb'it! to come back to life."), "accent")]
    if gesture and viewer.cap("clap") and (buttons := _gesture_buttons(view.rule, viewer, gesture)):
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
