"""A newcomer's request, which the players must all agree to. Play goes on meanwhile."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from cardtable.net.clock import Alarm, Clock
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.features import CONSENT
from cardtable.net.protocol.messages import Refused, Said, SeatRequest
from cardtable.net.refusal import Reason, refuse_unless
from cardtable.net.table.people.player import Player, Sanction
from cardtable.net.table.people.seating import Seating

REQUESTS_A_MINUTE = 6
SECONDS_BEFORE_ASKING_AGAIN = 60

# An app that does not understand a request is told in its chat, by the one speaker who has no name.
# The host does not know its language.
CHAT_ANSWERS = {"/yes": True, "/oui": True, "/no": False, "/non": False}
_QUESTION = "{name} asks to join: say /yes or /no. {name} demande à venir : dites /oui ou /non."
_ASKED = "The players are being asked. On demande aux joueurs."


@dataclass
class _Request:
    number: int
    asker: Player
    name: str
    seat: int | None
    deadline: float
    deciders: Callable[[], set[int]]
    granted: Callable[[], None]
    asked: set[int] = field(default_factory=set)
    agreed: set[int] = field(default_factory=set)
    told_in_chat: set[Player] = field(default_factory=set)


class Consent:
    def __init__(self, seating: Seating, clock: Clock, seconds: float, on_change: Callable[[], None]) -> None:
        self._seating = seating
        self._clock = clock
        self._seconds = seconds
        self._on_change = on_change
        self._request: _Request | None = None
        self._count = 0
        self._alarm = Alarm(clock)
        self._allowance = Allowance(REQUESTS_A_MINUTE, 60, clock)
        self._turned_down: deque[tuple[float, Sanction]] = deque(maxlen=2 * REQUESTS_A_MINUTE)

    def ask(
        self, asker: Player, seat: int | None, deciders: Callable[[], set[int]], granted: Callable[[], None]
    ) -> None:
        """Whoever is among the `deciders` at any time before the end has to agree, unless they leave."""
        now = self._clock.time()
        refuse_unless(self._request is None, "seat_request_open")
        refuse_unless(self._seating.present, "seat_unanswered")
        too_soon = any(now < until and sanction.covers(asker) for until, sanction in self._turned_down)
        refuse_unless(not too_soon and self._allowance.take(), "too_often")
        self._count += 1
        self._request = _Request(self._count, asker, asker.name, seat, now + self._seconds, deciders, granted)
        self._alarm.set(self._seconds, self.lapse)
        if CONSENT not in asker.understands and asker in self._seating.watchers:
            asker.peer.send(Said("", _ASKED))
        self.review()
        self._on_change()

    def awaits(self, seat: int | None) -> int | None:
        """The number of the request that this seat has yet to answer."""
        request = self._request
        return request.number if request and seat in request.asked - request.agreed else None

    def answer(self, seat: int, number: int, allow: bool) -> None:
        refuse_unless(self.awaits(seat) == number, "stale")
        assert self._request
        if allow:
            self._request.agreed.add(seat)
            self.review()
            self._on_change()
        else:
            self._turn_down("seat_denied")

    def review(self) -> None:
        """After people have come or gone."""
        if not (request := self._request):
            return
        staying = {number for number, seat in self._seating.people() if not seat.left}
        request.asked = (request.asked | request.deciders()) & staying
        if not request.asked:
            self.lapse()
        elif request.asked <= request.agreed:
            self._end()
            request.granted()
        else:
            self._ask_in_chat(request)

    def withdraw(self, player: Player) -> None:
        if self._request and self._request.asker is player:
            self._turn_down(None)

    def lapse(self) -> None:
        if self._request:
            self._turn_down("seat_unanswered")

    def view(self, player: Player) -> SeatRequest | None:
        if not (request := self._request):
            return None
        asker, waiting_for = request.asker, tuple(sorted(request.asked - request.agreed))
        left_ms = max(0, round(1000 * (request.deadline - self._clock.time())))
        return SeatRequest(
            request.number, request.name, asker.speaker, request.seat, waiting_for, left_ms, asker is player
        )

    def _ask_in_chat(self, request: _Request) -> None:
        for seat in request.asked - request.agreed:
            player = self._seating.present.get(seat)
            if player and CONSENT not in player.understands and player not in request.told_in_chat:
                request.told_in_chat.add(player)
                player.peer.send(Said("", _QUESTION.format(name=request.name)))

    def _turn_down(self, reason: Reason | None) -> None:
        assert self._request
        asker = self._request.asker
        self._end()
        self._turned_down.append((self._clock.time() + SECONDS_BEFORE_ASKING_AGAIN, Sanction.on(asker)))
        if reason:
            asker.peer.send(Refused(reason))
        self._on_change()

    def _end(self) -> None:
        self._request = None
        self._alarm.cancel()
