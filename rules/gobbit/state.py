"""The whole truth about a game, and its form in a record."""

from collections import Counter
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict

from cardtable.rules.game import convert, require, require_turn_and_winners
from cardtable.rules.gobbit.cards import DECK, Pile
from cardtable.rules.gobbit.moves import Options

Phase = Literal["play", "over"]


class Position(Struct, frozen=True, kw_only=True):
    draws: tuple[Pile, ...]
    discards: tuple[Pile, ...]
    cemetery: Pile = ()
    turn: int = 0
    phase: Phase = "play"
    quiet: int = 0
    scores: tuple[int, ...]
    winners: tuple[int, ...] = ()


class State(Position, frozen=True, kw_only=True):
    options: Options
    seed: int
    shuffles: int = 0


def position(state: State) -> Position:
    return Position(**{name: getattr(state, name) for name in Position.__struct_fields__})


def from_position(data: object, options: Options, seats: int, seed: int) -> State:
    given = convert(data, Position)
    sizes = {len(given.draws), len(given.discards), len(given.scores)}
    require(sizes == {seats}, "each player needs a draw pile, a discard pile and a score")
    require_turn_and_winners(given.turn, given.winners, given.phase, seats)
    require(min(given.quiet, *given.scores) >= 0, "a count is negative")
    found = Counter(chain(given.cemetery, *given.draws, *given.discards))
    for card in found:
        require(card in DECK, f"there is no card {card!r}")
    for card in DECK:
        require(found[card] == 1, f"it holds {card} {found[card]} times, not once")
    if given.phase == "play":
        living = [seat for seat in range(seats) if given.draws[seat] or given.discards[seat]]
        require(len(living) > 1, "a round needs two players with cards")
        require(given.turn in living, "the player to flip has no cards")
    return State(**asdict(given), options=options, seed=seed)
