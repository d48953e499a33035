"""For when a player is away: where their alerts go, and their days off."""

from functools import partial

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol import alerts as protocol
from cardtable.tui.sheets.sheet import Contents, Entry, Sheet, Shown
from cardtable.tui.words import _, current_language, ngettext
from cardtable.tui.words.club import days_off

MOST_EMAIL_CHARS = 128
MOST_CODE_CHARS = 12
LENGTHS = (1, 2, 3, 7, 14)


def name_of_sheet(session: Session) -> str:
    return _("Alerts and days off") if session.club.info.alerts else _("Days off")


class AwaySheet(Sheet):
    _state: protocol.Alerts | None = None
    _wants_topic = False

    def refresh(self) -> None:
        if self.session.welcome.recognised:
            self.send(protocol.AskAlerts())

    def hear(self, news: News) -> None:
        if isinstance(news, protocol.Alerts):
            self._state = news
            if self._wants_topic and news.topic_url:
                self._wants_topic = False
                self._show_topic(news.topic_url)

    def contents(self) -> Contents:
        heading, ways = name_of_sheet(self.session), self.session.club.info.alerts
        if not (state := self._state):
            return Contents(
                heading,
                [_("You are a guest here. Claim a profile first.")] * (not self.session.welcome.recognised),
            )
        what = _(
            "While you are away, the host can tell you of your move in a slow game,"
            " a deadline, a question, a game's end or an invitation."
        )
        mailed = _("A code is on its way to {address}.").format(address=state.email)
        text = [
            *[what] * bool(ways),
            *[mailed] * bool(state.email and not state.confirmed),
            days_off(state.days_off),
        ]
        entries = [*self._mail(state)] * ("mail" in ways) + [*self._topic(state)] * ("ntfy" in ways)
        return Contents(heading, text, entries + self._days_off(state))

    def _mail(self, state: protocol.Alerts) -> list[Entry]:
        stop = partial(self.send, protocol.StopAlerts("mail"))
        if state.confirmed:
            return [Entry(_("Stop the emails"), stop, "", state.email, "mail")]
        ask_address = partial(
            self.shower.ask,
            _("Alerts by email"),
            _("Type your address. It is sent a code to confirm it, and nobody else sees it."),
            MOST_EMAIL_CHARS,
            lambda address: self.send(protocol.SetEmail(address, current_language())),
        )
        if not state.email:
            return [Entry(_("Alerts by email"), ask_address, key="mail")]
        ask_code = partial(
            self.shower.ask,
            _("Alerts by email"),
            _("Type the code that was sent to {address}.").format(address=state.email),
            MOST_CODE_CHARS,
            lambda code: self.send(protocol.ConfirmEmail(code)),
        )
        return [
            Entry(_("Type the code from the email"), ask_code, key="mail"),
            Entry(_("Give the address again"), ask_address),
        ]

    def _topic(self, state: protocol.Alerts) -> list[Entry]:
        if not state.topic_url:
            return [Entry(_("Alerts on a phone, with ntfy"), self._take_topic, key="ntfy")]
        return [
            Entry(_("Show your ntfy topic"), partial(self._show_topic, state.topic_url), key="ntfy"),
            Entry(_("Stop the ntfy alerts"), partial(self.send, protocol.StopAlerts("ntfy"))),
        ]

    def _take_topic(self) -> None:
        self._wants_topic = True
        self.send(protocol.TakeTopic(current_language()))

    def _show_topic(self, url: str) -> None:
        text = [_("Subscribe to this topic in the ntfy app, or open it in a browser. Keep it to yourself.")]
        self.shower.open(Shown(self.session, Contents(_("Your ntfy topic"), text, link=url)))

    def _days_off(self, state: protocol.Alerts) -> list[Entry]:
        left = state.days_off.left
        lengths = [
            Entry(
                ngettext("{n} day", "{n} days", days).format(n=days),
                partial(self.send, protocol.TakeDaysOff(days)),
            )
            for days in sorted({days for days in (*LENGTHS, left) if 0 < days <= left})
        ]
        text = _("Your time stands still in all your slow games. Come back early, and you keep the rest.")
        take = partial(self.choose, _("Take days off"), text, [Entry(_("Back"), lambda: None), *lengths])
        back = Entry(_("I am back"), partial(self.send, protocol.TakeDaysOff(0)))
        return [back] * bool(state.days_off.seconds) + [Entry(_("Take days off"), take)] * bool(left)
