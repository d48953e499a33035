"""The birds and the moves, by name."""

from collections.abc import Callable, Iterable

from cardtable.rules.cubirds.cards import Species, counted
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.tui.words import N_, _, listed, ngettext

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


def bird_name(species: Species) -> str:
    return _(_NAMES[species])


def card_name(species: Species) -> str:
    """Its first word, which is a name by itself in each language: a flamant rose is a flamant."""
    return bird_name(species).partition(" ")[0]


def birds(species: Species, n: int) -> str:
    return _COUNTS[species](n).format(n=n)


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
