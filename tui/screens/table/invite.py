"""Bringing friends to a table: those in the lobby by a key, the others by a command, a link or a QR code."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from cardtable.net.client import Session, invitation
from cardtable.net.client.news import News
from cardtable.net.protocol.club_messages import Invited, PeopleFound, Person
from cardtable.net.protocol.messages import TableView
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.tui.screens.dialogs import Ask
from cardtable.tui.screens.qr_page import QrPage
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.words import _
from cardtable.tui.words.games import title_of
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import password_advice

LOOK_AGAIN_SECONDS = 10


class InviteScreen(QrPage):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("i", "close", show=False, id="invite")]

    def __init__(self, session: Session, table: TableView) -> None:
        super().__init__(session, invitation.link(session.welcome.web_url, table.code))
        self._table, self.shared_code = table, table.code
        self._people: Sequence[Person] = ()
        self._absent: Sequence[Person] = ()
        self._sought = ""
        self._invited: set[str] = set()

    def on_mount(self) -> None:
        self._seek("")
        self.set_interval(LOOK_AGAIN_SECONDS, lambda: self._seek(self._sought))

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, PeopleFound):
            self._people, self._absent = news.people, news.absent
        elif isinstance(news, Invited):
            self._invited.add(news.name)

    def draw(self) -> None:
        self.words.show(self._ways_in(), _("Invite friends to {code}").format(code=self._table.code))
        items = [
            Item(person.name, partial(self._invite, person), self._whereabouts(person), key=person.speaker)
            for person in (*self._people, *self._absent)
            if person.speaker not in self._here()
        ]
        if self._absent or self._sought:
            ask = Ask(
                _("Find someone"), _("Type a name, or a part of one."), TextBox(MAX_NAME_CHARS), self._seek
            )
            items.append(Item(_("Find someone"), lambda: self.app.push_screen(ask)))
        heading = _("Or a member") if self._absent or self._sought else _("Or someone who is here")
        self.menu.show(items or [Item(_("Nobody else is here."))], heading)
        advice = self.about_the_code(_("A phone's camera opens this table."))
        self.prompt.show([[Span(advice if self.link else _("Tell your friends this code"))]], self.notice)

    def _seek(self, name: str) -> None:
        self._sought = name
        self.session.club.ask_people(name)

    def _ways_in(self) -> list[Line]:
        code = self._table.code
        ways = (
            (_("In a terminal"), invitation.ssh_command(self.session.welcome.ssh_url, code)),
            (_("In a browser"), self.link),
        )
        lines: list[Line] = [
            line
            for how, way in ways
            if way
            for line in ([Span(how, "dim")], [Span(way, "accent", bold=True)])
        ]
        lines.append([Span(_("In the lobby, the code") + " ", "dim"), Span(code, "accent", bold=True)])
        club = [[Span(self.session.club.info.name, bold=True)]] * bool(self.session.club.info.name)
        return club + lines + [[Span(advice)] for advice in password_advice(self.session)]

    def _here(self) -> set[str]:
        table = self.session.table or self._table
        seated = (seat.speaker for seat in table.seats if seat and not seat.away)
        return {*seated, *table.watcher_speakers}

    def _whereabouts(self, person: Person) -> str:
        if person.name in self._invited:
            return "✓ " + _("invited")
        if person in self._absent:
            return _("away")
        return _("in the lobby") if person.doing == "lobby" else title_of(person.game)

    def _invite(self, person: Person) -> None:
        self.session.club.invite(person.speaker)
