"""A screen that works out its bindings once for each focus and keymap."""

from collections.abc import Mapping
from typing import TypeVar

from textual.binding import Binding, BindingsMap
from textual.dom import DOMNode
from textual.keys import _character_to_key, key_to_character
from textual.screen import Screen

Result = TypeVar("Result")
Chain = list[tuple[DOMNode, BindingsMap]]


def textual_key(name: str) -> str:
    """Textual's name for a key that is named by its character."""
    return _character_to_key(name) if len(name) == 1 else name


class KeymapScreen(Screen[Result], inherit_bindings=False):
    """Textual rebuilds the chain three times for each key, and its keymap drops whatever shares a key."""

    _chain: tuple[object, object, Chain] | None = None

    @property
    def _binding_chain(self) -> Chain:
        focused, keymap = self.focused, self.app._keymap
        if self._chain is None or self._chain[0] is not focused or self._chain[1] is not keymap:
            nodes = focused.ancestors_with_self if focused else [self, self.app]
            self._chain = focused, keymap, [(node, _remapped(node, keymap, focused)) for node in nodes]
        return self._chain[2]

    def bindings_of(self, node: DOMNode) -> list[Binding]:
        """On the player's keys, whatever has the focus."""
        return [binding for _, binding in _remapped(node, self.app._keymap, None)]


def _remapped(node: DOMNode, keymap: Mapping[str, str], focused: DOMNode | None) -> BindingsMap:
    keys: dict[str, list[Binding]] = {}
    for key, binding in node._bindings:
        if binding.id and binding.id in keymap:
            key = keymap[binding.id]
            binding = binding.with_key(key)
        if focused in (None, node) or not (focused and focused.check_consume_key(key, key_to_character(key))):
            keys.setdefault(key, []).append(binding)
    for sharing in keys.values():
        sharing.sort(key=lambda binding: binding.id not in keymap)  # the player's choice comes first
    return BindingsMap.from_keys(keys)
