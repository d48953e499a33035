"""The one-line strips at the top and bottom of a screen."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.spans import Line, Press, Span, button, width_of
from cardtable.tui.words import _

SMALLEST = (80, 23)


class Action(NamedTuple):
    """Something that a key does now. With a label it is in the footer too, and can be clicked."""

    keys: Sequence[str]
    run: Press
    label: str = ""
    cap: str = ""
    pinned: bool = False  # at the footer's right, and never left out for lack of room


class Notice(NamedTuple):
    text: str
    surface: str = "alert"


class Header(Painted[tuple[Line, Line]]):
    """What is on the right stays; the left gives way from its end."""

    surface = "panel"

    def paint(self, canvas: Canvas, model: tuple[Line, Line]) -> None:
        left, right = model
        while len(left) > 1 and width_of(left) + width_of(right) + 4 > canvas.width:
            left = left[:-1]
        end = canvas.write(1, 0, left)
        canvas.write(end + 1, 0, right, canvas.width - end - 2, "right")


class Prompt(Painted[Sequence[Line] | Notice]):
    """Whose turn it is and what you can do: the first of the wordings that fits."""

    surface = "panel"

    def paint(self, canvas: Canvas, model: Sequence[Line] | Notice) -> None:
        if isinstance(model, Notice):
            canvas.fill(Region(0, 0, canvas.width, 1), model.surface)
            canvas.write(1, 0, Span(model.text, surface=model.surface, bold=True))
        elif model:
            canvas.write(1, 0, next((line for line in model if width_of(line) < canvas.width), model[-1]))


class Footer(Painted[Sequence[Action]]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: Sequence[Action]) -> None:
        right = [span for action in model if action.pinned for span in (Span(" "), *self._button(action))]
        room = canvas.width - width_of(right) - 1
        canvas.write(room, 0, right)
        x = 0
        for line in (self._button(action) for action in model if action.label and not action.pinned):
            if x + width_of(line) > room:
                break
            x = canvas.write(x, 0, line) + 1

    @staticmethod
    def _button(action: Action) -> Line:
        return button(action.cap, action.label, action.run if action.keys else None)


class TooSmall(Painted[tuple[int, int]]):
    def paint(self, canvas: Canvas, model: tuple[int, int]) -> None:
        lines = [
            Span(_("Window too small"), "accent", bold=True),
            Span(_("It is {width}x{height}.").format(width=model[0], height=model[1])),
            Span(_("It needs {width}x{height}.").format(width=SMALLEST[0], height=SMALLEST[1])),
        ]
        for y, line in enumerate(lines, max(0, canvas.height // 2 - 2)):
            canvas.write(0, y, line, align="centre")


class Caption(Painted[Line]):
    def paint(self, canvas: Canvas, model: Line) -> None:
        canvas.write(0, 0, model, align="centre")
