"""The deal of the day in plain mode: the way to it, and its ending."""

from collections.abc import Callable

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.daily_tries import DailyTries, TriesError
from cardtable.net.client.hosted_daily import HostedDaily
from cardtable.net.client.news import News
from cardtable.net.daily import GAME
from cardtable.net.protocol.messages import LobbyView
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.screens.sheets import PlainSheet
from cardtable.tui.plain.vocabulary import Commands
from cardtable.tui.plain.voice import Choice, sentence
from cardtable.tui.sheets.daily import DailySheet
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
        _tell(self.client, ending)


class PlainHostedDaily(PlainScreen):
    """A host's. It too listens wherever the player is."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._daily = HostedDaily(self.session)

    def choice(self) -> Choice:
        return Choice(daily.title(), self._open)

    def commands(self) -> Commands:
        return {"daily": lambda _rest: self._open()}

    def hear(self, news: News) -> None:
        _tell(self.client, self._daily.hear(news))

    def _open(self) -> None:
        self.client.open(PlainSheet(self.client, DailySheet(self.session, self.client.settings.pace)))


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


def _tell(client: Client, ending: DailyEnding | None) -> None:
    if ending and ending.settled:
        client.voice.say(*told(ending))
    elif ending:
        client.open(PlainDailyEnding(client, ending))


def told(ending: DailyEnding) -> list[str]:
    lines = [sentence(daily.title()), *map(sentence, daily.summary(ending))]
    if ending.score:
        lines += [_("To share, with no spoilers:"), daily.share_line(ending.day, ending.score, ending.run)]
    return lines
