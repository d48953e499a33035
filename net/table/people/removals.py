"""Whom a table's creator has sent away."""

from collections import deque

from cardtable.net.store.game_header import GameHeader
from cardtable.net.table.people.player import Player, Sanction

REMEMBERED = 200


class Removals:
    def __init__(self, header: GameHeader) -> None:
        self._header = header
        self._doubts: deque[Sanction] = deque(maxlen=REMEMBERED)
        self._vouched_for: deque[str] = deque(maxlen=REMEMBERED)

    def bar(self, sanction: Sanction) -> None:
        self._header.removed = [*self._header.removed, sanction.speaker][-REMEMBERED:]
        self.doubt(sanction)

    def doubt(self, sanction: Sanction) -> None:
        self._doubts.append(sanction)
        if sanction.speaker in self._vouched_for:
            self._vouched_for.remove(sanction.speaker)

    def vouch_for(self, player: Player) -> None:
        self._vouched_for.append(player.speaker)

    def bars(self, player: Player) -> bool:
        return any(map(player.has_gone_by, self._header.removed))

    def doubts(self, player: Player) -> bool:
        """Whether they may be someone who was sent away, and so need the creator's consent."""
        return player.speaker not in self._vouched_for and any(doubt.covers(player) for doubt in self._doubts)
