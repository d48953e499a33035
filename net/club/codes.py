"""The codes of tables, seats, games and devices. Their lengths tell them apart."""

import hashlib
import re
import secrets
from collections.abc import Collection

LINK_CODE_CHARS = 9  # 44 bits, for ten minutes and one use
STOP_CODE_CHARS = 12  # it only stops alerts
RETURN_CODE_CHARS = 16  # 78 bits, for good
_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
# Syllables that read alike in English and French.
_CONSONANTS, _VOWELS = "BDFGKLMNPRSTVZ", "AEIOU"
REJOIN_CODE_CHARS = 8
_IN_GROUPS = re.compile(r"\w{3}([- ]\w{3}){2}|\w{4}([- ]\w{4}){3}", re.ASCII)
_NEARLY_IN_GROUPS = re.compile(r"\w{2,5}(-\w{1,5}){2,}|\w{4}( \w{4}){2}( \w{1,5})?|\w{15,17}", re.ASCII)
_CROWD = 2000  # codes in use; there are 4,900 of two syllables


def random_code(chars: int) -> str:
    return "".join(secrets.choice(_UNMISTAKABLE) for _ in range(chars))


def in_groups(code: str) -> str:
    size = 3 if len(code) == LINK_CODE_CHARS else 4
    return "-".join(code[start : start + size] for start in range(0, len(code), size))


def device_of(return_code: str) -> str:
    """Only the hash is kept, so a copy of the database opens no profile."""
    return f"code:{hashlib.sha256(return_code.encode(errors='replace')).hexdigest()[:32]}"


def table_code(private: bool, taken: Collection[str]) -> str:
    """A private table's is longer, since it is all that keeps strangers out. So are all on a crowded host."""
    syllables = range(2 + private + (len(taken) > _CROWD))
    while True:
        code = "".join(secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in syllables)
        if code not in taken:
            return code


def rejoin_code() -> str:
    return random_code(REJOIN_CODE_CHARS)


def next_rejoin_code(code: str, secret: str) -> str:
    """The same for whoever knows the secret, so that a table and the store need not tell each other."""
    digest = hashlib.sha256(f"{secret}:{code}".encode()).digest()
    return "".join(_UNMISTAKABLE[byte % len(_UNMISTAKABLE)] for byte in digest[:REJOIN_CODE_CHARS])


def game_id() -> str:
    return secrets.token_hex(6)


def as_typed(code: str) -> str:
    """The code alone, whatever its case and spacing, and also if a whole link was pasted."""
    return "".join(character for character in code.rpartition("#")[2].upper() if character.isalnum())


def could_open_a_table(code: str) -> bool:
    """Whether it has the form of a private table's code or a rejoin code, as a few real names have."""
    private = f"([{_CONSONANTS}][{_VOWELS}]){{3,4}}"
    return bool(re.fullmatch(f"{private}|[{_UNMISTAKABLE}]{{{REJOIN_CODE_CHARS}}}", code))


def could_open_a_profile(typed: str) -> bool:
    """Whether it could be a link code or a return code, as a few real names could."""
    code = as_typed(typed)
    return len(code) in (LINK_CODE_CHARS, RETURN_CODE_CHARS) and set(code) <= set(_UNMISTAKABLE)


def is_written_as_a_code(typed: str) -> bool:
    """Whether it was meant as a link code or a return code, even if it is mistyped."""
    typed = typed.rpartition("#")[2].strip()
    if not _IN_GROUPS.fullmatch(typed):
        nearly = _NEARLY_IN_GROUPS.search(typed)
        code = as_typed(typed := nearly[0] if nearly else "")
        if len(code) < LINK_CODE_CHARS - 1 or sum(each not in _UNMISTAKABLE for each in code) > 1:
            return False
    return bool(re.search(r"\d.*[A-Za-z]", typed) or (typed.isupper() and "-" in typed))
