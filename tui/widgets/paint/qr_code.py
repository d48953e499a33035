"""A QR code, in black and white whatever the theme."""

from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from cardtable.net.client.invitation import in_half_blocks, qr_modules
from cardtable.tui.look import Depth, Look
from cardtable.tui.themed_app import ThemedApp

BORDERS = (4, 3, 2, 1)  # in modules: the standard's, then what scanners make do with


class QrCode(Widget):
    app = getters.app(ThemedApp)

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text = text
        self._strips: list[Strip] = []

    def fit(self, room: Size, blocks: bool) -> Size:
        """Takes the largest form that fits, if any does. Without `blocks` it is drawn in spaces alone."""
        modules = {border: qr_modules(self._text, border) for border in BORDERS}
        forms = [_in_spaces(modules[border], 2) for border in BORDERS]
        forms += [in_half_blocks(modules[n]) if blocks else _in_spaces(modules[n], 1) for n in BORDERS]
        lines = next((form for form in forms if len(form[0]) <= room.width and len(form) <= room.height), [])
        cells = _cells(self.app.look)
        self._strips = [Strip([cells[character] for character in line]).simplify() for line in lines]
        size = Size(len(lines[0]), len(lines)) if lines else Size()
        self.display = bool(lines)
        self.styles.width, self.styles.height = size
        self.refresh()
        return size

    def render_lines(self, crop: Region) -> list[Strip]:
        """Past the theme's filter, which would put letters in the place of the blocks."""
        strips = self._strips[crop.y : crop.bottom]
        strips += [Strip.blank(crop.right)] * (crop.height - len(strips))
        return [strip.crop_extend(crop.x, crop.right, None) for strip in strips]


def _in_spaces(modules: list[list[bool]], cells: int) -> list[str]:
    return ["".join((" " if dark else "█") * cells for dark in row) for row in modules]


def _cells(look: Look) -> dict[str, Segment]:
    """A whole light cell is a background, which has no seam between lines as a block may."""
    if look.mono:
        usual, light = Style(), Style(reverse=True)
    else:
        few = look.display.depth is Depth.ANSI16
        white, black = ("bright_white", "black") if few else ("color(231)", "color(16)")
        usual, light = Style(color=white, bgcolor=black), Style(color=black, bgcolor=white)
    return {"█": Segment(" ", light), **{character: Segment(character, usual) for character in "▄▀ "}}
