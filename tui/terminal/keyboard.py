"""Cuts a terminal's bytes into whole keystrokes, however they were split on the way.

Digits are slaps, so no part of an escape sequence may come out as a key of its own. Yet one that never
ends may not swallow the keys after it. Their timing tells the two apart.
"""

import re
import unicodedata
from typing import NamedTuple

ALT_SECONDS = 0.02  # a terminal sends ESC and its key together; no finger follows Escape so soon
ESCAPE_SECONDS = 0.025
STALL_SECONDS = 0.1  # what comes later than this is taken for a new key, unless it plainly is not
ANSWER_SECONDS = 1.0
PASTE_SECONDS = 0.5
MAX_SEQUENCE_BYTES = 32

_ESC, _CTRL_C, _BACKSPACES = b"\x1b", b"\x03", b"\x7f\x08"
_SEQUENCE = re.compile(
    rb"""\x1b(?: \[M[\x00\x20-\xff]{3}                      # an X10 click
               | \[\[[A-E] | \[\d+\$                        # keys of the Linux console, and of rxvt
               | \[(?![M\[])[0-?]*[ -/]*[@-~]               # any other CSI sequence
               | O(?:[\d;]+[A-Z]|[ -~])                     # an SS3 key
               | [\]P_^X][^\x00-\x1f]*(?:\x07|\x1b\\)       # OSC, DCS and the other strings
    )""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(
    rb"\x1b(?:\[M[\x00\x20-\xff]{0,2}|\[\[|\[[0-?]*[ -/]*|O|[\]P_^X][^\x00-\x1f]*(?:\x1b\Z)?)"
)
_ANSWER = re.compile(rb"\x1b\[\d+;\d+R")
_START_OF_ANSWER = re.compile(rb"\x1b\[\d{0,3}(;\d{0,3})?")
_REPORT = re.compile(rb"\x1b\[(?:\d+;\d+R|<\d+;\d+;\d+[Mm]|20[01]~)")
_NAMED_KEY = re.compile(rb"\x1b(?:\[[\d;]*[A-DFHPQS~^$a-d]|O[A-DFHP-Sa-d])")
MAX_PASTE_BYTES = 1024
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"

# Keys typed after a start mark with no end add bytes more slowly than any link would.
_GRACE_SECONDS = 1.5
_LEAST_BYTES_PER_SECOND = 100
_MOST_TYPED_AT_ONCE = 16
_JOINERS = "\u200c\u200d"  # Persian and Indic words need them


class Paste:
    """What comes between a terminal's marks for the start and the end of a paste."""

    def __init__(self, started: float) -> None:
        self.started = started
        self.is_over = False
        self._kept = b""
        self._length = 0

    @staticmethod
    def goes_on_with(data: bytes) -> bool:
        """Whether these bytes are more of a paste that was given up when its link stalled."""
        text, end, _ = data.partition(PASTE_END)
        return b"\x1b" not in text and len(text) > (0 if end else _MOST_TYPED_AT_ONCE)

    @property
    def text(self) -> str:
        """The pasted text, as one line."""
        words = " ".join(self._kept.decode(errors="ignore").split())
        return "".join(filter(_is_text, words))

    def is_too_slow(self, now: float) -> bool:
        return now - self.started > _GRACE_SECONDS + self._length / _LEAST_BYTES_PER_SECOND

    def take(self, data: bytes) -> int:
        """Returns how many of these bytes were its own. A Ctrl+C with nothing behind it is not."""
        text, end, _ = data.partition(PASTE_END)
        if end or text.endswith(_CTRL_C):
            text = text if end else text.rstrip(_CTRL_C)
            self.is_over = True
        elif PASTE_END.startswith(tail := text[max(text.rfind(b"\x1b"), 0) :]):
            text = text.removesuffix(tail)
        self._kept = (self._kept + text)[:MAX_PASTE_BYTES]
        self._length += len(text)
        return len(text) + len(end)


def _is_text(character: str) -> bool:
    # Unassigned here may only mean newer than this Python.
    return character.isprintable() or character in _JOINERS or unicodedata.category(character) == "Cn"


class Stroke(NamedTuple):
    text: str
    time: float  # when its first byte arrived
    pasted: bool = False
    alt: bool = False


class StrokeParser:
    def __init__(self) -> None:
        self.answers_owed = 0
        self._has_answered = False
        self._is_utf8 = False
        self._held = b""
        self._held_since = self._last_arrival = 0.0
        self._given_up: bytes = b""  # what was last held, should the rest of it come after all
        self._paste: Paste | None = None
        self._paste_cut_short = False

    def expect_answer(self) -> None:
        self.answers_owed += 1

    @property
    def patience(self) -> float | None:
        """How long to wait for more bytes before calling `give_up`. None: there is nothing to give."""
        if self._paste:
            return PASTE_SECONDS
        if self._held.startswith(_ESC):
            if len(self._held) > 2 or self._held == b"\x1b[":
                return ESCAPE_SECONDS if self._held.startswith(_ESC * 2) else None
            return ANSWER_SECONDS if self._held == _ESC and self._answer_due else ESCAPE_SECONDS
        return ESCAPE_SECONDS if len(self._held) == 1 and not self._is_utf8 else None

    def give_up(self) -> list[Stroke]:
        """Stops waiting, and reads the held bytes: a paste, Escape, Alt and a letter, or one letter."""
        held, time, self._held = self._held, self._held_since, b""
        strokes = self._end_paste(cut_short=True)
        if held.startswith(_ESC * 2):
            strokes.append(Stroke("\x1b", time))
            held = held[1:]
        self._given_up = held
        if len(held) == 1:
            strokes.append(Stroke(held.decode("latin-1"), time))
        elif len(held) == 2 and held[1] in b"O]P_^X":
            strokes.append(Stroke(chr(held[1]), time, alt=True))
        return strokes

    def feed(self, data: bytes, time: float) -> list[Stroke]:
        strokes = self.give_up() if self._is_stale(data, time) else []
        if self._given_up and self._completes(self._given_up, data):
            self._held = self._given_up
        elif not self._held:
            self._held_since = time
            if self._paste_cut_short and Paste.goes_on_with(data):
                self._paste = Paste(time)
        self._given_up, self._paste_cut_short, self._last_arrival = b"", False, time
        self._held += data
        while self._held and (length := self._cut(strokes, time)):
            self._held, self._held_since = self._held[length:], time
        if len(self._held) > MAX_SEQUENCE_BYTES + 2:  # it will be dropped, but its end must still be found
            self._held = self._held[: MAX_SEQUENCE_BYTES + 1] + self._held[-1:]
        return strokes

    @property
    def _answer_due(self) -> bool:
        return self._has_answered and self.answers_owed > 0

    def _is_stale(self, data: bytes, time: float) -> bool:
        """Whether what is held has nothing to do with these bytes."""
        if self._paste:
            return time - self._last_arrival > PASTE_SECONDS or self._paste.is_too_slow(time)
        if not self._held.startswith(_ESC) or self._completes(self._held, data):
            return False
        if time - self._held_since > ANSWER_SECONDS:
            return True
        if self._answer_due and _START_OF_ANSWER.fullmatch(self._held + data):
            return False
        return time - self._last_arrival > STALL_SECONDS

    @staticmethod
    def _completes(start: bytes, data: bytes) -> bool:
        """Whether these bytes, however late, are the rest of a sequence and nothing that a player typed."""
        whole = _REPORT.match(start + data) or (len(data) > 1 and _NAMED_KEY.fullmatch(start + data))
        return bool(whole)

    def _cut(self, strokes: list[Stroke], time: float) -> int:
        """Reads one stroke from the held bytes. Returns how many it used: 0 if it needs more."""
        held = self._held
        if self._paste:
            length = self._paste.take(held)
            if self._paste.is_over:
                strokes += self._end_paste(cut_short=False)
                return length or self._cut(strokes, time)
            return length
        if not held.startswith(_ESC):
            return self._cut_character(strokes, 0)
        if whole := _SEQUENCE.match(held):
            return self._cut_sequence(whole[0], strokes)
        if start := _UNFINISHED.match(held):
            return 0 if start.end() == len(held) else start.end()
        return self._cut_escape(strokes, time) if held[1:] else 0

    def _cut_escape(self, strokes: list[Stroke], time: float) -> int:
        """An ESC that starts no sequence is Alt for the key that came with it, or else Escape."""
        rest = self._held[1:]
        wait = ESCAPE_SECONDS if rest[0] in _BACKSPACES else ALT_SECONDS
        if time - self._held_since <= wait and not rest.startswith(_CTRL_C):
            if not rest.startswith(_ESC):
                return self._cut_character(strokes, 1)
            if key := _NAMED_KEY.match(rest):
                if key[0] not in (PASTE_START, PASTE_END):
                    strokes.append(Stroke(key[0].decode(), self._held_since, alt=True))
                    return 1 + key.end()
            elif re.fullmatch(rb"\x1b(O|\[[\d;]{0,8})?", rest):
                return 0
        strokes.append(Stroke("\x1b", self._held_since))
        return 1

    def _cut_character(self, strokes: list[Stroke], skip: int) -> int:
        lead = self._held[skip]
        length = 1 + (lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0)
        try:
            text = self._held[skip : skip + length].decode()
            self._is_utf8 |= length > 1
        except UnicodeDecodeError as error:
            if error.reason == "unexpected end of data":
                return 0
            if self._is_utf8 or error.end > 1:  # half a character
                return skip + error.end
            text, length = chr(lead), 1
        strokes.append(Stroke(text, self._held_since, alt=bool(skip)))
        return skip + length

    def _cut_sequence(self, sequence: bytes, strokes: list[Stroke]) -> int:
        if _ANSWER.fullmatch(sequence):
            self.answers_owed = max(self.answers_owed - 1, 0)
            self._has_answered = True
        if sequence == PASTE_START:
            self._paste = Paste(self._last_arrival)
        elif len(sequence) <= MAX_SEQUENCE_BYTES and sequence[1] in b"[O" and sequence != PASTE_END:
            strokes.append(Stroke(sequence.decode("latin-1"), self._held_since))
        return len(sequence)

    def _end_paste(self, cut_short: bool) -> list[Stroke]:
        paste, self._paste = self._paste, None
        if paste is None:
            return []
        self._paste_cut_short = cut_short
        return [Stroke(paste.text, paste.started, pasted=True)]
