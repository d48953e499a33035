"""What has happened: each slap, and why a wrong one was wrong."""

from cardtable.rules.gobbit import events
from cardtable.rules.gobbit.cards import Animal, Face
from cardtable.rules.gobbit.judge import Verdict
from cardtable.rules.gobbit.moves import CEMETERY
from cardtable.tui.words import _, cards, listed, ngettext
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.spans import Line, Span

NAME_WIDTH = 12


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


def deed(slap: events.Slapped) -> str:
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


def went_to(slap: events.Slapped | None, viewer: Viewer) -> str:
    """Where this slap sent a pile."""
    if slap is None:
        return ""
    if slap.verdict is Verdict.DEFEND:
        return "✓ " + _("saved")
    return "→ " + (viewer.name(slap.seat) if slap.verdict is Verdict.EAT else _("Cemetery"))


def narrate(event: events.Event, viewer: Viewer) -> Line | None:
    match event:
        case events.Slapped(verdict=verdict) if verdict.error:
            why = fault(verdict, event.own, event.target)
            seat, news = event.seat, Span(_("errs: {why}").format(why=why), "bad")
        case events.Slapped(hit=hit) if hit != CEMETERY and event.cards:
            text = {
                Verdict.EAT: _("eats {name} and takes {cards}"),
                Verdict.KILL: _("kills {name}: {cards} to the cemetery"),
            }.get(event.verdict, _("defends, and keeps {cards}"))
            text = text.format(name=viewer.name(hit, NAME_WIDTH), cards=cards(event.cards))
            seat, news = (
                event.seat,
                Span(text + (f" ({milliseconds(event.ms)})" if event.ms is not None else ""), "good"),
            )
        case events.Called(seat, last, won):
            text = (
                _("calls first and takes {cards}; last: {names}") if won else _("calls first; last: {names}")
            )
            news = Span(
                text.format(cards=cards(won), names=listed([viewer.name(n, NAME_WIDTH) for n in last])),
                "good",
            )
        case events.RoundWon(seat, points):
            text = ngettext("wins the round: {n} point", "wins the round: {n} points", points)
            news = Span(text.format(n=points), "accent")
        case _:
            return None
    return [Span(viewer.name(seat, NAME_WIDTH) + " ", "accent", bold=True), news]
