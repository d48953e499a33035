"""Asks a terminal how wide it draws the characters whose width Unicode leaves open."""

from typing import Literal

from textual import events
from textual.message import Message

from cardtable.tui.terminal import ASK_CURSOR

_SAMPLE = "─▀●"
_LINE = 1  # from 0; the app parks its cursor elsewhere
# Concealed, and erased in the same write.
WIDTH_QUERY = f"\x1b[{_LINE + 1};1H\x1b[0;8m{_SAMPLE}{ASK_CURSOR}\x1b[0m\x1b[1K\x1b[H"


class DisplayChanged(Message):
    """The terminal can show less than its environment promised: no more than this `Charset`."""

    def __init__(self, charset: Literal["narrow", "ascii"]) -> None:
        super().__init__()
        self.charset = charset


def is_width_answer(answer: events.CursorPosition) -> bool:
    return answer.y == _LINE and len(_SAMPLE) <= answer.x <= len(_SAMPLE.encode())


def change_shown_by(answer: events.CursorPosition) -> DisplayChanged | None:
    if not is_width_answer(answer) or answer.x == len(_SAMPLE):
        return None
    # Past two cells each, it is drawing their bytes: it does not read UTF-8.
    return DisplayChanged("narrow" if answer.x <= 2 * len(_SAMPLE) else "ascii")
