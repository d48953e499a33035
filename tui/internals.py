"""Everything that leans on Textual's internals. Its version is pinned for this file's sake."""

from collections.abc import Iterable
from typing import Any

from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import events, strip
from textual._compositor import Compositor, CompositorUpdate
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region, Size
from textual.strip import Strip

_shift_mouse_event = events.MouseEvent._apply_offset


def _shift_keeping_time(self: events.MouseEvent, x: int, y: int) -> events.MouseEvent:
    shifted = _shift_mouse_event(self, x, y)
    shifted.time = self.time
    return shifted


# A widget gets a copy of each mouse event, which Textual would stamp with the time of copying.
events.MouseEvent._apply_offset = _shift_keeping_time  # type: ignore[method-assign]


def _styled(style: Style | None, text: str, color_system: ColorSystem) -> str:
    codes = Strip.render_ansi(style, color_system) if style else ""
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


# Textual's own keeps a style's codes at the first colour depth that it met, and writes links.
Strip.render_style = staticmethod(_styled)  # type: ignore[method-assign]


class _Forgetful(dict[object, object]):
    def __setitem__(self, key: object, value: object) -> None:
        pass


# Each Strip makes itself seven caches, which seldom hit here and cost an SSH visitor megabytes.
_no_cache = _Forgetful()
vars(strip)["FIFOCache"] = lambda size: _no_cache

_parse_rules = Stylesheet._parse_rules
_parsed: LRUCache[object, list[RuleSet]] = LRUCache(256)


def _parse_rules_once(self: Stylesheet, *source: Any, **options: Any) -> list[RuleSet]:
    key = (source, *options.items(), *self._variables.items())
    if key not in _parsed:
        _parsed[key] = _parse_rules(self, *source, **options)
    return _parsed[key]


# Textual parses its CSS for each app. This way an SSH visitor inherits what the forkserver parsed.
Stylesheet._parse_rules = _parse_rules_once  # type: ignore[method-assign]

Patch = tuple[int, int, list[Segment]]  # a column and a line of a widget, and what starts there


class Patchable:
    """A widget that can give just the cells of a region. Textual alone would redo whole lines."""

    def patches(self, region: Region, size: Size) -> Iterable[Patch] | None:
        """None if it has nothing painted at that size."""
        raise NotImplementedError


class _PatchUpdate(CompositorUpdate):
    def __init__(self, patches: list[Patch]) -> None:
        self._patches = patches

    def render_segments(self, console: Console) -> str:
        depth = console._color_system or ColorSystem.TRUECOLOR
        parts = []
        for x, y, segments in self._patches:
            parts.append(f"\x1b[{y + 1};{x + 1}H")
            parts += [_styled(style, text, depth) for text, style, _ in segments]
        return "".join(parts)


_render_partial_update = Compositor.render_partial_update


def _render_patches(self: Compositor) -> CompositorUpdate | None:
    """Falls back on Textual unless each dirty region is all in one Patchable, with nothing over it."""
    placed = [
        (widget, whole, whole.intersection(clip)) for widget, (whole, clip) in self.visible_widgets.items()
    ]
    patches: list[Patch] = []
    for dirty in self._dirty_regions:
        left, top, width, height = dirty
        right, bottom = left + width, top + height
        found = None
        for widget, whole, shown in placed:  # front to back
            x, y, columns, lines = shown
            if y < bottom and top < y + lines and x < right and left < x + columns:
                if isinstance(widget, Patchable) and shown.contains_region(dirty):
                    found = widget.patches(Region(left - whole.x, top - whole.y, width, height), whole.size)
                break
        if found is None:
            return _render_partial_update(self)
        patches += [(x + whole.x, y + whole.y, segments) for x, y, segments in found]
    self._dirty_regions.clear()
    return _PatchUpdate(patches) if patches else None


Compositor.render_partial_update = _render_patches  # type: ignore[method-assign, assignment]
