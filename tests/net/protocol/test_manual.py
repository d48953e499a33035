"""docs/protocol.md says all that crosses the wire, and nothing that does not."""

import json
import re
from collections import defaultdict
from pathlib import Path
from typing import get_args

import pytest
from msgspec import NODEFAULT, inspect, to_builtins

from cardtable.bots.cubirds.hint import Hint
from cardtable.net import refusal
from cardtable.net.protocol.codec import checker
from cardtable.net.protocol.features import FEATURES
from cardtable.net.protocol.frames import frame
from cardtable.net.protocol.intents import Intent, Say
from cardtable.net.protocol.messages import Departure, Farewell, Message
from cardtable.rules import GAMES
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.gobbit import GOBBIT

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))
# What each part of the page must cover. Gobb'It's moves never cross the wire: the referee makes them.
ROOTS = {game.title: [game.view_type, game.event_types] for game in GAMES.values()}
ROOTS[CUBIRDS.title] += [Hint, *CUBIRDS.move_types.values()]
ROOTS["shared"] = [Intent, Message]
PLAIN = {inspect.IntType: "int", inspect.FloatType: "float", inspect.BoolType: "bool"}
PLAIN |= dict.fromkeys([inspect.StrType, inspect.LiteralType, inspect.EnumType], "str")


def text_of(part):
    games = [game.title for game in GAMES.values()]
    return (
        SECTIONS[part] if part in games else "".join(SECTIONS[name] for name in SECTIONS if name not in games)
    )


def every_type(kind):
    yield kind
    inner = [getattr(kind, name, None) for name in ("type", "item_type", "key_type", "value_type")]
    for part in [*filter(None, inner), *getattr(kind, "types", ()), *getattr(kind, "fields", ())]:
        yield from every_type(part)


def types_of(part):
    return [kind for root in inspect.multi_type_info(ROOTS[part]) for kind in every_type(root)]


def written(kind):
    match kind:
        case inspect.Metadata():
            return written(kind.type)
        case inspect.UnionType():
            some = [part for part in kind.types if not isinstance(part, inspect.NoneType)]
            return " or ".join(map(written, some)) + "?" * kind.includes_none
        case inspect.VarTupleType():
            return f"[{written(kind.item_type)}]"
        case inspect.DictType():
            return f"{{{written(kind.key_type)}: {written(kind.value_type)}}}"
        case inspect.StructType():
            return kind.tag or kind.cls.__name__
    return PLAIN.get(type(kind), "any")


def default_of(field):
    if field.required:
        return ""
    return json.dumps(to_builtins(field.default_factory() if field.default is NODEFAULT else field.default))


def in_the_code(part):
    return {
        written(kind): {field.encode_name: (written(field.type), default_of(field)) for field in kind.fields}
        for kind in types_of(part)
        if isinstance(kind, inspect.StructType)
    }


def on_the_page(part):
    maps = defaultdict(dict)
    for table in re.findall(r"^\| Map \| Key .*\n.*\n((?:\|.*\n)+)", text_of(part), re.MULTILINE):
        for row in table.splitlines():
            name, key, kind, default, _ = (cell.strip(" `") for cell in row.split("|")[1:-1])
            if name:
                fields = maps[name]
            if key:
                fields[key] = (kind, default)
    return maps


def listed(section):
    """The codes in the first column of that section's tables."""
    cells = re.findall(r"^\| (`.*?) \|", SECTIONS[section], re.MULTILINE)
    return set(re.findall(r"`(\w+)`", " ".join(cells)))


def in_the_source(pattern, *folders):
    sources = (path.read_text(encoding="utf-8") for name in folders for path in (ROOT / name).rglob("*.py"))
    return {code for source in sources for code in re.findall(pattern, source)}


@pytest.mark.parametrize("part", ROOTS)
def test_every_map_is_there_with_its_keys_types_and_defaults(part):
    assert on_the_page(part) == in_the_code(part)


@pytest.mark.parametrize("part", ROOTS)
def test_every_value_of_a_closed_set_is_there(part):
    values = {value for kind in types_of(part) for value in getattr(kind, "values", ())}
    values |= {one.value for kind in types_of(part) if isinstance(kind, inspect.EnumType) for one in kind.cls}
    assert values - set(re.findall(r"`\"?(\w+)\"?`", text_of(part))) == set()


def test_every_refusal_is_there():
    codes = {
        *get_args(refusal.Reason),
        *in_the_source(r'(?:Refused|IllegalMoveError)\(\s*"(\w+)"', "net", "rules"),
    }
    codes |= in_the_source(r'return (?:None if \w+ else )?"(\w+)"', "net/race")
    assert listed("Refusals") == codes


def test_every_goodbye_departure_and_feature_is_there():
    assert listed("Goodbyes") == set(get_args(Farewell))
    assert listed("Leaving a table") == set(get_args(Departure))
    assert listed("Features") == set(FEATURES)


@pytest.mark.parametrize("game", [CUBIRDS, GOBBIT], ids=lambda game: game.name)
def test_every_way_of_winning_is_there(game):
    reasons = in_the_source(r'(?:Outcome\(.*?|return )"(\w+)"', f"rules/{game.name}")
    assert reasons and all(f"`{reason}`" in SECTIONS[game.title] for reason in reasons)


def test_the_examples_are_real():
    examples = re.findall(r"^(app|host) +(\{.*)", PAGE, re.MULTILINE)
    assert len(examples) > 5
    for side, text in examples:
        checker(Intent if side == "app" else Message)(json.loads(text))
    assert frame(Say("hi")).hex(" ") in PAGE
