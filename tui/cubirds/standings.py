"""Why a game of CuBirds was won, and what everyone had collected."""

from collections.abc import Callable

from cardtable.rules.cubirds.cards import size
from cardtable.rules.cubirds.view import View
from cardtable.rules.game import Outcome
from cardtable.tui.cubirds.words import bird_name
from cardtable.tui.widgets.spans import Line, Span, padded
from cardtable.tui.words import _

CHIPS_WIDTH = 56


def standings(view: View, outcome: Outcome, name_of: Callable[[int], str]) -> list[Line]:
    why = {
        "seven_species": _("Seven different species in one collection."),
        "two_triples": _("Two species of three birds in one collection."),
    }.get(outcome.reason, _("Too few cards were left for a new round: the largest collection wins."))
    lines: list[Line] = [[Span(why)], []]
    ranking = sorted(
        range(len(view.collections)), key=lambda n: (n not in outcome.winners, -size(view.collections[n]))
    )
    for seat in ranking:
        name = Span(padded(name_of(seat), 15), "accent" if seat in outcome.winners else "text", bold=True)
        for letters in (20, 8, 4):
            labels = {bird: f"{bird_name(bird, letters)} {n}" for bird, n in view.collections[seat].items()}
            if len(" ".join(labels.values())) <= CHIPS_WIDTH:
                break
        chips = ((Span(" "), Span(label, surface=bird)) for bird, label in labels.items())
        lines.append([name, *(span for chip in chips for span in chip)])
    return lines
