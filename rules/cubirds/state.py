"""The whole truth about a game, and its form in a record."""

from collections import Counter
from itertools import chain

from msgspec import Struct
from msgspec.structs import asdict, replace

from cardtable.rules.cubirds.cards import BIRDS, DECK, Counts, Row, counted, flock_worth, spread
from cardtable.rules.cubirds.moves import Options, Phase
from cardtable.rules.game import convert, require, require_turn_and_winners

ROWS = 4


class Position(Struct, frozen=True, kw_only=True):
    rows: tuple[Row, ...]
    hands: tuple[Counts, ...]
    collections: tuple[Counts, ...]
    deck: Row
    discard: Counts = {}
    turn: int = 0
    phase: Phase = "lay"
    winners: tuple[int, ...] = ()


class State(Position, frozen=True, kw_only=True):
    options: Options
    seed: int
    shuffles: int = 0


def position(state: State) -> Position:
    return Position(**{name: getattr(state, name) for name in Position.__struct_fields__})


def from_position(data: object, options: Options, seats: int, seed: int) -> State:
    given = convert(data, Position)
    require(len(given.rows) == ROWS, f"there must be {ROWS} rows")
    require(len(given.hands) == len(given.collections) == seats, "each player needs a hand and a collection")
    require_turn_and_winners(given.turn, given.winners, given.phase, seats)
    _require_every_card(given)
    tidy = replace(
        given,
        hands=tuple(counted(spread(hand)) for hand in given.hands),
        collections=tuple(counted(spread(birds)) for birds in given.collections),
        discard=counted(spread(given.discard)),
    )
    hand = tidy.hands[tidy.turn]
    require(tidy.phase != "lay" or hand, "the player to lay has no cards")
    can_flock = any(flock_worth(species, held) for species, held in hand.items())
    require(tidy.phase != "flock" or can_flock, "the player to flock has no flock")
    return State(**asdict(tidy), options=options, seed=seed)


def _require_every_card(given: Position) -> None:
    found = Counter(chain(given.deck, *given.rows))
    for heap in (*given.hands, *given.collections, given.discard):
        require(all(count >= 0 for count in heap.values()), "a count is negative")
        found.update(heap)
    for species, bird in BIRDS.items():
        require(
            found[species] == bird.cards,
            f"it holds {found[species]} {species} cards, but the {len(DECK)} include {bird.cards}",
        )
