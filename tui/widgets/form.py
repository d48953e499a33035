"""Rows of Textual's selects, switches and buttons. Up and down move among them; left and right change one."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events, getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalGroup
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Button, Label, Select, Switch
from textual.widgets._select import SelectCurrent, SelectOverlay

from cardtable.tui.prefs.fields import Choice, Command, Field, Toggle
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.widgets.menu import MOVE, MarkedList, Menu
from cardtable.tui.widgets.text import StyledText, plain_content
from cardtable.tui.words import N_, on_or_off
from cardtable.tui.words.spans import Span

CHANGE = Binding.Group(N_("change"))


class _Dropped(SelectOverlay, MarkedList):
    BINDINGS: ClassVar[list[BindingType]] = [
        *Menu.BINDINGS,
        Binding("escape", "dismiss", N_("close"), group=PINNED),
    ]


class _Select(Select[int], inherit_bindings=False):
    """Up and down are the form's."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "show_overlay", show=False)]

    def compose(self) -> ComposeResult:
        yield SelectCurrent("")
        yield _Dropped(type_to_search=False)


class _Switch(Switch):
    def render(self) -> str:
        """Textual's is two blocks of colour, which merge with the next row's and need colour to be read."""
        return "──●" if self.value else "○──"


class _Button(Button):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space", "press", N_("choose"))]


class FormRow(HorizontalGroup):
    app = getters.app(ThemedApp)

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", N_("change"), group=CHANGE),
        Binding("right", "step(1)", N_("change"), group=CHANGE),
    ]

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field
        self._label, self._value = Label(classes="name"), Label(classes="value")
        self._offered: Sequence[Content] = ()
        self.control: Widget
        if isinstance(field, Choice):
            self.control = _Select([("", 0)], allow_blank=False, type_to_search=False, compact=True)
        elif isinstance(field, Toggle):
            self.control = _Switch(field.value, animate=False)
        else:
            self.add_class("-command", update=False)
            self.control = _Button("", compact=True)
            self.control.active_effect_duration = 0  # or it would ignore a quick second press
            self.control.styles.line_pad = 0  # which a stylesheet cannot say

    def compose(self) -> ComposeResult:
        if not isinstance(self.field, Command):
            yield self._label
        yield self.control
        if not isinstance(self.field, Choice):
            yield self._value

    def on_mount(self) -> None:
        self.show(self.field)

    def show(self, field: Field) -> None:
        self.field = field
        label = plain_content(("▶ " if self.has_focus_within else "  ") + field.label)
        with self.prevent(Select.Changed, Switch.Changed):
            match field, self.control:
                case Choice(), Select() as select:
                    # Narrow, a blank line under each choice makes it tall enough for a finger.
                    gap = Content("\n" * self.app.narrow)
                    if (
                        offered := [plain_content(words) + gap for _, words in field.choices]
                    ) != self._offered:
                        self._offered = offered
                        select.set_options((words, n) for n, words in enumerate(offered))
                        select.mutate_reactive(Select.value)  # type: ignore[misc]  # or the old words stay
                    select.value = self._place(field)
                case Toggle(), Switch() as switch:
                    switch.value = field.value
                    self._value.update(plain_content(on_or_off(field.value)), layout=False)
                case Command(), Button() as button:
                    button.label = label
                    self._value.update(plain_content(field.value), layout=False)
        self._label.update(label, layout=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.screen.focused is self.control and not isinstance(self.field, Command)

    def action_step(self, by: int) -> None:
        if isinstance(field := self.field, Choice):
            field.take(field.choices[(self._place(field) + by) % len(field.choices)][0])
        elif isinstance(field, Toggle):
            field.take(not field.value)

    @on(events.Resize)
    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def mark(self) -> None:
        self.show(self.field)

    def on_click(self, event: events.Click) -> None:
        if isinstance(event.widget, Label | FormRow):
            self.control.focus()
            self.field.run() if isinstance(self.field, Command) else self.action_step(1)

    def on_select_changed(self, event: Select.Changed) -> None:
        field, place = self.field, event.select.value
        if isinstance(field, Choice) and isinstance(place, int) and place != self._place(field):
            field.take(field.choices[place][0])

    def on_switch_changed(self, event: Switch.Changed) -> None:
        if isinstance(self.field, Toggle):
            self.field.take(event.value)

    def on_button_pressed(self) -> None:
        if isinstance(self.field, Command):
            self.field.run()

    @staticmethod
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
                row.field = field
                if row.is_mounted:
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
