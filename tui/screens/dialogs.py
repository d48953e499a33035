"""Boxes over a screen: one to choose in, one to type in, one to read, and the one that asks for a name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup, VerticalScroll
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.messages import Named, Refused
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.tui.look.veil import veiled
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.text import StyledText, set_title
from cardtable.tui.widgets.text_box import CodeBox, TextBox
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import N_, _, club
from cardtable.tui.words.spans import Line, Span

MAX_CODE_CHARS = 32
MOST_ANSWERS = 3  # that fit a phone's row of buttons

SCROLL = Binding.Group(N_("scroll"))


class Dialog(Page, ModalScreen[None], inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", N_("close"), group=PINNED)]

    def __init__(self, heading: str = "", text: str = "", session: Session | None = None) -> None:
        super().__init__(session)
        self._heading, self._text = heading, text
        self._box = VerticalGroup(id="box")
        self._lead, self._complaint = StyledText(id="lead"), StyledText(id="complaint")

    def heading(self) -> str:
        return self._heading

    def paragraphs(self) -> Sequence[Line]:
        return [[Span(text)] for text in self._text.split("\n")] if self._text else []

    def contents(self) -> ComposeResult:
        return ()

    def again(self) -> "Dialog | None":
        """A copy to put over the next screen when a table replaces this one, or None."""
        return None

    def compose(self) -> ComposeResult:
        with self._box:
            yield self._lead
            yield from self.contents()
            yield self._complaint
        yield Footer()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Dims what is behind. Textual's own tint comes out in blotches short of true colour."""
        if (behind := self.lines_behind(crop)) is None:
            return super().render_lines(crop)
        return [Strip(veiled(self.app.look, line), crop.width) for line in behind]

    def draw(self) -> None:
        set_title(self._box, self.heading())
        self._lead.show(self.paragraphs())
        self._complaint.show([[Span(self.notice, "bad", bold=True)]] if self.notice else [])
        for text in (self._lead, self._complaint):
            text.display = bool(text.paragraphs)

    def on_click(self) -> None:
        """Closes a list that has dropped down, on a click that no widget has taken."""
        if (
            self.focused
            and self.focused.styles.overlay == "screen"
            and isinstance(self.focused.parent, Widget)
        ):
            self.focused.parent.focus()

    def close_and(self, run: Callable[[], object] | None) -> None:
        if self.is_active:
            self.dismiss()
            if run:
                self.app.linger_for_answer()
                run()


class MenuDialog(Dialog):
    def __init__(self, heading: str = "", text: str = "", session: Session | None = None) -> None:
        super().__init__(heading, text, session)
        self.menu = Menu()

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        yield self.menu

    def draw(self) -> None:
        super().draw()
        self.menu.show(self.items())

    def touch_buttons(self) -> Sequence[TouchButton]:
        """The answers to a question. A longer menu is a list, whose rows are tapped."""
        items = self.menu.items
        if len(items) > MOST_ANSWERS or any(item.value or item.detail for item in items):
            return ()
        return [TouchButton(item.label, item.key or item.label, item.choose) for item in items if item.choose]


class Choose(MenuDialog):
    """Closes on any choice. An item with nothing to run only closes it."""

    def __init__(
        self,
        heading: str,
        text: str,
        choices: Sequence[Item],
        keys: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """`keys` are those that the choices show. The menu's own keys come first."""
        super().__init__(heading, text)
        self._keys = keys or {}
        for key in self._keys:
            self.bind_if_free(Binding(key, f"choose_by({key!r})", show=False))
        self._choices = [item._replace(choose=partial(self.close_and, item.choose)) for item in choices]

    def items(self) -> Sequence[Item]:
        return self._choices

    def action_choose_by(self, key: str) -> None:
        self.close_and(self._keys[key])


class Announcement(Choose):
    """A message with an OK. It may come while the player types, so Space does not close it."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "ignore", show=False, priority=True)]

    def __init__(self, heading: str, text: str) -> None:
        super().__init__(heading, text, [Item(_("OK"))])

    def action_ignore(self) -> None:
        pass


class LastingAnnouncement(Announcement):
    def again(self) -> Dialog:
        return LastingAnnouncement(self._heading, self._text)


class Ask(Dialog):
    def __init__(
        self,
        heading: str,
        text: str,
        box: TextBox,
        answer: Callable[[str], object] | None = None,
        session: Session | None = None,
    ) -> None:
        super().__init__(heading, text, session)
        self.box = box
        self._answer = answer

    def contents(self) -> ComposeResult:
        yield self.box

    def submit(self, text: str) -> None:
        self.close_and(partial(self._answer, text) if text and self._answer else None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.submit(event.value)


class AskCode(Ask):
    def __init__(self, text: str, answer: Callable[[str], object]) -> None:
        super().__init__(_("Enter a code"), text, CodeBox(MAX_CODE_CHARS), answer)


class _Pages(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_up", N_("scroll"), group=SCROLL),
        Binding("down", "scroll_down", N_("scroll"), group=SCROLL),
        Binding("left", "page_up", N_("previous page")),
        Binding("right,space", "page_down", N_("next page")),
    ]


class Read(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "close", show=False, id="rules"),
        Binding("enter", "close", show=False),
    ]

    def __init__(self, heading: str, paragraphs: Sequence[Line]) -> None:
        super().__init__(heading)
        self._paragraphs, self._body = paragraphs, StyledText()

    def contents(self) -> ComposeResult:
        yield _Pages(self._body)

    def draw(self) -> None:
        super().draw()
        self._body.show(self._paragraphs)


class NameDialog(Ask):
    """Stays open until the host has accepted the name. It also takes a code that leads to a profile."""

    def __init__(self, session: Session, typed: str | None = None) -> None:
        """`typed` is what they had got to, if the screen changed under them."""
        box = CodeBox(MAX_NAME_CHARS, session.name if typed is None else typed, suggested=typed is None)
        super().__init__(_("Your name"), _("What should the other players call you?"), box, session=session)
        self._submitted = False

    def again(self) -> "NameDialog | None":
        """A copy that keeps the question open when a table or a deal replaces the screen under it."""
        session = self.session
        if self.box.value != session.name:
            return NameDialog(session, self.box.value)
        return None if session.has_chosen_name else NameDialog(session)

    def submit(self, text: str) -> None:
        self._submitted = True
        self.session.rename(text)

    def ask_if_theirs(self, name: str) -> None:
        self._submitted = True
        self.app.push_screen(_IsThatYou(self.session, name))

    def hear(self, news: News) -> None:
        if isinstance(news, Refused) and news.reason == "name_taken" and self.is_active:
            self.ask_if_theirs(news.detail)
        elif self._submitted or not isinstance(news, Refused):  # or it is of the code that they came with
            super().hear(news)
        if isinstance(news, Named):
            if not self.session.at_host:
                self.app.change_settings(quietly=True, name=news.name)
            self.action_close()


class _IsThatYou(Choose):
    def __init__(self, session: Session, name: str) -> None:
        choices = [Item(_("No, choose another name")), Item(_("Yes, that is me"), self._ask_code)]
        super().__init__(_("Your name"), club.is_that_you(name), choices)
        self._session, self._taken = session, name

    def again(self) -> Dialog:
        return _IsThatYou(self._session, self._taken)

    def _ask_code(self) -> None:
        self.app.push_screen(AskCode("\n".join(club.ways_back(self._taken)), self._session.club.link))
