"""Writes the tables in net/text/ from Unicode's data, as ICU holds it: `python scripts/unicode_data.py`.

It needs PyICU, which nothing else does. The tables do not depend on which Unicode a host's Python knows.
"""

import json
from itertools import groupby
from pathlib import Path

from icu import UNICODE_VERSION, Char, Normalizer2, Script, SpoofChecker, UProperty

FOLDER = Path(__file__).parent.parent / "net" / "text"
SOURCE = f"Unicode {UNICODE_VERSION}, © Unicode, Inc.; see LICENSE-UNICODE.txt. From scripts/unicode_data.py."
CODES = range(0x110000)
VIRAMA = 9  # a combining class
NO_SCRIPT = {"Zinh", "Zyyy", "Zzzz"}


def value(code: int, name: str) -> str:
    which = getattr(UProperty, name)
    return str(Char.getPropertyValueName(which, Char.getIntPropertyValue(code, which), 0))


def has(code: int, name: str) -> bool:
    return bool(Char.hasBinaryProperty(code, getattr(UProperty, name)))


def scripts(code: int) -> set[str]:
    return {Script(script).getShortName() for script in Script.getScriptExtensions(code)} - NO_SCRIPT


def kind(code: int) -> str:
    """A value of `Kind` in net/text/characters.py."""
    category = value(code, "GENERAL_CATEGORY")
    if has(code, "VARIATION_SELECTOR"):
        return "selector"
    if has(code, "PREPENDED_CONCATENATION_MARK"):
        return "symbol"
    if category[0] == "C" or has(code, "DEFAULT_IGNORABLE_CODE_POINT") or has(code, "EMOJI_MODIFIER"):
        return "hidden"
    if category[0] == "M" and ("Latn" in scripts(code) or not scripts(code)):
        return "accent"
    if category == "Mc":
        return "sign"
    if category[0] == "M" or value(code, "HANGUL_SYLLABLE_TYPE") in ("V", "T"):
        return "mark"
    return "letter" if category[0] in "LN" else "symbol"


def describe(code: int) -> str:
    named = kind(code)
    return named if named in ("hidden", "accent", "symbol") else " ".join([named, *sorted(scripts(code))])


def characters() -> dict[str, object]:
    runs = [(next(codes), description) for description, codes in groupby(CODES, describe)]
    descriptions = sorted({description for _, description in runs})
    joined = (c for c in CODES if value(c, "JOINING_TYPE") == "D" or Char.getCombiningClass(c) == VIRAMA)
    return {
        "joining_scripts": sorted({value(code, "SCRIPT") for code in joined} - NO_SCRIPT),
        "descriptions": descriptions,
        "run_starts": [start for start, _ in runs],
        "run_descriptions": [descriptions.index(description) for _, description in runs],
    }


def confusables() -> dict[str, object]:
    """UTS 39: each character that passes for others, and the prototype that they share."""
    checker, decomposed = SpoofChecker(), Normalizer2.getNFDInstance().isNormalized
    shown = (chr(code) for code in CODES if kind(code) not in ("hidden", "selector"))
    skeletons = {one: checker.getSkeleton(0, one) for one in shown if decomposed(one)}
    return {"prototypes": {one: skeleton for one, skeleton in skeletons.items() if skeleton != one}}


if __name__ == "__main__":
    for table in characters, confusables:
        text = json.dumps({"source": SOURCE} | table(), separators=(",", ":"))
        (FOLDER / f"{table.__name__}.json").write_text(text + "\n")
