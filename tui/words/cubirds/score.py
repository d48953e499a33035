"""How near a collection is to each of the two wins, and which birds it lacks."""

from typing import NamedTuple

from cardtable.rules.cubirds.cards import Counts, Species
from cardtable.rules.cubirds.winning import SPECIES_TO_WIN, TRIPLE, birds_to_win, triple_progress
from cardtable.tui.words import _, either
from cardtable.tui.words.cubirds.names import birds, card_name, short_name

WANTED = "○"  # marks each bird that would win


class Lacking(NamedTuple):
    """The birds of which one flock would win."""

    species: list[Species]  # any of these is a seventh
    triples: dict[Species, int]  # so many more make a second triple


def lacking(collection: Counts) -> Lacking:
    winning = birds_to_win(collection)
    triples = {species: more for species, more in winning.items() if species in collection}
    return Lacking([species for species in winning if species not in triples], triples)


def progress(collection: Counts) -> list[str]:
    """Wordings, the longest first."""
    figures = {
        "n": len(collection),
        "most": SPECIES_TO_WIN,
        "birds": triple_progress(collection),
        "all": 2 * TRIPLE,
    }
    wordings = (
        _("{n} of {most} species, or {birds} of {all} birds for two triples"),
        _("species {n} of {most} · triples {birds} of {all}"),
        _("species {n}/{most} · triples {birds}/{all}"),
    )
    return [wording.format(**figures) for wording in wordings]


def to_win(collection: Counts) -> list[str]:
    """Of a collection that is one flock from winning: wordings, the longest first."""
    species, triples = lacking(collection)
    new, more = [*map(card_name, species)], either([birds(bird, count) for bird, count in triples.items()])
    if species and triples:
        whole = _("Needs a 7th species ({new}), or {more} more for a 2nd triple")
        brief = _("7th species or 2nd triple: {birds}")
    elif species:
        whole, brief = _("Needs a 7th species: {new}"), _("7th species: {birds}")
    else:
        whole, brief = _("Needs {more} more for a 2nd triple"), _("2nd triple: {birds}")
    wanted = [*species, *triples]
    lists = (
        either([*map(card_name, wanted)]),
        either([*map(short_name, wanted)]),
        "/".join(map(short_name, wanted)),
    )
    return [
        whole.format(new=either(new), more=more),
        *[_("2nd triple: needs {more}").format(more=more)] * (not species),
        *(
            brief.format(birds=listing)
            for listing in (*lists, _("any with a {mark}").format(mark=WANTED), WANTED)
        ),
    ]
