"""Sends the terminal only the cells that changed. Importing this applies it."""

from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from textual._compositor import Compositor, CompositorUpdate
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip


def _styled(style: Style | None, text: str, color_system: ColorSystem) -> str:
    codes = Strip.render_ansi(style, color_system) if style else ""
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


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
                parts += [_styled(style, text, depth) for text, style, _ in strip]
        return "".join(parts)


_render_partial_update = Compositor.render_partial_update


def _render_patches(self: Compositor) -> CompositorUpdate | None:
    """Falls back on Textual unless each dirty region is all in one leaf, with nothing over it."""
    placed = [
        (widget, whole, whole.intersection(clip)) for widget, (whole, clip) in self.visible_widgets.items()
    ]
    found = []
    # The widest last: a narrower one may have cut through a double-width character.
    for dirty in sorted(self._dirty_regions, key=lambda region: region.width):
        left, top, width, height = dirty
        right, bottom = left + width, top + height
        for widget, whole, shown in placed:  # front to back
            x, y, columns, lines = shown
            if y < bottom and top < y + lines and x < right and left < x + columns:
                if isinstance(widget, Screen) or widget.children or not shown.contains_region(dirty):
                    return _render_partial_update(self)
                found.append((dirty, widget, Region(left - whole.x, top - whole.y, width, height)))
                break
    self._dirty_regions.clear()
    return _PatchUpdate([(dirty, leaf.render_lines(crop)) for dirty, leaf, crop in found]) if found else None


# Textual composes every widget that lies between the changes, and cuts each line at every widget's edge.
Compositor.render_partial_update = _render_patches  # type: ignore[method-assign, assignment]
