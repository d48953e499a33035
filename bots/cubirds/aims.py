"""What a move works toward, in birds. It follows from the view, so the app works it out for any hint."""

from collections import Counter
from itertools import chain
from typing import Literal, NamedTuple

from cardtable.bots.cubirds.heuristics import gain
from cardtable.bots.cubirds.hint import Contrast
from cardtable.bots.cubirds.lays import can_go_out, preview
from cardtable.rules.cubirds.cards import BIRDS, Counts, Species, flock_size, flock_worth, minus, size
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move
from cardtable.rules.cubirds.view import View
from cardtable.rules.cubirds.winning import TRIPLE, birds_to_win

# The points that are about a species of the player's own, and those that are about emptying their hand.
GATHERING = frozenset(
    {"flock", "big_flock", "new_flock", "collects", "flocks_soon", "big_flock_soon", "flock_at_risk"}
)
EMPTYING = frozenset({"ends_round", "sheds", "goes_out_soon"})
OUT_OF_REACH = 0.05  # of its worth, for a flock that must wait for the discards to be shuffled
JUST_TAKEN = 1.5  # of two flocks that are about as near, the move is for the one that it adds to


class Aim(NamedTuple):
    """A flock to make."""

    species: Species
    birds: int  # that it collects: 1 if it is small, and 2 if big
    purpose: Literal["win", "species", "triple", "size"]

    @property
    def cards(self) -> int:
        return flock_size(self.species, self.birds)


class Likeness(NamedTuple):
    """What two moves have in common."""

    kind: Literal[
        "hold",  # both leave `number` `species` or more
        "lay",  # both lay `species`
        "flock",  # one flocks `species`, and the other waits
        "collect",  # both flock
        "few",  # both leave `number` cards or fewer
    ]
    species: Species | None = None
    number: int = 0


def hand_after(view: View, move: Move) -> Counts:
    """Before any card is drawn."""
    if isinstance(move, Lay):
        return preview(view, move).hand
    if isinstance(move, Flock) and move.species:
        return minus(view.hand, move.species, view.hand[move.species])
    return view.hand


def can_end_round(view: View, move: Move) -> bool:
    """Whether the turn can then end with an empty hand."""
    if isinstance(move, Flock):
        return not hand_after(view, move)
    return move != Draw(True) and can_go_out(hand_after(view, move))


def unseen(view: View, species: Species) -> int:
    """How many are in the deck or in other hands."""
    heaps = sum(heap.get(species, 0) for heap in (view.hand, view.discard, *view.collections))
    return BIRDS[species].cards - heaps - Counter(chain(*view.rows))[species]


def threats(view: View) -> dict[int, list[Species]]:
    """By seat, the rivals who are one flock from winning, and with what."""
    rivals = {seat: birds_to_win(birds) for seat, birds in enumerate(view.collections) if seat != view.turn}
    return {seat: list(winning) for seat, winning in rivals.items() if winning}


def aim_of(view: View, move: Move, found: Contrast | None = None) -> Aim | None:
    """None: an empty hand. `found` is what the search saw in the move, if it has looked."""
    collection = view.collections[view.turn]
    hand = preview(view, move).hand if isinstance(move, Lay) else view.hand
    win = nearest_win(view, collection, hand)
    if isinstance(move, Flock) and move.species:
        flocked = flock_in_hand(view, move.species)
        return win if win and win.species != move.species and flocked.purpose != "win" else flocked
    if win:
        return win
    ready = [species for species, held in hand.items() if flock_worth(species, held)]
    if not hand or (found and found.point in EMPTYING and not ready and move != Draw(True)):
        return None
    waits = isinstance(move, Flock)
    named = found.species if found and found.point in GATHERING else None
    wants_big = waits or bool(found and found.point == "big_flock_soon")
    species = [named] if named and named in (ready if waits else hand) else ready if waits else list(hand)
    aims = (_aim(collection, bird, max(flock_worth(bird, hand[bird]), 1 + wants_big)) for bird in species)
    return max(aims, key=lambda aim: _promise(view, hand, aim))


def nearest_win(view: View, collection: Counts, hand: Counts) -> Aim | None:
    """Of the flocks that would win for that collection, the one that lacks the fewest cards."""

    def distance(aim: Aim) -> tuple[bool, int, int]:
        held = hand.get(aim.species, 0)
        return _is_out_of_reach(view, aim), max(0, aim.cards - held), -held

    aims = (Aim(species, birds, "win") for species, birds in birds_to_win(collection).items())
    return min(aims, key=distance, default=None)


def flock_in_hand(view: View, species: Species) -> Aim:
    return next_flock(view, species, view.hand[species])


def next_flock(view: View, species: Species, held: int) -> Aim:
    """The one that so many cards make, or else the small one."""
    collection, birds = view.collections[view.turn], max(1, flock_worth(species, held))
    if birds >= birds_to_win(collection).get(species, TRIPLE):
        return Aim(species, birds, "win")
    return _aim(collection, species, birds)


def likeness(view: View, move: Move, other: Move, aim: Aim | None) -> Likeness:
    this, that = hand_after(view, move), hand_after(view, other)
    both = Counter(this) & Counter(that)
    if isinstance(move, Flock) and isinstance(other, Flock):
        if move.species and other.species:
            return Likeness("collect")
        return Likeness("flock", move.species or other.species)
    if aim and aim.species in both:
        return Likeness("hold", aim.species, both[aim.species])
    if isinstance(move, Lay) and isinstance(other, Lay) and move.species == other.species:
        return Likeness("lay", move.species)
    if both and (aim or not isinstance(move, Lay)):
        return Likeness("hold", *both.most_common(1)[0])
    drawn = 2 * isinstance(move, Draw)
    return Likeness("few", number=max(size(this), size(that)) + drawn)


def _aim(collection: Counts, species: Species, birds: int) -> Aim:
    had = collection.get(species, 0)
    return Aim(species, birds, "species" if not had else "triple" if had < TRIPLE else "size")


def _is_out_of_reach(view: View, aim: Aim) -> bool:
    """Whether too many of its cards are in the collections and the discards."""
    gone = sum(heap.get(aim.species, 0) for heap in (view.discard, *view.collections))
    return BIRDS[aim.species].cards - gone < aim.cards


def _promise(view: View, hand: Counts, aim: Aim) -> float:
    held = hand[aim.species]
    worth = gain(view.collections[view.turn], aim.species, aim.birds) * min(held / aim.cards, 1) ** 2
    if _is_out_of_reach(view, aim):
        worth *= OUT_OF_REACH
    change = held - view.hand.get(aim.species, 0)
    return worth * (JUST_TAKEN if change > 0 else 1 / JUST_TAKEN**2 if change < 0 else 1)
