"""Cuts a file into headers and assignments, reading the near misses that can mean only one thing."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

KeyPath = tuple[str, ...]

MAX_VALUE_LINES = 64

_QUOTES = "\"'“”„‘’‚«»＂"
_NAME = rf"(?:[\w .{_QUOTES}-]|\s)+"
_COMMENT_MARKS = ("#", ";", "//")
_COMMENT = r"(?P<comment>(?:#|;|//).*)?"
_HEADER = re.compile(rf"(?:\[+|(?=[^=:#]*\]))(?P<name>{_NAME})\]*\s*{_COMMENT}")
_ASSIGNMENT = re.compile(rf"(?P<name>{_NAME})[=:＝](?P<value>.*)")
_QUOTED = re.compile(rf"[{_QUOTES}](?P<words>(?:[^{_QUOTES}]|\b['’]\b)*)[{_QUOTES}]\s*,?\s*{_COMMENT}")
# A colour is not a comment, though it starts like one.
_BARE = re.compile(
    rf"(?P<words>#[0-9a-fA-F]{{3,6}}|[^\s#\[{{{_QUOTES}]|\w(?:[\w .-]|\b['’]\b)*+)[,;]?(?:\s+{_COMMENT})?",
)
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
    if quoted := _QUOTED.fullmatch(typed):
        words = quoted["words"].strip()
        return Statement("assignment", here, path, words, words, quoted["comment"] or "")
    if bare := _BARE.fullmatch(typed) or _BARE.fullmatch(re.sub(r"(?<=\w)\s*(?=#|//)", "\t", typed, count=1)):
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
