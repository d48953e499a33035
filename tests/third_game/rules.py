"""Pairs: shed cards of one rank, and score the square of their number. The first to the target wins."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from cardtable.rules.game import Game, IllegalMoveError, Outcome, convert, require
from cardtable.rules.shuffle import shuffled

DECK = tuple(range(1, 7)) * 6
HAND = 4
POINTS = {"short": 6, "long": 15}


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """Gobb'It has both names too, for a number and a switch."""

    target: Annotated[Literal["short", "long"], Meta(description="how long the game is")] = "short"
    expert: Annotated[int, Meta(ge=0, le=2, description="the second seat's head start")] = 0


class Shed(Struct, frozen=True):
    cards: tuple[int, ...] = field(name="shed")


class Scored(Struct, frozen=True, tag=str.lower):
    seat: int
    cards: tuple[int, ...]
    points: int


class Position(Struct, frozen=True):
    hands: tuple[tuple[int, ...], ...]
    deck: tuple[int, ...]
    pile: tuple[int, ...]
    scores: tuple[int, ...]
    turn: int


class State(Position, frozen=True):
    options: Options


class View(Struct, frozen=True):
    options: Options
    seat: int | None
    hand: tuple[int, ...]
    seen: dict[int, int]  # how many of each rank have been shed
    scores: tuple[int, ...]
    turn: int

    @property
    def is_over(self) -> bool:
        return max(self.scores) >= POINTS[self.options.target]

    def legal_moves(self) -> list[Shed]:
        if self.seat != self.turn or self.is_over:
            return []
        return [Shed((rank,) * n) for rank, held in Counter(self.hand).items() for n in range(1, held + 1)]


def deal(options: Options, seats: int, seed: int) -> State:
    cards = shuffled(DECK, seed, 0)
    hands = tuple(tuple(sorted(cards[seat * HAND :][:HAND])) for seat in range(seats))
    return State(hands, cards[seats * HAND :], (), (0, options.expert), 0, options)


def view_of(state: State, seat: int | None) -> View:
    hand = () if seat is None else state.hands[seat]
    return View(state.options, seat, hand, dict(Counter(state.pile)), state.scores, state.turn)


def legal_moves(state: State) -> list[Shed]:
    return view_of(state, state.turn).legal_moves()


def apply(state: State, move: Shed) -> tuple[State, list[Scored]]:
    if move not in legal_moves(state):
        raise IllegalMoveError("not_a_set", "shed cards of one rank, from your hand")
    seat, count = state.turn, len(move.cards)
    hands, scores = list(state.hands), list(state.scores)
    kept = Counter(hands[seat]) - Counter(move.cards)
    hands[seat] = tuple(sorted((*kept.elements(), *state.deck[:count])))
    scores[seat] += count**2
    after = replace(state, hands=tuple(hands), deck=state.deck[count:], pile=state.pile + move.cards)
    return replace(after, scores=tuple(scores), turn=1 - seat), [Scored(seat, move.cards, count**2)]


def outcome(state: State) -> Outcome | None:
    return Outcome((1 - state.turn,), "target") if view_of(state, None).is_over else None


def position(state: State) -> Position:
    return Position(state.hands, state.deck, state.pile, state.scores, state.turn)


def from_position(data: object, options: Options, seats: int, _seed: int) -> State:
    given = convert(data, Position)
    require(len(given.hands) == len(given.scores) == seats, "each player needs a hand and a score")
    return State(**asdict(given), options=options)


PAIRS = Game(
    name="pairs",
    seats=range(2, 3),
    options_type=Options,
    view_type=View,
    event_types=Scored,
    move_types={"shed": Shed},
    deal=deal,
    to_move=lambda state: state.turn,
    legal_moves=legal_moves,
    apply=apply,
    view=view_of,
    outcome=outcome,
    position=position,
    from_position=from_position,
)
