"""The base of every screen: keys, clicks, the footer, notices, and a window that is too small."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.message import Message as TextualMessage
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from cardtable.net.protocol.messages import Message, Refused
from cardtable.rules.record import Record
from cardtable.tui.prefs.keys import AZERTY_DIGITS, cap, key_name
from cardtable.tui.session import Session
from cardtable.tui.widgets.bars import SMALLEST, Action, Footer, Notice, TooSmall
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.painted import Pressed
from cardtable.tui.widgets.spans import Press
from cardtable.tui.words import _, notices

if TYPE_CHECKING:
    from cardtable.tui.app import CardTableApp

NOTICE_SECONDS = 4


class CursorAnswered(TextualMessage, bubble=False):
    def __init__(self, time: float) -> None:
        super().__init__()
        self.time = time


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    times_reactions = False  # and so wants to hear when the terminal answers

    def __init__(self) -> None:
        super().__init__()
        self.field: Field | None = None
        self.notice: Notice | None = None
        self.pressed_at = time.monotonic()  # of the key or click being handled
        self._footer = Footer()
        self._too_small = TooSmall()
        self._notice_timer: Timer | None = None

    @property
    def cardtable(self) -> "CardTableApp":
        return cast("CardTableApp", self.app)

    @property
    def session(self) -> Session:
        return self.cardtable.sessions[-1]

    @property
    def cramped(self) -> bool:
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def body(self) -> Iterable[Widget]:
        return ()

    def actions(self) -> list[Action]:
        return []

    def draw(self) -> None:
        """Show each widget its model."""

    def fit(self, width: int, height: int) -> None:
        """Share out a window of this size."""

    def hear(self, message: Message) -> None:
        """Every page that is open hears everything from the host."""
        # "Not at a table" only ever answers what was still on its way as the player left.
        if isinstance(message, Refused) and self.is_active and message.reason != "not_at_a_table":
            self.tell(notices.refusal(message.reason, message.detail))

    def take_record(self, record: Record) -> bool:
        """Whether this page asked for that record; otherwise it is replayed."""
        return False

    def reword(self) -> None:
        """The language has changed, and any words that were kept are stale."""

    def bound(self, action: str, run: Press, label: str = "", *also: str, pinned: bool = False) -> Action:
        """An action on whichever key the player has for it."""
        key = self.cardtable.settings.key(action)
        return Action((key, *also), run, label, cap(key), pinned)

    def escape(self, run: Press, label: str) -> Action:
        return Action(("escape",), run, label, _("Esc"), pinned=True)

    def key_cap(self, action: str) -> str:
        return cap(self.cardtable.settings.key(action))

    def open(self, page: "Page") -> None:
        self.app.push_screen(page)

    def close(self) -> None:
        if not self.is_active:
            return
        if len(self.app.screen_stack) > 1:
            self.app.pop_screen()
        else:
            self.app.exit()

    def tell(self, text: str, surface: str = "alert") -> None:
        self.notice = Notice(text, surface)
        if self._notice_timer:
            self._notice_timer.stop()
        self._notice_timer = self.set_timer(NOTICE_SECONDS, self._forget_notice)
        self.redraw()

    def redraw(self) -> None:
        if self.is_attached:
            self.draw()
            self._footer.show(self.actions())

    def compose(self) -> ComposeResult:
        self.refit()
        yield from self.body()
        yield self._footer
        yield self._too_small

    def on_resize(self) -> None:
        self.refit()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if not self.is_active:
            # Typed ahead, in one breath with the key that opened or closed a page.
            self.app.screen.post_message(events.Key(event.key, event.character))
        elif not self.cramped:
            self.take_key(event)

    def take_key(self, event: events.Key) -> None:
        if self.field and self.field.take_key(event.key, event.character):
            return
        name, actions = key_name(event.key, event.character), self.actions()
        for meant in (name, AZERTY_DIGITS.get(name)):
            if action := next((action for action in actions if meant in action.keys), None):
                self._perform(action.run, event.time)
                return

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        if self.field:
            self.field.insert(event.text)

    def on_pressed(self, message: Pressed) -> None:
        message.stop()
        if self.is_active:
            self._perform(message.press, message.time)

    def _perform(self, press: Press, when: float) -> None:
        self.pressed_at, self.notice = when, None
        press()
        self.redraw()

    def _forget_notice(self) -> None:
        self.notice = None
        self.redraw()

    def refit(self) -> None:
        width, height = self.app.size
        self._too_small.display = self.cramped
        self._too_small.show((width, height))
        self.fit(max(width, SMALLEST[0]), max(height, SMALLEST[1]))
        self.redraw()
