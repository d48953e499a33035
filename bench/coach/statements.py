"""Reads what the coach says, in English, and checks each sentence by the readable rules.

It shares nothing with the code that finds a plan. A sentence that it cannot read counts as false.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth, plus, size
from cardtable.rules.cubirds.events import Laid, RoundEnded
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move
from cardtable.rules.cubirds.play import apply
from cardtable.rules.cubirds.state import State
from cardtable.rules.cubirds.view import legal_moves
from cardtable.rules.cubirds.winning import winning_reason

NAMES = ("Ada", "Bix", "Cleo", "Dara", "Eli")
_KIND = rf"({'|'.join(Species)})s?"
_BIRDS, _CARDS, _NAME = rf"(\d+) {_KIND}", r"(\d+) cards?", f"({'|'.join(NAMES)})"
_PURPOSE = r"a (big )?flock (wins the game|adds a species that you lack|counts toward a triple|enlarges.*)"
_WHAT_TO_DO = re.compile(rf"(Gather|Wait for|You have|[Ff]lock your|rid of|Lay) {_BIRDS}")


def names_a_species_and_a_deed(text: str) -> bool:
    return bool(_WHAT_TO_DO.search(text))


def winners_in_one(state: State) -> dict[int, set[str]]:
    """By seat, the species of which one flock would win."""
    found = (
        {bird.value for bird in Species if winning_reason(plus(collection, [bird, bird]))}
        for collection in state.collections
    )
    return {seat: birds for seat, birds in enumerate(found) if birds}


def tells_every_near_win(state: State, text: str) -> bool:
    _, _, warning = text.partition("One flock from winning:")
    return all(
        "wins the game" in text if seat == state.turn else f"{NAMES[seat]} (" in warning
        for seat in winners_in_one(state)
    )


def false_statements(text: str, state: State, move: Move, other: Move | None) -> list[str]:
    """`other` is the next best move in a hint, and the move played in a review."""
    reader = _Reader(state, move, other or move)
    return [sentence for sentence in re.split(r"(?<=\.) ", text) if not reader.is_true(sentence[:-1])]


class _Reader:
    def __init__(self, state: State, move: Move, other: Move) -> None:
        self.state, self.move, self.other = state, move, other
        self.hand, self.collection = Counter(state.hands[state.turn]), state.collections[state.turn]
        self.after, self.instead = self.hand_after(move), self.hand_after(other)
        self.taken, self.taken_instead = Counter(self.captured(move)), Counter(self.captured(other))
        self.unseen = sum(map(Counter, state.hands), Counter(state.deck)) - self.hand
        # What "them" and a bare number stand for: the species and the size of the flock last named.
        self.bird, self.needed, self.wins = Species.OWL, 0, False

    def is_true(self, sentence: str) -> bool:
        for pattern, holds in (self.of_a_plan() | self.of_a_comparison() | self.of_a_mistake()).items():
            if found := re.fullmatch(pattern, sentence):
                return bool(holds(*map(_value, found.groups())))
        return False

    def of_a_plan(self) -> dict[str, Callable[..., object]]:
        hand, after, move, state = self.hand, self.after, self.move, self.state
        return {
            rf"(?:Gather|Wait for) {_BIRDS}: {_PURPOSE}": self.is_still_to_gather,
            rf"You have {_BIRDS}: {_PURPOSE}": lambda n, bird, *why: (
                hand[bird] == n and self.serves(n, bird, *why)
            ),
            rf"Meanwhile, flock your {_BIRDS}: {_PURPOSE}": lambda n, bird, *why: (
                move == Flock(bird) and hand[bird] == n and self.serves(n, bird, *why)
            ),
            r"Empty your hand: .*": lambda: move != Draw(True),
            r"Stay in this round, and gather new birds": lambda: move == Draw(True),
            r"Draw, or the round ends now": lambda: not hand,
            r"Do not draw": lambda: move == Draw(False) and not hand,
            r"Do not draw: get rid of (.*)": lambda rest: move == Draw(False) and _lists(rest, hand),
            rf"This gets rid of {_BIRDS}, and leaves (.*)": lambda n, bird, rest: (
                hand[bird] - after[bird] == n and _lists(rest, after)
            ),
            rf"Lay {_BIRDS}: all that you hold": lambda n, bird: hand == {bird: n} and not after,
            r"You hold none yet": lambda: not hand[self.bird],
            r"You hold (\d+)": lambda n: hand[self.bird] == n,
            r"You hold (\d+), and flocking them now collects only one": lambda n: (
                hand[self.bird] == n and flock_worth(self.bird, n) == 1
            ),
            rf"This takes {_BIRDS}, so you can flock now": lambda n, bird: (
                self.taken[bird] == n and bird == self.bird and after[bird] >= self.needed
            ),
            rf"This takes {_BIRDS}, so you hold (\d+)": lambda n, bird, held: (
                self.taken[bird] == n and after[bird] == held
            ),
            rf"You lay {_BIRDS}, and keep (\d+)": lambda n, bird, held: hand[bird] - n == after[bird] == held,
            rf"You keep your {_BIRDS}": lambda n, bird: hand[bird] == after[bird] == n,
            r"This keeps them together, to flock this turn": lambda: after[self.bird] >= self.needed,
            r"This takes nothing, so you may draw": lambda: apply(state, move)[0].phase == "draw",
            r"This takes nothing": lambda: not self.taken,
            r"This takes (.*)": lambda taken: _lists(taken, self.taken),
            rf"Not drawing keeps your hand small, at {_CARDS}": lambda n: (
                move == Draw(False) and hand.total() == n
            ),
            rf"A draw may bring {_KIND}": lambda bird: move == Draw(True) and self.unseen[bird],
            r"A draw gives you more birds to lay": lambda: move == Draw(True),
            r"Flock them now": lambda: move == Flock(self.bird),
            rf"Then a flock of {_BIRDS} wins the game": lambda n, bird: winning_reason(
                plus(apply(state, move)[0].collections[state.turn], [bird] * flock_worth(bird, n))
            ),
            r"Keep your cards for next turn": lambda: move == Flock(None),
            r"That can empty your hand, and end the round": lambda: any(
                RoundEnded(state.turn) in events or end.winners for end, events in turn_ends(state, move)
            ),
            r"One flock from winning: (.*)": self.are_the_threats,
        }

    def of_a_comparison(self) -> dict[str, Callable[..., object]]:
        moves, hands = (self.move, self.other), (self.after, self.instead)
        flocked = {move.species for move in moves if isinstance(move, Flock)}
        close = r"About as good as [^:]*: "
        return {
            rf"{close}either way you hold at least {_BIRDS}": lambda n, bird: all(
                h[bird] >= n for h in hands
            ),
            rf"{close}both lay {_KIND}": lambda bird: all(
                isinstance(move, Lay) and move.species == bird for move in moves
            ),
            rf"{close}both are for a flock of {_KIND}": lambda bird: flocked == {bird, None},
            rf"{close}both add to your collection": lambda: len(flocked - {None}) == 2,
            rf"{close}neither leaves you over {_CARDS}": lambda n: all(
                hand.total() + 2 * (move == Draw(True)) <= n for move, hand in zip(moves, hands, strict=True)
            ),
            r"Better than .*%, against \d+%": lambda: True,  # its figures are played out again, from the hint
        }

    def of_a_mistake(self) -> dict[str, Callable[..., object]]:
        hand, could, left, played, state = self.hand, self.after, self.instead, self.other, self.state

        def wins(move: Move) -> bool:
            return any(end.winners == (state.turn,) for end, _ in turn_ends(state, move))

        def lays(bird: Species) -> bool:
            return isinstance(played, Lay) and played.species == bird

        return {
            r"Your move passed up that win": lambda: self.wins and wins(self.move) and not wins(played),
            rf"You laid {_KIND}, which left you (\d+) instead of (\d+)": lambda bird, n, more: (
                lays(bird) and left[bird] == n < more == could[bird]
            ),
            rf"Your move left you {_BIRDS} instead of (\d+)": lambda n, bird, more: (
                left[bird] == n < more == could[bird]
            ),
            rf"You put {_KIND} on the table for {_NAME}": lambda bird, name: (
                lays(bird) and name != NAMES[state.turn]
            ),
            rf"Your move left {_BIRDS} on the table for {_NAME}": lambda n, bird, name: (
                self.taken[bird] - self.taken_instead[bird] == n and name != NAMES[state.turn]
            ),
            rf"Your move left you {_CARDS} to get rid of, instead of (\d+)": lambda n, fewer: (
                size(apply(state, played)[0].hands[state.turn]) == n > fewer == could.total()
            ),
            rf"You passed up two cards, which might have been {_KIND}": lambda bird: (
                played == Draw(False) and self.unseen[bird]
            ),
            r"You passed up two cards, and so had fewer birds to lay": lambda: played == Draw(False),
            rf"You spent {_BIRDS} too soon, to collect (\d+)": lambda n, bird, kept: (
                played == Flock(bird) and hand[bird] == n and flock_worth(bird, n) == kept
            ),
            rf"You left a flock of {_BIRDS} in your hand, .*": lambda n, bird: (
                left[bird] == n and flock_worth(bird, n)
            ),
            r"Your hand was the same either way, .*": lambda: left == could,
        }

    def is_still_to_gather(self, n: int, bird: Species, big: str | None, purpose: str) -> bool:
        exact = n == (BIRDS[bird].big_flock if big else BIRDS[bird].small_flock)
        return self.serves(n, bird, big, purpose) and exact and self.hand[bird] < n

    def serves(self, n: int, bird: Species, big: str | None, purpose: str) -> bool:
        """Whether a flock of so many does what it is said to."""
        birds, had = 2 if big else 1, self.collection.get(bird, 0)
        self.bird, self.needed = bird, BIRDS[bird].big_flock if big else BIRDS[bird].small_flock
        self.wins = purpose.startswith("wins")
        does = {
            "wins": winning_reason(plus(self.collection, [bird] * birds)),
            "adds": not had,
            "counts": 0 < had < 3,
            "enlarges": True,
        }
        return flock_worth(bird, n) >= birds and bool(does[purpose.split()[0]])

    def are_the_threats(self, listing: str) -> bool:
        said = {
            name: set(re.findall(_KIND, birds)) for name, birds in re.findall(rf"{_NAME} \((.*?)\)", listing)
        }
        true = {
            NAMES[seat]: birds
            for seat, birds in winners_in_one(self.state).items()
            if seat != self.state.turn
        }
        return said.keys() == true.keys() and all(
            said[name] == birds or (not said[name] and len(birds) > 2) for name, birds in true.items()
        )

    def captured(self, move: Move) -> tuple[Species, ...]:
        event = apply(self.state, move)[1][0] if isinstance(move, Lay) else None
        return event.captured if isinstance(event, Laid) else ()

    def hand_after(self, move: Move) -> Counter[Species]:
        """Before any card is drawn or dealt."""
        if isinstance(move, Draw) or not move.species:
            return self.hand
        event = apply(self.state, move)[1][0]
        gone = event.count if isinstance(event, Laid) else self.hand[move.species]
        return self.hand - Counter({move.species: gone}) + Counter(self.captured(move))


def turn_ends(state: State, move: Move) -> Iterator[tuple[State, list[object]]]:
    """Each way to finish the turn with no draw, after this move."""
    after, events = apply(state, move)
    if after.phase in ("lay", "over"):
        yield after, [*events]
    else:
        for step in legal_moves(after):
            if step != Draw(True):
                yield from turn_ends(after, step)


def _value(text: str | None) -> object:
    if text and text.isdecimal():
        return int(text)
    return Species(text) if text in set(Species) else text


def _lists(text: str, heap: Counter[Species]) -> bool:
    if total := re.fullmatch(_CARDS, text):
        return int(total[1]) == heap.total()
    return {Species(bird): int(n) for n, bird in re.findall(_BIRDS, text)} == +heap
