"""A game in words: each event, whose turn it is, what a move would do, and how the game ended."""

from collections.abc import Sequence

from rich.cells import cell_len

from cardtable.net.client.news import Position
from cardtable.rules.cubirds import events
from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth, size, spread
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Lay
from cardtable.rules.cubirds.play import captured, number_laid
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import assorted, birds, chips
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.spans import Line, Span, padded


def narrate(event: events.Event, viewer: Viewer) -> Line | None:
    match event:
        case events.Laid(seat, species, count, row, _side, captured):
            text = (
                _("lays {birds} in row {row}, takes {taken}") if captured else _("lays {birds} in row {row}")
            )
            taken = assorted(captured) if len(set(captured)) < 3 else cards(len(captured))
            what = Span(text.format(birds=birds(species, count), row=row + 1, taken=taken))
        case events.Drew(seat, count) if count:
            what = Span(_("draws {cards}").format(cards=cards(count)), "dim")
        case events.Flocked(seat, species, shown, kept):
            text = _("flocks {birds}, and collects {n}").format(birds=birds(species, shown), n=kept)
            what = Span(text, "good" if seat == viewer.you else None)
        case events.RoundEnded(seat):
            news = None if viewer.you is None else "good" if seat == viewer.you else "bad"
            what = Span(_("has no cards left: every hand is discarded"), news)
        case events.Reshuffled():
            return [Span(_("The discards are shuffled into a new deck"), "dim")]
        case _:
            return None
    return [Span(viewer.name(seat) + " ", "accent", bold=True), what]


def standings(position: Position[View, events.Event], viewer: Viewer, width: int = 72) -> list[Line]:
    """Why the game was won, and what everyone had collected."""
    view, outcome = position.view, position.outcome
    assert outcome
    why = {
        "seven_species": _("Seven different species in one collection."),
        "two_triples": _("Two species of three birds in one collection."),
    }.get(outcome.reason, _("Too few cards were left for a new round: the largest collection wins."))
    lines: list[Line] = [[Span(why)], []]
    ranking = sorted(
        range(len(view.collections)), key=lambda n: (n not in outcome.winners, -size(view.collections[n]))
    )
    names = min(max(cell_len(viewer.name(seat)) for seat in ranking), width // 4)
    for seat in ranking:
        ink = "accent" if seat in outcome.winners else "text"
        name = Span(padded(viewer.name(seat), names) + " ", ink, bold=True)
        first, *rest = chips(view.collections[seat], width - names - 1, 1 + (seat in outcome.winners)) or [[]]
        lines += [[name, *first], *([Span(" " * (names + 1)), *line] for line in rest)]
    return lines


def prompt(
    position: Position[View, Event], viewer: Viewer, species: Species | None = None, lay: Lay | None = None
) -> Sequence[Line]:
    """`species` is the bird under the cursor, and `lay` the move that it has been aimed as."""
    view = position.view
    if view.turn != viewer.you:
        return [[Span(_("{name} is playing…").format(name=viewer.name(view.turn)))]]
    if view.phase == "lay":
        return _laying(view, lay) if lay else _choosing(view, species)
    aside = ""
    if view.phase == "draw":
        question = _("No capture. Draw two cards?") if view.hand else _("Draw two, or end the round?")
        yes, no = viewer.button("draw", _("draw")), _("no draw") if view.hand else _("end the round")
    else:
        bird = species or max(view.hand, key=lambda bird: flock_worth(bird, view.hand[bird]))
        worth = flock_worth(bird, view.hand[bird])
        question = _("Flock {birds} to collect {n}?").format(birds=birds(bird, view.hand[bird]), n=worth)
        aside = _("{n} collect 2.").format(n=BIRDS[bird].big_flock) if worth == 1 else ""
        yes, no = viewer.button("flock", _("flock")), _("not now")
    gap = Span("  ")
    asked, answers = Span(question, "accent", bold=True), [gap, *yes, gap, *viewer.button("decline", no)]
    return [*[[asked, Span(f" {aside}", "dim"), *answers]] * bool(aside), [asked, *answers]]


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
