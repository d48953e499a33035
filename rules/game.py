"""What the rest of the program needs to know about a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from cardtable.rules.options import Option, options_of
from cardtable.rules.pickling import PickledByName

State = TypeVar("State")
Options = TypeVar("Options")
Move = TypeVar("Move")
View = TypeVar("View")
Event = TypeVar("Event")


class MalformedError(ValueError):
    """The data is not a move, position, set of options or record at all."""


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid now. `code` names the rule, for translation."""

    def __init__(self, code: str, explanation: str) -> None:
        super().__init__(explanation)
        self.code = code


class Outcome(msgspec.Struct, frozen=True):
    winners: tuple[int, ...]  # seats
    reason: str  # one of the game's own, or `conceded` if its rules have not ended it


# The reasons for an outcome that the rules did not reach.
CONCEDED = "conceded"
CALLED_OFF = "called_off"
TIME_UP = "time_up"  # a club night's round ended, and whoever was ahead won
FORFEIT = "forfeit"  # whoever won by the rules had conceded or walked out


@dataclass(frozen=True)
class Game(PickledByName, Generic[State, Options, Move, View, Event]):
    """States are immutable. Events are public; what only one seat knows is in its view."""

    name: str
    seats: range
    options_type: type[Options]
    view_type: type[View]
    event_types: Any  # a union of tagged structs
    move_types: Mapping[str, type[Move]]  # by the key that marks each kind in a record
    deal: Callable[[Options, int, int], State]  # options, seats, seed
    to_move: Callable[[State], int]
    legal_moves: Callable[[State], Sequence[Move]]
    apply: Callable[[State, Move], tuple[State, Sequence[Event]]]
    view: Callable[[State, int | None], View]  # no seat: a spectator's
    outcome: Callable[[State], Outcome | None]
    position: Callable[[State], msgspec.Struct]
    from_position: Callable[[object, Options, int, int], State]  # position, options, seats, seed
    title: str = ""  # as people write it; by default, the name with a capital
    short_game: Mapping[str, object] = field(
        default_factory=dict
    )  # options that menus and quick play start from
    scores: Callable[[State], Sequence[int]] | None = None  # by seat, and public; the higher the better
    cards_held: Callable[[State], Sequence[int]] | None = None  # where a seat with none is out
    hidden_hands: bool = True  # a seat's view holds something that the others' do not
    take_backs: bool = True  # a turn can be taken back
    actors: Callable[[Move], Sequence[int]] | None = None  # where a move is not always `to_move`'s
    reactions: Callable[[Sequence[Event]], Iterable[tuple[int, int]]] | None = None  # each a seat and its ms

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", self.title or self.name.capitalize())

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return options_of(self.options_type)

    @property
    def seat_range(self) -> str:
        return f"{self.seats[0]} to {self.seats[-1]}" if len(self.seats) > 1 else str(self.seats[0])

    def actors_in(self, state: State, move: Move) -> Sequence[int]:
        return self.actors(move) if self.actors else (self.to_move(state),)

    def read_options(self, data: object) -> Options:
        return convert(data, self.options_type)

    def read_move(self, data: object) -> Move:
        kinds = [kind for key, kind in self.move_types.items() if isinstance(data, dict) and key in data]
        if len(kinds) != 1:
            raise MalformedError(f"a move has exactly one of the keys {', '.join(self.move_types)}")
        return convert(data, kinds[0])


AnyGame = Game[Any, Any, Any, Any, Any]

_Wanted = TypeVar("_Wanted")


def convert(data: object, wanted: type[_Wanted]) -> _Wanted:
    try:
        return msgspec.convert(data, wanted)
    except msgspec.ValidationError as error:
        raise MalformedError(str(error).replace("`$.", "`")) from None


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MalformedError(otherwise)


def require_turn_and_winners(turn: int, winners: Sequence[int], phase: str, seats: int) -> None:
    """What a position of any game must get right."""
    require(all(0 <= seat < seats for seat in (turn, *winners)), "no such seat in turn or winners")
    require(bool(winners) == (phase == "over"), "winners go with the phase 'over'")
