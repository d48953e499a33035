"""The birds and the moves, by name."""

from collections.abc import Callable, Iterable

from cardtable.rules.cubirds.cards import Species, counted
from cardtable.rules.cubirds.moves import Draw, Lay, Move
from cardtable.tui.words import _, listed, ngettext, pgettext
from cardtable.tui.words.spans import fitting

_NAMES: dict[Species, Callable[[], tuple[str, ...]]] = {
    Species.FLAMINGO: lambda: (
        _("Flamingo"),
        pgettext("8 letters", "Flamingo"),
        pgettext("4 letters", "Flam"),
    ),
    Species.OWL: lambda: (_("Owl"), pgettext("8 letters", "Owl"), pgettext("4 letters", "Owl")),
    Species.TOUCAN: lambda: (_("Toucan"), pgettext("8 letters", "Toucan"), pgettext("4 letters", "Touc")),
    Species.DUCK: lambda: (_("Duck"), pgettext("8 letters", "Duck"), pgettext("4 letters", "Duck")),
    Species.PARROT: lambda: (_("Parrot"), pgettext("8 letters", "Parrot"), pgettext("4 letters", "Parr")),
    Species.MAGPIE: lambda: (_("Magpie"), pgettext("8 letters", "Magpie"), pgettext("4 letters", "Magp")),
    Species.WARBLER: lambda: (_("Warbler"), pgettext("8 letters", "Warbler"), pgettext("4 letters", "Warb")),
    Species.ROBIN: lambda: (_("Robin"), pgettext("8 letters", "Robin"), pgettext("4 letters", "Rob.")),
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


def bird_name(species: Species, width: int = 20) -> str:
    """The longest form that fits."""
    return fitting(width, *_NAMES[species]())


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
