"""Writes the tables of docs/protocol.md from the code: `.venv/bin/python -m scripts.protocol_tables`.

A map's meaning is its class's docstring and the comment on its `class` line. That of a key, or of a value in
a closed set, is the comment at the end of its line. Each map and set stands in the first table that needs it.
"""

import ast
import inspect
import json
import re
import tokenize
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, get_args

from msgspec import NODEFAULT, to_builtins
from msgspec import inspect as types

from cardtable.bots import kinds
from cardtable.bots.cubirds import hint
from cardtable.net import refusal
from cardtable.net.protocol import (
    alerts,
    club_intents,
    club_messages,
    coaching,
    intents,
    messages,
    nights,
    organising,
)
from cardtable.net.table import result
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.gobbit import GOBBIT

PAGE = Path(__file__).parent.parent / "docs" / "protocol.md"

_PLACE = re.compile(r"(<!-- generated: (.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
_SIMPLE_TYPES = {
    types.IntType: "int",
    types.FloatType: "float",
    types.BoolType: "bool",
    types.StrType: "str",
    types.DateType: "str",
}
_USUAL_MAX_LENGTH = 128  # the page states it once

# Gobb'It's moves never cross the wire: the referee makes them.
MAPS: dict[str, list[Any]] = {
    "intents anywhere": [intents.Hello, intents.Pong, intents.PersonalIntent],
    "intents in the lobby": [intents.LobbyIntent],
    "intents at a table": [intents.TableIntent],
    "intents in a game": [intents.GameIntent],
    "club": [club_intents.ClubIntent, club_messages.ClubMessage],
    "practice": [coaching.CoachingIntent, coaching.CoachingMessage],
    "organising": [organising.ReportLine, organising.OrganiserIntent, organising.OrganisingMessage],
    "nights": [nights.NightIntent, nights.NightMessage],
    "alerts": [alerts.AlertIntent, alerts.AlertMessage],
    "messages": [
        kind
        for kind in get_args(messages.Message)
        if kind
        not in get_args(
            club_messages.ClubMessage
            | coaching.CoachingMessage
            | organising.OrganisingMessage
            | alerts.AlertMessage
            | nights.NightMessage
        )
    ],
    "cubirds": [CUBIRDS.view_type, *CUBIRDS.move_types.values(), CUBIRDS.event_types],
    "hints": [hint.Hint],
    "gobbit": [GOBBIT.view_type, GOBBIT.event_types],
}
REASONS: dict[str, list[tuple[ModuleType, str]]] = {
    "unrated": [(result, "Unrated")],
    "refusals": [(refusal, "Reason"), (refusal, "MoveReason")],
    "deeds": [(organising, "Deed")],
    "departures": [(messages, "Departure")],
    "goodbyes": [(messages, "Farewell")],
}
# The closed sets that get a name and rows of their own. Any other Literal is spelled out where it is used.
NAMED_SETS = [
    (kinds, "Level"),
    (intents, "Pace"),
    (messages, "Status"),
    (club_messages, "Doing"),
    (hint, "Point"),
]


class Row(NamedTuple):
    code: str  # empty for a comment that stands above several values
    meaning: str


class Source:
    """A module's definitions, with their comments."""

    def __init__(self, path: str) -> None:
        with tokenize.open(path) as file:
            tokens = list(tokenize.generate_tokens(file.readline))
        self._comments = {t.start[0]: t.string.lstrip("# ") for t in tokens if t.type == tokenize.COMMENT}
        self._body = ast.parse(Path(path).read_bytes()).body

    def about(self, name: str) -> str:
        node = self._definition(name)
        docstring = ast.get_docstring(node) if isinstance(node, ast.ClassDef) else None
        return f"{_sentence(docstring or '')} {self._comment(node.lineno)}".strip()

    def keys(self, name: str) -> dict[str, str]:
        """The meaning of each field that the class declares, and does not inherit."""
        fields = (node for node in ast.walk(self._definition(name)) if isinstance(node, ast.AnnAssign))
        return {ast.unparse(node.target): self._comment(node.end_lineno or 0) for node in fields}

    def values(self, name: str) -> list[Row]:
        """Those of a Literal or an enum, in order, and the comments between them."""
        node, rows = self._definition(name), []
        texts = [one for one in ast.walk(node) if isinstance(one, ast.Constant)]
        for line in range(node.lineno, (node.end_lineno or 0) + 1):
            values = [str(text.value) for text in texts if text.lineno == line]
            comment = self._comment(line) if line > node.lineno else ""
            rows += [Row(f"`{value}`", comment) for value in values if value]
            if comment and not values:
                rows.append(Row("", f"*{comment}*"))
        return rows

    def _comment(self, line: int) -> str:
        return _sentence(self._comments.get(line, ""))

    def _definition(self, name: str) -> ast.stmt:
        for node in self._body:
            if isinstance(node, ast.ClassDef) and node.name == name:
                return node
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
                return node
        raise LookupError(f"{name} is not defined at the top level of its module")


@cache
def _source_of(thing: ModuleType | type) -> Source:
    return Source(inspect.getfile(thing))


def _sentence(text: str) -> str:
    text = re.sub(r"\bNone\b", "nil", " ".join(text.split()))
    return text and text[0].upper() + text[1:] + "." * (not text.endswith("."))


def _joined(rows: list[Row]) -> list[Row]:
    """Neighbours that need no explanation share a row."""
    joined: list[Row] = []
    for explained, group in groupby(rows, lambda row: bool(row.meaning)):
        neighbours = list(group)
        joined += neighbours if explained else [Row(", ".join(row.code for row in neighbours), "")]
    return joined


def _table(heading: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = ["".join(f"| {cell} " if cell else "| " for cell in row) + "|" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]]) + "\n"


def _within(kind: object) -> Iterator[object]:
    """A type, and all those that it is made of."""
    yield kind
    inner = [getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type")]
    for part in [*filter(None, inner), *getattr(kind, "types", ()), *getattr(kind, "fields", ())]:
        yield from _within(part)


def _named_set(kind: object) -> tuple[ModuleType | type, str] | None:
    if isinstance(kind, types.EnumType):
        return kind.cls, kind.cls.__name__
    values = set(kind.values) if isinstance(kind, types.LiteralType) else None
    return next((named for named in NAMED_SETS if set(get_args(getattr(*named))) == values), None)


def _written(kind: object) -> str:
    if named := _named_set(kind):
        return named[1]
    match kind:
        case types.Metadata():
            return _written(kind.type)
        case types.UnionType() if len(kind.types) == len(get_args(intents.TableIntent)):
            return "intent"
        case types.UnionType():
            some = [part for part in kind.types if not isinstance(part, types.NoneType)]
            return " or ".join(map(_written, some)) + "?" * kind.includes_none
        case types.LiteralType():
            return " or ".join(map(json.dumps, kind.values))
        case types.VarTupleType():
            return f"[{_written(kind.item_type)}]"
        case types.DictType():
            return f"{{{_written(kind.key_type)}: {_written(kind.value_type)}}}"
        case types.StructType():
            return str(kind.tag or kind.cls.__name__)
        case types.AnyType() | types.CustomType():
            return "any"
    return _SIMPLE_TYPES[type(kind)]  # type: ignore[index]


def _annotations(kind: object) -> str:
    """The description and the bounds that a field's Meta gives."""
    match kind:
        case types.Metadata():
            description = (kind.extra_json_schema or {}).get("description", "")
            return f"{_sentence(description)} {_annotations(kind.type)}".strip()
        case types.IntType(ge=int(least), le=int(most)):
            return f"From {least} to {most}."
        case types.StrType(max_length=int(most)) if most != _USUAL_MAX_LENGTH:
            return f"Up to {most} characters."
        case types.VarTupleType(max_length=int(most)):
            return f"Up to {most}."
    return ""


def _key(field: types.Field, meanings: dict[str, str]) -> Row:
    if field.name not in meanings:  # inherited, and so explained once for all the maps that have it
        return Row(f"`{field.encode_name}`", "")
    code = f"{field.encode_name}: {_written(field.type)}"
    if not field.required:
        default = field.default_factory() if field.default is NODEFAULT else field.default
        code += f" = {json.dumps(to_builtins(default))}"
    return Row(f"`{code}`", f"{meanings[field.name]} {_annotations(field.type)}".strip())


def _entry(name: str, about: str, rows: list[Row]) -> list[tuple[str, ...]]:
    rows = _joined(rows)
    shares_first_row = rows and rows[0].code and not (about and rows[0].meaning)
    first = rows.pop(0) if shares_first_row else Row("", "")
    return [(f"**{name}**", first.code, about or first.meaning), *(("", *row) for row in rows)]


def _maps(roots: list[Any], shown: set[object]) -> str:
    rows: list[tuple[str, ...]] = []
    for kind in (kind for root in types.multi_type_info(roots) for kind in _within(root)):
        if isinstance(kind, types.StructType) and kind.cls not in shown:
            shown.add(kind.cls)
            source, name = _source_of(kind.cls), kind.cls.__name__
            keys = [_key(field, source.keys(name)) for field in kind.fields]
            keys.sort(key=lambda row: bool(row.meaning))  # a map has no order, so the plain keys share a row
            rows += _entry(_written(kind), source.about(name), keys)
        elif (named := _named_set(kind)) and named not in shown:
            shown.add(named)
            source, name = _source_of(named[0]), named[1]
            rows += _entry(name, f"A closed set. {source.about(name)}".strip(), source.values(name))
    return _table(("Name", "Keys, or values", "Meaning"), rows)


def _reasons(sets: list[tuple[ModuleType, str]]) -> str:
    rows = [row for module, name in sets for row in _source_of(module).values(name)]
    return _table(("Reason", "Cause"), list(_joined(rows)))


def up_to_date(page: str) -> str:
    """The page with each generated table written afresh. Raises ValueError unless each has one place."""
    shown: set[object] = set()
    tables = {name: _maps(roots, shown) for name, roots in MAPS.items()}
    tables |= {name: _reasons(sets) for name, sets in REASONS.items()}
    places = [match[2] for match in _PLACE.finditer(page)]
    if wrong := sorted(name for name in {*places, *tables} if name not in tables or places.count(name) != 1):
        raise ValueError(f"each generated table needs exactly one place on the page: {', '.join(wrong)}")
    return _PLACE.sub(lambda match: f"{match[1]}\n{tables[match[2]]}\n{match[3]}", page)


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
