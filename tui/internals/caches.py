"""Caches that Textual has and should not, or lacks and should have, where each visitor is a process."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from textual import strip
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.message import Message
from textual.message_pump import MessagePump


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

_dispatch_methods = MessagePump._get_dispatch_methods


@cache
def _handlers(pump: type, name: str, message: type) -> tuple[tuple[type, Any], ...] | None:
    """None if `@on` marks any for that message, since those depend on where it came from."""
    owners = [(owner, vars(owner)) for owner in pump.__mro__]
    if any(
        kind in (names.get("_decorated_handlers") or ()) for _, names in owners for kind in message.__mro__
    ):
        return None
    methods = ((owner, names.get(f"_{name}") or names.get(name)) for owner, names in owners)
    return tuple(
        (owner, method) for owner, method in methods if method and not hasattr(method, "_textual_on")
    )


def _remembered_dispatch_methods(self: MessagePump, method_name: str, message: Message) -> Iterator[Any]:
    pump: type = type(self)
    kind: type = type(message)
    handlers = _handlers(pump, method_name, kind)
    if handlers is None:
        yield from _dispatch_methods(self, method_name, message)
    for owner, method in handlers or ():
        if message._no_default_action:
            return
        yield owner, method.__get__(self, owner)


# Textual searches a widget's whole ancestry for each message, and again each time that it falls idle.
MessagePump._get_dispatch_methods = _remembered_dispatch_methods  # type: ignore[method-assign]
