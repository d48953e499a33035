"""A question that certain seats must all say yes to, in time. Play goes on meanwhile."""

from collections.abc import Callable
from typing import NamedTuple

from cardtable.net.clock import Alarm, Clock
from cardtable.net.protocol.messages import Said
from cardtable.net.refusal import refuse_unless
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.seating import Seating

# An app that does not understand a question is asked in its chat, by the one speaker who has no name.
# The host does not know its language.
CHAT_ANSWERS = {"/yes": True, "/oui": True, "/no": False, "/non": False}


class Question(NamedTuple):
    feature: str  # of the apps that can ask it themselves
    in_chat: str
    deciders: Callable[[], set[int]]  # whoever is among them at any time has to agree, unless they leave
    settled: Callable[[bool | None], None]  # None: it lapsed


class Poll:
    def __init__(self, seating: Seating, clock: Clock, seconds: float) -> None:
        self.number = 0
        self.question: Question | None = None
        self._seating = seating
        self._clock = clock
        self._seconds = seconds
        self._alarm = Alarm(clock)
        self._asked: set[int] = set()
        self._agreed: set[int] = set()
        self._told_in_chat: set[Player] = set()

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return tuple(sorted(self._asked - self._agreed))

    @property
    def left_ms(self) -> int:
        return self._alarm.left_ms or 0

    def open(self, question: Question) -> None:
        self.number, self.question = self.number + 1, question
        self._alarm.set(self._seconds, self.lapse)
        self.review()

    def answer(self, seat: int, number: int, allow: bool) -> None:
        refuse_unless(number == self.number and seat in self.waiting_for, "stale")
        if allow:
            self._agreed.add(seat)
            self.review()
        else:
            self._settle(False)

    def review(self) -> None:
        """After people have come or gone."""
        if not (question := self.question):
            return
        staying = {number for number, seat in self._seating.people() if not seat.left}
        self._asked = (self._asked | question.deciders()) & staying
        if not self.waiting_for:
            self._settle(True if self._asked else None)
        for player in filter(None, map(self._seating.present.get, self.waiting_for)):
            if question.feature not in player.understands and player not in self._told_in_chat:
                self._told_in_chat.add(player)
                player.peer.send(Said("", question.in_chat))

    def lapse(self) -> None:
        self._settle(None)

    def cancel(self) -> None:
        """With no word to whoever asked."""
        self.question, self._asked, self._agreed, self._told_in_chat = None, set(), set(), set()
        self._alarm.cancel()

    def _settle(self, answer: bool | None) -> None:
        if question := self.question:
            self.cancel()
            question.settled(answer)
