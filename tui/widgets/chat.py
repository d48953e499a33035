"""The talk at a table or in the lobby, and the one box to type in."""

from itertools import islice
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Input

from cardtable.net.client import Session
from cardtable.net.client.chat import ANNOUNCER
from cardtable.net.client.news import News
from cardtable.net.protocol.messages import Refused, Said
from cardtable.net.text import MAX_CHAT_CHARS
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.widgets.log import LogView
from cardtable.tui.widgets.text import set_title
from cardtable.tui.widgets.text_box import TextBox
from cardtable.tui.words import N_, _, lobby
from cardtable.tui.words.organising import announced
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import said_line

GREETINGS = (N_("Hello!"), N_("Well played!"), N_("Thanks!"))


def _as_line(said: Said) -> Line:
    if said.speaker == ANNOUNCER:
        return [Span(announced(said.name, said.text), surface="card", bold=True)]
    return said_line(said)


class ChatBox(TextBox):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "submit", N_("send"))]


class Chat(Vertical):
    app = getters.app(ThemedApp)

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pageup", "read_back(True)", N_("earlier"), priority=True),
        Binding("pagedown", "read_on(True)", show=False),
        Binding("up", "read_back(False)", show=False),
        Binding("down", "read_on(False)", show=False),
        Binding("tab", "mute", N_("mute")),
        *(Binding(f"f{n + 1}", f"greet({n})", greeting) for n, greeting in enumerate(GREETINGS)),
        Binding("escape", "close", N_("close"), group=PINNED),
    ]

    class Closed(Message):
        """The keys should go back to the table."""

    class Muting(Message):
        pass

    class Reading(Message):
        """The player wants to see more of the talk than is on screen."""

    def __init__(
        self, session: Session, draft: Draft, in_lobby: bool = False, at_leisure: bool = True
    ) -> None:
        """`at_leisure`: no game wants the keys back after each line, so the next is not taken for keys."""
        super().__init__()
        self._at_leisure = at_leisure
        draft.typing &= at_leisure or not draft.lingering
        self._talk, self._say = (
            (session.club.chat, session.club.say) if in_lobby else (session.chat, session.say)
        )
        self._session, self.draft = session, draft
        self._last_sent = ""
        self.history, self.box = LogView(), ChatBox(MAX_CHAT_CHARS, draft.text)
        self.history.can_focus = False

    def compose(self) -> ComposeResult:
        yield self.history
        yield self.box

    def on_mount(self) -> None:
        self.history.from_the_bottom = not self.app.HAS_KEYS  # a phone's keyboard pushes the top out of sight
        self.box.value, self.box.cursor_position = self.draft.text, self.draft.cursor
        self.watch(self.box, "selection", self._keep_draft)
        if self.draft.typing:
            self.open()

    def open(self) -> None:
        self.draft.typing = True
        self.add_class("-typing")
        self.screen.set_focus(self.box, scroll_visible=False)

    def take_draft(self) -> None:
        """Takes up the unsent line, which may have changed in another screen's box."""
        draft = self.draft
        text, cursor = draft.text, draft.cursor
        self.box.value, self.box.cursor_position = text, cursor
        if draft.typing:
            self.open()
        elif self.screen.focused is self.box:
            self.action_close()

    def redraw(self) -> None:
        chat = self._talk
        empty = _("Chat is muted.") if chat.all_muted else _("Nothing said yet.")
        lines = [_as_line(said) for said in chat.heard] or [[Span(empty, "dim")]]
        silenced = (name for speaker, name in chat.silenced.items() if self._is_around(speaker))
        self.history.show(
            [*lines, *([Span(lobby.silenced(name), "dim")] for name in islice(silenced, 3))], ""
        )
        set_title(self, _("Chat"))
        invitation = _("Press {key} to talk.").format(key=self.app.key_cap("chat"))
        self.box.placeholder = (
            _("Say something…") if self.draft.typing or not self.app.HAS_KEYS else invitation
        )

    def hear(self, news: News) -> None:
        """A line that the host turned down goes back in the box."""
        if isinstance(news, Refused) and news.reason == "too_much_chat" and not self.box.value:
            self.box.insert_text_at_cursor(self._last_sent)

    def on_descendant_focus(self) -> None:
        if self.screen.focused is self.box:
            self.open()
            self.redraw()

    def on_descendant_blur(self) -> None:
        if self.screen in self.app.screen_stack and self.screen.focused is not self.box:
            self.draft.typing = self.draft.lingering = False
            self.remove_class("-typing")
            self.redraw()

    def on_input_changed(self) -> None:
        self.draft.lingering &= not self.box.value
        self._keep_draft()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if self._session.outage:
            return  # the line would be lost, and the prompt says why
        if said := bool(event.value.strip()):
            self._last_sent = event.value
            self._say(event.value)
        self.box.clear()
        self.draft.lingering = said and self._at_leisure
        if not self.draft.lingering:
            self.action_close()

    def action_greet(self, number: int) -> None:
        self._say(_(GREETINGS[number]))
        self.action_close()

    def action_close(self) -> None:
        self.post_message(self.Closed())

    def action_mute(self) -> None:
        self.post_message(self.Muting())

    def action_read_back(self, page: bool) -> None:
        if not self.history.size:
            self.post_message(self.Reading())
        elif page:
            self.history.scroll_page_up(animate=False)
        else:
            self.history.scroll_up(animate=False)

    def action_read_on(self, page: bool) -> None:
        (self.history.scroll_page_down if page else self.history.scroll_down)(animate=False)

    def _is_around(self, speaker: str) -> bool:
        if self._talk is self._session.club.chat:
            return any(person.speaker == speaker for person in self._session.lobby.here)
        table = self._session.table
        return bool(table and speaker in (*table.watcher_speakers, *(s.speaker for s in table.seats if s)))

    def _keep_draft(self) -> None:
        self.draft.text, self.draft.cursor = self.box.value, self.box.cursor_position
