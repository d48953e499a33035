"""Rows of choices, switches and commands. Up and down move among them; left and right change one."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets._select import SelectOverlay

from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.prefs.fields import Choice, Command, Field, Toggle
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.widgets.menu import MOVE, MarkedList, Menu
from cardtable.tui.widgets.text import StyledText, as_strips, plain_content
from cardtable.tui.words import N_, on_or_off
from cardtable.tui.words.spans import Line, Span, padded

CHANGE = Binding.Group(N_("change"))
VALUE_WIDTH, NARROW_INDENT = 28, 4


class _Dropped(SelectOverlay, MarkedList):
    BINDINGS: ClassVar[list[BindingType]] = [
        *Menu.BINDINGS,
        Binding("escape", "dismiss", N_("close"), group=PINNED),
    ]

    def __init__(self, choice: Choice) -> None:
        super().__init__(type_to_search=False)
        self.choice = choice

    def hang(self, column: int, line: int, tall: bool) -> None:
        """From that place in its row. A blank line under each choice makes it `tall` enough for a finger."""
        place = _place(self.choice) if self.highlighted is None else self.highlighted
        self.styles.margin, self.styles.offset = (0, 0, 0, column), (0, line)
        self.set_options(plain_content(words) + Content("\n" * tall) for _, words in self.choice.choices)
        self.highlighted = place


class FormRow(Widget, can_focus=True):
    """It draws itself. Textual's selects and switches would take a form three times as long to open."""

    app = getters.app(ThemedApp)

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,space", "run", N_("choose")),
        Binding("enter,space", "press", show=False),
        Binding("left", "step(-1)", N_("change"), group=CHANGE),
        Binding("right", "step(1)", N_("change"), group=CHANGE),
    ]

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self._dropped: _Dropped | None = None

    def show(self, field: Field) -> None:
        self.field = field
        repaint_soon(self)

    def restyle(self) -> None:
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Narrow, a row has its value under its name, and so is tall enough for a finger."""
        lit, start = self.has_focus_within, self._value_column
        name, value = ("▶ " if lit else "  ") + self.field.label, self._value(self.outer_size.width - start)
        if self.app.narrow:
            lines = [[Span(name)], [Span(" " * start), *value]]
        else:
            lines = [[Span(padded(name, start)), *value]]
        if lit:
            lines = [[Span(span.text, bold=True) for span in line] for line in lines]
        surface = "select" if lit else "panel"
        return [
            as_strips(lines[y] if y < len(lines) else (), self.app.look, surface, crop)[0]
            for y in crop.line_range
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen.focused is self and isinstance(self.field, Command) == (action == "run")

    def action_run(self) -> None:
        if isinstance(self.field, Command):
            self.field.run()

    def action_step(self, by: int) -> None:
        if isinstance(field := self.field, Choice):
            field.take(field.choices[(_place(field) + by) % len(field.choices)][0])
        elif isinstance(field, Toggle):
            field.take(not field.value)

    async def action_press(self) -> None:
        if not isinstance(field := self.field, Choice):
            self.action_step(1)
            return
        self._dropped = dropped = _Dropped(field)
        self.hang_list()
        await self.mount(dropped)
        self.screen.set_focus(dropped)

    async def on_click(self, event: events.Click) -> None:
        event.stop()
        if event.widget is not self:
            return
        on_value = event.x >= self._value_column and event.y == self.outer_size.height - 1
        if isinstance(self.field, Command):
            self.action_run()
        elif on_value:
            await self.action_press()
        else:
            self.action_step(1)

    @on(events.Resize)
    def hang_list(self) -> None:
        if self._dropped:
            self._dropped.hang(self._value_column, self.outer_size.height, self.app.narrow)

    @on(events.Focus)
    @on(events.Blur)
    def mark(self) -> None:
        repaint_soon(self)

    @on(SelectOverlay.UpdateSelection)
    def take_choice(self, event: SelectOverlay.UpdateSelection) -> None:
        event.stop()
        if self._dropped:
            value, _ = self._dropped.choice.choices[event.option_index]
            self._close_list(self)
            field = self.field  # which may have changed under the list
            if isinstance(field, Choice) and value != field.value and value in dict(field.choices):
                field.take(value)

    @on(SelectOverlay.Dismiss)
    def leave_list(self, event: SelectOverlay.Dismiss) -> None:
        event.stop()
        self._close_list(None if event.lost_focus else self)

    def _close_list(self, focus: Widget | None) -> None:
        if dropped := self._dropped:
            self._dropped = None
            if focus:
                self.screen.set_focus(focus)
            dropped.remove()
            repaint_soon(self)

    @property
    def _value_column(self) -> int:
        return NARROW_INDENT if self.app.narrow else self.outer_size.width - VALUE_WIDTH

    def _value(self, width: int) -> Line:
        match self.field:
            case Choice(choices=choices) as choice:
                words = padded(choices[_place(choice)][1], width - 2)
                return [Span(words + ("▲" if self._dropped else "▼"), "accent")]
            case Toggle(value=is_on):
                switch = Span("──●", "good") if is_on else Span("○──", "dim")
                return [switch, Span(f"  {on_or_off(is_on)}", "accent")]
            case Command(value=words):
                return [Span(words, "accent")]


def _place(choice: Choice) -> int:
    return next((n for n, (value, _) in enumerate(choice.choices) if value == choice.value), 0)


class Form(VerticalGroup):
    """Under its rows stands the note of the one that has the focus."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "app.focus_previous", N_("move"), group=MOVE),
        Binding("down,tab", "app.focus_next", N_("move"), group=MOVE),
    ]

    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self._rows = {field.key: FormRow(field) for field in fields}
        self._note = StyledText(classes="note")

    def compose(self) -> ComposeResult:
        yield from self._rows.values()
        yield self._note

    def show(self, fields: Sequence[Field]) -> None:
        before, self._rows = self._rows, {}
        for place, field in enumerate(fields):
            if row := before.pop(field.key, None):
                row.show(field)
            else:
                row = FormRow(field)
                self.mount(row, after=self._rows[fields[place - 1].key])
            self._rows[field.key] = row
        for row in before.values():
            row.display = False
            row.remove()
        self.on_descendant_focus()

    def on_descendant_focus(self) -> None:
        notes = (row.field.note for row in self._rows.values() if row.has_focus_within)
        self._note.show([[Span(next(notes, ""), "dim")]])
