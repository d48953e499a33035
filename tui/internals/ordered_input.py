"""An app that takes each key or click only when the one before has had its whole effect.

Textual hands every waiting key to the widget that has the focus, before the first of them can move the focus
or change the screen. Typed in one breath, `tquiet` would open the chat and then leave the table.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any

from textual import events
from textual.await_complete import AwaitComplete
from textual.await_remove import AwaitRemove
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.widget import Widget

from cardtable.tui.internals.screen import TunedScreen
from cardtable.tui.terminal import now
from cardtable.tui.terminal.guarded_app import GuardedApp

PATIENCE_SECONDS = 1.0  # an app that never falls quiet must still hear its player
ANSWER_SECONDS = 0.04  # for which a frame waits for what a choice leads to
_GLANCE_SECONDS = 0.002

_IN_ORDER = (events.InputEvent, events.Paste, events.CursorPosition)


class OrderedInputApp(GuardedApp):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.input_time = now()  # when the key or click that is being handled reached this machine
        self._held: deque[events.Event] = deque()
        self._held_since = 0.0
        self._next_frame: asyncio.Task[None] | None = None
        self._frame_owed = False
        self._answer_due = 0.0

    @property
    def is_quiet(self) -> bool:
        """Whether all input so far has had its effect."""
        return not (self._held or self._is_busy())

    @asynccontextmanager
    async def in_one_frame(self) -> AsyncIterator[None]:
        """For a change of screens: nothing is painted until the new ones are ready."""
        with self.batch_update():
            self._frame_owed = True
            yield
            await self._settle_screens()
        self.call_later(self._paint_whole)  # on start-up, once Textual's own batch is over too

    def linger_for_answer(self, seconds: float = ANSWER_SECONDS) -> None:
        """The frame that is being held waits so long for news or another screen, which would replace it."""
        self._answer_due = now() + seconds

    def push_screen(self, *arguments: Any, **keywords: Any) -> Any:
        self.hold_frame()
        return super().push_screen(*arguments, **keywords)

    def pop_screen(self) -> AwaitComplete:
        self.hold_frame()
        return super().pop_screen()

    def switch_screen(self, screen: Screen[Any] | str) -> AwaitComplete:
        self.hold_frame()
        return super().switch_screen(screen)

    def _prune(self, *nodes: Widget, parent: DOMNode | None = None) -> AwaitRemove:
        """Once a screen has gone, Textual would lay out and paint the one below it again."""
        return super()._prune(*nodes, parent=None if parent is self else parent)

    def hold_frame(self) -> None:
        """Textual would paint the whole window two or three times, as the next screen takes shape."""

        async def paint_when_ready() -> None:
            try:
                await self._settle_screens(self._has_news)
            finally:
                self._next_frame = None  # its context names the screen that asked, which may have closed
                self._end_batch()
            self._paint_whole()

        self._frame_owed, self._answer_due = True, 0.0
        if not self._batch_count:
            self._begin_batch()
            self._next_frame = asyncio.create_task(paint_when_ready())

    async def _settle_screens(self, is_early: Callable[[], bool] = bool) -> None:
        deadline = now() + PATIENCE_SECONDS
        while now() < deadline and not self._exit:
            if any(map(_has_work, self._registry)):
                await asyncio.sleep(0)
            elif is_early():
                await asyncio.sleep(_GLANCE_SECONDS)
            else:
                for screen in self._tuned_screens:
                    screen.lay_out_now()
                if not (any(map(_has_work, self._registry)) or is_early()):
                    break

    def _has_news(self) -> bool:
        """Whether a message that may change the screens is waiting for the app, or is about to come."""
        waiting = (self._pending_message, *self._message_queue.values)
        return now() < self._answer_due or any(
            message and not (isinstance(message, events.Event) or message.no_dispatch) for message in waiting
        )

    def _paint_whole(self) -> None:
        if self._frame_owed and not self._batch_count:
            self._frame_owed = False
            for screen in self._tuned_screens[-1:]:
                screen.paint_whole()

    @property
    def _tuned_screens(self) -> list[TunedScreen[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, TunedScreen)]

    def as_meant(self, event: events.Event) -> events.Event | None:
        """What to deliver in its place, if anything."""
        return event

    def deliver_next(self, *meant: events.Event) -> None:
        """For `as_meant`: these come before any later input, with the time of the one being handled."""
        for event in reversed(meant):
            event.time = self.input_time
            self._held.appendleft(event)

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, _IN_ORDER) or event.is_forwarded:
            await super().on_event(event)
            return
        self._held.append(event)
        if len(self._held) == 1:
            self._held_since = now()
            await self._release()

    async def _release(self) -> None:
        while self._held and not self._exit:
            unplaced = isinstance(self._held[0], events.MouseEvent) and self.screen._layout_required
            if (unplaced or self._is_busy()) and now() - self._held_since < PATIENCE_SECONDS:
                await asyncio.sleep(0)
                self.call_later(self._release)
                return
            event = self._held.popleft()
            self.input_time, self._held_since = event.time, now()
            if meant := self.as_meant(event):
                await super().on_event(meant)

    def _is_busy(self) -> bool:
        if self._batch_count or _has_work(self):
            return True
        # With no task ready to run, there is no need to ask each widget.
        return bool(getattr(self._loop, "_ready", True)) and any(map(_has_work, self._registry))


def _has_work(pump: MessagePump) -> bool:
    waiting = bool(pump._message_queue.values or pump._pending_message or pump._next_callbacks)
    return (waiting or not pump._is_mounted) and not pump._closed
