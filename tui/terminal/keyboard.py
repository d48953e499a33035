"""Cuts a terminal's bytes into whole keystrokes, however they were split on the way.

Digits are slaps, so no part of an escape sequence may ever come out as a key of its own.
"""

import re
from typing import NamedTuple

ESCAPE_SECONDS = 0.05
ANSWER_SECONDS = 1.0
MAX_PASTE_BYTES = 1024
MAX_SEQUENCE_BYTES = 32

_ESC = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
# An X10 click, a function key of the Linux console, any other CSI sequence, or an SS3 key.
_SEQUENCE = re.compile(rb"\x1b(?:\[M...|\[\[.|\[(?![M\[])[0-?]*[$@-~]|O[ -~])", re.DOTALL)
_UNFINISHED = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]*|O|)", re.DOTALL)
_ANSWER = re.compile(rb"\x1b\[\d+;\d+R")


class Stroke(NamedTuple):
    text: str
    time: float  # when its first byte arrived
    pasted: bool = False


class Keyboard:
    def __init__(self) -> None:
        self._held = b""
        self._held_since = 0.0
        self._paste: bytes | None = None
        self._answers_owed = 0
        self._has_answered = False
        self._escape_time: float | None = None  # of a lone ESC that may yet turn out to be an answer

    def expect_answer(self) -> None:
        self._answers_owed += 1

    @property
    def patience(self) -> float | None:
        """How long to wait for more bytes before calling `give_up`. None: for as long as it takes."""
        if not self._held or self._paste is not None or self._held.startswith(b"\x1b["):
            return None
        answer_due = self._held == _ESC and self._answers_owed and self._has_answered
        return ANSWER_SECONDS if answer_due else ESCAPE_SECONDS

    def give_up(self) -> list[Stroke]:
        """What was held is all there is: the Escape key, or letters from a Latin-1 keyboard."""
        held, self._held = self._held, b""
        if held == _ESC and self._answers_owed:
            self._escape_time = self._held_since
        return [Stroke(character, self._held_since) for character in held.decode("latin-1")]

    def feed(self, data: bytes, time: float) -> list[Stroke]:
        if self._escape_time is not None and data.startswith(b"["):
            self._held, self._held_since = _ESC, self._escape_time
        self._escape_time = None
        if not self._held:
            self._held_since = time
        self._held += data
        strokes: list[Stroke] = []
        while self._held and (length := self._cut(strokes)):
            self._held, self._held_since = self._held[length:], time
        return strokes

    def _cut(self, strokes: list[Stroke]) -> int:
        """Reads one stroke from the held bytes. Returns how many it used: 0 if it needs more."""
        if self._paste is not None:
            return self._cut_paste(self._paste, strokes)
        if self._held.startswith(_ESC):
            return self._cut_sequence(strokes)
        lead = self._held[0]
        length = 1 + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0)
        try:
            text = self._held[:length].decode()
        except UnicodeDecodeError as error:
            if error.reason == "unexpected end of data":
                return 0
            text, length = chr(lead), 1
        strokes.append(Stroke(text, self._held_since))
        return length

    def _cut_sequence(self, strokes: list[Stroke]) -> int:
        if whole := _SEQUENCE.match(self._held):
            sequence = whole[0]
            if _ANSWER.fullmatch(sequence):
                self._answers_owed = max(self._answers_owed - 1, 0)
                self._has_answered = True
            if sequence == _PASTE_START:
                self._paste = b""
            elif len(sequence) <= MAX_SEQUENCE_BYTES:
                strokes.append(Stroke(_modern(sequence), self._held_since))
            return len(sequence)
        start = _UNFINISHED.match(self._held)
        assert start
        if start.end() == len(self._held) <= MAX_SEQUENCE_BYTES:
            return 0
        if start[0] == _ESC:
            strokes.append(Stroke("\x1b", self._held_since))
        return start.end()

    def _cut_paste(self, so_far: bytes, strokes: list[Stroke]) -> int:
        text, end, _ = self._held.partition(_PASTE_END)
        if not end:
            text = text[: 1 - len(_PASTE_END)]  # the rest may be the start of the end mark
        pasted = (so_far + text)[:MAX_PASTE_BYTES]
        self._paste = None if end else pasted
        if end:
            words = " ".join(pasted.decode(errors="ignore").split())
            strokes.append(Stroke("".join(filter(str.isprintable, words)), self._held_since, pasted=True))
        return len(text) + len(end)


def _modern(sequence: bytes) -> str:
    """The sequence as text, with an X10 click rewritten as the SGR click that Textual reads."""
    if not sequence.startswith(b"\x1b[M"):
        return sequence.decode("latin-1")
    button, column, line = (max(byte - 32, 0) for byte in sequence[3:])
    return f"\x1b[<0;{column};{line}m" if button & 0x43 == 3 else f"\x1b[<{button};{column};{line}M"
