"""The lines of a form, apart from how they are shown."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Choice(NamedTuple):
    key: str
    label: str
    value: object
    choices: Sequence[tuple[object, str]]  # each value, and its words
    take: Callable[[Any], object]
    note: str = ""


class Toggle(NamedTuple):
    key: str
    label: str
    value: bool
    take: Callable[[bool], object]
    note: str = ""


class Command(NamedTuple):
    key: str
    label: str
    run: Callable[[], object]
    value: str = ""
    note: str = ""


Field = Choice | Toggle | Command
