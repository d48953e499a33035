"""A screen that may ask for a try or a puzzle, and has it opened when the host answers."""

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.coaching import PracticeBegun
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page


class PracticeOpener(Page):
    GIVES_WAY = False  # whether the practice takes this screen's place, or goes over it

    def __init__(self, session: Session) -> None:
        super().__init__(session=session)
        self.session = session

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, PracticeBegun) and self.is_active:
            self.post_message(routes.OpenPractice(news, instead=self.GIVES_WAY))
