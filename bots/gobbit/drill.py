"""The drill: its positions, what an answer was worth, and what is kept for the next run."""

import random
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from cardtable.rules.gobbit.cards import DECK, Animal
from cardtable.rules.gobbit.events import Event
from cardtable.rules.gobbit.judge import Verdict, judge, right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Options, Scramble, Slap
from cardtable.rules.gobbit.play import apply
from cardtable.rules.gobbit.state import State
from cardtable.rules.gobbit.view import View, view_of

ERROR_MS = 100  # what an error weighs against time, in choosing the best run of a kind
LEAST_FOR_A_BEST = 2  # right answers of a kind
MOST_OWED = 3  # errors of a kind that the deal remembers; each is a further share of the positions

SEATS = 4
YOU = 0


class Kind(StrEnum):
    SLAP = "slap"
    DEFEND = "defend"
    CALL = "call"
    LEAVE = "leave"


KEPT = ("drill_right", *(f"{kind}_{figure}" for kind in Kind for figure in ("ms", "errors", "missed")))


class Exercise(NamedTuple):
    """A calm table, and a flip that wants a slap, a defence, the call or nothing."""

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


class Answer(NamedTuple):
    kind: Kind
    right: bool
    ms: int | None  # None: there was no slap
    state: State  # after it
    events: Sequence[Event] = ()


class Mark(NamedTuple):
    """A run's result for one kind."""

    ms: int | None  # the median of the right slaps
    errors: int

    @property
    def cost(self) -> int:
        return (self.ms or 0) + ERROR_MS * self.errors


class Drill:
    def __init__(self, chance: random.Random, kept: Mapping[str, int]) -> None:
        """`kept` is what the last run's `to_keep` gave."""
        self._chance, self._kept = chance, kept
        self._owed = {kind: float(min(kept.get(f"{kind}_missed", 0), MOST_OWED)) for kind in Kind}
        self.answers: list[Answer] = []

    def deal(self) -> Exercise:
        """More often of a kind that is being missed, or that has yet to come up twice."""
        shares = [1 + self._owed[kind] + 2 * (self.dealt(kind) < LEAST_FOR_A_BEST) for kind in Kind]
        return exercise(self._chance.choices(list(Kind), shares)[0], self._chance)

    def slapped(self, dealt: Exercise, slap: Slap, flipped: bool = True) -> Answer | None:
        """None if the rules ignore it. Before the flip, every table is one to leave alone."""
        state = dealt.after if flipped else dealt.before
        verdict = judge(view_of(state, YOU), slap)
        if verdict is Verdict.IGNORED:
            return None
        others = [Slap(seat, CEMETERY) for seat in range(1, SEATS)] if verdict is Verdict.CALL else []
        kind = dealt.kind if flipped else Kind.LEAVE
        return self._note(Answer(kind, verdict.right, slap.ms, *apply(state, Scramble((slap, *others)))))

    def waited(self, dealt: Exercise) -> Answer:
        return self._note(Answer(dealt.kind, dealt.kind is Kind.LEAVE, None, dealt.after))

    def dealt(self, kind: Kind) -> int:
        return sum(answer.kind is kind for answer in self.answers)

    def right(self, kind: Kind | None = None) -> int:
        return sum(answer.right for answer in self.answers if kind in (None, answer.kind))

    def mark(self, kind: Kind) -> Mark:
        from statistics import median  # the menu needs this module, but not that one

        times = [it.ms for it in self.answers if it.kind is kind and it.right and it.ms is not None]
        return Mark(round(median(times)) if times else None, self.dealt(kind) - self.right(kind))

    @property
    def most_right_before(self) -> int | None:
        return self._kept.get("drill_right")

    def best_before(self, kind: Kind) -> Mark | None:
        errors = self._kept.get(f"{kind}_errors")
        return None if errors is None else Mark(self._kept.get(f"{kind}_ms"), errors)

    def beats_the_best(self, kind: Kind) -> bool:
        """An untouched keyboard leaves every table alone, and earns nothing by it."""
        best, slapped = self.best_before(kind), self.right() > self.right(Kind.LEAVE)
        counts = slapped and self.right(kind) >= LEAST_FOR_A_BEST
        return counts and (best is None or self.mark(kind).cost < best.cost)

    def to_keep(self) -> dict[str, int]:
        kept = {**self._kept, "drill_right": max(self.right(), self.most_right_before or 0)}
        for kind in Kind:
            ms, errors = self.mark(kind)
            kept[f"{kind}_missed"] = errors
            if self.beats_the_best(kind):
                kept |= {f"{kind}_errors": errors} | ({} if ms is None else {f"{kind}_ms": ms})
        return kept

    def _note(self, answer: Answer) -> Answer:
        self.answers.append(answer)
        owed = self._owed[answer.kind] + (-0.5 if answer.right else 1)
        self._owed[answer.kind] = min(max(owed, 0), MOST_OWED)
        return answer
