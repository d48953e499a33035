"""A QR code, in black and white whatever the theme."""

from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from cardtable.net.client.invitation import in_half_blocks, qr_modules
from cardtable.tui.look import Depth, Look
from cardtable.tui.look.painter import Cell
from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted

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
