"""One game at a table. Its state moves on only once the move is stored."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any

from cardtable.net.protocol.messages import RaceView, Update
from cardtable.net.protocol.payloads import as_payload
from cardtable.net.store import games
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table.write_queue import WriteQueue
from cardtable.rules import GAMES
from cardtable.rules.game import Outcome
from cardtable.rules.record import replay

RECAP_EVENTS = 24


class Match:
    def __init__(self, header: GameHeader, moves: list[object], write_queue: WriteQueue) -> None:
        self.game = GAMES[header.setup.game]
        self.state: Any = None
        self.history: list[Any] = []
        for step in replay(games.StoredGame(header, moves, finished=False).record()):
            self.state = step.state
            self.history += step.events
        self.position = len(moves)
        self.saving = False
        self._header = header
        self._write_queue = write_queue

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)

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

        def stored() -> None:
            self.state, self.saving = state, False
            self.position += len(moves)
            self.history += events
            then(events)

        outcome = self.game.outcome(state)
        self.saving = True
        winners = outcome.winners if outcome else None
        self._write_queue.write(
            games.append_moves, self._header.id, self.position, moves, winners, then=stored
        )

    def update(
        self,
        seat: int | None,
        events: Sequence[Any] | None,
        clock_ms: int | None = None,
        race: RaceView | None = None,
    ) -> Update:
        """With no events, a recap of the latest."""
        return Update(
            position=self.position,
            view=as_payload(self.game.view(self.state, seat)),
            events=as_payload(self.history[-RECAP_EVENTS:] if events is None else events),
            recap=events is None,
            outcome=self.outcome,
            clock_ms=clock_ms,
            race=race,
        )
