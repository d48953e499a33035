"""Finds open tables by their people and lists them in order, without a walk over them all."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardtable.net.protocol.messages import TableSummary
from cardtable.net.table.table import Table


class _Entry(NamedTuple):
    summary: TableSummary
    rank: int | None  # None: private
    keys: frozenset[str]  # its people's identities and rejoin codes


class TableIndex:
    def __init__(self) -> None:
        self.public_counts: Counter[str] = Counter()  # by game
        self._entries: dict[Table, _Entry] = {}
        self._by_key: dict[str, list[Table]] = {}
        # Those with people at them come first, and among each kind those that are waiting.
        self._ranks: list[dict[Table, None]] = [{}, {}, {}, {}]

    def update(self, table: Table) -> bool:
        """Whether anything that it holds has changed."""
        old, new = self._entries.get(table), None if table.closed else _entry(table)
        if old == new:
            return False
        old_keys, new_keys = old.keys if old else frozenset(), new.keys if new else frozenset()
        for key in old_keys - new_keys:
            self._by_key[key].remove(table)
            if not self._by_key[key]:
                del self._by_key[key]
        for key in new_keys - old_keys:
            self._by_key.setdefault(key, []).append(table)
        self._rank(table, old.rank if old else None, new.rank if new else None)
        if new:
            self._entries[table] = new
        else:
            del self._entries[table]
        return True

    def holding(self, key: str) -> list[Table]:
        """The tables with a seat of this identity or rejoin code."""
        return list(self._by_key.get(key, ()))

    def summary(self, table: Table) -> TableSummary:
        return self._entries[table].summary

    def public(self) -> Iterator[TableSummary]:
        return (self._entries[table].summary for rank in self._ranks for table in rank)

    def _rank(self, table: Table, old: int | None, new: int | None) -> None:
        if old == new:
            return
        if old is not None:
            del self._ranks[old][table]
        if new is not None:
            self._ranks[new][table] = None
        self.public_counts[table.header.setup.game] += (new is not None) - (old is not None)


def _entry(table: Table) -> _Entry:
    rank = 2 * (not table.seating.present) + (table.director is not None)
    keys = (key for _, seat in table.seating.people() for key in (seat.identity, seat.rejoin_code) if key)
    return _Entry(table.summary(), None if table.header.setup.private else rank, frozenset(keys))
