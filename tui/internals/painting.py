"""Sends the terminal only the cells that changed. Importing this applies it."""

from functools import lru_cache

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import Compositor, CompositorUpdate
from textual.geometry import Region
from textual.strip import Strip

_RESET = "\x1b[0m"


@lru_cache(2048)
def _codes(style: Style | None, color_system: ColorSystem) -> str:
    """They start from a clean slate, so nothing need undo them before the next."""
    return f"\x1b[0;{Strip.render_ansi(style, color_system)}m" if style else _RESET


def _styled(style: Style | None, text: str, color_system: ColorSystem) -> str:
    return f"{_codes(style, color_system)}{text}{_RESET}"


# Textual's own keeps a style's codes at the first colour depth that it met, and writes links.
Strip.render_style = staticmethod(_styled)  # type: ignore[method-assign]


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patches: list[tuple[Region, list[Strip]]]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        depth = console._color_system or ColorSystem.TRUECOLOR
        parts = []
        for region, strips in self._patches:
            for y, strip in enumerate(strips, region.y):
                parts.append(f"\x1b[{y + 1};{region.x + 1}H")
                parts += [_codes(style, depth) + text for text, style, _ in strip]
        return "".join(parts) + _RESET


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
                patches.append((part, widget.render_lines(part.translate(-whole.offset))))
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
