"""Textual's option list, with a deed for each option and a cursor that stays put as the list changes."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from cardtable.tui.widgets.text import set_title
from cardtable.tui.words import N_
from cardtable.tui.words.spans import padded, showable

MOVE = Binding.Group(N_("move"))


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""  # at the right
    note: str = ""  # said of it while the cursor is there
    key: str = ""  # by which the cursor follows it, where its label may change


class _Row(Visual):
    def __init__(self, item: Item) -> None:
        self._label, self._value = showable(item.label), showable(item.value)

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        value = f" {self._value} " if self._value else " "
        text = f"  {padded(self._label, max(width - 2 - cell_len(value), 0))}{value}"
        return [Strip([Segment(text, style.rich_style)]).adjust_cell_length(width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class MarkedList(OptionList):
    def render_line(self, y: int) -> Strip:
        """Colour is never the only sign of the cursor."""
        strip = super().render_line(y)
        if self.has_focus and y + self.scroll_offset.y == self.highlighted:
            first, *rest = strip
            return Strip([first._replace(text=f"▶{first.text[1:]}"), *rest], strip.cell_length)
        return strip


class Menu(MarkedList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "cursor_up", N_("move"), group=MOVE),
        Binding("down,tab", "cursor_down", N_("move"), group=MOVE),
        Binding("enter,space", "select", N_("choose")),
    ]

    items: Sequence[Item] = ()

    @property
    def current(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[Item], title: str = "") -> None:
        set_title(self, title)
        was, place, before = self.current, self.highlighted or 0, self.items
        self.items = items
        if [(item.label, item.value) for item in items] != [(item.label, item.value) for item in before]:
            keys = [item.key for item in items]
            if was and was.key:
                place = keys.index(was.key) if was.key in keys else 0
            scrolled = self.scroll_y
            self.set_options(map(_Row, items))
            self.scroll_y, self.highlighted = scrolled, place
            self.refresh(layout=len(items) != len(before))

    def move_to(self, key: str) -> None:
        self.highlighted = [item.key for item in self.items].index(key)

    def action_select(self) -> None:
        """At once, for a list may change before a message about it arrives."""
        if (item := self.current) and item.choose:
            item.choose()
