"""A session's side of practice: a past game tried again, or a puzzle. It needs no table."""

from collections import deque

from msgspec import to_builtins

from cardtable.bots import ROSTERS
from cardtable.net.client.news import Position, PracticeHinted, read_view
from cardtable.net.link import Link
from cardtable.net.protocol import coaching
from cardtable.net.protocol.codec import read_payload
from cardtable.net.protocol.messages import Refused
from cardtable.rules import GAMES

POSITIONS_KEPT = 500


class Coaching:
    def __init__(self, link: Link) -> None:
        self.practice: coaching.PracticeBegun | None = None
        self.unseen: deque[Position[object, object]] = deque(maxlen=POSITIONS_KEPT)  # for its screen to take
        self.answer: object = None  # the last move played, in the game's own type
        self._link = link
        self._is_judged = False  # so the host has finished with it

    def try_again(self, game_id: str, number: int) -> None:
        self._link.send(coaching.TryAgain(game_id, number))

    def ask_puzzle(self, game: str) -> None:
        self._link.send(coaching.AskPuzzle(game))

    def play(self, position: int, move: object) -> None:
        self.answer = GAMES[self.practice.game].read_move(to_builtins(move)) if self.practice else None
        self._link.send(coaching.PracticeMove(position, to_builtins(move)))

    def ask_hint(self, position: int) -> None:
        self._link.send(coaching.AskPracticeHint(position))

    def resume(self) -> None:
        """After the line was mended."""
        if self.practice and not self._is_judged:
            self._link.send(coaching.ResumePractice(self.practice.game_id, self.practice.number))

    def end(self) -> None:
        self.practice = None
        self._link.send(coaching.EndCoaching())

    def note(
        self, message: coaching.CoachingMessage
    ) -> coaching.CoachingMessage | PracticeHinted | Refused | None:
        """The news that it makes, if any."""
        try:
            match message:
                case coaching.PracticeBegun():
                    return self._begin(message)
                case coaching.PuzzleJudged():
                    self._is_judged = True
                case coaching.PracticeUpdate() if self.practice:
                    if message.recap:
                        self.unseen.clear()
                    self.unseen.append(_position(self.practice.game, message))
                case coaching.PracticeHint() if self.practice and (
                    coach := ROSTERS[self.practice.game].coach
                ):
                    return PracticeHinted(message.position, read_payload(message.hint, coach.hint_type))
        except ValueError:
            return Refused("coach_failed")
        return message

    def _begin(self, begun: coaching.PracticeBegun) -> coaching.PracticeBegun | Refused:
        if begun.game not in GAMES:
            return Refused("unknown_game", begun.game)
        self.unseen.clear()
        self.practice, self._is_judged = begun, False
        return begun


def _position(name: str, update: coaching.PracticeUpdate) -> Position[object, object]:
    view, events = read_view(GAMES[name], update.view, update.events)
    return Position(update.position, view, view.turn, events, update.recap, update.outcome)
