"""Styled words for Textual's own widgets. They arrive as content, never as markup."""

from collections.abc import Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style as RichStyle
from rich.text import Text
from textual import getters
from textual.color import TRANSPARENT, Color
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Static

from cardtable.tui.look import Look
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.words.spans import Line, Span, showable


def plain_content(text: str) -> Content:
    return Content(showable(text))


def set_title(widget: Widget, title: str) -> None:
    """Of its frame. Textual would repaint the whole widget even for the same one."""
    if title != (widget._border_title.plain if widget._border_title else ""):
        widget.border_title = plain_content(title)


def as_text(line: Line, look: Look, surface: str) -> Text:
    return Text.assemble(*((showable(span.text), _style(span, look, surface)) for span in line))


def as_strips(line: Line, look: Look, surface: str, crop: Region) -> list[Strip]:
    """For a widget of one line, ready for the terminal."""
    segments = [Segment(showable(span.text), _style(span, look, surface)) for span in line]
    strip = Strip(segments).crop_extend(crop.x, crop.right, look.style(None, surface))
    return [strip.apply_filter(look.line_filter(), TRANSPARENT)]


class StyledText(Static):
    """Paragraphs, in a frame if they have a title."""

    app = getters.app(ThemedApp)

    def __init__(self, *, id: str | None = None, classes: str | None = None, surface: str = "panel") -> None:
        super().__init__(id=id, classes=classes, markup=False)
        self.paragraphs: Sequence[Line] = ()
        self._surface = surface

    def show(self, paragraphs: Sequence[Line], title: str = "") -> None:
        set_title(self, title)
        if paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            self.restyle()

    def restyle(self) -> None:
        lines = (Content.assemble(*map(self._part, line)) for line in self.paragraphs)
        self.update(Content("\n").join(lines), layout=self.styles.is_auto_height)

    def _part(self, span: Span) -> tuple[str, Style]:
        return showable(span.text), _for_textual(_style(span, self.app.look, self._surface))


def _style(span: Span, look: Look, surface: str) -> RichStyle:
    return look.style(span.ink, span.surface or surface, span.bold)


@lru_cache(256)
def _for_textual(style: RichStyle) -> Style:
    """Textual's own conversion would turn one of the sixteen colours into its guess at how that looks."""
    paper, ink = (
        Color.parse(f"ansi_{name}" if name.isidentifier() else name)
        for name in (colour.name if colour else "default" for colour in (style.bgcolor, style.color))
    )
    return Style(paper, ink, bold=style.bold, reverse=style.reverse)
