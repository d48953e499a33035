"""How a try at the deal of the day ended, with a line to share."""

from collections.abc import Sequence
from functools import partial

from cardtable.net.client import Session
from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.news import News
from cardtable.net.daily import GAME
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import MenuDialog
from cardtable.tui.sheets.daily import DailySheet
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import _, coach, daily
from cardtable.tui.words.spans import Line, Span


class DailyEndingDialog(MenuDialog):
    DEFAULT_CLASSES = "wide"

    def __init__(self, session: Session, ending: DailyEnding) -> None:
        super().__init__(session=session)
        self._ending = ending
        self._copied = False

    def on_mount(self) -> None:
        self._ending.ask(self.session)

    def hear(self, news: News) -> None:
        self._ending.hear(news, self.session, coach.coach_words(GAME).opens_turn)

    def heading(self) -> str:
        return f"{daily.title()} · {self._ending.day}"

    def paragraphs(self) -> Sequence[Line]:
        ending, study = self._ending, self._ending.study
        if not ending.settled:
            done, total = (len(study.moments), study.total or 0) if study else (0, 0)
            return [[Span(_("The coach is going over your moves. One moment."))], coach.meter(done, total)]
        result, *rest = daily.summary(ending)
        ink = "good" if ending.score and ending.score.won else "accent"
        lines: list[Line] = [[Span(result, ink, bold=True)], *([Span(text)] for text in rest)]
        if self._share_line:
            lead = (
                _("Copied, if your terminal allows it:") if self._copied else _("To share, with no spoilers:")
            )
            lines += [[], [Span(lead, "dim")], [Span(self._share_line, surface="card")]]
        return lines

    def items(self) -> Sequence[Item]:
        if not self._ending.score:
            return [Item(_("Close"), self.action_close, key="waiting")]
        review = routes.OpenReview(GAME, self._ending.game_id, [self.heading()])
        board = routes.OpenSheet(DailySheet)
        return [
            Item(_("Copy the line"), self._copy),
            *[Item(_("Who did best"), partial(self.post_message, board))] * (not self.session.solo),
            Item(_("Review my moves"), partial(self.post_message, review)),
            Item(_("Close"), self.action_close),
        ]

    def action_close(self) -> None:
        if not self._ending.settled:
            self.session.coaching.end()
        super().action_close()

    @property
    def _share_line(self) -> str:
        ending = self._ending
        return daily.share_line(ending.day, ending.score, ending.run) if ending.score else ""

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._share_line)
        self._copied = True
        self.redraw()
