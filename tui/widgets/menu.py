"""A list to choose from. An item with a value is a setting, which left and right change."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size

from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted, Pressed
from cardtable.tui.widgets.prose import titled_frame
from cardtable.tui.widgets.spans import Press, Span, shortened, wrapped
from cardtable.tui.words import _

VALUE_WIDTH = 24

Choice = TypeVar("Choice")


class Item(NamedTuple):
    label: str
    choose: Press | None = None
    value: str = ""
    change: Callable[[int], object] | None = None
    note: str = ""  # said of it while the cursor is there
    loose: bool = False  # the label holds players' names, and may be cut short


def setting(
    label: str,
    current: Choice,
    choices: Sequence[Choice],
    take: Callable[[Choice], object],
    word: Callable[[Choice], str] = str,
    note: str = "",
) -> Item:
    def change(step: int) -> None:
        place = choices.index(current) + step if current in choices else 0
        take(choices[place % len(choices)])

    return Item(label, partial(change, 1), word(current), change, note)


class Menu(Painted[Sequence[Item]]):
    surface = "panel"

    def __init__(self, classes: str | None = None, note_lines: int = 0) -> None:
        super().__init__(classes)
        self.cursor = 0
        self.active = True
        self.heading = ""  # with one, it has a frame
        self.when_empty = ""
        self._note_lines = note_lines
        self._top = 0

    @property
    def current(self) -> Item | None:
        return self.model[self.cursor] if self.model else None

    def show(self, model: Sequence[Item]) -> None:
        if len(model) != len(self.model or ()):
            self.refresh(layout=True)
        self.cursor = max(0, min(self.cursor, len(model) - 1))
        self.model = model
        self.repaint()

    def actions(self) -> list[Action]:
        item = self.current
        if item is None:
            return []
        actions = [
            Action((), lambda: None, _("move"), "↑↓"),
            Action(("up", "shift+tab"), partial(self.step, -1)),
            Action(("down", "tab"), partial(self.step, 1)),
        ]
        if item.change:
            actions += [
                Action((), lambda: None, _("change"), "←→"),
                Action(("left",), partial(item.change, -1)),
                Action(("right",), partial(item.change, 1)),
            ]
        if item.choose:
            actions.append(
                Action(("enter", "space"), item.choose, "" if item.change else _("choose"), _("Enter"))
            )
        return actions

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.model or [None])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(Pressed(partial(self.step, 1), event.time))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(Pressed(partial(self.step, -1), event.time))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        margins = 2 * bool(self.heading) + (self._note_lines and self._note_lines + 1)
        return min(max(len(self.model or ()), 1) + margins, max(viewport.height - 4, 1))

    def paint(self, canvas: Canvas, model: Sequence[Item]) -> None:
        area = Region(0, 0, canvas.width, canvas.height)
        if self.heading:
            titled_frame(canvas, self.heading)
            area = area.shrink((1, 1, 1, 1))
        if self._note_lines:
            area, foot = area.split_horizontal(-self._note_lines - 1)
            for y, line in enumerate(
                wrapped([Span(model[self.cursor].note, "dim")], foot.width - 4), foot.y + 1
            ):
                canvas.write(foot.x + 2, y, line)
        if not model:
            for y, line in enumerate(wrapped([Span(self.when_empty, "dim")], area.width - 4), area.y):
                canvas.write(area.x + 2, y, line)
        self._top = max(
            0, min(self._top, self.cursor, len(model) - area.height), self.cursor - area.height + 1
        )
        for y, index in zip(area.line_range, range(self._top, len(model)), strict=False):
            self._paint_item(canvas, Region(area.x, y, area.width, 1), index, model[index])
        if self._top:
            canvas.write(area.right - 1, area.y, Span("▲", "accent", press=partial(self.step, -1)))
        if self._top + area.height < len(model):
            canvas.write(area.right - 1, area.bottom - 1, Span("▼", "accent", press=partial(self.step, 1)))

    def _paint_item(self, canvas: Canvas, line: Region, index: int, item: Item) -> None:
        here = self.active and index == self.cursor
        surface = "select" if here else self.surface
        canvas.fill(line, surface)
        canvas.zone(line, partial(self._click, index, item.choose))
        value_width = VALUE_WIDTH + 4 if item.change else cell_len(item.value)
        room = line.width - 3 - (value_width and value_width + 1)
        label = shortened(item.label, room) if item.loose else item.label
        canvas.write(
            line.x, line.y, Span(("▶ " if here else "  ") + label, surface=surface, bold=here), room + 2
        )
        x, ink = line.right - 1 - value_width, None if here else "accent"
        if item.change:
            less, more = (partial(self._click, index, partial(item.change, step)) for step in (-1, 1))
            canvas.write(x, line.y, Span("◀ ", ink, surface, press=less))
            canvas.write(x + 2, line.y, Span(item.value, ink, surface), VALUE_WIDTH, "centre")
            canvas.write(x + 2 + VALUE_WIDTH, line.y, Span(" ▶", ink, surface, press=more))
        else:
            canvas.write(x, line.y, Span(item.value, None if here else "dim", surface))

    def _click(self, index: int, press: Press | None) -> None:
        self.cursor = index
        if press:
            press()
