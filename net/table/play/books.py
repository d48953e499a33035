"""Writes a game's entries, and in the same transaction what follows: the next deadline, or the result."""

from collections.abc import Callable, Sequence

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.protocol.messages import PastGame
from cardtable.net.store import StoredGame
from cardtable.net.store.evening import BOT, Evening
from cardtable.net.store.move_log import Entry, Maker, TakenBack
from cardtable.net.store.slow_games import Turn
from cardtable.net.store.table_store import Ending
from cardtable.net.store.tables import Keeping
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play import rating
from cardtable.net.table.play.progress import Progress
from cardtable.net.table.services import Services
from cardtable.net.table.write_queue import WriteQueue

SLOW_TABLE_DAYS = 14


class Books:
    """A table keeps one for all its games."""

    def __init__(self, seating: Seating, services: Services, write_queue: WriteQueue) -> None:
        self.header = seating.header
        self.evening = Evening()
        self.turn: Turn | None = None
        self.rating_changes: tuple[RatingChange, ...] = ()  # by the latest entry
        self._seating = seating
        self._services = services
        self._write_queue = write_queue

    def take_up(self, stored: StoredGame) -> None:
        self.evening, self.turn = stored.evening or Evening(), stored.turn

    def put_away(self, in_play: bool) -> None:
        """A slow game keeps its table until it is over, and then for long enough to be looked at."""
        limits, slow = self._services.limits, self.header.setup.turn_days and self.header.people
        seconds = DAY_SECONDS * (SLOW_TABLE_DAYS if slow else 1)
        keeping = Keeping(
            self._services.uptime.now(), seconds, limits.kept_tables, limits.kept_tables_per_address
        )
        self._write_queue.put_away(self.header.id, None if slow and in_play else keeping)

    def entry(self, deed: object, made_by: tuple[Maker, ...]) -> Entry:
        return Entry(deed, int(self._services.date()), made_by)

    def commit(self, entries: Sequence[Entry], after: Progress, then: Callable[[], None]) -> None:
        def stored(changes: tuple[RatingChange, ...]) -> None:
            self.turn, self.rating_changes = turn, changes
            if ending:
                self.evening = ending.evening
            then()

        ending = self._ending(after)
        turn = None if ending else self._turn(after, afresh=isinstance(entries[-1].deed, TakenBack))
        self._write_queue.append(self.header.id, after.position - len(entries), entries, turn, ending, stored)

    def start_turn(self, progress: Progress) -> None:
        """A slow game's first, or one whose deadline was lost."""
        if not progress.outcome and not self.turn and (turn := self._turn(progress, afresh=True)):
            self.turn = turn
            self._write_queue.append(self.header.id, progress.position, (), turn, None, lambda _: None)

    def _turn(self, progress: Progress, afresh: bool) -> Turn | None:
        """The time is for a whole turn, however many moves that takes."""
        if not (days := self.header.setup.turn_days):
            return None
        mover, now = progress.game.to_move(progress.state), self._services.uptime.now()
        if self._seating.bot_at(mover) or mover in progress.conceded:
            return Turn(mover, now)
        same_turn = self.turn and self.turn.mover == mover and not afresh
        return self.turn if same_turn else Turn(mover, now + days * DAY_SECONDS)

    def _ending(self, progress: Progress) -> Ending | None:
        if not (outcome := progress.outcome):
            return None
        header, seats = self.header, [seat for seat in self.header.seats if seat]
        result = rating.result(header, progress, self._seating.covered, int(self._services.date()))
        game = PastGame(
            *(header.id, header.setup.game, tuple(header.names), header.started or 0),
            *(progress.position, True, outcome.winners, None),
        )
        identities = tuple(seat.identity or BOT + seat.name for seat in seats)
        # Whoever took a seat over keeps what they won in it, though the result is not theirs.
        winners = {n for n in outcome.winners if result.placings[n].won or seats[n].dealt_to}
        unrated = rating.in_play(header, progress, self._seating.covered)
        return Ending(outcome.winners, result, self.evening.after(game, identities, winners, unrated))
