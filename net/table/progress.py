"""Where a game stands, and what its log says of each seat."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.move_log import Maker
from cardtable.rules import GAMES
from cardtable.rules.game import CALLED_OFF, CONCEDED, FORFEIT, TIME_UP, Outcome

HISTORY_EVENTS = 2000  # the most that a table keeps, for its bots and for those who arrive
TURNS_KEPT = {"host": 20, "solo": 1000}  # of everyone's together, to take back


class _TurnStart(NamedTuple):
    seat: int
    state: Any
    moves: int
    events: int


class Progress:
    def __init__(self, header: GameHeader) -> None:
        """As dealt."""
        self.game = GAMES[header.setup.game]
        options = self.game.read_options(header.setup.options)
        self.state = self.game.deal(options, len(header.seats), int(header.seed))
        self.history: list[Any] = []  # the latest events
        self.position = 0  # entries in the log, so that it never goes back
        self.moves = self.events = 0  # that stand
        self.conceded: tuple[int, ...] = ()
        self.conceded_to: tuple[int, ...] = ()  # the winners, if that ended the game
        self.taken_back = self.called_off = self.time_up = False
        self._out_since: dict[int, int] = {}  # by seat: the moves after which it last lost its last card
        self.awarded: tuple[int, ...] | None = None  # the winners, once the result is known
        self.turns = (0,) * len(header.seats)  # or flips, that each seat has finished
        self.reactions: dict[int, tuple[int, ...]] = {}  # by seat: a person's own, in ms
        self.made: defaultdict[tuple[int, Maker], int] = defaultdict(int)
        self.covered_turns = self.turns  # that a bot has finished for each seat's player, in a row
        self._turns: tuple[_TurnStart, ...] = ()
        self.can_take_back = frozenset[int]()  # the seats that have one of those turns
        self._turns_kept = TURNS_KEPT[header.place]

    @property
    def outcome(self) -> Outcome | None:
        if self.called_off:
            return Outcome((), CALLED_OFF)
        if self.time_up:
            return Outcome(self.awarded or (), TIME_UP)
        outcome = Outcome(self.conceded_to, CONCEDED) if self.conceded_to else self.game.outcome(self.state)
        if outcome and self.awarded not in (None, outcome.winners):
            return Outcome(self.awarded or (), CONCEDED if self.conceded_to else FORFEIT)
        return outcome

    @property
    def scores(self) -> Sequence[int]:
        return self.game.scores(self.state) if self.game.scores else (0,) * len(self.turns)

    def merits(self) -> list[tuple[int, int, int]]:
        """By seat, the higher the better: its score, how long it lasted, and the cards that it holds."""
        held = self.game.cards_held(self.state) if self.game.cards_held else (0,) * len(self.turns)
        return [
            (score, self._out_since.get(seat, self.moves + 1), held[seat])
            for seat, score in enumerate(self.scores)
        ]

    @property
    def _mover(self) -> int:
        return self.game.to_move(self.state)

    def copy(self) -> "Progress":
        twin = object.__new__(Progress)  # copy.copy takes five times as long, and this is on every move
        vars(twin).update(vars(self))
        twin.history, twin.made = list(self.history), defaultdict(int, self.made)
        twin.reactions = dict(self.reactions)
        return twin

    def advance(self, move: object, state: Any, events: Sequence[Any], made_by: Sequence[Maker]) -> None:
        """The move led to this state. `made_by` is empty if it is not known."""
        actors = self.game.actors_in(self.state, move)
        if self.game.take_backs and not (self._turns and self._turns[-1].seat == actors[0]):
            start = _TurnStart(actors[0], self.state, self.moves, self.events)
            self._keep_turns((*self._turns, start)[-self._turns_kept :])
        makers = dict(zip(actors, made_by, strict=False))
        for seat, maker in makers.items():
            self.made[seat, maker] += 1
        for seat, ms in self.game.reactions(events) if self.game.reactions else ():
            if makers.get(seat) == "player":
                self.reactions[seat] = (*self.reactions.get(seat, ()), ms)
        if (mover := self._mover) in actors and self.game.to_move(state) != mover:
            self.turns = tuple(count + (seat == mover) for seat, count in enumerate(self.turns))
            covered = list(self.covered_turns)
            covered[mover] = covered[mover] + 1 if makers.get(mover) == "cover" else 0
            self.covered_turns = tuple(covered)
        self.state, self.moves, self.events = state, self.moves + 1, self.events + len(events)
        if self.game.cards_held and (0 in (held := self.game.cards_held(state)) or self._out_since):
            self._out_since = {
                n: self._out_since.get(n, self.moves) for n, cards in enumerate(held) if not cards
            }
        self.history += events
        del self.history[:-HISTORY_EVENTS]

    def latest_turn(self, seat: int) -> int | None:
        """How many moves came before it, if it can be taken back."""
        return next((turn.moves for turn in reversed(self._turns) if turn.seat == seat), None)

    def take_back(self, seat: int) -> int:
        """Back to the start of that seat's latest turn. Returns how many moves that undoes."""
        index = max(index for index, turn in enumerate(self._turns) if turn.seat == seat)
        start = self._turns[index]
        self._keep_turns(self._turns[:index])
        undone = self.moves - start.moves
        del self.history[max(0, len(self.history) - (self.events - start.events)) :]
        self.state, self.moves, self.events, self.taken_back = start.state, start.moves, start.events, True
        return undone

    def concede(self, seat: int, header: GameHeader) -> None:
        """The game ends when one seat is left in it, or no person."""
        self.conceded += (seat,)
        others = tuple(number for number in range(len(header.seats)) if number not in self.conceded)
        if len(others) == 1 or all(number in self.conceded for number, _ in header.people):
            self.conceded_to = others

    def _keep_turns(self, turns: tuple[_TurnStart, ...]) -> None:
        self._turns, self.can_take_back = turns, frozenset([turn.seat for turn in turns])
