"""Boxes over a page: one to choose in, one to type in, one to read."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from cardtable.tui.pages.page import Page
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.prose import Prose, Reader
from cardtable.tui.widgets.spans import Line, Press, Span
from cardtable.tui.words import _


class Dialog(Page):
    box_classes = ""

    def __init__(self, heading: str = "", text: str = "") -> None:
        super().__init__()
        self._heading, self._text = heading, text
        self._prose = Prose()
        self._complaint = Prose()
        self._box: Vertical | None = None

    def heading(self) -> str:
        return self._heading

    def paragraphs(self) -> Sequence[Line]:
        return [*([Span(text)] for text in self._text.split("\n")), []] if self._text else []

    def contents(self) -> Iterable[Widget]:
        return ()

    def body(self) -> Iterable[Widget]:
        self._box = Vertical(
            self._prose, *self.contents(), self._complaint, classes=f"box {self.box_classes}"
        )
        self._box.border_title = Content(self.heading())
        yield self._box

    def actions(self) -> list[Action]:
        return [self.escape(self.close, _("close"))]

    def draw(self) -> None:
        if self._box and self._box.border_title != Content(self.heading()).markup:
            self._box.border_title = Content(self.heading())
        self._prose.show(self.paragraphs())
        self._complaint.show([[Span(self.notice.text, "bad", bold=True)]] if self.notice else [])

    def then(self, press: Press) -> Press:
        """Close, and do that."""

        def both() -> None:
            self.close()
            press()

        return both


class MenuDialog(Dialog):
    note_lines = 0

    def __init__(self, heading: str = "", text: str = "") -> None:
        super().__init__(heading, text)
        self.menu = Menu(note_lines=self.note_lines)

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def contents(self) -> Iterable[Widget]:
        yield self.menu

    def actions(self) -> list[Action]:
        return [*self.menu.actions(), *super().actions()]

    def draw(self) -> None:
        super().draw()
        self.menu.show(self.items())


class Choose(MenuDialog):
    """Closes on any choice. One without a deed only closes."""

    def __init__(self, heading: str, text: str, choices: Sequence[Item]) -> None:
        super().__init__(heading, text)
        self._choices = [item._replace(choose=self.then(item.choose or (lambda: None))) for item in choices]

    def items(self) -> Sequence[Item]:
        return self._choices


def announcement(heading: str, text: str) -> Choose:
    return Choose(heading, text, [Item(_("OK"))])


class Ask(Dialog):
    def __init__(
        self, heading: str, text: str, field: Field, answer: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(heading, text)
        self.field = self._field = field
        self._answer = answer

    def contents(self) -> Iterable[Widget]:
        yield self._field

    def actions(self) -> list[Action]:
        return [
            Action(("enter",), lambda: self.submit(self._field.text), _("OK"), _("Enter")),
            *super().actions(),
        ]

    def submit(self, text: str) -> None:
        self.close()
        if text and self._answer:
            self._answer(text)


class Read(Dialog):
    box_classes = "tall"

    def __init__(self, heading: str, paragraphs: Sequence[Line]) -> None:
        super().__init__(heading)
        self._reader = Reader()
        self._reader.model = paragraphs

    def contents(self) -> Iterable[Widget]:
        yield self._reader

    def actions(self) -> list[Action]:
        turn, page = self._reader.turn, max(self._reader.size.height - 2, 1)
        return [
            Action(("up",), partial(turn, -1)),
            Action(("down",), partial(turn, 1)),
            Action(("pageup", "left"), partial(turn, -page), _("previous page"), "←"),
            Action(("pagedown", "right", "space"), partial(turn, page), _("next page"), "→"),
            self.bound("rules", self.close, "", "enter"),
            *super().actions(),
        ]
