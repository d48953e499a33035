"""The animals, the colours and the rule in force, by name."""

from cardtable.rules.gobbit.cards import Animal, Back, Colour
from cardtable.rules.gobbit.judge import food_chain
from cardtable.tui.words import _, pgettext
from cardtable.tui.words.spans import Line, Span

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


def chain(rule: Back | None) -> tuple[Line, Line, Line]:
    """Who eats whom, in which colours, and the gorilla."""
    (top, middle), (_middle, bottom), *extra = food_chain(rule)
    eats = Span(" ▶ ", "accent")
    line = [Span(animal_name(top), bold=True), eats, Span(animal_name(middle), bold=True), eats]
    line.append(Span(animal_name(bottom), bold=True))
    if extra:
        line += [Span(" ◀ ", "accent"), Span(animal_name(top), bold=True)]
    colours = _("other colour") if rule is Back.STRANGERS else _("same colour")
    gorilla = [Span(animal_name(Animal.GORILLA) + " ", bold=True), Span(_("kills all"), "dim")]
    proviso = Span(f" ({colours})", "accent" if rule is Back.STRANGERS else "dim")
    return line, [proviso], [Span("  "), *gorilla]
