"""Choosing a line of chat to show to the organisers."""

from functools import partial

from cardtable.net.client import Session
from cardtable.net.client.chat import ANNOUNCER
from cardtable.net.client.news import News
from cardtable.net.protocol.messages import Said
from cardtable.net.protocol.organising import LineReported, ReportLine
from cardtable.tui.sheets.sheet import Contents, Entry, Sheet
from cardtable.tui.words import _

MOST_LISTED = 20


def reportable(session: Session) -> list[Said]:
    """What others have said where the player is, the latest first."""
    lines = (session.chat if session.table else session.club.chat).lines
    return [said for said in reversed(lines) if said.speaker not in (session.welcome.speaker, ANNOUNCER)]


class ReportSheet(Sheet):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lines = reportable(session)[:MOST_LISTED]  # so that none moves under the player's finger
        self._sent = False

    def hear(self, news: News) -> None:
        self._sent |= isinstance(news, LineReported)

    def contents(self) -> Contents:
        if self._sent or not self._lines:
            text = _("The organisers will see it.") if self._sent else _("Nothing said yet.")
            return Contents(_("Report a line"), [text], [Entry(_("OK"), self.shower.close)])
        entries = [
            Entry(said.name, partial(self._ask, said), "", said.text, str(n))
            for n, said in enumerate(self._lines)
        ]
        return Contents(_("Report a line"), [_("The organisers see it, with the lines around it.")], entries)

    def _ask(self, said: Said) -> None:
        line = _("{name}: {text}").format(name=said.name, text=said.text)
        self.confirm(
            _("Report a line"), line, _("Report it"), partial(self.send, ReportLine(said.speaker, said.text))
        )
