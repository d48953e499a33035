"""Turns off the caches of Textual that cost more than they save when each visitor is a process."""

import gc
from collections import defaultdict
from functools import _lru_cache_wrapper

from textual import strip

_OWN = ("internals", "look.veil", "widgets", "cubirds", "gobbit")
_OF_SMALL_ANSWERS = ("rich.", "textual.", *(f"cardtable.tui.{package}" for package in _OWN))


def forget_small_answers() -> None:
    """Before a fork: it costs a child less to work these out again than to copy a page for each."""
    for thing in gc.get_objects():
        if type(thing) is _lru_cache_wrapper and thing.__module__.startswith(_OF_SMALL_ANSWERS):
            thing.cache_clear()


class _Forgetful(dict[object, object]):
    def __setitem__(self, key: object, value: object) -> None:
        pass


# Each Strip makes itself seven caches, which seldom hit here and cost an SSH visitor megabytes.
vars(strip)["FIFOCache"] = defaultdict[int, _Forgetful](_Forgetful).__getitem__  # one for each size
