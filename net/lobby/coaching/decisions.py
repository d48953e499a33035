"""A player's decisions in a finished game, and playing on from one of them against bots."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtable.bots import ROSTERS
from cardtable.net.bot_pool import BotPool
from cardtable.net.link import Peer
from cardtable.net.lobby.past_games import PastGames
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.protocol.coaching import PracticeBegun, PracticeHint, PracticeUpdate
from cardtable.net.protocol.messages import ReviewedMove
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import StoredGame
from cardtable.net.store.move_log import standing
from cardtable.net.table.progress import HISTORY_EVENTS
from cardtable.rules import GAMES
from cardtable.rules.game import AnyGame

MAX_REVIEWED = 300  # the latest of a player's decisions; a usual game has about 40


class Decision(NamedTuple):
    state: Any
    events_seen: int
    move: Any


@dataclass(frozen=True)
class Decisions:
    stored: StoredGame
    seat: int
    by_number: dict[int, Decision]  # a number is how many moves came before
    events: Sequence[Any]

    @property
    def game(self) -> AnyGame:
        return GAMES[self.stored.header.setup.game]

    @property
    def bots(self) -> list[str]:
        """By seat, who plays it in a try: its own bot, or the table's level in place of a person."""
        header = self.stored.header
        setup, ladder = header.setup, ROSTERS[header.setup.game].ladder
        strengths = (
            (seat.bot, seat.rung) if seat.bot else (setup.level, setup.rung) for seat in header.seats if seat
        )
        return [ladder.bot(rung) if rung and rung in ladder.rungs else level for level, rung in strengths]

    @property
    def hinted_at(self) -> tuple[int, ...]:
        """The numbers of those whose answer a hint gave away."""
        seat = self.stored.header.seats[self.seat]
        return seat.hinted_at if seat else ()

    def begun(self, number: int, puzzles_due: int = 0) -> PracticeBegun:
        header = self.stored.header
        setup, names = header.setup, tuple(header.names)
        return PracticeBegun(header.id, number, setup.game, setup.options, names, self.seat, puzzles_due)

    def accuracy(self, review: Sequence[ReviewedMove]) -> int:
        """The percentage of those moves than which none was clearly better."""
        read = self.game.read_move
        sound = sum(read(one.judgement.best_move) == self.by_number[one.number].move for one in review)
        return 100 * sound // len(review)

    def view(self, number: int) -> Any:
        return self.game.view(self.by_number[number].state, self.seat)

    def history(self, number: int) -> Sequence[Any]:
        seen = self.by_number[number].events_seen
        return self.events[max(0, seen - HISTORY_EVENTS) : seen]


def has_a_coach(game: str) -> bool:
    return game in ROSTERS and ROSTERS[game].coach is not None


async def decisions_in(
    game_id: str, visitor: Visitor, past_games: PastGames, replayer: Replayer, seat: int | None
) -> Decisions:
    """`seat`: which of theirs, if that matters. Linking a device can give one profile two in a game."""
    found: deque[tuple[int, Decision]] = deque(maxlen=MAX_REVIEWED)
    events = list[Any]()
    async with replayer.queue_of(visitor.peer.address):
        stored, own = await past_games.finished_game(visitor, game_id)
        seat = own if seat is None else seat
        name = stored.header.setup.game
        if seat is None or not has_a_coach(name):
            raise RefusalError("not_now")
        before, number, entries = None, -1, standing(stored.entries)
        async for step in replayer.steps(stored):
            if number >= 0 and GAMES[name].to_move(before) == seat and "cover" not in entries[number].made_by:
                found.append((number, Decision(before, len(events), step.move)))
            before, number = step.state, number + 1
            events += step.events
    return Decisions(stored, seat, dict(found), events)


class Attempt:
    def __init__(self, decisions: Decisions, number: int, seed: int, peer: Peer, bot_pool: BotPool) -> None:
        self.game, self._seat, self._bots = decisions.game, decisions.seat, decisions.bots
        self._history = deque(decisions.history(number), maxlen=HISTORY_EVENTS)
        self._state = decisions.by_number[number].state
        if (coach := ROSTERS[self.game.name].coach) and coach.afresh:
            self._state = coach.afresh(self._state, list(self._history), seed)
        self._position, self._seed, self._peer, self._bot_pool = number, seed, peer, bot_pool

    def show_to(self, peer: Peer) -> None:
        """From now on, its moves go there."""
        self._peer = peer
        self._send(list(self._history), recap=True)

    def require_turn(self, position: int) -> None:
        refuse_unless(position == self._position and not self.game.outcome(self._state), "stale")
        refuse_unless(self.game.to_move(self._state) == self._seat, "not_your_turn")

    def play(self, move: object) -> None:
        self._state, events = self.game.apply(self._state, move)
        self._position += 1
        self._history += events
        self._send(events)

    async def let_the_bots_answer(self) -> None:
        game = self.game
        while not game.outcome(self._state) and (seat := game.to_move(self._state)) != self._seat:
            await asyncio.sleep(0)  # the quick bots think on the loop
            view, history = game.view(self._state, seat), list(self._history)
            seed, asker = self._seed + self._position, self._peer.address
            self.play(await self._bot_pool.choose(game.name, self._bots[seat], view, history, seed, asker))

    async def give_hint(self) -> None:
        position, view = self._position, self.game.view(self._state, self._seat)
        hint = await self._bot_pool.hint(self.game.name, view, self._history, position, self._peer.address)
        self._peer.send(PracticeHint(position, hint))

    def _send(self, events: Sequence[Any], recap: bool = False) -> None:
        view, outcome = self.game.view(self._state, self._seat), self.game.outcome(self._state)
        self._peer.send(PracticeUpdate(self._position, view, events, recap, outcome))
