"""An organiser's work at the stocked club while live tables play: listing members, a backup and a strike."""

import asyncio
import contextlib
import gc
import itertools
import os
import sqlite3
import time
from collections.abc import Awaitable
from pathlib import Path

from bench.load.figures import Figure, Scale, percentile, under
from bench.load.rig import MB, loaded_host
from bench.load.stocked import stock
from bench.load.tables import MANY, SETTLE_SECONDS, PacedTable
from cardtable.net.store.store import FILE_NAME
from tests.support.lan import LanPlayer

SEARCHES = ("", "player 12", "a", "nobody")
LISTS = 60


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    from cardtable.net.protocol import organising  # other commits are measured without this row

    host, file = loaded_host(folder), folder / "club.zip"
    stock(host.folder)
    os.sync()
    lists: list[float] = []

    async def list_members() -> None:
        for typed in itertools.islice(itertools.cycle(SEARCHES), LISTS):
            asked = time.perf_counter()
            organiser.send(organising.AskMembers(typed))
            await organiser.expect(organising.Members)
            lists.append(1000 * (time.perf_counter() - asked))
            await asyncio.sleep(0.25)

    def first(query: str) -> str:
        with contextlib.closing(sqlite3.connect(host.folder / FILE_NAME)) as connection:
            return str((connection.execute(query).fetchone() or [""])[0])

    async def strike_the_first() -> None:
        organiser.send(organising.StrikeResult(first("SELECT game_id FROM results WHERE number = 1")))
        await organiser.expect(organising.Logged)
        while await asyncio.to_thread(first, "SELECT 1 FROM ratings_owed"):
            await asyncio.sleep(1)

    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(host)
        organiser = await stack.enter_async_context(await LanPlayer.join(host.address, "Org", folder))
        host.command("admin", "organiser", "Org").check_returncode()
        tables = [await PacedTable.dealt(stack, host, folder, number) for number in range(MANY)]
        await asyncio.sleep(SETTLE_SECONDS)
        gc.disable()  # in this process only: its pauses would be charged to the host
        await played_during(tables, list_members())
        backup = await played_during(
            tables, asyncio.to_thread(host.command, "backup", str(file), seconds=600)
        )
        strike = await played_during(tables, strike_the_first())
        gc.enable()
    return [
        Figure("members_p99_ms", percentile(lists, 0.99), under(100)),
        Figure("backup_mb", file.stat().st_size / MB),
        Figure("backup_s", backup[0]),
        Figure("backup_move_to_views_p99_ms", backup[1], under(50)),
        Figure("strike_s", strike[0]),
        Figure("strike_move_to_views_p99_ms", strike[1], under(50)),
    ]


async def played_during(tables: list[PacedTable], work: Awaitable[object]) -> tuple[float, float]:
    """The seconds that it took, and the p99 of the moves that were made meanwhile."""
    began, working, delays = time.perf_counter(), asyncio.ensure_future(work), list[float]()
    ended = asyncio.get_running_loop().create_future()
    working.add_done_callback(lambda _: ended.set_result(time.perf_counter()))
    while not working.done():
        delays += itertools.chain(*await asyncio.gather(*(table.play(2) for table in tables)))
    await working
    return await ended - began, percentile(delays, 0.99)
