"""CuBirds in sentences that are made to be heard."""

from itertools import groupby

from cardtable.rules.cubirds import events
from cardtable.rules.cubirds.cards import BIRDS, Counts, Row, Species, flock_worth, size, spread
from cardtable.rules.cubirds.moves import Lay, Side
from cardtable.rules.cubirds.play import captured
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import winning_species
from cardtable.tui.plain.voice import sentence
from cardtable.tui.words import _, cards
from cardtable.tui.words.cubirds.names import assorted, bird_name, birds
from cardtable.tui.words.cubirds.score import progress, to_win
from cardtable.tui.words.game_words import Viewer

MOST_NAMED = 2  # kinds of bird in another player's capture


def one_bird(species: Species) -> str:
    return bird_name(species).lower()


def side_name(side: Side) -> str:
    return _("left") if side == "left" else _("right")


def end_of(row: int, side: Side, brief: bool) -> str:
    if brief:
        return f"{row + 1} {side_name(side)}"
    return _("{side} of row {n}").format(side=side_name(side), n=row + 1)


def as_typed(lay: Lay) -> str:
    return f"{one_bird(lay.species)} {end_of(lay.row, lay.side, brief=True)}"


def takes(taken: Row, brief: bool) -> str:
    if brief:
        return assorted(taken) if taken else _("nothing")
    return _("takes {birds}").format(birds=assorted(taken)) if taken else _("takes nothing")


def capture_of(view: View, lay: Lay) -> Row:
    return captured(view.rows[lay.row], lay.species, lay.side)


def narrate(event: events.Event, viewer: Viewer, brief: bool, in_full: bool = False) -> str:
    if isinstance(event, events.Refilled | events.Reshuffled):
        return ""
    yours, facts = event.seat == viewer.you, {"name": viewer.name(event.seat)}
    match event:
        case events.Laid(_seat, species, count, row, side, taken):
            named = yours or in_full or len(set(taken)) <= MOST_NAMED
            facts |= {"birds": birds(species, count), "end": end_of(row, side, brief)}
            facts["taken"] = (assorted(taken) if named else cards(len(taken))) if taken else _("nothing")
            if brief:
                text = _("Took {taken}.") if yours else _("{name}: {birds}, {end}, took {taken}.")
            elif yours:
                text = _("You lay {birds} {end}, and take {taken}.")
            else:
                text = _("{name} lays {birds} {end}, and takes {taken}.")
        case events.Drew(_seat, count):
            facts["cards"] = cards(count)
            if yours or (brief and not count):
                return ""  # the player hears the cards themselves
            text = _("{name} draws {cards}.") if count else _("{name} does not draw.")
        case events.Flocked(_seat, species, _shown, kept):
            facts["birds"] = birds(species, kept)
            text = (
                _("You flock, and collect {birds}.") if yours else _("{name} flocks, and collects {birds}.")
            )
        case events.RoundEnded():
            text = (
                _("Your hand is empty: a new round.")
                if yours
                else _("{name} has no cards left: a new round.")
            )
    return text.format(**facts)


def hand(view: View) -> str:
    if view.seat is None:
        return _("You are watching, and hold no cards.")
    return _("You hold {birds}.").format(birds=heap(view.hand))


def flock_needs(view: View) -> str:
    """What each bird in the hand needs for a flock."""
    needs = []
    for species, held in view.hand.items():
        bird, worth = BIRDS[species], flock_worth(species, held)
        text = (
            _("{bird} flocks at {small}"),
            _("{bird} can flock, big at {big}"),
            _("{bird} makes a big flock"),
        )
        needs.append(text[worth].format(bird=one_bird(species), small=bird.small_flock, big=bird.big_flock))
    return "; ".join(needs).capitalize() + "." if needs else ""


def heap(counts: Counts) -> str:
    return assorted(spread(counts)) if counts else _("nothing")


def row(view: View, number: int) -> str:
    """A row's birds in words, from left to right."""
    runs = ((species, len(list(run))) for species, run in groupby(view.rows[number]))
    named = ", ".join(birds(species, n) if n > 1 else one_bird(species) for species, n in runs)
    return _("Row {n}: {birds}.").format(n=number + 1, birds=named or _("nothing"))


def score(view: View, seat: int, viewer: Viewer, brief: bool) -> str:
    collection = view.collections[seat]
    name = _("You") if seat == viewer.you else viewer.name(seat)
    parts = [_("{name}: {birds}.").format(name=name, birds=heap(collection))]
    if view.phase != "over" and winning_species(collection):
        parts += [sentence(_("one flock from winning").capitalize()), sentence(to_win(collection)[0])]
    elif not brief:
        parts.append(sentence(progress(collection)[0]))
    if view.phase != "over" and not brief:
        parts.append(_("In hand: {cards}.").format(cards=cards(view.hand_sizes[seat])))
    return " ".join(parts)


def near_wins(before: View, view: View, viewer: Viewer) -> list[str]:
    """What the screen would flag: each collection that has just come within one flock of winning."""
    lines = []
    for seat, collection in enumerate(view.collections):
        if collection != before.collections[seat] and winning_species(collection):
            you, other = _("You are one flock from winning."), _("{name} is one flock from winning.")
            flag = (you if seat == viewer.you else other).format(name=viewer.name(seat))
            lines.append(f"{flag} {sentence(to_win(collection)[0])}")
    return lines


def discards(view: View) -> str:
    text = _("The deck has {deck}. Discarded, {count}: {birds}.")
    if not view.discard:
        text = _("The deck has {deck}. Nothing is discarded.")
    return text.format(deck=cards(view.deck_size), count=cards(size(view.discard)), birds=heap(view.discard))
