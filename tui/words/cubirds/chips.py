"""A heap of birds as labels, each on its species' colour."""

from collections.abc import Sequence
from typing import TypeVar

from rich.cells import cell_len

from cardtable.rules.cubirds.cards import Counts, Species
from cardtable.tui.words import pgettext
from cardtable.tui.words.cubirds.names import card_name
from cardtable.tui.words.spans import Line, Span

_Thing = TypeVar("_Thing")


def most_first(heap: Counts) -> list[tuple[Species, int]]:
    return sorted(heap.items(), key=lambda birds: -birds[1])


def chips(heap: Counts, width: int, most_lines: int) -> list[Line]:
    """Each bird's whole name; short of room two letters, and at the last only its number."""
    birds = most_first(heap)
    names = [card_name(species) + f" {count}" * (count > 1) for species, count in birds]
    marks = [_mark(species) + str(count) * (count > 1) for species, count in birds]
    named = [(names, 1), (marks, 1), (marks, 0)]
    numbered = [([layout.format(count) for _species, count in birds], 0) for layout in ("{} ", "{}")]
    for labels, gap in (*named, *numbered):
        spans = [Span(label, surface=bird[0], bold=True) for label, bird in zip(labels, birds, strict=True)]
        lines = flowed(spans, [cell_len(label) for label in labels], width, gap)
        if len(lines) <= most_lines:
            return [[part for span in line for part in (span, Span(" " * gap))][:-1] for line in lines]
    return []


def _mark(species: Species) -> str:
    return {
        Species.FLAMINGO: pgettext("flamingo, in two letters", "Fl"),
        Species.OWL: pgettext("owl, in two letters", "Ow"),
        Species.TOUCAN: pgettext("toucan, in two letters", "To"),
        Species.DUCK: pgettext("duck, in two letters", "Du"),
        Species.PARROT: pgettext("parrot, in two letters", "Pa"),
        Species.MAGPIE: pgettext("magpie, in two letters", "Ma"),
        Species.WARBLER: pgettext("warbler, in two letters", "Wa"),
        Species.ROBIN: pgettext("robin, in two letters", "Ro"),
    }[species]


def flowed(things: Sequence[_Thing], widths: Sequence[int], room: int, gap: int) -> list[list[_Thing]]:
    lines: list[list[_Thing]] = []
    used = room
    for thing, width in zip(things, widths, strict=True):
        if used + width > room:
            lines.append([])
            used = 0
        lines[-1].append(thing)
        used += width + gap
    return lines
