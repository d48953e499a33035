"""A stylesheet that parses each source once in a process, and looks only at the rules that may fit a widget.

Textual's parses for each app, and walks every rule for each widget. A visitor's process would copy every page
of the parsed CSS that it inherits.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.parse import parse
from textual.css.stylesheet import Stylesheet, StylesheetErrors, StylesheetParseError
from textual.css.tokenize import tokenize_values
from textual.css.types import CSSLocation
from textual.dom import DOMNode

SOURCES_KEPT = 256

Index = Mapping[
    str, Mapping[int, RuleSet]
]  # by the name that a selector ends in, then by place in the source

_indexes: LRUCache[object, Index] = LRUCache(SOURCES_KEPT)


class SharedStylesheet(Stylesheet):
    """Its `rules` are those that may fit the latest widget."""

    def __init__(self, variables: dict[str, str]) -> None:
        super().__init__(variables=variables)
        self._sources: list[tuple[Index, int]] = []  # each with its tie breaker
        self._fitting: dict[frozenset[str], list[RuleSet]] = {}

    def parse(self) -> None:
        self._sources = [
            (self._index(css, location, is_default, scope), tie_breaker)
            for location, (css, is_default, tie_breaker, scope) in self.source.items()
        ]
        self._fitting.clear()
        self._require_parse = False

    def reparse(self) -> None:
        self.parse()

    def parse_ahead(self, variables: dict[str, str]) -> None:
        """For a later app that has these."""
        other = SharedStylesheet(variables)
        other.source = self.source
        other.parse()

    def apply(self, node: DOMNode, **options: Any) -> None:
        if self._require_parse:
            self.parse()
        names = frozenset(name for name in node._selector_names if self._mentions(name))
        if names not in self._fitting:
            self._fitting[names] = self._rules_ending_in(names)
        self._rules = self._fitting[names]
        self._rules_map = dict.fromkeys(names, self._rules)
        super().apply(node, **options)

    def _mentions(self, name: str) -> bool:
        return any(name in index for index, _ in self._sources)

    def _rules_ending_in(self, names: frozenset[str]) -> list[RuleSet]:
        rules = []
        for index, tie_breaker in self._sources:
            found = {place: rule for name in names if name in index for place, rule in index[name].items()}
            for _, rule in sorted(found.items()):
                rules.append(replace(rule, tie_breaker=tie_breaker) if tie_breaker else rule)
        return rules

    def _index(self, css: str, location: CSSLocation, is_default: bool, scope: str) -> Index:
        variables = {name: self._variables[name] for name in _variables_in(css) if name in self._variables}
        key = css, is_default, scope, *variables.items()
        if key not in _indexes:
            rules = list(parse(scope, css, location, None, tokenize_values(variables), is_default))
            if any(rule.errors for rule in rules):
                raise StylesheetParseError(StylesheetErrors(rules))
            index = defaultdict[str, dict[int, RuleSet]](dict)
            for place, rule in enumerate(rules):
                for name in rule.selector_names:
                    index[name][place] = rule
            _indexes[key] = dict(index)
        return _indexes[key]


@cache
def _variables_in(css: str) -> list[str]:
    """No variable of a look refers to another."""
    return sorted(set(re.findall(r"\$([\w-]+)", css)))
