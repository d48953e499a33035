"""Notices the end of the player's try at a host's deal of the day."""

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.news import News
from cardtable.net.client.session import Session
from cardtable.net.daily import Score
from cardtable.net.protocol.daily import DailyBoard, DailyBoards, DailyResult
from cardtable.net.protocol.intents import AskDaily
from cardtable.net.protocol.messages import TableView


def own_result(board: DailyBoard) -> DailyResult | None:
    return next((result for result in board.results if result.yours), None)


def ending_on(board: DailyBoard) -> DailyEnding | None:
    """Of the player's try, if it is over. The host keeps the accuracy when it reviews the game."""
    if not (own := own_result(board)):
        return None
    known = own.accuracy is not None or not own.turns
    score = Score(own.ending == "won", own.turns, own.accuracy) if known else None
    return DailyEnding(board.day, board.game_id, board.run, score, lambda _score: None)


class HostedDaily:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._playing = self._ended = ""  # each a game's id

    def hear(self, news: News) -> DailyEnding | None:
        """Returns the ending of a try that has just finished."""
        if isinstance(news, TableView) and news.setup.daily:
            if news.status == "playing":
                self._playing = news.game_id
            elif news.status == "over" and news.game_id == self._playing:
                self._playing, self._ended = "", news.game_id
                self._session.club.ask(AskDaily())
        elif isinstance(news, DailyBoards) and (ended := self._ended):
            self._ended = ""
            return next(
                (ending_on(one) for one in (news.today, news.yesterday) if one.game_id == ended), None
            )
        return None
