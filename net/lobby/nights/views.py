"""What people are shown of the nights. Changes are gathered, and sent a few at a time."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from cardtable.net.clock import Alarm
from cardtable.net.club.night import Night, standings
from cardtable.net.lobby.nights.director import Director
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.nights import NightLine, Nights, NightSummary, NightTableLine, NightView
from cardtable.net.table.services import Services

LINES_SHOWN = 30
TABLES_SHOWN = 12
REFRESH_SECONDS = 0.3
SENT_AT_ONCE = 20
BETWEEN_BATCHES_SECONDS = 0.01


class _Board(NamedTuple):
    """What is the same for everyone."""

    director: Director
    night: Night
    summary: NightSummary
    lines: dict[int, NightLine]  # by entrant, the best first
    numbers: dict[str, int]  # by identity
    tables: dict[tuple[int, ...], NightTableLine]  # by who sits there


class NightViews:
    def __init__(
        self,
        services: Services,
        presence: Presence,
        directors: Mapping[str, Director],
        may_manage: Callable[[Visitor, Night], bool],
    ) -> None:
        self._services, self._presence, self._directors, self._may_manage = (
            services,
            presence,
            directors,
            may_manage,
        )
        self._alarm = Alarm(services.clock)
        self._boards: dict[str, _Board] = {}
        self._stale = False
        self._following: dict[Visitor, str] = {}
        self._entering: dict[Visitor, bool] = {}  # who follow a night, and have yet to be told so
        self._told: dict[Visitor, tuple[object, object]] = {}  # of the list, and of the night followed
        self._behind: dict[Visitor, None] = {}  # a set that keeps its order
        self._expecting: dict[Visitor, tuple[Director, Night]] = {}  # with the night as it was

    def expect_change(self, visitor: Visitor, director: Director) -> None:
        """Whoever has asked for a change sees it as soon as it is stored, ahead of the others."""
        self._expecting[visitor] = director, director.stored

    def changed(self) -> None:
        for visitor, (director, was) in list(islice(self._expecting.items(), SENT_AT_ONCE)):
            if director.stored is not was:
                del self._expecting[visitor]
                self._catch_up(director)
                self._tell(visitor)
        self._stale = True
        if not self._alarm.is_set:
            self._alarm.set(REFRESH_SECONDS, self._refresh)

    def stop(self) -> None:
        self._alarm.cancel()

    def greet(self, visitor: Visitor) -> None:
        self.forget(visitor)
        self._tell(visitor)

    def follow(self, visitor: Visitor, night_id: str) -> None:
        if not night_id:
            self._following.pop(visitor, None)
            return
        self._following[visitor], self._entering[visitor] = night_id, True
        if visitor in self._expecting:  # or they would first be told that they have not joined
            self.changed()
        else:
            self._catch_up(self._directors[night_id])
            self._tell(visitor)

    def follows(self, visitor: Visitor, night_id: str) -> bool:
        return self._following.get(visitor) == night_id

    def forget(self, visitor: Visitor) -> None:
        for known in (self._following, self._entering, self._told, self._behind, self._expecting):
            known.pop(visitor, None)

    def _catch_up(self, director: Director) -> None:
        board = self._boards.get(night_id := director.stored.id)
        if not board or board.night is not director.stored:
            self._boards[night_id] = self._board(director)

    def _refresh(self) -> None:
        self._expecting.clear()
        if self._stale and not self._behind:
            self._stale, self._behind = False, dict.fromkeys(self._presence.all_windows())
            self._boards = {night_id: self._board(one) for night_id, one in self._directors.items()}
        for visitor in list(islice(self._behind, SENT_AT_ONCE)):
            del self._behind[visitor]
            self._tell(visitor)
        if self._behind or self._stale:
            self._alarm.set(BETWEEN_BATCHES_SECONDS if self._behind else REFRESH_SECONDS, self._refresh)

    def _tell(self, visitor: Visitor) -> None:
        boards = [board for board in self._boards.values() if visitor.games.issuperset(board.night.games)]
        boards = [board for board in boards if board.night.rounds]  # else it was ended with nothing played
        if visitor.is_bot or not (boards or visitor in self._told):
            return
        boards.sort(key=lambda board: _urgency(board, visitor))
        listed = tuple(_summary_for(board, visitor) for board in boards)
        followed = next((board for board in boards if board.night.id == self._following.get(visitor)), None)
        view = followed and self._view(followed, visitor)
        entering = self._entering.pop(visitor, False)
        told_list, told_view = self._told.get(visitor, ((), None))
        self._told[visitor] = listed, view
        if listed != told_list:
            visitor.peer.send(Nights(tuple(map(_timed, boards, listed))))
        if followed and view and (entering or view != told_view):
            visitor.peer.send(replace(view, night=_timed(followed, view.night), entering=entering))

    def _view(self, board: _Board, visitor: Visitor) -> NightView:
        own, manages = board.numbers.get(visitor.identity), self._may_manage(visitor, board.night)
        lines = dict(board.lines if manages else islice(board.lines.items(), LINES_SHOWN))
        if own is not None and own in board.lines:
            lines[own] = replace(board.lines[own], yours=True)
        own_table = [replace(line, yours=True) for seats, line in board.tables.items() if own in seats]
        others = islice((line for seats, line in board.tables.items() if own not in seats), TABLES_SHOWN)
        return NightView(_summary_for(board, visitor), tuple(lines.values()), (*own_table, *others), manages)

    def _board(self, director: Director) -> _Board:
        night, lines = director.stored, {}
        seated = {number for table in night.in_play for number in table.seats}
        for number, place, points, wins, played in standings(night):
            entrant = night.entrants[number]
            here = self._presence.find(self._services.speakers.of(entrant.identity))
            away = "" if here or night.round_days else "away"
            doing = "playing" if number in seated else away if entrant.entry == "playing" else entrant.entry
            name = here.name if here else entrant.name
            lines[number] = NightLine(
                number, place, name, points, wins, played, doing * (night.stage != "over")
            )
        left = director.left_seconds
        summary = NightSummary(
            *(night.id, night.code, night.name, night.games, night.rounds, night.round_days, night.stage),
            *(len(night.played), len(lines)),
            # Until it is sent, this holds what the time left is worked out from, which stays the same.
            None if left is None else director.deadline,
        )
        names = [lines[n].name if n in lines else one.name for n, one in enumerate(night.entrants)]
        tables = {
            one.seats: NightTableLine(one.code, tuple(names[n] for n in one.seats)) for one in night.in_play
        }
        removed_first = sorted(enumerate(night.entrants), key=lambda each: each[1].entry != "removed")
        withdrawn = night.withdrawn()
        numbers = {one.identity: n for n, one in removed_first}
        entered = {identity: n for identity, n in numbers.items() if n not in withdrawn}
        return _Board(director, night, summary, lines, entered, tables)


def _urgency(board: _Board, visitor: Visitor) -> tuple[object, ...]:
    """A live night under way comes first, and a league only if there is no night."""
    night = board.night
    over, outsider = night.stage == "over", visitor.identity not in board.numbers
    return over, bool(night.round_days), night.stage == "open" and night.starts, outsider, -night.starts


def _summary_for(board: _Board, visitor: Visitor) -> NightSummary:
    if (number := board.numbers.get(visitor.identity)) is None:
        return board.summary
    line = board.lines.get(number)
    place = line.place if line and line.played else 0
    return replace(board.summary, entry=board.night.entrants[number].entry, place=place)


def _timed(board: _Board, summary: NightSummary) -> NightSummary:
    return (
        summary
        if summary.left_seconds is None
        else replace(summary, left_seconds=board.director.left_seconds)
    )
