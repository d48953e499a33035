"""How a screen looks behind a dialog: darker, and without the frames that would run into the dialog's."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from cardtable.tui.look.colours import BLACK, XTERM_256, from_hex, mix, oklab, to_hex
from cardtable.tui.look.display import Depth
from cardtable.tui.look.look import Look

_FRAMES = dict.fromkeys(range(0x2500, 0x2580), " ")  # Unicode's box drawing
_PIXELS = dict.fromkeys(map(ord, "▀▄█▌▐"), " ")
_GREYS = {colour: oklab(colour)[0] for colour in XTERM_256 if len(set(colour)) == 1}  # with their lightness


def veiled(look: Look, segments: Iterable[Segment]) -> Iterator[Segment]:
    # With two colours left, a picture would be a blot.
    erased = _FRAMES if look.display.depth in (Depth.TRUE, Depth.ANSI256) else _FRAMES | _PIXELS
    for text, style, control in segments:
        colours = (style.color, style.bgcolor) if style else (None, None)
        yield Segment(text if text.isascii() else text.translate(erased), _dimmed(look, *colours), control)


@lru_cache(512)
def _dimmed(look: Look, ink: Color | None, surface: Color | None) -> Style:
    if look.mono:
        return Style(dim=True)
    if look.display.depth is Depth.ANSI16:
        return Style(color="bright_black", bgcolor="black")
    return Style(color=ink and _darker(look, ink), bgcolor=surface and _darker(look, surface))


@lru_cache(128)
def _darker(look: Look, colour: Color) -> str:
    """A pale theme keeps more of its light. Among 256 colours only the greys are dark in even steps."""
    pale = oklab(look.theme.colours["table"])[0] > 0.6
    dark = mix(from_hex(colour.get_truecolor().hex), BLACK, 0.4 if pale else 0.66)
    if look.display.depth is Depth.ANSI256:
        lightness = oklab(dark)[0]
        dark = XTERM_256[min(_GREYS, key=lambda grey: abs(_GREYS[grey] - lightness))]
    return to_hex(dark)
