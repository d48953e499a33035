"""The drill's positions: a calm table, and a flip that wants a slap, a defence, the call or nothing."""

import random
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from cardtable.rules.gobbit.cards import DECK, Animal
from cardtable.rules.gobbit.events import Event
from cardtable.rules.gobbit.judge import Verdict, judge, right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Options, Slap
from cardtable.rules.gobbit.play import apply
from cardtable.rules.gobbit.state import State
from cardtable.rules.gobbit.view import View, view_of

SEATS = 4
YOU = 0


class Kind(StrEnum):
    SLAP = "slap"
    DEFEND = "defend"
    CALL = "call"
    LEAVE = "leave"


class Exercise(NamedTuple):
    kind: Kind
    before: State
    after: State
    flip: Sequence[Event]


def exercise(kind: Kind, chance: random.Random) -> Exercise:
    """Tables are dealt until the rules find one to be of this kind."""
    while True:
        before = _table(chance)
        after, flip = apply(before, Flip(before.turn))
        if _kind_of(view_of(after, YOU), before.turn) is kind and _is_calm(view_of(before, YOU)):
            return Exercise(kind, before, after, flip)


def _table(chance: random.Random) -> State:
    deck = chance.sample(DECK, len(DECK))

    def take(count: int) -> tuple[str, ...]:
        return tuple(deck.pop() for _ in range(count))

    discards = tuple(take(chance.randint(1, 3)) for _ in range(SEATS))
    cemetery = take(chance.randint(0, 5))
    return State(
        draws=tuple(tuple(deck[seat::SEATS]) for seat in range(SEATS)),
        discards=discards,
        cemetery=cemetery,
        turn=chance.randrange(SEATS),
        scores=(0,) * SEATS,
        options=Options(),
        seed=0,
    )


def _kind_of(view: View, flipper: int) -> Kind | None:
    """None if it is of two kinds, or would teach nothing."""
    kinds = {
        Kind.CALL if slap.hit == CEMETERY else Kind.DEFEND if slap.hit == YOU else Kind.SLAP
        for slap in right_slaps(view, YOU)
    }
    if not kinds:
        return Kind.LEAVE if _is_tempting(view, flipper) else None
    return kinds.pop() if len(kinds) == 1 else None


def _is_calm(view: View) -> bool:
    return not any(right_slaps(view, seat) for seat in view.seats)


def _is_tempting(view: View, flipper: int) -> bool:
    """The flip brings a hunt in the wrong colour, a fight between others, or nearly the call."""
    rivals = view.seats[1:] if flipper == YOU else [flipper]
    slaps = (slap for rival in rivals for slap in (Slap(YOU, rival), Slap(rival, YOU)))
    if any(judge(view, slap) is Verdict.WRONG_COLOUR for slap in slaps) or not _is_calm(view):
        return True
    mouchtiks = [seat for seat, face in enumerate(view.faces) if face and face.animal is Animal.MOUCHTIK]
    return flipper in mouchtiks and len(mouchtiks) > 1
