"""The deal, a flip, a scramble, the call and the end of a round."""

from msgspec.structs import replace

from cardtable.rules.game import IllegalMoveError, Outcome
from cardtable.rules.gobbit.cards import DECK, Pile, chameleons, face_of
from cardtable.rules.gobbit.events import Called, Event, Flipped, RoundWon, Slapped
from cardtable.rules.gobbit.judge import Verdict, judge, right_slaps
from cardtable.rules.gobbit.moves import CEMETERY, Flip, Move, Options, Scramble, Slap
from cardtable.rules.gobbit.state import State
from cardtable.rules.gobbit.view import view_of
from cardtable.rules.shuffle import shuffled

QUIET_LIMIT = 60


def deal(options: Options, seats: int, seed: int, number: int = 0) -> State:
    cards = shuffled(DECK, seed, number)
    each = len(cards) // seats
    return State(
        draws=tuple(cards[seat * each : (seat + 1) * each] for seat in range(seats)),
        discards=((),) * seats,
        cemetery=cards[seats * each :],
        scores=(0,) * seats,
        options=options,
        seed=seed,
        shuffles=number + 1,
    )


def legal_moves(state: State) -> list[Move]:
    """The flip, and each right slap by itself. Any other scramble is legal too."""
    if state.phase == "over":
        return []
    view = view_of(state, None)
    return [Flip(state.turn), *(Scramble((slap,)) for seat in view.seats for slap in right_slaps(view, seat))]


def outcome(state: State) -> Outcome | None:
    return Outcome(state.winners, "target") if state.phase == "over" else None


def apply(state: State, move: Move) -> tuple[State, list[Event]]:
    if state.phase == "over":
        raise IllegalMoveError("over", "the game is over")
    piles = _Piles(state)
    if isinstance(move, Flip):
        piles.flip(move.seat)
    else:
        piles.scramble(move.slaps)
    return piles.settle(), piles.events


class _Piles:
    """The piles while one move is carried out."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.seats = range(len(state.draws))
        self.draws = list(state.draws)
        self.discards = list(state.discards)
        self.cemetery = state.cemetery
        self.turn = state.turn
        self.quiet = state.quiet
        self.events: list[Event] = []

    def flip(self, seat: int) -> None:
        if seat != self.turn:
            raise IllegalMoveError(
                "not_your_turn", f"it is seat {self.turn}'s turn to flip, not seat {seat}'s"
            )
        if not self.draws[seat]:
            self._take(seat, seat)
        card, self.draws[seat] = self.draws[seat][0], self.draws[seat][1:]
        self.discards[seat] = (card, *self.discards[seat])
        self.turn = (seat + 1) % len(self.seats)
        self.quiet += 1
        self.events.append(Flipped(seat, face_of(card)))

    def scramble(self, slaps: tuple[Slap, ...]) -> None:
        for slap in slaps:
            for seat in (slap.seat, slap.hit):
                if seat != CEMETERY and seat not in self.seats:
                    raise IllegalMoveError("no_such_seat", f"there is no seat {seat}")
        view = view_of(self.before, None)
        callers: list[int] = []
        for slap in slaps:
            verdict = judge(view, slap)
            if verdict is Verdict.IGNORED or (verdict is Verdict.CALL and slap.seat in callers):
                continue
            if verdict is Verdict.CALL:
                callers.append(slap.seat)
            target = None if slap.hit == CEMETERY else view.faces[slap.hit]
            moved = self._carry_out(slap, verdict)
            own = view.faces[slap.seat]
            self.events.append(Slapped(slap.seat, slap.hit, verdict, own, target, moved, slap.ms))
            if len(self._living()) == 1:
                return
        if callers:
            self._call(callers)

    def settle(self) -> State:
        living = self._living()
        state = replace(
            self.before,
            draws=tuple(self.draws),
            discards=tuple(self.discards),
            cemetery=self.cemetery,
            turn=min(living, key=lambda seat: (seat - self.turn) % len(self.seats)),
            quiet=self.quiet,
        )
        if len(living) > 1 and self.quiet < QUIET_LIMIT:
            return state
        winner = max(living, key=lambda seat: (len(self._cards(seat)), chameleons(self._cards(seat)), -seat))
        points = 1 + chameleons(self._cards(winner))
        scores = tuple(score + points * (seat == winner) for seat, score in enumerate(state.scores))
        self.events.append(RoundWon(winner, points, stalled=len(living) > 1))
        if scores[winner] >= state.options.target:
            return replace(state, scores=scores, phase="over", winners=(winner,))
        return replace(
            deal(state.options, len(scores), state.seed, state.shuffles), scores=scores, turn=winner
        )

    def _carry_out(self, slap: Slap, verdict: Verdict) -> int:
        if verdict.error:
            return self._bury(slap.seat)
        if slap.hit == CEMETERY:
            return 0
        return self._bury(slap.hit) if verdict is Verdict.KILL else self._take(slap.seat, slap.hit)

    def _call(self, callers: list[int]) -> None:
        first, living = callers[0], self._living()
        last = [seat for seat in living if seat not in callers]
        last = last or [seat for seat in callers if seat in living][-1:]
        if self.before.options.circle:
            won = len(self.cemetery)
            self.draws[first] += self.cemetery
            self.cemetery, self.quiet = (), 0
            for seat in last:
                self._bury(seat)
        else:
            won = sum(self._take(first, seat) for seat in last)
        for seat in self.seats:
            self._take(seat, seat)
        self.events.append(Called(first, tuple(last), won))

    def _take(self, taker: int, owner: int) -> int:
        """The owner's discard pile goes, turned over, under the taker's draw pile."""
        pile, self.discards[owner] = self.discards[owner], ()
        self.draws[taker] += pile[::-1]
        if pile and taker != owner:
            self.quiet = 0
        return len(pile)

    def _bury(self, owner: int) -> int:
        pile, self.discards[owner] = self.discards[owner], ()
        self.cemetery = pile + self.cemetery
        if pile:
            self.quiet = 0
        return len(pile)

    def _cards(self, seat: int) -> Pile:
        return self.draws[seat] + self.discards[seat]

    def _living(self) -> list[int]:
        return [seat for seat in self.seats if self._cards(seat)]
