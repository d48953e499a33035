"""Games and players on disk: an append-only log of moves, in SQLite."""

from cardtable.net.store.database import Store
from cardtable.net.store.errors import ConflictError, StoreError

__all__ = ["ConflictError", "Store", "StoreError"]
