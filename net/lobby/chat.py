"""The lobby's chat. However many talk and listen, it takes only a small slice of any turn of the loop."""

from collections import deque
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from cardtable.net.clock import Alarm, Clock
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.club_messages import LobbyLine, LobbySaid
from cardtable.net.store.reports import Excerpt, SaidLine, around
from cardtable.net.table.player import Player
from cardtable.net.text import plain

LINES_KEPT = 30  # for those who come later; a listener who falls further behind misses some
LINES_TO_REPORT = 500
ROUND_SECONDS = 0.05
LISTENERS_A_ROUND = 50


class _Line(NamedTuple):
    number: int
    author: Player
    shown: LobbyLine
    size: int


class LobbyChat:
    def __init__(self, clock: Clock, bytes_a_second: int) -> None:
        self._alarm = Alarm(clock)
        self._budget = bytes_a_second * ROUND_SECONDS
        self._lines: deque[_Line] = deque(maxlen=LINES_KEPT)
        self._said: deque[tuple[str, SaidLine]] = deque(maxlen=LINES_TO_REPORT)  # each with its speaker
        self._next_number = count(1).__next__
        self._heard: dict[Visitor, int] = {}  # the number of each one's last line; the furthest behind first

    def join(self, visitor: Visitor) -> None:
        if visitor not in self._heard:
            self._heard[visitor] = 0
            self._catch_up(visitor, recap=True)

    def leave(self, visitor: Visitor) -> None:
        self._heard.pop(visitor, None)

    def say(self, visitor: Visitor, typed: str) -> None:
        if not (text := plain(typed)):
            return
        shown = LobbyLine(visitor.name, text, visitor.speaker)
        size = len(f"{shown.name}{text}{shown.speaker}".encode())
        self._lines.append(_Line(self._next_number(), visitor, shown, size))
        self._said.append((visitor.speaker, SaidLine(visitor.identity, visitor.name, text)))
        if visitor in self._heard:
            self._catch_up(visitor)
        if not self._alarm.is_set:
            self._round()

    def withdraw(self, unwanted: Callable[[Player], bool]) -> None:
        """Those who come later are not shown the lines of these authors."""
        self._lines = deque((line for line in self._lines if not unwanted(line.author)), LINES_KEPT)

    def forget(self, identity: str) -> None:
        """A deleted profile's lines."""
        self.withdraw(lambda author: author.identity == identity)
        self._said = deque((one for one in self._said if one[1].identity != identity), LINES_TO_REPORT)

    def excerpt(self, speaker: str, text: str) -> Excerpt | None:
        meant = {line for by, line in self._said if by == speaker and line.text == text}
        return around([line for _, line in self._said], meant.__contains__)

    def stop(self) -> None:
        self._alarm.cancel()

    def _round(self) -> None:
        """After one that sent anything comes a pause, in which new lines gather."""
        served = spent = 0
        while self._heard and self._lines:
            listener, heard = next(iter(self._heard.items()))
            if heard >= self._lines[-1].number or served == LISTENERS_A_ROUND or spent >= self._budget:
                break
            served, spent = served + 1, spent + self._catch_up(listener)
        if served:
            self._alarm.set(ROUND_SECONDS, self._round)

    def _catch_up(self, listener: Visitor, recap: bool = False) -> int:
        """Returns about how many bytes that took."""
        heard = self._heard.pop(listener)
        self._heard[listener] = self._lines[-1].number if self._lines else heard
        lines = [line for line in self._lines if line.number > heard and listener.hears(line.author)]
        if lines or recap:
            listener.peer.send(LobbySaid(tuple(line.shown for line in lines), recap))
        return sum(line.size for line in lines)
