"""Sends the terminal only the cells that changed, and only the changes of colour. Importing applies it."""

from collections.abc import Iterable

from rich.color import ColorSystem
from rich.console import Console
from textual._compositor import ChopsUpdate, Compositor, CompositorUpdate, LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from cardtable.tui.internals.cells import NOTHING_SENT, RESET, Cells, Runs, spelled
from cardtable.tui.terminal.shown import shown_by


class CellSource:
    """A widget that can give its cells as they are, which spares making strips of them."""

    def cells(self, crop: Region) -> Iterable[Cells] | None:
        raise NotImplementedError


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patches: Iterable[tuple[Region, Iterable[Cells | Runs]]]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        depth, sent, parts = console._color_system or ColorSystem.TRUECOLOR, NOTHING_SENT, []
        shown = shown_by(console)
        for (left, top, _, _), lines in self._patches:
            for y, line in enumerate(lines, top):
                texts, styles = line
                if isinstance(styles, str):  # of a canvas, which has left out what is the same
                    shown.lines.pop(y, None)
                    text, sent = spelled(line, depth, sent)
                    parts.append(f"\x1b[{y + 1};{left + 1}H{text}")
                    continue
                for x, first, last in shown.take(left, y, texts, styles):
                    text, sent = spelled((texts[first:last], styles[first:last]), depth, sent)
                    parts.append(f"\x1b[{y + 1};{x + 1}H{text}")
        return "".join(parts) + RESET


def _joined(strips: Iterable[Strip]) -> Runs:
    segments = [segment for strip in strips for segment in strip]
    return [segment.text for segment in segments], [segment.style for segment in segments]


def _render_layout(self: LayoutUpdate, console: Console) -> str:
    shown_by(console).fit(self.region)
    return _PatchUpdate([(self.region, map(_joined, self.strips))]).render_segments(console)


def _render_chops(self: ChopsUpdate, console: Console) -> str:
    patches = []
    for y, left, right in self.spans:
        for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
            if strip is not None and x < right and end > left:
                patches.append(
                    (Region(x, y, 0, 1), [_joined([strip if end <= right else strip.crop(0, right - x)])])
                )
    return _PatchUpdate(patches).render_segments(console)


# Textual's own set and reset every colour around each piece of text, keep a style's codes at the first
# colour depth that they met, and write links.
LayoutUpdate.render_segments = _render_layout  # type: ignore[method-assign]
ChopsUpdate.render_segments = _render_chops  # type: ignore[method-assign]


def _cells_of(widget: Widget, crop: Region) -> Iterable[Cells | Runs]:
    return (isinstance(widget, CellSource) and widget.cells(crop)) or [
        _joined([strip]) for strip in widget.render_lines(crop)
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
                pending += around(part, dirty) if part != dirty else ()
                patches.append(
                    (part, _cells_of(widget, Region(part.x - x, part.y - y, part.width, part.height)))
                )
                break
    return _PatchUpdate(patches) if patches else None


def around(part: Region, whole: Region) -> list[Region]:
    sides = (
        Region(whole.x, whole.y, whole.width, part.y - whole.y),
        Region(whole.x, part.bottom, whole.width, whole.bottom - part.bottom),
        Region(whole.x, part.y, part.x - whole.x, part.height),
        Region(part.right, part.y, whole.right - part.right, part.height),
    )
    return [side for side in sides if side.area]


# Textual composes every widget that lies between the changes, and cuts each line at every widget's edge.
Compositor.render_partial_update = _render_patches  # type: ignore[method-assign, assignment]
