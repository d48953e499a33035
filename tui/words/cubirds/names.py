"""The birds and the moves by name, and a heap of birds as coloured labels."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rich.cells import cell_len

from cardtable.rules.cubirds.cards import Counts, Species, counted
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.tui.words import N_, _, listed, ngettext, pgettext
from cardtable.tui.words.spans import Line, Span

_NAMES: dict[Species, str] = {
    Species.FLAMINGO: N_("Flamingo"),
    Species.OWL: N_("Owl"),
    Species.TOUCAN: N_("Toucan"),
    Species.DUCK: N_("Duck"),
    Species.PARROT: N_("Parrot"),
    Species.MAGPIE: N_("Magpie"),
    Species.WARBLER: N_("Warbler"),
    Species.ROBIN: N_("Robin"),
}
_COUNTS: dict[Species, Callable[[int], str]] = {
    Species.FLAMINGO: lambda n: ngettext("{n} flamingo", "{n} flamingos", n),
    Species.OWL: lambda n: ngettext("{n} owl", "{n} owls", n),
    Species.TOUCAN: lambda n: ngettext("{n} toucan", "{n} toucans", n),
    Species.DUCK: lambda n: ngettext("{n} duck", "{n} ducks", n),
    Species.PARROT: lambda n: ngettext("{n} parrot", "{n} parrots", n),
    Species.MAGPIE: lambda n: ngettext("{n} magpie", "{n} magpies", n),
    Species.WARBLER: lambda n: ngettext("{n} warbler", "{n} warblers", n),
    Species.ROBIN: lambda n: ngettext("{n} robin", "{n} robins", n),
}
_Thing = TypeVar("_Thing")


def bird_name(species: Species) -> str:
    return _(_NAMES[species])


def card_name(species: Species) -> str:
    """Its first word, which is a name by itself in each language: a flamant rose is a flamant."""
    return bird_name(species).partition(" ")[0]


def birds(species: Species, n: int) -> str:
    return _COUNTS[species](n).format(n=n)


def plural(species: Species) -> str:
    return {
        Species.FLAMINGO: _("flamingos"),
        Species.OWL: _("owls"),
        Species.TOUCAN: _("toucans"),
        Species.DUCK: _("ducks"),
        Species.PARROT: _("parrots"),
        Species.MAGPIE: _("magpies"),
        Species.WARBLER: _("warblers"),
        Species.ROBIN: _("robins"),
    }[species]


def assorted(row: Iterable[Species]) -> str:
    return listed([birds(species, count) for species, count in counted(row).items()])


def describe(move: Move) -> str:
    if isinstance(move, Lay):
        where = (
            _("{bird} at the left of row {row}")
            if move.side == "left"
            else _("{bird} at the right of row {row}")
        )
        return where.format(bird=bird_name(move.species), row=move.row + 1)
    if isinstance(move, Draw):
        return _("Draw two") if move.wanted else _("No draw")
    return _("Flock: {bird}").format(bird=bird_name(move.species)) if move.species else _("No flock")


def most_first(heap: Counts) -> list[tuple[Species, int]]:
    return sorted(heap.items(), key=lambda birds: -birds[1])


def chips(heap: Counts, width: int, most_lines: int) -> list[Line]:
    """Each bird's whole name; short of room three letters, and at the last only its number."""
    birds = most_first(heap)
    names = [card_name(species) + f" {count}" * (count > 1) for species, count in birds]
    marks = [short_name(species) + str(count) * (count > 1) for species, count in birds]
    named = [(names, 1), (marks, 1), (marks, 0)]
    numbered = [([layout.format(count) for _species, count in birds], 0) for layout in ("{} ", "{}")]
    for labels, gap in (*named, *numbered):
        spans = [Span(label, surface=bird[0], bold=True) for label, bird in zip(labels, birds, strict=True)]
        lines = flowed(spans, [cell_len(label) for label in labels], width, gap)
        if len(lines) <= most_lines:
            return [[part for span in line for part in (span, Span(" " * gap))][:-1] for line in lines]
    return []


def short_name(species: Species) -> str:
    return {
        Species.FLAMINGO: pgettext("3 letters", "Fla"),
        Species.OWL: pgettext("3 letters", "Owl"),
        Species.TOUCAN: pgettext("3 letters", "Tou"),
        Species.DUCK: pgettext("3 letters", "Duc"),
        Species.PARROT: pgettext("3 letters", "Par"),
        Species.MAGPIE: pgettext("3 letters", "Mag"),
        Species.WARBLER: pgettext("3 letters", "War"),
        Species.ROBIN: pgettext("3 letters", "Rob"),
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
