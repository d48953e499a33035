"""Caches that Textual has and should not, or lacks and should have, where each visitor is a process."""

from typing import Any

from textual import strip
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet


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
