"""One game at a table. Its state moves on only once the move is stored."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardtable.net.protocol.messages import RaceView, Update
from cardtable.net.protocol.payloads import as_payload
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table.write_queue import WriteQueue
from cardtable.rules import GAMES
from cardtable.rules.game import Outcome

RECAP_EVENTS = 24
HISTORY_EVENTS = 2000  # the most that a table keeps, for its bots and for those who arrive


class Progress(NamedTuple):
    """Where a game stands after `position` moves."""

    state: Any
    history: list[Any]
    position: int

    @classmethod
    def dealt(cls, header: GameHeader) -> "Progress":
        game = GAMES[header.setup.game]
        options = game.read_options(header.setup.options)
        return cls(game.deal(options, len(header.seats), int(header.seed)), [], 0)


class Match:
    def __init__(self, header: GameHeader, progress: Progress, write_queue: WriteQueue) -> None:
        self.game = GAMES[header.setup.game]
        self.state, self.history, self.position = progress
        self.outcome: Outcome | None = self.game.outcome(self.state)
        self.saving = False
        self._header = header
        self._write_queue = write_queue

    def seed_for(self, purpose: str) -> int:
        """Repeats with the game's seed, and gives nothing of it away."""
        digest = hashlib.sha256(f"{purpose}:{self._header.seed}:{self.position}".encode()).digest()
        return int.from_bytes(digest[:7])

    def play(self, moves: Sequence[object], then: Callable[[Sequence[Any]], None]) -> None:
        """Raises IllegalMoveError at once, or calls `then` with the events when they are on disk."""
        state, events = self.state, list[Any]()
        for move in moves:
            state, happened = self.game.apply(state, move)
            events += happened
        outcome = self.game.outcome(state)

        def stored() -> None:
            self.state, self.outcome, self.saving = state, outcome, False
            self.position += len(moves)
            self.history += events
            del self.history[:-HISTORY_EVENTS]
            then(events)

        self.saving = True
        winners = outcome.winners if outcome else None
        self._write_queue.append_moves(self._header.id, self.position, moves, winners, stored)

    def update(
        self,
        seat: int | None,
        events: Sequence[Any],
        recap: bool,
        clock_ms: int | None = None,
        race: RaceView | None = None,
    ) -> Update:
        view = as_payload(self.game.view(self.state, seat))
        return Update(self.position, view, as_payload(events), recap, self.outcome, clock_ms, race)
