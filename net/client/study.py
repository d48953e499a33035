"""A review read beside its record: the player's turns, and those on which the game turned."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Judgement
from cardtable.net.client.news import Position
from cardtable.net.protocol.codec import read_payload
from cardtable.net.protocol.messages import Review
from cardtable.rules.game import AnyGame
from cardtable.rules.record import Record, final_outcome, game_of, replay

TURNING_POINTS = 3
SMALLEST_COST = 0.01


class Verdict(NamedTuple):
    """A judgement, in the game's own types."""

    played: Any
    better: Any | None  # None: no move was clearly better
    reason: object | None  # one of the coach's hints
    played_chance: float
    best_chance: float

    @property
    def cost(self) -> float:
        return self.best_chance - self.played_chance

    @classmethod
    def read(cls, game: AnyGame, played: object, judgement: Judgement) -> "Verdict":
        """Raises ValueError."""
        move, best, coach = (
            game.read_move(played),
            game.read_move(judgement.best_move),
            ROSTERS[game.name].coach,
        )
        reason = read_payload(judgement.reason, coach.hint_type) if coach and judgement.reason else None
        chances = (min(1.0, max(0.0, chance)) for chance in (judgement.played_chance, judgement.best_chance))
        return cls(move, None if best == move else best, reason, *chances)

    def check(self, view: Any) -> None:
        """Raises ValueError unless its moves can be played in that view."""
        if any(move is not None and move not in view.legal_moves() for move in (self.played, self.better)):
            raise ValueError("the coach names a move that cannot be played")


class Moment(NamedTuple):
    number: int  # how many moves came before it
    turn: int  # which of the player's turns it was in, from 1
    verdict: Verdict


class Study:
    def __init__(self, game_id: str, record: Record, opens_turn: Callable[[Any], bool]) -> None:
        """Raises RecordError."""
        self.game_id, self.record, self.game = game_id, record, game_of(record)
        self.seat = 0
        self.moments: list[Moment] = []
        self.total: int | None = None  # of the moments, once all are judged
        self._steps, self._opens_turn = list(replay(record)), opens_turn

    @property
    def complete(self) -> bool:
        return len(self.moments) == self.total

    @property
    def turns(self) -> list[Sequence[Moment]]:
        turns: dict[int, list[Moment]] = {}
        for moment in self.moments:
            turns.setdefault(moment.turn, []).append(moment)
        return list(turns.values())

    @property
    def turning_points(self) -> list[Moment]:
        """The costliest decision of each of the costliest turns, the worst first."""
        worst = sorted(map(costliest, self.turns), key=lambda moment: moment.verdict.cost, reverse=True)
        costly = [moment for moment in worst if moment.verdict.cost >= SMALLEST_COST]
        return costly[:TURNING_POINTS] if self.complete else []

    @property
    def won(self) -> bool:
        outcome = final_outcome(self.record, self._steps[-1].state)
        return bool(outcome and self.seat in outcome.winners)

    @property
    def accuracy(self) -> int | None:
        """The percentage of the player's moves than which none was clearly better. None if they made none."""
        sound = sum(moment.verdict.better is None for moment in self.moments)
        return 100 * sound // len(self.moments) if self.moments else None

    def note(self, review: Review) -> None:
        """Raises ValueError if it is not of this record."""
        self.seat, self.total = review.seat, review.total
        for judged in review.moves[len(self.moments) :]:
            if not 0 <= judged.number < len(self.record.moves):
                raise ValueError(f"the game has no move {judged.number}")
            verdict = Verdict.read(self.game, self.record.moves[judged.number], judged.judgement)
            verdict.check(self.game.view(self._steps[judged.number].state, self.seat))
            turn = self.moments[-1].turn + self._opens_turn(verdict.played) if self.moments else 1
            self.moments.append(Moment(judged.number, turn, verdict))

    def view(self, moment: Moment) -> object:
        """As the player saw it before they chose."""
        return self.game.view(self._steps[moment.number].state, self.seat)

    def position(self, moment: Moment) -> Position[object, object]:
        events = [event for step in self._steps[: moment.number + 1] for event in step.events]
        return Position(moment.number, self.view(moment), self.seat, events, recap=True)


def costliest(turn: Sequence[Moment]) -> Moment:
    return max(turn, key=lambda moment: moment.verdict.cost)
