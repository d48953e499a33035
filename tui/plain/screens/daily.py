"""The deal of the day in plain mode: the way to it, and its ending."""

from collections.abc import Callable

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.daily_tries import DailyTries, TriesError
from cardtable.net.client.news import News
from cardtable.net.daily import GAME
from cardtable.net.protocol.messages import LobbyView
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.vocabulary import Commands
from cardtable.tui.plain.voice import Choice, sentence
from cardtable.tui.words import _, coach, daily


class PlainDaily(PlainScreen):
    """Solo play's. It listens wherever the player is."""

    def __init__(self, client: Client, tries: DailyTries, at_once: bool) -> None:
        super().__init__(client)
        self._tries, self._at_once = tries, at_once

    def choice(self) -> Choice:
        return Choice(daily.title(), self._begin)

    def commands(self) -> Commands:
        return {} if self.session.table else {"daily": lambda _rest: self._begin()}

    def hear(self, news: News) -> None:
        if self._at_once and isinstance(news, LobbyView):
            self._at_once = False
            self._begin()
        self._show(lambda: self._tries.hear(news))

    def _begin(self) -> None:
        if not self._tries.todays():
            self.say(daily.blurb())
        self._show(lambda: self._tries.begin(self.client.settings.pace))

    def _show(self, find: Callable[[], DailyEnding | None]) -> None:
        try:
            ending = find()
        except TriesError as error:
            self.say(daily.trouble(error))
            return
        if ending and ending.settled:
            self.say(*told(ending))
        elif ending:
            self.client.open(PlainDailyEnding(self.client, ending))


class PlainDailyEnding(PlainScreen):
    """It waits for the coach, tells the ending, and closes."""

    def __init__(self, client: Client, ending: DailyEnding) -> None:
        super().__init__(client)
        self._ending = ending

    @property
    def busy(self) -> bool:
        return True

    def enter(self) -> None:
        self.say(_("The coach is going over your moves. One moment."))
        self._ending.ask(self.session)

    def hear(self, news: News) -> None:
        self._ending.hear(news, self.session, coach.coach_words(GAME).opens_turn)
        if self._ending.settled:
            self.say(*told(self._ending))
            self.client.close(self)


def told(ending: DailyEnding) -> list[str]:
    lines = [sentence(daily.title()), *map(sentence, daily.summary(ending))]
    if ending.score:
        lines += [_("To share, with no spoilers:"), daily.share_line(ending.day, ending.score, ending.run)]
    return lines
