"""A screen that works out its bindings once for each focus and keymap, and paints without waiting."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from textual import actions, events
from textual._compositor import CompositorMap
from textual.binding import ActiveBinding, Binding, BindingsMap
from textual.dom import DOMNode
from textual.geometry import Region, Size
from textual.keys import _character_to_key, key_to_character
from textual.messages import InvokeLater
from textual.screen import UPDATE_PERIOD, Screen
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from cardtable.tui.internals.painting import around

Result = TypeVar("Result")


class _Bindings(NamedTuple):
    focused: Widget | None
    keymap: object
    chain: list[tuple[DOMNode, BindingsMap]]
    # Those that a key would reach, in the order in which they are tried, with their actions parsed.
    in_reach: list[tuple[ActiveBinding, DOMNode, str, tuple[object, ...]]]


def textual_key(name: str) -> str:
    """Textual's name for a key that is named by its character."""
    return _character_to_key(name) if len(name) == 1 else name


def repaint_soon(widget: Widget, *regions: Region) -> None:
    """`refresh` without the four messages, for a widget whose size does not follow its content.

    It forgets no line that Textual has cached, and the regions count from the widget's outer corner.
    """
    for screen in reversed(widget.app._screen_stack):
        if widget in screen._compositor.visible_widgets:
            widget._repaint_regions.update(regions or (widget.outer_size.region,))
            screen._dirty_widgets.add(widget)
            screen.check_idle()
            return


class TunedScreen(Screen[Result], inherit_bindings=False):
    _known: _Bindings | None = None
    _painted_at = 0.0
    _as_painted: "CompositorMap | None" = None

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        active: dict[str, ActiveBinding] = {}
        for candidate, target, action, parameters in self._bindings_now().in_reach:
            if candidate.binding.key not in active and target.check_action(action, parameters):
                active[candidate.binding.key] = candidate
        return active

    @property
    def is_current(self) -> bool:
        """Textual counts the screen under an opaque one as showing, and repaints the top one for its sake."""
        stack = self.app.screen_stack
        return self in stack and all(over.styles.background.a < 1 for over in stack[stack.index(self) + 1 :])

    def lines_behind(self, crop: Region) -> list[Strip] | None:
        """What shows through that part of it, if anything does. Textual would compose the whole window."""
        stack = self.app.screen_stack
        if self.styles.background.a == 1 or self not in stack[1:]:
            return None
        under = stack[stack.index(self) - 1]._compositor
        lines = Region(0, crop.y, under.size.width, crop.height).intersection(under.size.region)
        chops = under._render_chops(lines, lines.line_range.__contains__)
        strips = (Strip.join(chops[y].values() if y < len(chops) else ()) for y in crop.line_range)
        return [strip.crop(crop.x, crop.right).adjust_cell_length(crop.width) for strip in strips]

    def lay_out_now(self) -> None:
        if self._layout_required and self.is_current:
            self._layout_required = False
            self._refresh_layout()

    def paint_whole(self) -> None:
        """Whatever was waiting to be painted, here or under this screen, is in this frame."""
        for screen in self.app.screen_stack:
            screen._repaint_required = False
            screen._dirty_widgets.clear()
            screen._compositor._dirty_regions.clear()
        self._set_dirty()
        self._dirty_widgets.add(self)
        self._on_timer_update()

    def bind_if_free(self, binding: Binding) -> None:
        """For this screen alone, before it is shown."""
        self._bindings.key_to_bindings.setdefault(binding.key, [binding])

    def bindings_of(self, node: DOMNode) -> list[Binding]:
        """On the player's keys, whatever has the focus."""
        return [binding for _, binding in _remapped(node, self.app._keymap, None)]

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        """Textual builds it three times for each key, and its keymap drops whatever shares a key."""
        return self._bindings_now().chain

    def _extend_compose(self, widgets: list[Widget]) -> None:
        """Textual would mount a tooltip and a rack for toasts on every screen, and the app has neither."""

    def _clear_tooltip(self) -> None:
        """For each key, Textual would look for one, and raise an error at finding none."""

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, and paint a new screen twice."""
        event.prevent_default()
        self.stack_updates += 1
        self._update_auto_focus()
        if self.is_attached and self._size != self.app.size:
            self._refresh_layout(self.app.size)
        else:
            self.refresh()

    def _on_invoke_later(self, message: InvokeLater) -> None:
        """Textual would hand a closed screen's callback to the next, and keep both until that is shown."""
        if self not in self.app.screen_stack:
            message.prevent_default()

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """Textual may have updated its map on the quiet, and would not then wipe a widget's old place."""
        if self._as_painted is not None:
            self._compositor._full_map = self._as_painted
        super()._refresh_layout(size, scroll)
        self._as_painted = self._compositor._full_map

    def _screen_resized(self, size: Size) -> None:
        """Textual would lay it out again for each report of the same size: seven times, on start-up."""
        if size != self._size:
            super()._screen_resized(size)

    def _compositor_refresh(self) -> None:
        """Under a dialog, Textual would follow each change with a repaint of the whole window."""
        if self.app._batch_count:
            return  # Textual would make the frame, and drop it
        if self.is_active:
            super()._compositor_refresh()
        elif self.is_current:
            stack, regions = self.app.screen_stack, self._compositor._dirty_regions
            for over in stack[stack.index(self) + 1 :] if regions else ():
                if showing := _uncovered(regions, over):
                    over.refresh(*showing)
            regions.clear()
            self._dirty_widgets.clear()

    async def _on_idle(self, event: events.Idle) -> None:
        """Textual would wait for its next tick, up to 17 ms away."""
        if self.app._batch_count:
            event.prevent_default()  # what is to follow the next frame must wait for it
            return
        waits = (
            self._layout_required or self._repaint_required or monotonic() - self._painted_at < UPDATE_PERIOD
        )
        if self._dirty_widgets and self.is_active and not waits:
            self._painted_at = monotonic()
            self._on_timer_update()

    def _bindings_now(self) -> _Bindings:
        known, focused, keymap = self._known, self.focused, self.app._keymap
        if known and known.focused is focused and known.keymap is keymap:
            return known
        nodes = focused.ancestors_with_self if focused else [self, self.app]
        chain = [(node, _remapped(node, keymap, focused)) for node in nodes]
        reach = [ActiveBinding(node, binding, True) for node, bindings in chain for _, binding in bindings]
        reach = [active for active in reach if not (self.is_modal and active.node is self.app)]
        reach.sort(key=lambda active: not active.binding.priority)
        in_reach = [
            (active, *self.app._parse_action(actions.parse(active.binding.action), active.node))
            for active in reach
        ]
        self._known = _Bindings(focused, keymap, chain, in_reach)
        return self._known


def _uncovered(regions: Iterable[Region], over: Screen[Any]) -> list[Region]:
    """Beside that screen's widgets: to paint part of one again could cut a wide character in half."""
    showing = list(regions)
    for box in (child.region for child in over.displayed_children):
        showing = [
            part
            for region in showing
            for part in (around(box.intersection(region), region) if box.overlaps(region) else [region])
        ]
    return showing


def _remapped(node: DOMNode, keymap: Mapping[str, str], focused: DOMNode | None) -> BindingsMap:
    keys: dict[str, list[Binding]] = {}
    for key, binding in node._bindings:
        if binding.id and binding.id in keymap:
            # A key that the player has moved wins over a widget's fixed one, except in a text box.
            wins = keymap[binding.id] != key and node is not focused and not isinstance(focused, Input)
            key = keymap[binding.id]
            binding = replace(binding.with_key(key), priority=binding.priority or wins)
        if focused in (None, node) or not (focused and focused.check_consume_key(key, key_to_character(key))):
            keys.setdefault(key, []).append(binding)
    for sharing in keys.values():
        sharing.sort(key=lambda binding: binding.id not in keymap)  # the player's choice comes first
    return BindingsMap.from_keys(keys)
