"""Sends the terminal only the cells that changed. Importing this applies it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import Compositor, CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

STYLES_KEPT = 2048

_RESET = "\x1b[0m"


@lru_cache(STYLES_KEPT)
def _codes(style: Style | None, color_system: ColorSystem) -> str:
    """They start from a clean slate, so nothing need undo them before the next."""
    return f"\x1b[0;{Strip.render_ansi(style, color_system)}m" if style else _RESET


def _styled(style: Style | None, text: str, color_system: ColorSystem) -> str:
    return f"{_codes(style, color_system)}{text}{_RESET}"


# Textual's own keeps a style's codes at the first colour depth that it met, and writes links.
Strip.render_style = staticmethod(_styled)  # type: ignore[method-assign]


Cells = tuple[Sequence[str], Sequence[Style | None]]  # pieces of one line's text, and the style of each


class CellSource:
    """A widget that can give its cells as they are, which spares making strips of them."""

    def cells(self, crop: Region) -> Iterable[Cells] | None:
        raise NotImplementedError


_known_codes: dict[ColorSystem, dict[int, tuple[str, Style | None]]] = defaultdict(dict)  # by a style's id


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patches: list[tuple[Region, Iterable[Cells]]]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        depth = console._color_system or ColorSystem.TRUECOLOR
        known, parts = _known_codes[depth], list[str]()
        if len(known) > STYLES_KEPT:
            known.clear()
        last: object = self
        for (x, top, _, _), lines in self._patches:
            for y, (texts, styles) in enumerate(lines, top + 1):
                parts.append(f"\x1b[{y};{x + 1}H")
                for text, style in zip(texts, styles, strict=True):
                    if style is not last:
                        last = style
                        if id(style) not in known:
                            known[id(style)] = _codes(style, depth), style
                        parts.append(known[id(style)][0])
                    parts.append(text)
        return "".join(parts) + _RESET


def _cells_of(widget: Widget, crop: Region) -> Iterable[Cells]:
    return (isinstance(widget, CellSource) and widget.cells(crop)) or [
        ([segment.text for segment in strip], [segment.style for segment in strip])
        for strip in widget.render_lines(crop)
    ]


_render_partial_update = Compositor.render_partial_update


def _render_patches(self: Compositor) -> CompositorUpdate | None:
    """Asks each widget for just the dirty cells that it shows."""
    if sum(region.area for region in self._dirty_regions) > self.size.area:  # they overlap, after a layout
        return _render_partial_update(self)
    placed = self.visible_widgets.items()
    # The widest last: a narrower one may have cut through a double-width character.
    pending = sorted(self._dirty_regions, key=lambda region: -region.width)
    self._dirty_regions.clear()
    patches = []
    while pending:
        left, top, width, height = dirty = pending.pop()
        right, bottom = left + width, top + height
        for widget, (whole, clip) in placed:  # front to back
            x, y, columns, lines = whole
            near = y < bottom and top < y + lines and x < right and left < x + columns
            if near and (part := dirty.intersection(whole).intersection(clip)).area:
                pending += _around(part, dirty) if part != dirty else ()
                patches.append(
                    (part, _cells_of(widget, Region(part.x - x, part.y - y, part.width, part.height)))
                )
                break
    return _PatchUpdate(patches) if patches else None


def _around(part: Region, whole: Region) -> list[Region]:
    sides = (
        Region(whole.x, whole.y, whole.width, part.y - whole.y),
        Region(whole.x, part.bottom, whole.width, whole.bottom - part.bottom),
        Region(whole.x, part.y, part.x - whole.x, part.height),
        Region(part.right, part.y, whole.right - part.right, part.height),
    )
    return [side for side in sides if side.area]


# Textual composes every widget that lies between the changes, and cuts each line at every widget's edge.
Compositor.render_partial_update = _render_patches  # type: ignore[method-assign, assignment]
