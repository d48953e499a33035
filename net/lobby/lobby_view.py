"""What people in the lobby see of the tables and of each other, within a budget of bytes."""

from itertools import islice

from msgspec.structs import replace

from cardtable.net.clock import Alarm, Clock
from cardtable.net.lobby.people.presence import Presence, as_person
from cardtable.net.lobby.table_index import TableIndex
from cardtable.net.protocol.frames import frame
from cardtable.net.protocol.messages import LobbyChanges, LobbyView, changes_between
from cardtable.net.table.player import Player

MAX_TABLES_SHOWN = 60
MAX_PEOPLE_SHOWN = 60
REFRESH_SECONDS = 0.25  # changes are gathered for this long
MAX_SENT_AT_ONCE = 200  # each is a system call, however small


class LobbyViews:
    def __init__(self, tables: TableIndex, people: Presence, clock: Clock, bytes_a_second: int) -> None:
        self._tables = tables
        self._people = people
        self._alarm, self._second_look = Alarm(clock), Alarm(clock)
        self._arrived: list[Player] = []
        self._budget = bytes_a_second * REFRESH_SECONDS
        self._common: dict[frozenset[str], LobbyView] = {}  # by an app's games
        self._shown: dict[Player, LobbyView] = {}  # the one who has waited longest comes first

    def changed(self) -> None:
        self._common.clear()
        if not self._alarm.is_set:
            self._alarm.set(REFRESH_SECONDS, self._refresh)

    def show(self, player: Player) -> None:
        """They have come to the lobby."""
        self.hide(player)
        view = self._shown[player] = self._view(player)
        player.peer.send(view)
        self._arrived.append(player)
        if not self._second_look.is_set:
            self._second_look.set(0, self._show_what_arriving_changed)

    def hide(self, player: Player) -> None:
        self._shown.pop(player, None)

    def stop(self) -> None:
        self._alarm.cancel()
        self._second_look.cancel()

    def _show_what_arriving_changed(self) -> None:
        """Such as that the table which they left has closed. They would see it vanish a moment later."""
        arrived, self._arrived = self._arrived[:MAX_SENT_AT_ONCE], []
        for player in arrived:
            if (old := self._shown.get(player)) and (new := self._view(player)) != old:
                self._shown[player] = new
                player.peer.send(changes_between(old, new))

    def _refresh(self) -> None:
        spent = sent = 0
        # Most people go from the same view to the same view. Both are kept, so that their ids stay theirs.
        made: dict[tuple[int, int], tuple[LobbyChanges, int, object]] = {}
        for player, old in list(self._shown.items()):
            if (new := self._view(player)) is old:
                continue
            if new == old:
                self._shown[player] = new
                continue
            if sent and (spent >= self._budget or sent >= MAX_SENT_AT_ONCE):
                self._alarm.set(REFRESH_SECONDS, self._refresh)
                return
            if (step := (id(old), id(new))) not in made:
                message = changes_between(old, new)
                made[step] = message, len(frame(message)), (old, new)
            message, size, _ = made[step]
            del self._shown[player]
            self._shown[player] = new
            player.peer.send(message)
            spent, sent = spent + size, sent + 1

    def _view(self, player: Player) -> LobbyView:
        common = self._common.get(player.games) or self._common_view(player.games)
        summaries = map(self._tables.summary, self._tables.holding(player.identity))
        own = {
            summary.code: replace(summary, yours=True)
            for summary in summaries
            if summary.game in player.games
        }
        if not own:
            return common
        others = (summary for summary in common.tables if summary.code not in own)
        return replace(common, tables=(*own.values(), *others)[:MAX_TABLES_SHOWN])

    def _common_view(self, games: frozenset[str]) -> LobbyView:
        playable = (summary for summary in self._tables.public() if summary.game in games)
        count = sum(self._tables.public_counts[game] for game in games)
        tables = tuple(islice(playable, min(count, MAX_TABLES_SHOWN)))
        shown = list(islice(self._people.everyone(), MAX_PEOPLE_SHOWN))
        names, here = tuple(person.name for person in shown), tuple(map(as_person, shown))
        view = self._common[games] = LobbyView(tables, count, names, len(self._people), here)
        return view
