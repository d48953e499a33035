"""Tells everyone at a table how it stands, at a pace that no crowd can force."""

from collections.abc import Callable

from msgspec.structs import replace

from cardtable.net.clock import Clock
from cardtable.net.pacing import Throttle
from cardtable.net.protocol.messages import TableView
from cardtable.net.table.people.consent import Consent
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.seating import Seating

# So many views in so many seconds. Spectators have their own, so that they never delay the players' news.
FOR_PLAYERS_NEWS = (30, 6)
FOR_WATCHERS_NEWS = (6, 3)


class Announcer:
    def __init__(
        self, seating: Seating, consent: Consent, clock: Clock, public_view: Callable[[], TableView]
    ) -> None:
        self._seating = seating
        self._consent = consent
        self._public_view = public_view
        self._told: dict[Player, TableView] = {}
        self.players_news = Throttle(*FOR_PLAYERS_NEWS, clock, self.tell_everyone)
        self.watchers_news = Throttle(*FOR_WATCHERS_NEWS, clock, self.tell_everyone)

    def tell_everyone(self) -> None:
        public = self._public_view()
        for number, player in self._seating.audience():
            self._send(public, number, player)

    def tell(self, player: Player) -> None:
        self._send(self._public_view(), self._seating.seat_of(player), player)

    def forget(self, player: Player) -> None:
        self._told.pop(player, None)

    def _send(self, public: TableView, number: int | None, player: Player) -> None:
        rejoin_code = None if number is None else self._seating.seat(number).rejoin_code
        view = replace(public, you=number, rejoin_code=rejoin_code, seat_request=self._consent.view(player))
        if view != self._told.get(player):
            self._told[player] = view
            player.peer.send(view)
