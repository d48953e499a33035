"""Codes for tables, seats and games."""

import secrets

# Syllables that read alike in English and French.
_CONSONANTS, _VOWELS = "BDFGKLMNPRSTVZ", "AEIOU"
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
REJOIN_CODE_CHARS = 8


def table_code(private: bool) -> str:
    """A private table's is longer, since it is all that keeps strangers out."""
    return "".join(secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(3 if private else 2))


def rejoin_code() -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(REJOIN_CODE_CHARS))


def game_id() -> str:
    return secrets.token_hex(6)


def as_typed(code: str) -> str:
    return "".join(character for character in code.upper() if character.isalnum())
