"""What Unicode says of a character. The tables are read when they are first needed."""

from array import array
from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import json

Kind = Literal[
    "letter",  # or digit
    "symbol",  # or punctuation, or a space
    "sign",  # a vowel or the like, beside its letter
    "mark",  # a script's own, over or under its letter
    "accent",  # a mark that any script may use
    "selector",  # of a letter's shape
    "hidden",  # controls, invisible characters and those not assigned
]


class Character(NamedTuple):
    kind: Kind
    scripts: frozenset[str]  # ISO 15924 codes; none if it belongs to all


class _Table(NamedTuple):
    run_starts: "array[int]"
    runs: list[Character]
    joining_scripts: frozenset[str]


def describe(character: str) -> Character:
    table = _table()
    return table.runs[bisect_right(table.run_starts, ord(character)) - 1]


def joining_scripts() -> frozenset[str]:
    """Those whose letters join up or form conjuncts."""
    return _table().joining_scripts


def read_table(name: str) -> Any:
    return json.decode(Path(__file__).with_name(f"{name}.json").read_bytes())


@cache
def _table() -> _Table:
    data = read_table("characters")
    described = [Character(kind, frozenset(rest)) for kind, *rest in map(str.split, data["descriptions"])]  # type: ignore[arg-type]
    runs = [described[number] for number in data["run_descriptions"]]
    return _Table(array("L", data["run_starts"]), runs, frozenset(data["joining_scripts"]))
