"""Says the menus of tui/sheets, and has the commands that lead to them."""

from collections.abc import Callable, Sequence

from cardtable.net.client.news import News
from cardtable.net.protocol.organising import ClubInfoChanged
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.vocabulary import Commands, exactly, word
from cardtable.tui.plain.voice import Choice, Question, sentence, spelt, spoken
from cardtable.tui.sheets.away import AwaySheet
from cardtable.tui.sheets.organiser import OrganiserSheet
from cardtable.tui.sheets.report import ReportSheet
from cardtable.tui.sheets.sheet import Sheet
from cardtable.tui.words import _, lobby, ngettext, organising


class PlainSheet(PlainScreen):
    def __init__(self, client: Client, sheet: Sheet) -> None:
        super().__init__(client)
        self._sheet, sheet.shower, self._in_front = sheet, self, False
        self._asking: tuple[str, int, Callable[[str], object]] | None = None

    def enter(self) -> None:
        self._in_front = True
        self._sheet.refresh()

    def hear(self, news: News) -> None:
        if self._in_front:
            self._sheet.hear(news)

    def question(self) -> Question:
        if self._asking:
            return Question(self._asking[0])
        contents = self._sheet.contents()
        text = [
            _("Reported: {line}").format(line=line) if n == contents.stress else line
            for n, line in enumerate(contents.text)
        ]
        lines = [sentence(contents.heading), *text, spelt(contents.code), contents.link]
        choices = [
            Choice(spoken(", ".join(filter(None, (one.label, one.detail, one.value)))), one.run)
            for one in contents.entries
        ]
        if not {_("OK"), _("Back")} & {choice.label for choice in choices}:
            choices.append(Choice(_("Back"), self.close))
        choices = choices[::-1] if contents.confirms else choices  # a yes takes the first
        return Question("\n".join(filter(None, lines)), choices, yes_or_no=contents.confirms)

    def answer(self, line: str, when: float) -> bool:
        """While it asks for words, any line but `back` is those."""
        if not (self._asking and line.strip()) or exactly(line.strip(), {"back": ("back", word("back"))}):
            return False
        _text, most_chars, answer = self._asking
        if len(line.strip()) > most_chars:
            self.say(_("That is over {n} characters. Try again.").format(n=most_chars))
        else:
            self._asking = None
            answer(line.strip())
        return True

    def back(self) -> None:
        if self._asking:
            self._asking = None
        else:
            self.close()

    # For the sheet

    def open(self, sheet: Sheet) -> None:
        self._in_front = False
        self.client.open(PlainSheet(self.client, sheet))

    def close(self) -> None:
        self.client.close(self)

    def ask(self, heading: str, text: str, most_chars: int, answer: Callable[[str], object]) -> None:
        how = _("Type it now, or {back}.").format(back=word("back"))
        self._asking = f"{sentence(heading)} {text} {how}", most_chars, answer

    def read(self, heading: str, lines: Sequence[str]) -> None:
        self.say(sentence(heading), *lines)

    def tell(self, outcome: str) -> None:
        self.say(outcome)


class MembershipCommands(PlainScreen):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._told = self.session.club.info

    def commands(self) -> Commands:
        if self.session.solo:
            return {}
        sheets: dict[str, Callable[..., Sheet]] = {"away": AwaySheet, "report": ReportSheet}
        if self.session.club.info.organiser:
            sheets["organise"] = OrganiserSheet
        return {name: self._opener(sheet) for name, sheet in sheets.items()}

    def hear(self, news: News) -> None:
        if announced := organising.announcement(news):
            self.say(announced)
        elif personal := organising.personal_news(news):
            self.say(personal[1])
        elif isinstance(news, ClubInfoChanged):
            before, self._told = self._told, news.club
            if news.club.notice != before.notice:
                self.say(lobby.notice(self.session))
            if (n := news.club.reports) > before.reports:
                text = ngettext(
                    "{n} report is open. Type {organise}.", "{n} reports are open. Type {organise}.", n
                )
                self.say(text.format(n=n, organise=word("organise")))

    def _opener(self, sheet: Callable[..., Sheet]) -> Callable[[str], None]:
        return lambda _rest: self.client.open(PlainSheet(self.client, sheet(self.session)))
