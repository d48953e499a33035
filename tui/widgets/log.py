"""Textual's log, kept in step with a list of entries."""

from collections.abc import Sequence
from time import monotonic

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events, getters
from textual.geometry import Size
from textual.reactive import var
from textual.strip import Strip
from textual.widgets import RichLog

from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.text import as_text, set_title
from cardtable.tui.words.spans import Line

GLANCE_SECONDS = 3


class LogView(RichLog):
    """It follows the latest entry, unless the player has scrolled back."""

    app = getters.app(ThemedApp)
    virtual_size = var(Size(0, 0))  # Textual's would lay out the whole screen for each new line
    FOCUS_ON_CLICK = False  # or a click would take the keys from the game

    def __init__(self, id: str | None = None) -> None:
        super().__init__(wrap=True, auto_scroll=False, id=id)
        self.surface = "panel"
        self.from_the_bottom = False  # where a few lines stand
        self._entries: Sequence[Line] = ()
        self._written: list[tuple[Line, int]] = []  # each entry, and how many lines there are up to its end
        self._width = 0
        self._following, self._scrolled_at = True, 0.0

    @property
    def rich_style(self) -> Style:
        """Textual works this out from every ancestor, twice for each line that it paints."""
        return self.app.look.style(None, self.surface)

    def show(self, entries: Sequence[Line], title: str) -> None:
        set_title(self, title)
        if entries != self._entries:
            self._entries = list(entries)
            self._catch_up()

    def restyle(self) -> None:
        self._width = 0
        self._catch_up()

    def render_line(self, y: int) -> Strip:
        """With no scrollbar to show that an entry goes on below, an ellipsis does."""
        if self.from_the_bottom and (y := y - max(self.size.height - len(self.lines), 0)) < 0:
            return Strip.blank(self.size.width, self.rich_style)
        line, below = super().render_line(y), self.scroll_offset.y + y + 1
        if self.scrollbar_size_vertical or y < self.size.height - 1 or below >= len(self.lines):
            return line
        if any(end == below for _, end in reversed(self._written)):
            return line
        text = line.text.rstrip(" .,")
        if cell_len(text) == line.cell_length:
            text = text.rpartition(" ")[0] or text[:-1]
        words = line.crop(0, cell_len(text))
        return Strip([*words, Segment("…", self.app.look.style("dim", self.surface))]).extend_cell_length(
            line.cell_length, self.rich_style
        )

    def on_resize(self, event: events.Resize) -> None:
        self.call_next(self._catch_up)  # once Textual's own handler has let the log be written

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self._following, self._scrolled_at = new_value >= self.max_scroll_y, monotonic()

    def _catch_up(self) -> None:
        width = self.scrollable_content_region.width
        if width <= 0 or not self._size_known:
            return
        # With no scrollbar to show that it is behind, old news would pass for the latest.
        strayed = not self.scrollbar_size_vertical and monotonic() - self._scrolled_at > GLANCE_SECONDS
        following, kept = self._following or strayed, 0
        if width == self._width:
            pairs = enumerate(zip(self._written, self._entries, strict=False))
            changes = (place for place, ((old, _), new) in pairs if old != new)
            kept = next(changes, min(len(self._written), len(self._entries)))
        self._width = width
        if kept < len(self._written):
            lines = self.lines[: self._written[kept - 1][1]] if kept else []
            del self._written[kept:]
            self.clear().lines += lines
            self.virtual_size = self.virtual_size.with_height(len(lines))
        for entry in self._entries[kept:]:
            self.write(as_text(entry, self.app.look, self.surface), width)
            self._written.append((entry, len(self.lines)))
        self._scroll_update(self.virtual_size)
        if following:
            self.follow()
        lines_shown = self.scrollable_content_region.reset_offset
        self._set_dirty(lines_shown)
        repaint_soon(self, lines_shown.translate(self.content_offset))

    def follow(self) -> None:
        """Of an entry that is too long for the window, its start is shown."""
        start = self._written[-2][1] if len(self._written) > 1 else 0
        self.scroll_to(y=min(start, self.max_scroll_y), animate=False, force=True)
        self._following = True
