"""The one shuffle. Records depend on it, so it can never change."""

import struct
from collections.abc import Iterable
from typing import TypeVar

Card = TypeVar("Card")


def shuffled(cards: Iterable[Card], seed: int, number: int) -> tuple[Card, ...]:
    """A game's `number`th shuffle: Fisher-Yates on 64-bit words of SHAKE-256."""
    import hashlib  # OpenSSL is slow to load, and a menu shuffles nothing

    pile = list(cards)
    stream = hashlib.shake_256(f"cardtable:{seed}:{number}".encode()).digest(8 * len(pile))
    words = struct.unpack(f">{len(pile)}Q", stream)
    for place in range(len(pile) - 1, 0, -1):
        other = words[place] % (place + 1)
        pile[place], pile[other] = pile[other], pile[place]
    return tuple(pile)
