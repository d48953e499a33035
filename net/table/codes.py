"""Codes for tables, seats and games."""

import secrets
from collections.abc import Collection

# Syllables that read alike in English and French.
_CONSONANTS, _VOWELS = "BDFGKLMNPRSTVZ", "AEIOU"
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
REJOIN_CODE_CHARS = 8
_CROWD = 2000  # codes in use; there are 4,900 of two syllables


def table_code(private: bool, taken: Collection[str]) -> str:
    """A private table's is longer, since it is all that keeps strangers out. So are all on a crowded host."""
    syllables = range(2 + private + (len(taken) > _CROWD))
    while True:
        code = "".join(secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in syllables)
        if code not in taken:
            return code


def rejoin_code() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(REJOIN_CODE_CHARS))


def game_id() -> str:
    return secrets.token_hex(6)


def as_typed(code: str) -> str:
    return "".join(character for character in code.upper() if character.isalnum())
