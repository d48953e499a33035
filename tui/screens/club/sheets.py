"""Shows the menus of tui/sheets, each in a dialog."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Center
from textual.widget import Widget

from cardtable.net.client.news import News
from cardtable.net.protocol.messages import Welcome
from cardtable.tui.screens.dialogs import MOST_ANSWERS, Ask, MenuDialog, Read
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.qr_page import QrPage
from cardtable.tui.sheets.sheet import Contents, Sheet
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import _
from cardtable.tui.words.spans import Line, Span, shortened

WIDEST_TEXT = 72


class PageShower:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.outcome = ""

    def open(self, sheet: Sheet) -> None:
        self._push(screen_for(sheet))

    def close(self) -> None:
        self._page.action_close()

    def ask(self, heading: str, text: str, most_chars: int, answer: Callable[[str], object]) -> None:
        self._push(Ask(heading, text, TextBox(most_chars), answer))

    def read(self, heading: str, lines: Sequence[str]) -> None:
        self._push(Read(heading, [[Span(line)] for line in lines]))

    def tell(self, outcome: str) -> None:
        self.outcome = outcome

    def _push(self, page: Page) -> None:
        self.outcome = ""
        self._page.app.push_screen(page)


def items_of(contents: Contents) -> list[Item]:
    return [Item(one.label, one.run, one.value, key=one.key, detail=one.detail) for one in contents.entries]


def screen_for(sheet: Sheet) -> Page:
    dialog = SheetDialog(sheet)
    return _QrSheet(sheet) if sheet.contents().link else dialog


class SheetDialog(MenuDialog):
    DEFAULT_CLASSES = "wide"

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(session=sheet.session)
        self.sheet, sheet.shower = sheet, (shower := PageShower(self))
        self._shower, self._contents = shower, sheet.contents()
        self._card = StyledText(classes="code-card", surface="card")
        self._card_row: Widget = Center(self._card)
        self.shared_code = self._contents.code

    def contents(self) -> ComposeResult:
        yield from (self._card_row, self.menu)

    def on_screen_resume(self) -> None:
        self.sheet.refresh()

    def hear(self, news: News) -> None:
        super().hear(news)
        if self.is_active:
            self.sheet.hear(news)
            if isinstance(news, Welcome):
                self.sheet.refresh()

    def draw(self) -> None:
        self._contents = self.sheet.contents()
        super().draw()
        self._card.show([[Span(self._contents.code, bold=True)]])
        self._card_row.display = bool(self._contents.code)

    def heading(self) -> str:
        return self._contents.heading

    def paragraphs(self) -> Sequence[Line]:
        stress, room = self._contents.stress, min(self.app.size.width - 4, WIDEST_TEXT)
        lines: list[Line] = [
            [
                Span(text)
                if stress is None
                else Span(f"! {text}", bold=True)
                if n == stress
                else Span(shortened(f"  {text}", room), "dim")
            ]
            for n, text in enumerate(self._contents.text)
        ]
        return lines + [[Span(self._shower.outcome, "good", bold=True)]] * bool(self._shower.outcome)

    def items(self) -> Sequence[Item]:
        return items_of(self._contents) or [Item(_("Back"), self.action_close)]

    def touch_buttons(self) -> Sequence[TouchButton]:
        return super().touch_buttons() if len(self.menu.items) < MOST_ANSWERS else ()


class _QrSheet(QrPage):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet.session, sheet.contents().link)
        self._sheet, sheet.shower, self.shared_code = sheet, PageShower(self), self.link

    def draw(self) -> None:
        contents = self._sheet.contents()
        self.words.show(
            [*([Span(text)] for text in contents.text), [Span(self.link, "accent", bold=True)]],
            contents.heading,
        )
        self.menu.show(items_of(contents))
        self.prompt.show([[Span(self.about_the_code(_("A phone's camera opens it.")))]], self.notice)
