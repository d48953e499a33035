"""Textual's footer, tuned: it shows the keys that work now, in the player's language."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textual import events, getters, widgets
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.strip import Strip

from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.bars import span_at
from cardtable.tui.widgets.text import as_strip
from cardtable.tui.words import _
from cardtable.tui.words.spans import Line, Span, button, width_of

PINNED = Binding.Group("pinned")  # at the right, and never left out for lack of room
MINOR = Binding.Group("minor")  # after the others, and so the first to be left out


class _Entry(NamedTuple):
    cap: str
    label: str
    key: str  # that a click stands for; none for a group of keys
    pinned: bool


class Footer(widgets.Footer):
    """One line in place of a widget for each key, which costs FOOTER_MS each time the bindings change."""

    app = getters.app(ThemedApp)
    _entries: Sequence[_Entry] = ()

    def compose(self) -> ComposeResult:
        return ()

    def bindings_changed(self, screen: Screen[Any]) -> None:
        entries = self._list(screen) if self.is_attached else ()
        if entries != self._entries:
            self._entries = entries
            self.refresh()

    def restyle(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return as_strip(self._line(), self.app.look, "panel", self.size.width)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        span = span_at(self._line(), event.x)
        if span and (active := self.screen.active_bindings.get(span.binding or "")):
            await self.app.run_action(active.binding.action, active.node)

    def _list(self, screen: Screen[Any]) -> list[_Entry]:
        shown: dict[str, ActiveBinding] = {}
        for active in screen.active_bindings.values():
            if active.binding.show:
                shown.setdefault(active.binding.action, active)
        keys = sorted((active.binding for active in shown.values()), key=lambda key: key.group is MINOR)
        entries = []
        for group, run in groupby(keys, lambda key: key.group):
            if group is None or group in (PINNED, MINOR):
                entries += [
                    _Entry(self.app.get_key_display(key), _(key.description), key.key, group is PINNED)
                    for key in run
                ]
            else:
                caps = "".join(map(self.app.get_key_display, run))
                caps = f"1-{len(caps)}" if len(caps) > 1 and "123456789".startswith(caps) else caps
                entries.append(_Entry(caps, _(group.description), "", False))
        return entries

    def _line(self) -> Line:
        def spans(entry: _Entry) -> Line:
            return button(entry.cap, entry.label + " ", entry.key)

        right = [span for entry in self._entries if entry.pinned for span in spans(entry)]
        room, left = self.size.width - width_of(right), list[Span]()
        for entry in self._entries:
            if not entry.pinned:
                if width_of(left) + width_of(spans(entry)) > room:
                    break
                left += spans(entry)
        return [*left, Span(" " * (room - width_of(left))), *right]
