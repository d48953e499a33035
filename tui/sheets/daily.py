"""A host's deal of the day: the way to the player's try, and who did best."""

from collections.abc import Callable
from functools import partial

from cardtable.net.client import Session
from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.hosted_daily import ending_on
from cardtable.net.client.news import News
from cardtable.net.daily import GAME
from cardtable.net.protocol.daily import DailyBoard, DailyBoards
from cardtable.net.protocol.intents import AskDaily, Pace, PlayDaily
from cardtable.tui.sheets.sheet import Contents, Entry, Sheet
from cardtable.tui.words import _, coach, daily

BEST_SHOWN = 5


class DailySheet(Sheet):
    def __init__(self, session: Session, pace: Pace = "normal") -> None:
        super().__init__(session)
        self._pace = pace
        self._boards: DailyBoards | None = None
        self._ending: DailyEnding | None = None

    def refresh(self) -> None:
        self.send(AskDaily())

    def hear(self, news: News) -> None:
        if isinstance(news, DailyBoards):
            before, self._boards, ending = self._ending, news, ending_on(news.today)
            # The coach is asked once: a host whose disk is full keeps no accuracy.
            if not (before and ending and before.game_id == ending.game_id):
                self._ending = ending
                if ending:
                    ending.ask(self.session)
        elif self._ending and not self._ending.settled:
            self._ending.hear(news, self.session, coach.coach_words(GAME).opens_turn)
            if self._ending.score:
                self.refresh()

    def contents(self) -> Contents:
        if not (boards := self._boards):
            return Contents(daily.title())
        today = boards.today
        best = [one for place, one in enumerate(today.results) if place < BEST_SHOWN or one.yours]
        board = [*map(daily.board_line, best)] or [_("Nobody has finished it yet.")]
        text = [*self._own_lines(today), "", *board, "", daily.next_deal(boards.left_seconds)]
        return Contents(f"{daily.title()} · {today.day}", text, self._entries(boards))

    def _own_lines(self, today: DailyBoard) -> list[str]:
        if not (ending := self._ending):
            guest = [_("You are a guest here. Claim a profile first.")] * (
                not self.session.welcome.recognised
            )
            return [daily.hosts_blurb(), *guest]
        if not ending.settled:
            return [_("The coach is going over your moves. One moment.")]
        if not ending.score:
            return daily.summary(ending)
        return [_("To share, with no spoilers:"), daily.share_line(today.day, ending.score, today.run)]

    def _entries(self, boards: DailyBoards) -> list[Entry]:
        entries, today = [], boards.today
        if not self.session.welcome.recognised:
            entries.append(
                Entry(_("Claim a profile"), partial(self._leave_for, self.session.club.claim_profile))
            )
        elif not (self._ending or self.session.table):
            label = _("Go on with your try") if today.game_id else _("Play today's deal")
            entries.append(Entry(label, partial(self._leave_for, partial(self.send, PlayDaily(self._pace)))))
        if today.players > BEST_SHOWN:
            entries.append(self._whole(_("The whole board"), today))
        if boards.yesterday.players:
            entries.append(self._whole(_("Yesterday's board"), boards.yesterday))
        # With a key of its own, or the cursor would stay on the Back that shows until the boards come.
        return [*entries, Entry(_("Back"), self.shower.close, key="last")]

    def _whole(self, label: str, board: DailyBoard) -> Entry:
        lines = [*map(daily.board_line, board.results)]
        return Entry(label, partial(self.shower.read, label, lines), str(board.players))

    def _leave_for(self, go: Callable[[], object]) -> None:
        self.shower.close()
        go()
