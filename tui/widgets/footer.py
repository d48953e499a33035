"""The footer: it shows the keys that work now, in the player's language."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textual import events, getters
from textual.binding import Binding
from textual.cache import LRUCache
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.bars import span_at
from cardtable.tui.widgets.text import as_strips
from cardtable.tui.words import _
from cardtable.tui.words.spans import Line, Span, button, width_of

PINNED = Binding.Group("pinned")  # at the right, and never left out for lack of room
MINOR = Binding.Group("minor")  # after the others, and so the first to be left out


class FooterEntry(NamedTuple):
    cap: str
    label: str
    key: str  # that a click stands for; none for a group of keys
    group: Binding.Group | None

    @property
    def spans(self) -> Line:
        return button(self.cap, self.label and self.label + " ", self.key)


class Footer(Widget):
    """One line. Textual's mounts a widget for each key at each change: 50 times the calls for a key press."""

    DEFAULT_CSS = "Footer { dock: bottom; height: 1; }"
    app = getters.app(ThemedApp)

    def __init__(self) -> None:
        super().__init__()
        self._shown: Sequence[Binding] = ()
        self._strips: LRUCache[object, list[Strip]] = LRUCache(8)  # a turn goes round a few sets of keys

    def on_mount(self) -> None:
        """It follows the bindings at once, so as to be painted in the same frame as what changed them."""
        self.screen.bindings_updated_signal.subscribe(self, self.bindings_changed, immediate=True)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def bindings_changed(self, screen: Screen[Any]) -> None:
        shown = [active.binding for active in screen.active_bindings.values() if active.binding.show]
        if shown != self._shown:
            self._shown = shown
            repaint_soon(self)

    def restyle(self) -> None:
        self._strips.clear()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        key = (crop, self.outer_size.width, *((shown.key, shown.description) for shown in self._shown))
        if key not in self._strips:
            self._strips[key] = as_strips(self._line(), self.app.look, "panel", crop)
        return self._strips[key]

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        span = span_at(self._line(), event.x)
        if span and (active := self.screen.active_bindings.get(span.binding or "")):
            await self.app.run_action(active.binding.action, active.node)

    def entries(self) -> list[FooterEntry]:
        """All that it would show in a window wide enough."""
        by_action: dict[str, Binding] = {}
        for binding in self._shown:
            by_action.setdefault(binding.action, binding)
        keys = sorted(by_action.values(), key=lambda key: key.group is MINOR)
        entries = []
        for group, run in groupby(keys, lambda key: key.group):
            if group is None or group in (PINNED, MINOR):
                entries += [
                    FooterEntry(self.app.get_key_display(key), _(key.description), key.key, group)
                    for key in run
                ]
            else:
                caps = _together([self.app.get_key_display(key) for key in run])
                entries.append(FooterEntry(caps, _(group.description), "", group))
        return entries

    def _line(self) -> Line:
        width, entries = self.outer_size.width, self.entries()
        if self.app.narrow:
            entries = _thinned(entries, width)
        right = [span for entry in entries if entry.group is PINNED for span in entry.spans]
        room, left = width - width_of(right), list[Span]()
        for entry in entries:
            if entry.group is not PINNED:
                if width_of(entry.spans) > room:
                    break
                left += entry.spans
                room -= width_of(entry.spans)
        return [*left, Span(" " * room), *right]


def _together(caps: list[str]) -> str:
    joined = "".join(caps)
    if len(joined) > len(caps):  # some are words
        return " ".join(caps)
    return f"1-{len(caps)}" if len(caps) > 1 and "123456789".startswith(joined) else joined


def _thinned(entries: list[FooterEntry], width: int) -> list[FooterEntry]:
    """What a finger can press matters most: pinned keys give up their words, and groups their place."""
    pinned = [entry for entry in entries if entry.group is PINNED]

    def bare(entries: list[FooterEntry], which: list[FooterEntry]) -> list[FooterEntry]:
        return [entry._replace(label="") if entry in which else entry for entry in entries]

    pressable = [entry for entry in entries if entry.key]
    for choice in (entries, bare(entries, pinned[:-1]), pressable, bare(pressable, pinned[:-1])):
        if sum(width_of(entry.spans) for entry in choice if entry.group is not MINOR) <= width:
            return choice
    return bare(pressable, pinned)
