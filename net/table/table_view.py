"""What people are shown of a table."""

from collections.abc import Callable
from typing import Protocol

from msgspec.structs import replace

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.protocol.messages import ScoreLine, SeatView, Status, TableSummary, TableView
from cardtable.net.store.evening import BOT, Evening
from cardtable.net.store.game_header import GameHeader, Seat
from cardtable.net.table.dealer import Dealer
from cardtable.net.table.people.absences import Absences
from cardtable.net.table.people.consent import Consent
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.play import rating
from cardtable.net.table.play.books import Books
from cardtable.net.table.play.director import Director
from cardtable.net.table.play.hold import Hold
from cardtable.net.table.play.take_backs import TakeBacks
from cardtable.net.table.services import Services
from cardtable.net.table.write_queue import WriteQueue


class Shown(Protocol):
    """The table, as its views see it."""

    absences: Absences
    books: Books
    consent: Consent
    dealer: Dealer
    director: Director | None
    header: GameHeader
    hold: Hold
    seating: Seating
    services: Services
    take_backs: TakeBacks
    write_queue: WriteQueue

    @property
    def status(self) -> Status: ...


class TableViews:
    def __init__(self, table: Shown) -> None:
        self._table = table

    def public(self) -> TableView:
        table, speaker_of = self._table, self._table.services.speakers.of
        header, seating, hold, evening = table.header, table.seating, table.hold, table.books.evening
        playing, unrated = table.status == "playing", self._unrated()
        return TableView(
            code=header.code,
            game_id=header.id,
            setup=header.setup,
            status=table.status,
            seats=_seats(seating, speaker_of),
            you=None,
            creator=seating.creator,
            watchers=tuple(watcher.name for watcher in seating.watchers),
            paused=hold.paused_by is not None or (playing and table.absences.gathering),
            unsaved=table.write_queue.failing,
            watcher_speakers=tuple(watcher.speaker for watcher in seating.watchers),
            score=_score(evening, speaker_of),
            games_played=evening.games,
            previous=evening.previous,
            rated=not unrated,
            unrated=unrated,
            paused_by=hold.paused_by,
            unready=tuple(sorted(hold.unready)),
            countdown_ms=hold.countdown_ms if playing else table.dealer.rematch_ms,
            take_back=table.take_backs.view(),
            next_rung=None if playing else table.dealer.next_rung,
        )

    def personal(self, public: TableView, number: int | None, player: Player) -> TableView:
        table, previous = self._table, public.previous
        if previous and player.identity in (played := table.books.evening.previous_seats):
            previous = replace(previous, seat=played.index(player.identity))
        if public.rated and number is not None and (why := rating.for_seat(table.seating.seat(number))):
            public = replace(public, rated=False, unrated=why)
        return replace(
            public,
            you=number,
            rejoin_code=None if number is None else table.seating.seat(number).rejoin_code,
            seat_request=table.consent.view(player),
            previous=previous,
            lost_seat=table.seating.lost_by(player.identity) if number is None else None,
        )

    def _unrated(self) -> str:
        table, director = self._table, self._table.director
        if director is None:
            return rating.before_deal(table.header)
        if director.match.outcome:
            return table.books.evening.unrated
        return rating.in_play(table.header, director.match.progress, table.seating.covered)


def summary(header: GameHeader, status: Status) -> TableSummary:
    names, setup = tuple(seat.name for _, seat in header.people), header.setup
    bots = len(header.names) - len(names)
    return TableSummary(
        header.code, setup.game, status, names, bots, len(header.seats), False, setup.turn_days
    )


def _seats(seating: Seating, speaker_of: Callable[[str], str]) -> tuple[SeatView | None, ...]:
    def view(number: int, seat: Seat) -> SeatView:
        if seat.bot:
            return SeatView(seat.name, seat.bot, rung=seat.rung, auto=seat.auto)
        player, conceded = seating.present.get(number), number in seating.conceded
        return SeatView(
            seat.name,
            away=not player,
            covered=number in seating.covered or conceded,
            wants_rematch=seat.again,
            speaker=player.speaker if player else speaker_of(seat.identity or ""),
            head_start_ms=seat.head_start_ms,
            conceded=conceded,
            visiting_bot=is_visiting_bot(seat.identity),
        )

    return tuple(view(number, seat) if seat else None for number, seat in enumerate(seating.header.seats))


def _score(evening: Evening, speaker_of: Callable[[str], str]) -> tuple[ScoreLine, ...]:
    lines = (
        ScoreLine(
            tally.name, "" if identity.startswith(BOT) else speaker_of(identity), tally.played, tally.wins
        )
        for identity, tally in evening.score.items()
    )
    return tuple(sorted(lines, key=lambda line: (-line.total, not line.speaker, line.played, line.name)))
