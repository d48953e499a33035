"""A table's chat: who may speak now, who hears it, and what is kept for those who come back."""

from collections import deque
from collections.abc import Iterable

from cardtable.net.protocol.club_messages import LobbyLine
from cardtable.net.protocol.messages import ChatRecap, Said
from cardtable.net.rate_limit import RateLimit
from cardtable.net.refusal import refuse_unless
from cardtable.net.store.chat import ChatLine, Conversation, Listener
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.reports import Excerpt, SaidLine, around
from cardtable.net.table.effects import Outbox, SaveChat
from cardtable.net.table.player import Player, Sanction
from cardtable.net.table.state import TableState
from cardtable.net.text import MAX_CHAT_CHARS, fits, plain

BURST_SECONDS = 5
LINES_EACH = 5
WATCHERS_LINES = 15  # all of them together
# By whether its author was seated. They are counted apart, so that spectators cannot wipe a conversation.
LINES_KEPT = {True: 200, False: 50}
LISTENERS_KEPT = 100


class TableChat:
    """Like a move, a line is announced once it is stored. It does not wait for a store that is failing."""

    def __init__(self, table: TableState, talk: Conversation, outbox: Outbox) -> None:
        self._table, self._seating, self._outbox = table, table.seating, outbox
        self._each = RateLimit(LINES_EACH, BURST_SECONDS, table.timers.now)
        self._watchers = RateLimit(WATCHERS_LINES, BURST_SECONDS, table.timers.now)
        self._authors: deque[tuple[Player, Sanction]] = deque(maxlen=2 * WATCHERS_LINES)  # of the last lines
        self._lines, self._listeners = list(talk.lines), dict(talk.listeners)
        marks = (mark or 0 for listener in talk.listeners.values() for mark in listener)
        self._next_number = max([-1, *(line.number for line in talk.lines), *marks]) + 1
        self._unannounced: dict[int, Player] = {}  # the authors, by number
        self._caught_up: set[Player] = set()

    def say(self, player: Player, typed: str) -> None:
        seating = self._seating
        number, key = seating.seat_of(player), self._counted_as(player)
        refuse_unless(fits(typed, MAX_CHAT_CHARS), "chat_too_long", str(MAX_CHAT_CHARS))
        refuse_unless(
            not self._each.wait(key) and (number is not None or self._watchers.take()), "too_much_chat"
        )
        self._each.charge(key)
        if key == player.speaker:
            self._authors.append((player, Sanction.on(player)))
        if not (text := plain(typed)):  # last, since it is the costly part
            return
        name = player.name if number is None else seating.seat(number).name
        self._add(ChatLine(self._next_number, player.identity, name, text, number is not None), player)
        if self._table.unsaved:
            self.announce_all()

    def stored(self, write: SaveChat) -> None:
        self._announce([line.number for line in write.news.lines])

    def announce_all(self) -> None:
        self._announce(list(self._unannounced))

    def catch_up(self, player: Player) -> None:
        """Someone who has just been shown the table gets what was said since they first came to it."""
        if player in self._caught_up:
            return
        self._caught_up.add(player)
        if not (listener := self._listeners.get(player.identity)):
            return
        heard, missed = list[LobbyLine](), list[Said]()
        for line in self._lines:
            speaker = self._table.services.speakers.of(line.identity)
            hidden = line.number in self._unannounced or player.mutes.hides_speaker(speaker)
            if line.number < listener.first_line or hidden:
                continue
            if listener.first_missed is None or line.number < listener.first_missed:
                heard.append(LobbyLine(line.name, line.text, speaker))
            else:
                missed.append(Said(line.name, line.text, speaker))
        self._outbox.send(player, ChatRecap(tuple(heard)))
        for said in missed:
            self._outbox.send(player, said)
        if listener.first_missed is not None:
            self._listeners[player.identity] = Listener(listener.first_line)
            self._outbox.writes.append(SaveChat(Conversation((), dict(self._listeners)), ()))

    def excerpt(self, reporter: Player, speaker: str, text: str) -> Excerpt | None:
        """That line and those around it, of what was said since the reporter came."""
        first = self._listeners.get(reporter.identity, Listener(self._next_number)).first_line
        lines = [
            SaidLine(line.identity, line.name, line.text) for line in self._lines if line.number >= first
        ]
        speaker_of = self._table.services.speakers.of
        return around(lines, lambda line: line.text == text and speaker_of(line.identity) == speaker)

    def forget(self, player: Player) -> None:
        self._caught_up.discard(player)

    def reassign(self, change: ProfileChange) -> None:
        talk = change.conversation(Conversation(tuple(self._lines), self._listeners))
        self._lines, self._listeners = list(talk.lines), dict(talk.listeners)
        self._drop_unannounced()

    def _add(self, line: ChatLine, author: Player) -> None:
        self._next_number += 1
        self._lines.append(line)
        self._unannounced[line.number] = author
        dropped = [one for one in self._lines if one.seated == line.seated][: -LINES_KEPT[line.seated]]
        if dropped:
            self._lines = [one for one in self._lines if one not in dropped]
            self._drop_unannounced()
        before, self._listeners = self._listeners, self._listeners_of(line.number)
        changed = dict(self._listeners) if self._listeners != before else {}
        self._outbox.writes.append(SaveChat(Conversation((line,), changed), [one.number for one in dropped]))

    def _listeners_of(self, number: int) -> dict[str, Listener]:
        """With all who are at the table for that line, and a mark on those who miss it."""
        seated = [seat.identity for _, seat in self._seating.header.people if seat.identity]
        at_table = dict.fromkeys([*seated, *(player.identity for _, player in self._seating.audience())])
        gone = [identity for identity in self._listeners if identity not in at_table]
        hearing, listeners = {player.identity for player in self._caught_up}, {}
        for identity in [*gone, *at_table][-LISTENERS_KEPT:]:
            first, missed = self._listeners.get(identity, Listener(number))
            listeners[identity] = Listener(
                first, number if missed is None and identity not in hearing else missed
            )
        return listeners

    def _announce(self, numbers: Iterable[int]) -> None:
        authors = {number: self._unannounced.pop(number) for number in numbers if number in self._unannounced}
        for line in self._lines if authors else ():
            if author := authors.get(line.number):
                said = Said(line.name, line.text, author.speaker)
                for _, listener in self._seating.audience():
                    if listener in self._caught_up and listener.hears(author):
                        self._outbox.send(listener, said)

    def _drop_unannounced(self) -> None:
        kept = {line.number for line in self._lines}
        self._unannounced = {number: author for number, author in self._unannounced.items() if number in kept}

    def _counted_as(self, player: Player) -> str:
        """Coming back under a new identity is no way to say more."""
        gone = (sanction for author, sanction in self._authors if not author.connected)
        spent = (
            one.speaker for one in gone if one.covers(player) and self._each.wait(one.speaker, LINES_EACH)
        )
        return next(spent, player.speaker)


def join_writes(waiting: SaveChat, later: SaveChat) -> None:
    """Makes a write that has not begun do the work of both. It never holds more lines than are kept."""
    lines = (*waiting.news.lines, *later.news.lines)
    unwritten = {line.number for line in lines}
    waiting.dropped = [*waiting.dropped, *(number for number in later.dropped if number not in unwritten)]
    waiting.news = Conversation(
        tuple(line for line in lines if line.number not in later.dropped),
        later.news.listeners or waiting.news.listeners,
    )
