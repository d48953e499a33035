"""The codes that lead a device to a profile. Their lengths tell them from a table's or a seat's."""

import hashlib
import secrets

LINK_CODE_CHARS = 9  # 44 bits, for ten minutes and one use
RETURN_CODE_CHARS = 16  # 78 bits, for good
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def random_code(chars: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(chars))


def in_groups(code: str) -> str:
    size = 3 if len(code) == LINK_CODE_CHARS else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def device_of(return_code: str) -> str:
    """Only the hash is kept, so a copy of the database opens no profile."""
    return f"code:{hashlib.sha256(return_code.encode(errors='replace')).hexdigest()[:32]}"
