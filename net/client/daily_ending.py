"""The end of a try at a deal of the day: its score, which the coach works out if it is not known yet."""

from collections.abc import Callable
from datetime import date
from typing import Any

from cardtable.net.client.news import News, Recorded
from cardtable.net.client.session import Session
from cardtable.net.client.study import Study
from cardtable.net.daily import Score
from cardtable.net.protocol.messages import Refused, Review, Welcome


class DailyEnding:
    def __init__(
        self, day: date, game_id: str, run: int, score: Score | None, keep: Callable[[Score], object]
    ) -> None:
        """`run` is of days. `keep` is called with a score that had to be worked out."""
        self.day, self.game_id, self.run, self.score = day, game_id, run, score
        self.study: Study | None = None
        self.failure: Refused | None = None
        self._keep = keep

    @property
    def settled(self) -> bool:
        return bool(self.score or self.failure)

    def ask(self, session: Session) -> None:
        if not self.settled:
            session.ask_record(self.game_id)

    def hear(self, news: News, session: Session, opens_turn: Callable[[Any], bool]) -> None:
        if self.settled:
            return
        try:
            match news:
                case Recorded(self.game_id, record):
                    self.study = self.study or Study(self.game_id, record, opens_turn)
                    session.ask_review(self.game_id)
                case Review(self.game_id) if study := self.study:
                    study.note(news)
                    if study.complete:
                        self.score = Score(study.won, len(study.turns), study.accuracy)
                        self._keep(self.score)
                case Welcome():
                    self.ask(session)
                case Refused():
                    self.failure = news
        except ValueError as error:
            self.failure = Refused("damaged_game", str(error))
