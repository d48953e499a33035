"""A page with a link as a QR code, and beside it some words and a menu."""

from typing import ClassVar

from rich.style import Style
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.geometry import Region, Size
from textual.strip import Strip

from cardtable.net.client import Session
from cardtable.net.client.invitation import in_half_blocks, qr_modules
from cardtable.tui.look import Depth, Look
from cardtable.tui.look.painter import Cell
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.bars import Prompt
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Menu
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import N_, _

WORDS_WIDTH, WORDS_HEIGHT = 37, 12  # the least that the QR code leaves, beside it or under it
WIDEST_WORDS, TALLEST = 60, 33
BORDERS = (4, 3, 2, 1)  # in modules: the standard's, then what scanners make do with


class QrCode(Painted[list[str]]):
    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text

    def fit(self, room: Size, blocks: bool) -> Size:
        """Takes the largest form that fits, if any does. Without `blocks` it is drawn in spaces alone."""
        modules = [qr_modules(self._text, border) for border in BORDERS]
        forms = [_in_spaces(each, 2) for each in modules]
        forms += [in_half_blocks(each) if blocks else _in_spaces(each, 1) for each in modules]
        lines = next((form for form in forms if len(form[0]) <= room.width and len(form) <= room.height), [])
        size = Size(len(lines[0]), len(lines)) if lines else Size()
        self.display = bool(lines)
        self.styles.width, self.styles.height = size
        self.show(lines)
        return size

    def paint(self, canvas: Canvas, model: list[str]) -> None:
        cells = _cells(canvas.look)
        canvas.picture(0, 0, tuple(tuple(cells[character] for character in line) for line in model))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past the theme's filter, which would put letters in the place of the blocks."""
        filtered, canvas = super().render_lines(crop), self.canvas
        if canvas is None or crop.right > canvas.width or crop.bottom > canvas.height:
            return filtered
        return [Strip(canvas.segments(y, crop.x, crop.right), crop.width) for y in crop.line_range]


def _in_spaces(modules: list[list[bool]], cells: int) -> list[str]:
    return ["".join((" " if dark else "█") * cells for dark in row) for row in modules]


def _cells(look: Look) -> dict[str, Cell]:
    """A whole light cell is a background, which has no seam between lines as a block may."""
    if look.mono:
        usual, light = Style(), Style(reverse=True)
    else:
        few = look.display.depth is Depth.ANSI16
        white, black = ("bright_white", "black") if few else ("color(231)", "color(16)")
        usual, light = Style(color=white, bgcolor=black), Style(color=black, bgcolor=white)
    return {"█": (" ", light), **{character: (character, usual) for character in "▄▀ "}}


class QrPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "use_blocks", N_("draw the QR code")),
        Binding("escape", "close", N_("close"), group=PINNED),
    ]

    def __init__(self, session: Session, link: str) -> None:
        super().__init__(session)
        self.link = link
        self._qr, self._side = QrCode(link), Vertical(id="invite-words")
        self.words, self.menu, self.prompt = StyledText(classes="framed"), Menu(classes="framed"), Prompt()
        self._blocks_wanted = False

    def about_the_code(self, if_shown: str) -> str:
        return if_shown if self._qr.display else _("The QR code needs block characters.")

    def compose(self) -> ComposeResult:
        with Container(id="invite"):
            yield Container(self._qr, id="qr")
            with self._side:
                yield self.words
                yield self.menu
        yield self.prompt
        yield Footer()

    def fit(self, width: int, height: int) -> None:
        narrow, look, height = self.app.narrow, self.app.look, height - 2
        room = (
            Size(width, height - WORDS_HEIGHT)
            if narrow
            else Size(width - WORDS_WIDTH - 2, min(height, TALLEST))
        )
        blocks = self._blocks_wanted or (
            look.display.charset in ("unicode", "console") and not look.theme.ascii
        )
        self._qr.display = False
        used = self._qr.fit(room, blocks) if self.link else Size()
        frame, side = self.query_one("#qr").styles, self._side.styles
        frame.width, frame.height = (width, used.height) if narrow else (used.width + 2, min(height, TALLEST))
        side.width = width if narrow else min(width - used.width - 2, WIDEST_WORDS)
        side.height = height - used.height if narrow else min(height, TALLEST)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "use_blocks":
            return bool(self.link) and not self._qr.display
        return super().check_action(action, parameters)

    def action_use_blocks(self) -> None:
        self._blocks_wanted = True
        self.refit()
