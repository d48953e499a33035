"""A table's chat: who may speak now, and who hears it."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from cardtable.net.clock import Clock
from cardtable.net.pacing import Allowance
from cardtable.net.protocol.messages import Said
from cardtable.net.refusal import refuse_unless
from cardtable.net.store.game_header import Unread
from cardtable.net.table.people.player import Player, Sanction
from cardtable.net.table.people.seating import Seating
from cardtable.net.table.people.speakers import Speakers
from cardtable.net.text import MAX_CHAT_CHARS, plain

BURST_SECONDS = 5
LINES_EACH = 5
WATCHERS_LINES = 15  # all of them together
MOST_UNREAD = 10  # for each seat of a slow game; the oldest give way


class _Line(NamedTuple):
    time: float
    author: Player
    held_against: Sanction

    def counts_for(self, player: Player) -> bool:
        if self.author.connected:
            return self.author.speaker == player.speaker
        return self.held_against.covers(player)


class Chat:
    def __init__(self, seating: Seating, clock: Clock, speakers: Speakers, save: Callable[[], None]) -> None:
        self._speakers, self._save = speakers, save
        self._seating = seating
        self._clock = clock
        self._recent: deque[_Line] = deque()
        self._watchers = Allowance(WATCHERS_LINES, BURST_SECONDS, clock)

    def say(self, player: Player, typed: str) -> None:
        refuse_unless(len(typed) <= MAX_CHAT_CHARS, "chat_too_long", str(MAX_CHAT_CHARS))
        now, number = self._clock.time(), self._seating.seat_of(player)
        while self._recent and now - self._recent[0].time >= BURST_SECONDS:
            self._recent.popleft()
        refuse_unless(sum(line.counts_for(player) for line in self._recent) < LINES_EACH, "too_much_chat")
        refuse_unless(number is not None or self._watchers.take(), "too_much_chat")
        self._recent.append(_Line(now, player, Sanction.on(player)))
        if not (text := plain(typed)):  # last, since it is the costly part
            return
        said = Said(player.name if number is None else self._seating.seat(number).name, text, player.speaker)
        for _, listener in self._seating.audience():
            if listener.hears(player):
                listener.peer.send(said)
        if number is not None and self._seating.header.setup.turn_days:
            self._keep_for_the_absent(Unread(player.identity, said.name, text))

    def deliver_unread(self, number: int, player: Player) -> None:
        seat = self._seating.seat(number)
        if lines := seat.unread:
            seat.unread = ()
            self._save()
            for line in lines:
                if (speaker := self._speakers.of(line.identity)) not in player.mutes:
                    player.peer.send(Said(line.name, line.text, speaker))

    def _keep_for_the_absent(self, line: Unread) -> None:
        """In a slow game the players are seldom there together."""
        for number in (absent := self._seating.awaited()):
            seat = self._seating.seat(number)
            seat.unread = (*seat.unread, line)[-MOST_UNREAD:]
        if absent:
            self._save()
