"""Tells everyone at a table how it stands, at a pace that no crowd can force."""

from typing import Literal, Protocol

from cardtable.net.clock import Clock
from cardtable.net.pacing import Allowance, Throttle
from cardtable.net.protocol.features import EVENING, WHOLE_LOG
from cardtable.net.protocol.messages import Message, Said, TableEvent, TableView
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.seating import Seating

# So many in so many seconds. Spectators have their own, so that they never delay the players' news.
FOR_PLAYERS_NEWS = (30, 6)
FOR_WATCHERS_NEWS = (6, 3)
WHOLE_LOGS = (12, 12)  # for players, and as many for spectators

Deed = Literal["conceded", "took_back", "paused", "resumed", "gave_seat", "handed_over"]

# For an app that knows no TableEvent, and would be puzzled by what follows.
_IN_CHAT: dict[Deed, str] = {
    "conceded": "{name} concedes. {name} abandonne.",
    "took_back": "{name} takes a move back. {name} reprend un coup.",
    "paused": "{name} pauses the game: say /no to play on. {name} fait une pause : dites /non pour jouer.",
    "resumed": "{name} ends the pause. {name} met fin à la pause.",
}


class Views(Protocol):
    def public(self) -> TableView: ...

    def personal(self, public: TableView, number: int | None, player: Player) -> TableView: ...


class Announcer:
    def __init__(self, seating: Seating, clock: Clock, views: Views) -> None:
        self._seating = seating
        self._views = views
        self._told: dict[Player, TableView] = {}
        self._whole_logs = Allowance(*WHOLE_LOGS, clock)
        self.players_news = Throttle(*FOR_PLAYERS_NEWS, clock, self.tell_everyone)
        self.watchers_news = Throttle(*FOR_WATCHERS_NEWS, clock, self.tell_everyone)

    def tell_everyone(self) -> None:
        public = self._views.public()
        for number, player in self._seating.audience():
            self._send(public, number, player)

    def tell(self, player: Player) -> None:
        self._send(self._views.public(), self._seating.seat_of(player), player)

    def forget(self, player: Player) -> None:
        self._told.pop(player, None)

    def report(self, deed: Deed, seat: int, to: int | None = None) -> None:
        name = self._seating.seat(seat).name
        event = TableEvent(deed, name, "" if to is None else self._seating.seat(to).name)
        for _, player in self._seating.audience():
            if EVENING in player.understands:
                player.peer.send(event)
            elif deed in _IN_CHAT:
                player.peer.send(Said("", _IN_CHAT[deed].format(name=name)))

    def send_all(self, message: Message, feature: str | None = None) -> None:
        for _, player in self._seating.audience():
            if feature is None or feature in player.understands:
                player.peer.send(message)

    def may_send_whole_log(self, player: Player) -> bool:
        seated = self._seating.seat_of(player) is not None
        return WHOLE_LOG in player.understands and self._whole_logs.take("seat" if seated else "")

    def _send(self, public: TableView, number: int | None, player: Player) -> None:
        view = self._views.personal(public, number, player)
        if view != self._told.get(player):
            self._told[player] = view
            player.peer.send(view)
