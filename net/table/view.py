"""What people are shown of a table, and when: at a pace that no crowd can force."""

from collections.abc import Collection

from msgspec.structs import replace

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.protocol import messages
from cardtable.net.protocol.messages import ScoreLine, SeatView, Status, TableEvent, TableSummary, TableView
from cardtable.net.rate_limit import RateLimit
from cardtable.net.store.evening import BOT
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table import permissions, result, view
from cardtable.net.table.effects import Change, Send
from cardtable.net.table.life_cycle import Phase
from cardtable.net.table.player import Player
from cardtable.net.table.state import TableState

# So many in so many seconds. Spectators have their own, so that they never delay the players' news.
LIMITS: dict[Change, tuple[int, int]] = {"players": (30, 6), "watchers": (6, 3)}


def public(table: TableState) -> TableView:
    """The part that is the same for everyone."""
    header, seating, evening, unrated = table.header, table.seating, table.seating.evening, _unrated(table)
    view = TableView(
        code=header.code,
        game_id=header.id,
        setup=header.setup,
        status=table.status,
        seats=tuple(_seat(table, number) for number in range(len(header.seats))),
        you=None,
        creator=None if header.night else seating.creator,
        night=header.night,
        watchers=tuple(watcher.name for watcher in seating.watchers),
        unsaved=table.unsaved,
        watcher_speakers=tuple(watcher.speaker for watcher in seating.watchers),
        score=_score(table),
        games_played=evening.games,
        previous=evening.previous,
        rated=not unrated,
        unrated=unrated,
    )
    view = _with_question(table, view)
    if not (match := table.live_match):
        return replace(view, countdown_ms=table.timers.left_ms("rematch"), next_rung=table.next_rung)
    checking = table.phase is Phase.READY_CHECK
    return replace(
        view,
        paused=table.phase is Phase.PAUSED or match.interruptions.gathering,
        paused_by=match.interruptions.paused_by,
        unready=tuple(sorted(match.interruptions.unready)) if checking else (),
        countdown_ms=match.timers.left_ms("ready" if checking else "lead-in"),
    )


def personal(table: TableState, view: TableView, number: int | None, player: Player) -> TableView:
    seating, previous, request = table.seating, view.previous, view.seat_request
    if previous and player.identity in (played := seating.evening.previous_seats):
        previous = replace(previous, seat=played.index(player.identity))
    if view.rated and number is not None and (why := result.unrated_for_seat(seating.seat(number))):
        view = replace(view, rated=False, unrated=why)
    lost = (n for n, seat in seating.displaced() if seat.identity == player.identity)
    return replace(
        view,
        you=number,
        rejoin_code=None if number is None else seating.seat(number).rejoin_code,
        seat_request=request and replace(request, yours=request.speaker == player.speaker and number is None),
        previous=previous,
        lost_seat=next(lost, None) if number is None else None,
        actions=permissions.actions(table, player),
    )


def summary(header: GameHeader, status: Status) -> TableSummary:
    names, setup = tuple(seat.name for _, seat in header.people), header.setup
    bots = len(header.names) - len(names)
    return TableSummary(
        header.code, setup.game, status, names, bots, len(header.seats), False, setup.turn_days
    )


def _unrated(table: TableState) -> str:
    if not table.match:
        return result.unrated_before_deal(table.header)
    if table.match.outcome:
        return table.seating.evening.unrated
    return result.unrated_in_play(table.header, table.match.progress, table.seating.covered())


def _seat(table: TableState, number: int) -> SeatView | None:
    if not (seat := table.header.seats[number]):
        return None
    if seat.bot:
        return SeatView(seat.name, seat.bot, rung=seat.rung, auto=seat.auto)
    away, conceded = number not in table.seating.present, number in table.conceded
    return SeatView(
        seat.name,
        away=away,
        covered=conceded or (away and number in table.seating.covered()),
        wants_rematch=seat.again,
        speaker=table.speaker_at(number),
        head_start_ms=seat.head_start_ms,
        conceded=conceded,
        visiting_bot=is_visiting_bot(seat.identity),
    )


def _with_question(table: TableState, view: TableView) -> TableView:
    if undecided := table.seating.undecided():
        view = replace(
            view, proposal=messages.Proposal(table.header.terms, "terms", None, tuple(undecided), 0)
        )
    if not (asked := table.header.question):
        return view
    number, waiting_for, left_ms = asked.number, asked.waiting_for, table.timers.left_ms("vote") or 0
    if asked.kind == "take_back":
        return replace(view, take_back=messages.TakeBackRequest(number, asked.by or 0, waiting_for, left_ms))
    if asked.kind == "call_off":
        return replace(view, proposal=messages.Proposal(number, "call_off", asked.by, waiting_for, left_ms))
    speaker = table.services.speakers.of(asked.identity)
    request = messages.SeatRequest(
        number, asked.name, speaker, asked.seat, waiting_for, left_ms, given_by=asked.by
    )
    return replace(view, seat_request=request)


def _score(table: TableState) -> tuple[ScoreLine, ...]:
    speaker_of = table.services.speakers.of
    lines = (
        ScoreLine(
            tally.name, "" if identity.startswith(BOT) else speaker_of(identity), tally.played, tally.wins
        )
        for identity, tally in table.seating.evening.score.items()
    )
    return tuple(sorted(lines, key=lambda line: (-line.total, not line.speaker, line.played, line.name)))


class Announcer:
    def __init__(self, table: TableState) -> None:
        self.told: dict[Player, TableView] = {}
        self.owed: set[Player] = set()  # they get their view whatever the limits say
        self.reports: list[TableEvent] = []  # each follows the view that shows it
        self._table = table
        self._limits = {change: RateLimit(*limit, table.timers.now) for change, limit in LIMITS.items()}
        self._untold: set[Change] = set()

    @property
    def has_news(self) -> bool:
        return bool(self._untold or self.owed)

    def note(self, changes: Collection[Change]) -> None:
        self._untold.update(change for change in changes if change != "unseen")

    def forget(self, player: Player) -> None:
        self.told.pop(player, None)
        self.owed.discard(player)

    def offer_take_back(self, player: Player) -> list[Send]:
        """Or withdraws it. Their last view is mended, which costs a fifth of a new one."""
        if self.has_news or not (told := self.told.get(player)):
            self.owed.add(player)
            return []
        view = replace(told, actions=permissions.with_take_back(self._table, player, told.actions))
        self.told[player] = view
        return [Send(player, view)] if view.actions != told.actions else []

    def views(self) -> list[Send]:
        """Those that are due now, and differ from the last."""
        table, everyone = self._table, bool(self._untold) and self._may_tell_everyone()
        if not everyone and not self.owed:
            return []
        public, sends = view.public(table), []
        for number, player in table.seating.audience():
            if everyone or player in self.owed:
                personal = view.personal(table, public, number, player)
                if personal != self.told.get(player):
                    self.told[player] = personal
                    sends.append(Send(player, personal))
        self.owed.clear()
        if everyone:
            reports = [report for report in self.reports if report.game_id == table.header.id]
            sends += (Send(player, report) for report in reports for player in self.told)
            self._untold.clear()
            self.reports.clear()
        return sends

    def _may_tell_everyone(self) -> bool:
        """If not, a timer brings the table back here when it may."""
        limits = [limit for change, limit in self._limits.items() if change in self._untold]
        unlimited = "urgent" in self._untold or self._table.services.place == "solo"
        allowed = unlimited or any(limit.take() for limit in limits)
        self._table.timers.cancel("views")
        if not allowed:
            self._table.timers.set("views", min(limit.wait() for limit in limits), lambda: None)
        return allowed
