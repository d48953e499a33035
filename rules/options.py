"""A game's options as the flags and the new-table dialog need them, read from its options struct.

    class Options(Struct, frozen=True, forbid_unknown_fields=True):
        target: Annotated[int, Meta(ge=1, le=99, description="points to win", examples=[1, 12])] = 12

Each option needs a default, and `description` is its flag's help.
A dialog offers the `examples`, or else every value of a small type.
"""

from collections.abc import Iterable
from enum import Enum
from typing import Annotated, Any, Literal, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct, to_builtins
from msgspec.structs import FieldInfo, fields

MOST_CHOICES = 12  # a longer range of numbers is offered only by its ends and its default


class Option(Struct, frozen=True):
    name: str
    default: Any
    choices: tuple[Any, ...]  # what a dialog offers; the default is one of them
    help: str
    value_type: Any
    allowed: range | tuple[Any, ...] | None  # None: whatever `value_type` takes

    @property
    def is_switch(self) -> bool:
        return self.value_type is bool


def options_of(options_type: Any) -> tuple[Option, ...]:
    return tuple(map(_option, fields(options_type)))


def _option(field: FieldInfo) -> Option:
    if field.required:
        raise TypeError(f"the option {field.name} needs a default")
    kind, *notes = get_args(field.type) if get_origin(field.type) is Annotated else (field.type,)
    meta = next((note for note in notes if isinstance(note, Meta)), Meta())
    allowed = _allowed(kind, meta)
    default = to_builtins(field.default if field.default_factory is NODEFAULT else field.default_factory())
    choices = tuple(meta.examples or _offered(allowed))
    if default not in choices:
        choices = tuple(sorted((default, *choices))) if kind is int else (default, *choices)
    help_text = meta.description or field.name.replace("_", " ")
    return Option(
        field.encode_name, default, choices, help_text, bool if kind is bool else field.type, allowed
    )


def _allowed(kind: Any, meta: Any) -> range | tuple[Any, ...] | None:
    if kind is bool:
        return (False, True)
    if get_origin(kind) is Literal:
        return get_args(kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return tuple(member.value for member in kind)
    if kind is int and meta.ge is not None and meta.le is not None:
        return range(meta.ge, meta.le + 1)
    return None


def _offered(allowed: range | tuple[Any, ...] | None) -> Iterable[Any]:
    if isinstance(allowed, range) and allowed[MOST_CHOICES:]:
        return allowed[0], allowed[-1]
    return allowed or ()
