"""One game at a table. Its state moves on only once the entry is stored."""

import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from cardtable.net.protocol.messages import RaceView, Update
from cardtable.net.protocol.payloads import as_payload
from cardtable.net.store.move_log import Conceded, Entry, Maker, TakenBack
from cardtable.net.table.play.books import Books
from cardtable.net.table.play.progress import Progress
from cardtable.rules.game import Outcome

RECAP_EVENTS = 24


class Match:
    def __init__(self, progress: Progress, books: Books) -> None:
        self.game = progress.game
        self.progress = progress
        self.outcome: Outcome | None = progress.outcome
        self.saving = False
        self.books = books
        self._waiting: deque[Callable[[], None]] = deque()

    @property
    def state(self) -> Any:
        return self.progress.state

    @property
    def history(self) -> list[Any]:
        return self.progress.history

    @property
    def position(self) -> int:
        return self.progress.position

    @property
    def has_backlog(self) -> bool:
        return bool(self._waiting) and not self.outcome

    def seed_for(self, purpose: str) -> int:
        """Repeats with the game's seed, and gives nothing of it away."""
        digest = hashlib.sha256(f"{purpose}:{self.books.header.seed}:{self.position}".encode()).digest()
        return int.from_bytes(digest[:7])

    def play(
        self, moves: Sequence[object], maker_at: Callable[[int], Maker], then: Callable[[Sequence[Any]], None]
    ) -> None:
        """Raises IllegalMoveError at once, or calls `then` with the events when they are on disk."""
        after, entries, events = self.progress.copy(), [], list[Any]()
        for move in moves:
            state, happened = self.game.apply(after.state, move)
            made_by = tuple(map(maker_at, self.game.actors_in(after.state, move)))
            entries.append(self.books.entry(move, made_by))
            after.advance(move, state, happened, made_by)
            events += happened
        self._commit(entries, after, lambda: then(events))

    def take_back(self, seat: int, then: Callable[[], None]) -> None:
        after = self.progress.copy()
        self._commit([self.books.entry(TakenBack(seat, after.take_back(seat)), ("player",))], after, then)

    def concede(self, seat: int, maker: Maker, then: Callable[[], None]) -> None:
        after = self.progress.copy()
        after.concede(seat, self.books.header)
        self._commit([self.books.entry(Conceded(seat), (maker,))], after, then)

    def when_idle(self, action: Callable[[], None]) -> None:
        """Now, or as soon as no entry is being stored; never, if the game is over by then."""
        self._waiting.append(action)
        self._catch_up()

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

    def _commit(self, entries: Sequence[Entry], after: Progress, then: Callable[[], None]) -> None:
        def stored() -> None:
            self.progress, self.outcome, self.saving = after, after.outcome, False
            then()
            self._catch_up()

        after.position += len(entries)
        self.saving = True
        self.books.commit(entries, after, stored)

    def _catch_up(self) -> None:
        while self._waiting and not self.saving and not self.outcome:
            self._waiting.popleft()()
