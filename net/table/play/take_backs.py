"""A request to take a turn back, which every other person in the game must agree to."""

from collections.abc import Callable

from cardtable.net.clock import Clock
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.features import EVENING
from cardtable.net.protocol.messages import Refused, TakeBackRequest
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.people.poll import Poll, Question
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play.director import Director

REFUSALS = (2, 60)  # so many requests that fail in so many seconds, for each seat

_QUESTION = "{name} asks to undo a move: say /yes or /no. {name} veut reprendre un coup : /oui ou /non."


class TakeBacks:
    def __init__(self, seating: Seating, clock: Clock, seconds: float, on_change: Callable[[], None]) -> None:
        self.poll = Poll(seating, clock, seconds)
        self._seating = seating
        self._on_change = on_change
        self._refusals = Allowance(*REFUSALS, clock)
        self._seat = 0
        self._turn = 0  # where the turn in question began, so that nobody agrees to one and undoes another

    def ask(self, director: Director, seat: int) -> None:
        refuse_unless(director.match.game.take_backs, "not_now")
        refuse_unless(not self.poll.question, "take_back_open")
        if (turn := director.match.progress.latest_turn(seat)) is None:
            raise RefusalError("nothing_to_take_back")

        def others() -> set[int]:
            people = {number for number, other in self._seating.people() if not other.left}
            return people - {seat, *director.match.progress.conceded}

        def settled(answer: bool | None) -> None:
            if answer:
                director.take_back(seat, turn)
            else:
                self._refusals.take(str(seat))
                if asker := self._seating.present.get(seat):
                    asker.peer.send(Refused("take_back_unanswered" if answer is None else "take_back_denied"))
            self._on_change()

        if not others():
            director.take_back(seat, turn)
            return
        refuse_unless(not self._refusals.wait(str(seat)), "too_often")
        self._seat, self._turn = seat, turn
        self.poll.open(
            Question(EVENING, _QUESTION.format(name=self._seating.seat(seat).name), others, settled)
        )
        self._on_change()

    def review(self, director: Director) -> None:
        """It is withdrawn if the asker plays another turn, or goes."""
        if not self.poll.question:
            return
        progress, seat = director.match.progress, self._seat
        asking = seat in self._seating.present and seat not in progress.conceded
        if asking and not director.match.outcome and progress.latest_turn(seat) == self._turn:
            self.poll.review()
        else:
            self.poll.cancel()
            self._on_change()

    def view(self) -> TakeBackRequest | None:
        poll = self.poll
        return (
            TakeBackRequest(poll.number, self._seat, poll.waiting_for, poll.left_ms)
            if poll.question
            else None
        )
