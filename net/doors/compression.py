"""Deflate for what the doors send, such that its size says nothing of a code on the screen.

Deflate is shorter where text repeats, so someone who can chat and can watch the line could guess a code
letter by letter. Here nothing refers to an earlier message, and whatever looks like a code is sent as it is,
with nothing after it referring to it.
"""

import re
import struct
import zlib

WORTH_COMPRESSING = 1024  # bytes; fewer fit in a packet anyway
_LEVEL = 5
_LEAST_WINDOW_BITS = 9  # zlib's. It then looks back 250 bytes, which also suits a peer that asks for 8
_MOST_STORED = 0xFFFF  # in one block
_LIKE_A_CODE = re.compile(
    rb"""(
        [A-Z\d] (?<![\[?;\d].)       # not within an escape's parameters
        (?!\d{3,4}[^A-Z\d-])         # and not a rating or a year
        [A-Z\d-]{3,} [^\x1b\n]*      # with the rest of that piece of text, or chat could multiply the work
        | /[a-z\d]{8} [^\x1b\n]*     # a private topic, at the end of its address
    )""",
    re.VERBOSE,
)


def deflated(data: bytes, window_bits: int = zlib.MAX_WBITS) -> bytes:
    """Whole blocks, which fit anywhere in a stream."""
    # Tables no larger than the data needs: to clear the usual 256 KiB would take longer than to pack a key's.
    bits = max(min(window_bits, len(data).bit_length()), _LEAST_WINDOW_BITS)
    packer = zlib.compressobj(_LEVEL, wbits=-bits, memLevel=bits - 7)
    first, *rest = _LIKE_A_CODE.split(data)
    blocks = [packer.compress(first), packer.flush(zlib.Z_FULL_FLUSH)]
    for code, after in zip(rest[::2], rest[1::2], strict=True):
        blocks += stored(code), packer.compress(after), packer.flush(zlib.Z_FULL_FLUSH)
    return b"".join(blocks)


def stored(data: bytes) -> bytes:
    """Blocks that are not compressed (RFC 1951, 3.2.4)."""
    pieces = (data[start : start + _MOST_STORED] for start in range(0, len(data), _MOST_STORED))
    return b"".join(struct.pack("<BHH", 0, len(piece), len(piece) ^ 0xFFFF) + piece for piece in pieces)
