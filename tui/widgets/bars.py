"""The strips at the top and bottom of a screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from rich.cells import cell_len
from textual import events, getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from cardtable.net.protocol.club_messages import Invitation
from cardtable.tui.internals.screen import repaint_soon
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.text import as_strips
from cardtable.tui.words import lobby
from cardtable.tui.words.spans import Line, Span, first_fitting, padded, shortened, width_of, wrapped


def span_at(line: Line, x: int) -> Span | None:
    for span in line:
        x -= cell_len(span.text)
        if x < 0:
            return span
    return None


class Bar(Widget):
    app = getters.app(ThemedApp)
    surface = "panel"

    @dataclass
    class Pressed(Message):
        binding: str  # its id

    def line(self, width: int) -> Line:
        raise NotImplementedError

    def lines(self, width: int, height: int) -> Sequence[Line]:
        return [self.line(width)]

    def restyle(self) -> None:
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        lines, look = self.lines(*self.outer_size), self.app.look
        return [
            as_strips(lines[y] if y < len(lines) else (), look, self.surface, crop)[0]
            for y in crop.line_range
        ]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        lines = self.lines(*self.outer_size)
        under = (span_at(line, event.x) for line in lines[min(event.y, len(lines) - 1) :])
        if binding := next((span.binding for span in under if span and span.binding), None):
            self.post_message(self.Pressed(binding))


class TitleBar(Bar):
    """What is on the right stays; the left gives way from its end."""

    _sides: tuple[Line, Line] = ((), ())

    def show(self, left: Line, right: Line = ()) -> None:
        if (left, right) != self._sides:
            self._sides = left, right
            repaint_soon(self)

    def line(self, width: int) -> Line:
        left, right = self._sides
        room = width - width_of(right) - 3
        while len(left) > 1 and width_of(left) >= room:
            left = left[:-1]
        left = [span._replace(text=shortened(span.text, room)) for span in left]
        return [Span(" "), *left, Span(" " * (room + 1 - width_of(left))), *right]


class Prompt(Bar):
    """Whose turn it is and what you can do: the first of the wordings that fits."""

    _wordings: Sequence[Line] = ()

    def show(self, wordings: Sequence[Line], alert: str | None = None) -> None:
        """An alert takes their place."""
        wordings, surface = ([[Span(alert, bold=True)]], "alert") if alert else (wordings, "panel")
        if (wordings, surface) != (self._wordings, self.surface):
            self._wordings, self.surface = wordings, surface
            repaint_soon(self)

    def line(self, width: int) -> Line:
        line = first_fitting(width - 1, self._wordings)
        return [Span(" "), *(span._replace(text=shortened(span.text, width - 1)) for span in line)]

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if height < 2 or not self._wordings:
            return [self.line(width)]
        if question := _over_buttons(self._wordings[0], width):
            return question
        choices = [wrapped(wording, width - 1) for wording in self._wordings]
        lines = next((lines for lines in choices if len(lines) <= height), choices[-1])
        return [[Span(" "), *line] for line in lines]


def _over_buttons(wording: Line, width: int) -> list[Line] | None:
    """A question over its answers, which share the width. A finger that lands on either line presses one."""
    runs = [(binding, list(spans)) for binding, spans in groupby(wording, lambda span: span.binding)]
    labels = {binding: "".join(span.text for span in spans).strip() for binding, spans in runs if binding}
    question = [span for binding, spans in runs if not binding for span in spans if span.text.strip()]
    each = width // max(len(labels), 1)
    if len(labels) < 2 or width_of(question) >= width or max(map(cell_len, labels.values())) > each - 2:
        return None
    buttons: list[Span] = []
    for binding, label in labels.items():
        face = Span(label.center(each - 2), surface="card", bold=True, binding=binding)
        buttons += [Span(" ", binding=binding), face, Span(" ", binding=binding)]
    return [[Span(" "), *question], buttons]


class InvitationBar(Bar):
    """An invitation, with its two answers. It takes no key and no focus from the screen."""

    surface = "card"
    _invitation: Invitation | None = None

    def show(self, invitation: Invitation | None) -> None:
        self._invitation, self.display = invitation, invitation is not None
        self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        if not self._invitation:
            return [[]]
        if height > 1:
            keys = lobby.invitation_keys() if self.app.HAS_KEYS else []
            return [lobby.invitation_line(self._invitation, width), [Span(" "), *keys]]
        left, right = lobby.invitation_sides(self._invitation, width, self.app.HAS_KEYS)
        return [[*left, Span(" " * (width - width_of(left) - width_of(right) - 1)), *right]]


class AnnouncementBar(TitleBar):
    """Over a screen's top line, where no card is."""

    surface = "card"


class TabStrip(Bar):
    """Textual's tabs are as wide as their words. These share the whole width, for a finger."""

    surface = "table"
    _names: Sequence[str] = ()
    _current = 0

    @dataclass
    class Chosen(Message):
        place: int

    def show(self, names: Sequence[str], current: int) -> None:
        if (names, current) != (self._names, self._current):
            self._names, self._current = names, current
            self.refresh()

    def lines(self, width: int, height: int) -> Sequence[Line]:
        each = self._tab_width
        names, rules = [], []
        for place, name in enumerate(shortened(name, each - 1) for name in self._names):
            here = place == self._current
            centred = padded(" " * ((each - cell_len(name)) // 2) + name, each)
            names.append(Span(centred, "accent" if here else "text", bold=here))
            rules.append(Span("━" * each, "accent") if here else Span("─" * each, "frame"))
        return [names, rules]

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Chosen(min(event.x // self._tab_width, len(self._names) - 1)))

    @property
    def _tab_width(self) -> int:
        return self.outer_size.width // max(len(self._names), 1)
