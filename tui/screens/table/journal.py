"""Everything that has happened in a game, in words: its events, the chat, and notes for this player."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardtable.net.protocol.messages import Said
from cardtable.tui.words.spans import Line, Span

ENTRIES_KEPT = 2000


class Note(NamedTuple):
    text: str
    fresh: bool = True


class Journal:
    def __init__(self, word: Callable[[object], Line | None]) -> None:
        """`word` takes an event or a line of chat, and may have nothing to say of it."""
        self._word = word
        self._entries: list[tuple[object, Line | None]] = []

    def lines(self, with_chat: bool) -> list[Line]:
        return [line for past, line in self._entries if line and (with_chat or not isinstance(past, Said))]

    def add(self, happenings: Iterable[object]) -> None:
        entries = (self._entry(happening) for happening in happenings)
        self._entries += (entry for entry in entries if entry[1] or isinstance(entry[0], Said))
        if len(self._entries) > ENTRIES_KEPT:  # many at once, since the log must then be written again
            del self._entries[: -ENTRIES_KEPT * 3 // 4]

    def clear(self) -> None:
        self._entries.clear()

    def fade_notes(self) -> None:
        for place, (past, _) in enumerate(self._entries):
            if isinstance(past, Note) and past.fresh:
                self._entries[place] = self._entry(Note(past.text, fresh=False))

    def reword(self) -> None:
        self._entries = [self._entry(past) for past, _ in self._entries]

    def _entry(self, happening: object) -> tuple[object, Line | None]:
        if isinstance(happening, Note):
            return happening, [
                Span(happening.text, surface="lit") if happening.fresh else Span(happening.text, "dim")
            ]
        return happening, self._word(happening)
