"""What a file sets, and the lines of it that cannot be used."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from cardtable.tui.lenient_toml.statements import KeyPath, Statement, key_name, statements

MAX_LINE_CHARS = 1000
MAX_QUOTED_CHARS = 60

_YES, _NO = ("true", "yes", "on", "1", "vrai", "oui"), ("false", "no", "off", "0", "faux", "non")
_Value = TypeVar("_Value")

# The keys of each table, with "" for the top level.
Layout = Mapping[str, Collection[str]]


class Mistake(NamedTuple):
    """`key` is dotted. `line` counts from 1, and is 0 when the whole file is at fault."""

    key: str
    problem: str
    detail: str = ""
    line: int = 0
    text: str = ""


class BadValue(Exception):
    """Its argument gives examples of what would do."""


class Entry(NamedTuple):
    """One key's value. An inline table gives several entries from one statement."""

    path: KeyPath
    value: object
    statement: Statement
    section: KeyPath  # the header above it

    @property
    def words(self) -> str:
        """The value as text, whether or not it was quoted."""
        if isinstance(self.value, str):
            return self.value
        if isinstance(self.value, list | dict):
            return "\n"  # which nothing accepts
        return self.statement.spelling if self.value is self.statement.value else str(self.value)

    @property
    def keyword(self) -> str:
        """The same in lower case, and in plain letters if an input method made them wide."""
        return unicodedata.normalize("NFKC", self.words).strip().lower()

    @property
    def flag(self) -> bool:
        if self.keyword not in _YES + _NO:
            raise BadValue("true, false")
        return self.keyword in _YES


class Document:
    def __init__(self, text: str, layout: Layout) -> None:
        self.lines = text.split("\n")
        self.entries: list[Entry] = []  # of known keys
        self.headers: list[Statement] = []  # with the paths that they were taken to mean
        self.used: dict[KeyPath, Entry] = {}
        self.rejected: list[Entry] = []
        self._layout = layout
        self._mistakes: list[Mistake] = []
        section: KeyPath = ()
        for statement in statements([_bounded(line) for line in self.lines]):
            if statement.kind == "header":
                section = self._enter(statement)
            elif statement.kind == "assignment":
                for path, value in leaves(section + statement.path, statement.value):
                    self._add(Entry(path, value, statement, section))
            else:
                home = self._home(section + statement.path) if statement.path else None
                self.reject(Entry(home or (), None, statement, section), "syntax")

    @property
    def mistakes(self) -> list[Mistake]:
        return sorted(self._mistakes, key=lambda mistake: mistake.line)

    def read(self, convert: Callable[[Entry], _Value]) -> dict[KeyPath, _Value]:
        """Each key's first value that `convert` accepts."""
        values: dict[KeyPath, _Value] = {}
        for entry in self.entries:
            try:
                value = convert(entry)
            except BadValue as error:
                self.reject(entry, "bad_value", str(error))
                continue
            first = self.used.setdefault(entry.path, entry).statement.lines.start + 1
            if values.setdefault(entry.path, value) != value:
                self.reject(entry, "repeated", str(first))
        return values

    def reject(self, entry: Entry, problem: str, detail: str = "") -> None:
        self.rejected.append(entry)
        number = entry.statement.lines.start
        text = self.lines[number].strip()
        text = text if len(text) <= MAX_QUOTED_CHARS else text[: MAX_QUOTED_CHARS - 1] + "…"
        self._mistakes.append(Mistake(".".join(entry.path), problem, detail, number + 1, text))

    def _enter(self, header: Statement) -> KeyPath:
        """A misspelt header is named, but what is under it is still read."""
        path = header.path
        if not path[0] or path[0] not in self._layout:
            likeliest = _nearest(path[0], filter(None, self._layout))
            self.reject(Entry(path, None, header, ()), "unknown_key", likeliest)
            path = (likeliest or path[0], *path[1:])
        self.headers.append(header._replace(path=path))
        return path

    def _add(self, entry: Entry) -> None:
        if path := self._home(entry.path):
            self.entries.append(entry._replace(path=path))
            return
        known = self._layout.get(entry.path[0], self._layout[""])
        self.reject(entry, "unknown_key", _nearest(entry.path[-1], known))

    def _home(self, path: KeyPath) -> KeyPath | None:
        """A key under the wrong header, as when it is added at the end, goes to the one table that has it."""
        table, key = path[:2] if path[1:] else ("", path[0])
        if path[0] and key in self._layout.get(table, ()):
            return path
        homes = [table for table, keys in self._layout.items() if path[-1] in keys]
        if "" in homes:
            return path[-1:]
        return (homes[0], path[-1]) if len(homes) == 1 else None


def leaves(path: KeyPath, value: object) -> Iterator[tuple[KeyPath, object]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves((*path, key_name(key)), item)
    elif value is not None:
        yield path, value


def _bounded(line: str) -> str:
    return line if len(line) <= MAX_LINE_CHARS or line.lstrip().startswith("#") else "?"


def _nearest(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # only mistakes pay for it

    return "".join(get_close_matches(word, known, n=1))
