"""A lobby's view as its difference from the one before, and back again."""

from collections.abc import Hashable
from typing import TypeVar

from cardtable.net.protocol.messages import LobbyChanges, LobbyView

_Entry = TypeVar("_Entry", bound=Hashable)


def changes_between(old: LobbyView, new: LobbyView) -> LobbyChanges:
    tables, people = _shortened(old.tables, new.tables), _shortened(old.people, new.people)
    return LobbyChanges(new.table_count, new.people_count, tables, people, _shortened(old.here, new.here))


def with_changes(old: LobbyView, changes: LobbyChanges) -> LobbyView:
    tables, people = _restored(old.tables, changes.tables), _restored(old.people, changes.people)
    return LobbyView(
        tables, changes.table_count, people, changes.people_count, _restored(old.here, changes.here)
    )


def _shortened(old: tuple[_Entry, ...], new: tuple[_Entry, ...]) -> tuple[_Entry | int, ...] | None:
    if new == old:
        return None
    places = {entry: place for place, entry in enumerate(old)}
    return tuple(places.get(entry, entry) for entry in new)


def _restored(old: tuple[_Entry, ...], entries: tuple[_Entry | int, ...] | None) -> tuple[_Entry, ...]:
    if entries is None:
        return old
    known = (entry for entry in entries if not isinstance(entry, int) or 0 <= entry < len(old))
    return tuple(old[entry] if isinstance(entry, int) else entry for entry in known)
