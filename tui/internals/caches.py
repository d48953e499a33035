"""Caches that Textual has and should not, or lacks and should have, where each visitor is a process."""

import gc
from collections.abc import Iterator
from functools import _lru_cache_wrapper, cache
from typing import Any

from textual import strip
from textual.message import Message
from textual.message_pump import MessagePump


def forget_small_answers() -> None:
    """Before a fork: it costs a child less to work these out again than to copy a page for each."""
    for thing in gc.get_objects():
        if type(thing) is _lru_cache_wrapper and thing.__module__.startswith(
            ("rich.", "textual.", __package__)
        ):
            thing.cache_clear()


class _Forgetful(dict[object, object]):
    def __setitem__(self, key: object, value: object) -> None:
        pass


# Each Strip makes itself seven caches, which seldom hit here and cost an SSH visitor megabytes.
_no_cache = _Forgetful()
vars(strip)["FIFOCache"] = lambda size: _no_cache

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
