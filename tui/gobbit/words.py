"""Gobb'It in words: the animals, the rule in force, and why a slap was wrong."""

from collections.abc import Callable

from cardtable.rules.gobbit import events
from cardtable.rules.gobbit.cards import Animal, Back, Colour, Face
from cardtable.rules.gobbit.judge import Verdict, food_chain
from cardtable.rules.gobbit.moves import CEMETERY
from cardtable.tui.widgets.spans import Line, Span
from cardtable.tui.words import _, cards, listed, ngettext, pgettext

SHAPES = {Colour.YELLOW: "●", Colour.BLUE: "▲", Colour.RED: "■"}


def animal_name(animal: Animal) -> str:
    return {
        Animal.MOUCHTIK: _("Mouchtik"),
        Animal.CHAMELEON: _("Chameleon"),
        Animal.SNAKE: _("Snake"),
        Animal.GORILLA: _("Gorilla"),
    }[animal]


def colour_name(colour: Colour) -> str:
    return {Colour.YELLOW: _("yellow"), Colour.BLUE: _("blue"), Colour.RED: _("red")}[colour]


def rule_name(rule: Back) -> str:
    return {
        Back.REVERSE: pgettext("rule", "Reverse"),
        Back.STRANGERS: pgettext("rule", "Strangers"),
        Back.NAME: pgettext("rule", "Name"),
        Back.CLAP: pgettext("rule", "Clap"),
        Back.FEAST: pgettext("rule", "Feast"),
        Back.HAUNT: pgettext("rule", "Haunt"),
    }[rule]


def rule_text(rule: Back) -> str:
    return {
        Back.REVERSE: _("the food chain runs backwards"),
        Back.STRANGERS: _("eat only when no colour is shared"),
        Back.NAME: _("name an animal before you slap it"),
        Back.CLAP: _("clap before you slap another's pile"),
        Back.FEAST: _("snakes eat mouchtiks too"),
        Back.HAUNT: _("anyone may kill one of two twins"),
    }[rule]


def chain(rule: Back | None) -> Line:
    (top, middle), (_middle, bottom), *extra = food_chain(rule)
    eats = Span(" ▶ ", "accent")
    line = [Span(animal_name(top), bold=True), eats, Span(animal_name(middle), bold=True), eats]
    line.append(Span(animal_name(bottom), bold=True))
    if extra:
        line += [Span(" ◀ ", "accent"), Span(animal_name(top), bold=True)]
    colours = _("other colour") if rule is Back.STRANGERS else _("same colour")
    gorilla = [Span(animal_name(Animal.GORILLA) + " ", bold=True), Span(_("kills all"), "dim")]
    return [*line, Span(f" ({colours})  ", "bad" if rule is Back.STRANGERS else "dim"), *gorilla]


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


def narrate(event: events.Event, name_of: Callable[[int], str]) -> Line | None:
    match event:
        case events.Slapped(verdict=verdict) if verdict.error:
            why = fault(verdict, event.own, event.target)
            seat, news = event.seat, Span(_("errs: {why}").format(why=why), "bad")
        case events.Slapped(hit=hit) if hit != CEMETERY and event.cards:
            text = {
                Verdict.EAT: _("eats {name} and takes {cards}"),
                Verdict.KILL: _("kills {name}: {cards} to the cemetery"),
            }.get(event.verdict, _("defends, and keeps {cards}"))
            text = text.format(name=name_of(hit), cards=cards(event.cards))
            seat, news = (
                event.seat,
                Span(text + (f" ({milliseconds(event.ms)})" if event.ms is not None else ""), "good"),
            )
        case events.Called(seat, last, won):
            text = (
                _("calls first and takes {cards}; last: {names}") if won else _("calls first; last: {names}")
            )
            news = Span(text.format(cards=cards(won), names=listed([name_of(n) for n in last])), "good")
        case events.RoundWon(seat, points):
            text = ngettext("wins the round: {n} point", "wins the round: {n} points", points)
            news = Span(text.format(n=points), "accent")
        case _:
            return None
    return [Span(name_of(seat) + " ", "accent", bold=True), news]
