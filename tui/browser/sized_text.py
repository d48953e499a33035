"""Tells the page how many cells unusual text covers, so that it needs no tables and never disagrees.

The form is that of kitty's text sizing: `OSC 66 ; w=CELLS ; TEXT BEL`.
"""

import re

from rich.cells import cell_len, split_graphemes

from cardtable.tui.terminal.shown import UNUSUAL

_PIECE = re.compile(r"\x1b\[[0-?]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|([^\x00-\x1f]+)")
# Scripts whose letters join, change places or run from the right. A whole phrase is shaped at once.
_SHAPED = "\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufefc"
_SIGN = "[0-9,.!?:;()'\"%\u200c\u200d-]"  # numbers and punctuation take their place from the words round them
_PHRASE = re.compile(f"([{_SHAPED}](?:(?: ?{_SIGN}){{0,24}} ?[{_SHAPED}])*[.!?]*)")


def with_sizes(output: str) -> str:
    if not UNUSUAL.search(output):
        return output
    return _PIECE.sub(lambda piece: _text_with_sizes(piece[1]) if piece[1] else piece[0], output)


def _text_with_sizes(text: str) -> str:
    if not UNUSUAL.search(text):
        return text
    parts = []
    for number, part in enumerate(_PHRASE.split(text)):
        units = [part] if number % 2 else [part[start:end] for start, end, _ in split_graphemes(part)[0]]
        parts += [f"\x1b]66;w={cell_len(unit)};{unit}\a" if UNUSUAL.search(unit) else unit for unit in units]
    return "".join(parts)
