"""Who is here, each once however many windows they have open, and what they are doing."""

from collections.abc import Iterator

from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol.club_messages import Doing, Person


class Presence:
    def __init__(self) -> None:
        self._windows: dict[str, list[Visitor]] = {}  # by speaker id, in order of arrival
        self._speakers: dict[Visitor, str] = {}

    def __len__(self) -> int:
        return len(self._windows)

    def __contains__(self, visitor: Visitor) -> bool:
        return visitor in self._speakers

    def add(self, visitor: Visitor) -> None:
        """Call it again when they have become someone else."""
        if self._speakers.get(visitor) != visitor.speaker:
            self.remove(visitor)
            self._speakers[visitor] = visitor.speaker
            self._windows.setdefault(visitor.speaker, []).append(visitor)

    def remove(self, visitor: Visitor) -> None:
        if (speaker := self._speakers.pop(visitor, None)) is not None:
            self._windows[speaker].remove(visitor)
            if not self._windows[speaker]:
                del self._windows[speaker]

    def windows(self, speaker: str) -> list[Visitor]:
        return list(self._windows.get(speaker, ()))

    def all_windows(self) -> list[Visitor]:
        return list(self._speakers)

    def find(self, speaker: str) -> Visitor | None:
        return _foremost(self._windows[speaker]) if speaker in self._windows else None

    def everyone(self) -> Iterator[Visitor]:
        return map(_foremost, self._windows.values())


def as_person(visitor: Visitor) -> Person:
    """A private table's code is all that keeps strangers out, so it is left out."""
    if not (table := visitor.table):
        return Person(visitor.name, visitor.speaker)
    seated = table.seating.seat_of(visitor) is not None
    doing: Doing = "watching" if not seated else "playing" if table.state.status == "playing" else "waiting"
    setup = table.state.header.setup
    return Person(visitor.name, visitor.speaker, doing, setup.game, "" if setup.private else table.code)


def _foremost(windows: list[Visitor]) -> Visitor:
    """The newest that is at a table, or else the newest."""
    return next((window for window in reversed(windows) if window.table), windows[-1])
