"""Whose turn it is, and what the move under the cursor would do."""

from collections.abc import Sequence

from cardtable.net.client.news import Position
from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth, size, spread
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Lay
from cardtable.rules.cubirds.play import captured, number_laid
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import assorted, birds
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.spans import Line, Span


def prompt(
    position: Position[View, Event], viewer: Viewer, species: Species | None = None, lay: Lay | None = None
) -> Sequence[Line]:
    """`species` is the bird under the cursor, and `lay` the move that it has been aimed as."""
    view = position.view
    if view.turn != viewer.you:
        return [[Span(_("{name} is playing…").format(name=viewer.name(view.turn)))]]
    if view.phase == "lay":
        return _laying(view, lay) if lay else _choosing(view, species)
    if view.phase == "draw":
        question = _("No capture. Draw two cards?") if view.hand else _("Draw two, or end the round?")
        yes, no = viewer.button("draw", _("draw")), _("no draw") if view.hand else _("end the round")
    else:
        bird = species or max(view.hand, key=lambda bird: flock_worth(bird, view.hand[bird]))
        question = _("Flock {birds} to collect {n}?").format(
            birds=birds(bird, view.hand[bird]), n=flock_worth(bird, view.hand[bird])
        )
        yes, no = viewer.button("flock", _("flock")), _("not now")
    gap = Span("  ")
    return [[Span(question, "accent", bold=True), gap, *yes, gap, *viewer.button("decline", no)]]


def status(view: View) -> Line:
    piles = _("deck {deck} · discards {discards}").format(deck=view.deck_size, discards=size(view.discard))
    return [Span(piles, "dim", binding="discards")]


def face_up(view: View, viewer: Viewer) -> str:
    """The discards and every collection, with no name left out for want of room."""
    pile = spread(view.discard)
    discards = (
        _("Discards: {birds}.").format(birds=assorted(pile)) if pile else _("Nothing is discarded yet.")
    )
    collections = (
        _("{name}: {birds}.").format(name=viewer.name(seat), birds=assorted(spread(collection)))
        for seat, collection in enumerate(view.collections)
        if collection
    )
    return "\n".join([discards, "", *collections])


def _choosing(view: View, species: Species | None) -> Sequence[Line]:
    lead = [Span(_("Your turn: choose a bird."), "accent", bold=True), Span(" ")]
    if species is None:
        return [lead]
    bird, held = BIRDS[species], birds(species, view.hand[species])
    wordings = (
        _("You hold {birds}; a flock takes {small}, a big one {big}."),
        _("{birds}: flock at {small} or {big}."),
    )
    facts = (text.format(birds=held, small=bird.small_flock, big=bird.big_flock) for text in wordings)
    return [*([*lead, Span(fact, "dim")] for fact in facts), lead]


def _laying(view: View, lay: Lay) -> Sequence[Line]:
    laid = birds(lay.species, number_laid(view.options, view.hand, lay.species))
    lead = Span(_("Lay {birds} here").format(birds=laid) + " → ", "accent", bold=True)
    if taken := captured(view.rows[lay.row], lay.species, lay.side):
        wordings = (assorted(taken), cards(len(taken)))
        return [[lead, Span(_("take {birds}").format(birds=gain), "good", bold=True)] for gain in wordings]
    can_draw = view.deck_size + size(view.discard)
    return [
        [
            lead,
            Span(_("no capture: you may draw 2") if can_draw else _("no capture, and nothing left to draw")),
        ]
    ]
