"""The rows of the host benchmark. `python -m` this, with ROW and a Scale as JSON, measures one."""

import asyncio
import contextlib
import sys
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

import msgspec

from bench.load import churn, club, first_frame, night, tables, upkeep, visitors
from bench.load.figures import Figure, Scale
from bench.load.neighbours import row as neighbours
from bench.load.turns import report, wait_for_turn

ROWS: dict[str, Callable[[Path, Scale], Awaitable[list[Figure]]]] = {
    "keys": visitors.typing,
    "crowd": visitors.crowding,
    "first-frame": first_frame.measure,
    "tables": tables.measure,
    "neighbours": neighbours.measure,
    "club": club.measure,
    "upkeep": upkeep.measure,
    "night": night.measure,
    "idle": visitors.idling,
    "visits": churn.measure,
    "web-keys": partial(visitors.typing, door="web"),
    "web-crowd": partial(visitors.crowding, door="web"),
    "web-idle": partial(visitors.idling, door="web"),
    "web-visits": partial(churn.measure, door="web"),
}


async def _measure(row: str, scale: str) -> list[Figure]:
    await wait_for_turn()
    with tempfile.TemporaryDirectory() as folder:
        return await ROWS[row](Path(folder), msgspec.json.decode(scale, type=Scale))


if __name__ == "__main__":
    with contextlib.suppress(asyncio.CancelledError, KeyboardInterrupt):
        report(asyncio.run(_measure(*sys.argv[1:])))
