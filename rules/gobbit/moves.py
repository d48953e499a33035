"""A table's options, and the two kinds of move, keyed as in a record."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, field

from cardtable.rules.gobbit.cards import Animal

CEMETERY: Final = "cemetery"
MAX_TARGET = 99
Hit = int | Literal["cemetery"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    expert: Annotated[bool, Meta(description="the Expert variant")] = False
    circle: Annotated[bool, Meta(description="the Circle of life variant")] = False
    target: Annotated[
        int, Meta(ge=1, le=MAX_TARGET, description="points to win, where 1 is one round", examples=[1, 12])
    ] = 12


class Flip(Struct, frozen=True):
    seat: int = field(name="flip")


class Slap(Struct, frozen=True, omit_defaults=True):
    seat: int
    hit: Hit
    say: Animal | None = None
    clap: bool = False
    # A false start: an error even though the card that then came up made it look right.
    early: bool = False
    ms: int | None = None  # the time shown in the photo finish; the rules only pass it on


class Scramble(Struct, frozen=True):
    slaps: tuple[Slap, ...]  # fastest first


Move = Flip | Scramble


def actors(move: Move) -> list[int]:
    return [move.seat] if isinstance(move, Flip) else [slap.seat for slap in move.slaps]
