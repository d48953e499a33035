"""Textual's option list, with a function for each option and a cursor that stays put as the list changes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar, Literal, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import getters
from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.text import set_title
from cardtable.tui.words import N_
from cardtable.tui.words.spans import padded, shortened, showable

MOVE = Binding.Group(N_("move"))


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""  # at the right
    note: str = ""  # said of it while the cursor is there
    key: str = ""  # by which the cursor follows it, where its label may change
    detail: str = ""  # after the label, or under it in a narrow window
    ink: str | None = None  # of the label
    value_ink: str | None = None


class _Row(Visual):
    """A tall one is two lines, which a finger can hit."""

    def __init__(self, item: Item, tall: bool, inked: Callable[[str | None], RichStyle | None]) -> None:
        self._item, self._tall, self._inked = item, tall, inked

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        item = self._item
        value = f" {showable(item.value)} " if item.value else " "
        room = max(width - 2 - cell_len(value), 0)
        label, detail = shortened(showable(item.label), room), showable(item.detail)
        beside = padded(f"  {detail}" if detail and not self._tall else "", room - cell_len(label))
        lines = [[(f"  {label}", item.ink), (beside, "dim"), (value, item.value_ink)]]
        if self._tall:
            lines.append([("  " + padded(detail, max(width - 3, 0)) + " ", "dim")])
        plain = style.rich_style
        return [
            Strip([Segment(text, plain + self._inked(ink)) for text, ink in line]).adjust_cell_length(width)
            for line in lines
        ]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1 + self._tall


class MarkedList(OptionList):
    def _move_page(self, direction: Literal[-1, 1]) -> None:
        """Textual fails on a list that has no room, and so no lines."""
        if (self.highlighted or 0) in self._index_to_line:
            super()._move_page(direction)

    def render_line(self, y: int) -> Strip:
        """Colour is never the only sign of the cursor. A blank line under an option's words is not lit."""
        strip, line = super().render_line(y), y + self.scroll_offset.y
        if not (self.has_focus and line < len(self._lines)):
            return strip
        option, part = self._lines[line]
        if option != self.highlighted or (part and strip.text.strip()):
            return strip
        if part:
            unlit = self.get_visual_style("option-list--option").rich_style
            return Strip.blank(strip.cell_length, unlit).apply_meta({"option": option})
        first, *rest = strip
        return Strip([first._replace(text=f"▶{first.text[1:]}"), *rest], strip.cell_length)


class Menu(MarkedList):
    app = getters.app(ThemedApp)

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "cursor_up", N_("move"), group=MOVE),
        Binding("down,tab", "cursor_down", N_("move"), group=MOVE),
        Binding("enter,space", "select", N_("choose")),
    ]

    items: Sequence[Item] = ()
    _tall = False

    @property
    def current(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[Item], title: str = "") -> None:
        set_title(self, title)
        was, place, before = self.current, self.highlighted or 0, self.items
        self.items = items
        reshaped, self._tall = self._tall != self._wants_tall_rows, self._wants_tall_rows
        if reshaped or list(map(_looks, items)) != list(map(_looks, before)):
            keys = [item.key or item.label for item in items]
            if was and (was.key or was.label) in keys:
                place = keys.index(was.key or was.label)
            elif was and was.key:
                place = 0
            scrolled = self.scroll_y
            self.set_options(_Row(item, self._tall, partial(self._ink, n)) for n, item in enumerate(items))
            self.scroll_y, self.highlighted = scrolled, place
            self.refresh(layout=reshaped or len(items) != len(before))

    def move_to(self, key: str) -> None:
        self.highlighted = [item.key for item in self.items].index(key)

    def action_select(self) -> None:
        """At once, for a list may change before a message about it arrives."""
        if (item := self.current) and item.choose:
            item.choose()

    def on_resize(self) -> None:
        if self._tall != self._wants_tall_rows:
            self.show(self.items, self._border_title.plain if self._border_title else "")

    @property
    def _wants_tall_rows(self) -> bool:
        return self.app.narrow or (not self.app.HAS_KEYS and self.screen.is_modal)

    def _ink(self, place: int, ink: str | None) -> RichStyle | None:
        """Under the cursor, a row is all in the cursor's ink."""
        if ink is None or (self.has_focus and place == self.highlighted):
            return None
        return RichStyle(color=self.app.look.style(ink, "panel").color)


def _looks(item: Item) -> object:
    return item.label, item.value, item.detail, item.ink, item.value_ink
