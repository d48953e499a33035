"""A newcomer's request, which the players must all agree to."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.net.clock import Clock
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.features import CONSENT
from cardtable.net.protocol.messages import Refused, Said, SeatRequest
from cardtable.net.refusal import refuse_unless
from cardtable.net.table.people.player import Player, Sanction
from cardtable.net.table.people.poll import Poll, Question
from cardtable.net.table.people.seating import Seating

REQUESTS_A_MINUTE = 6
SECONDS_BEFORE_ASKING_AGAIN = 60

_QUESTION = "{name} asks to join: say /yes or /no. {name} demande à venir : dites /oui ou /non."
_ASKED = "The players are being asked. On demande aux joueurs."


class _Request(NamedTuple):
    asker: Player
    name: str
    seat: int | None


class Consent:
    def __init__(self, seating: Seating, clock: Clock, seconds: float, on_change: Callable[[], None]) -> None:
        self.poll = Poll(seating, clock, seconds)
        self._seating = seating
        self._clock = clock
        self._on_change = on_change
        self._request: _Request | None = None
        self._allowance = Allowance(REQUESTS_A_MINUTE, 60, clock)
        self._turned_down: deque[tuple[float, Sanction]] = deque(maxlen=2 * REQUESTS_A_MINUTE)

    def ask(
        self, asker: Player, seat: int | None, deciders: Callable[[], set[int]], granted: Callable[[], None]
    ) -> None:
        def settled(answer: bool | None) -> None:
            if answer:
                self._request = None
                granted()
            else:
                asker.peer.send(Refused("seat_unanswered" if answer is None else "seat_denied"))
                self._turn_down(asker)

        now = self._clock.time()
        refuse_unless(self._request is None, "seat_request_open")
        refuse_unless(self._seating.present, "seat_unanswered")
        too_soon = any(now < until and sanction.covers(asker) for until, sanction in self._turned_down)
        refuse_unless(not too_soon and self._allowance.take(), "too_often")
        self._request = _Request(asker, asker.name, seat)
        if CONSENT not in asker.understands and asker in self._seating.watchers:
            asker.peer.send(Said("", _ASKED))
        self.poll.open(Question(CONSENT, _QUESTION.format(name=asker.name), deciders, settled))
        self._on_change()

    def withdraw(self, player: Player) -> None:
        if self._request and self._request.asker is player:
            self.poll.cancel()
            self._turn_down(player)

    def view(self, player: Player) -> SeatRequest | None:
        if not self._request:
            return None
        (asker, name, seat), poll = self._request, self.poll
        return SeatRequest(
            poll.number, name, asker.speaker, seat, poll.waiting_for, poll.left_ms, asker is player
        )

    def _turn_down(self, asker: Player) -> None:
        self._request = None
        self._turned_down.append((self._clock.time() + SECONDS_BEFORE_ASKING_AGAIN, Sanction.on(asker)))
        self._on_change()
