"""What a file sets, and its lines that cannot be used. A near miss with only one meaning is read."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

MAX_LINE_CHARS = 1000
MAX_QUOTED_CHARS = 60

_YES, _NO = ("true", "yes", "on", "1", "vrai", "oui"), ("false", "no", "off", "0", "faux", "non")
_Value = TypeVar("_Value")

# The keys of each table, with "" for the top level.
Layout = Mapping[str, Collection[str]]
KeyPath = tuple[str, ...]

MAX_VALUE_LINES = 64

_QUOTES = "\"'“”„‘’‚«»＂"
_NAME = rf"(?:[\w .{_QUOTES}-]|\s)+"
_COMMENT_MARKS = ("#", ";", "//")
_COMMENT = r"(?P<comment>(?:#|;|//).*)?"
_HEADER = re.compile(rf"(?:\[+|(?=[^=:#]*\]))(?P<name>{_NAME})\]*\s*{_COMMENT}")
_ASSIGNMENT = re.compile(rf"(?P<name>{_NAME})[=:＝](?P<value>.*)")
# The next two are for values that are not TOML, and only a file that has one pays for compiling them.
_QUOTED = rf"[{_QUOTES}](?P<words>(?:[^{_QUOTES}]|\b['’]\b)*)[{_QUOTES}]\s*,?\s*{_COMMENT}"
# A colour is not a comment, though it starts like one.
_BARE = rf"(?P<words>#[0-9a-fA-F]{{3,6}}|[^\s#\[{{{_QUOTES}]|\w(?:[\w .-]|\b['’]\b)*+)[,;]?(?:\s+{_COMMENT})?"
_CLOSERS = {"[": "]", "{": "}", '"""': '"""', "'''": "'''"}


class Statement(NamedTuple):
    """An unreadable one has as much of a `path` as could be made out."""

    kind: Literal["header", "assignment", "unreadable"]
    lines: range  # counted from 0
    path: KeyPath = ()
    value: object = None
    spelling: str = ""  # of the value, as it was typed
    comment: str = ""


def statements(lines: Sequence[str]) -> Iterator[Statement]:
    number = 0
    while number < len(lines):
        line = lines[number].replace("\ufeff", "").replace("\u200b", "").strip()
        if line and not line.startswith(_COMMENT_MARKS):
            statement = _statement(line, number, lines[number + 1 : number + MAX_VALUE_LINES])
            yield statement
            number = statement.lines[-1]
        number += 1


def key_name(typed: str) -> str:
    return re.sub(r"[\s-]+", "_", typed.strip().strip(_QUOTES).strip().lower())


def _statement(line: str, number: int, following: Sequence[str]) -> Statement:
    here = range(number, number + 1)
    if header := _HEADER.fullmatch(line):
        return Statement("header", here, _path(header["name"]))
    if line.startswith("["):
        return Statement("header", here, (key_name(re.sub(r"\W", "", line)),))
    if not (assignment := _ASSIGNMENT.fullmatch(line)):
        return Statement("unreadable", here)
    path, typed = _path(assignment["name"]), assignment["value"].strip()
    for count in _lengths(typed, following):
        text = "\n".join([typed, *following[:count]])
        if (value := _strictly(text)) is not None:
            spelling, comment = _without_comment(text)
            return Statement("assignment", range(number, number + count + 1), path, value, spelling, comment)
    if quoted := re.fullmatch(_QUOTED, typed):
        words = quoted["words"].strip()
        return Statement("assignment", here, path, words, words, quoted["comment"] or "")
    spaced = re.sub(r"(?<=\w)\s*(?=#|//)", "\t", typed, count=1)
    if bare := re.fullmatch(_BARE, typed) or re.fullmatch(_BARE, spaced):
        words = bare["words"].strip()
        value = _strictly(words.lower())
        value = value if isinstance(value, int) else words
        return Statement("assignment", here, path, value, words, bare["comment"] or "")
    return Statement("unreadable", here, path)


def _path(name: str) -> KeyPath:
    return tuple(map(key_name, name.split(".")))


def _lengths(typed: str, following: Sequence[str]) -> Iterator[int]:
    """How many further lines the value may take."""
    yield 0
    for opener, closer in _CLOSERS.items():
        if typed.startswith(opener):
            yield from (count for count, line in enumerate(following, 1) if closer in line)


def _strictly(text: str) -> object:
    """None if TOML has no such value."""
    try:
        document = tomllib.loads(f"value = {text}")
    except (ValueError, RecursionError):
        return None
    return document["value"] if len(document) == 1 else None


def _without_comment(text: str) -> tuple[str, str]:
    for mark in re.finditer('(?<!^")#', text):  # a theme has many that start a colour
        if _strictly(text[: mark.start()]) is not None:
            return text[: mark.start()].strip(), text[mark.start() :]
    return text, ""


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


def strict_entries(text: str) -> Iterator[Entry]:
    """Of a file that is known to be good TOML. They have no line numbers."""
    nowhere = Statement("assignment", range(0))
    return (Entry(path, value, nowhere, ()) for path, value in leaves((), tomllib.loads(text)))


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
