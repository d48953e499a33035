"""A night of 200 people is seated, round after round, while other tables play."""

import asyncio
import contextlib
import gc
import itertools
import time
from functools import partial
from pathlib import Path

from bench.load.figures import Figure, Scale, percentile, under
from bench.load.rig import loaded_host
from bench.load.tables import FEW, SETTLE_SECONDS, PacedTable
from cardtable.net.protocol.intents import Concede
from cardtable.net.protocol.messages import TableView
from tests.support.lan import LanPlayer

PEOPLE, ROUNDS = 200, 4
GAP_SECONDS = 0.2  # between a table's moves, so that some fall in any stall
MOVES = 10  # at each table, around each seating


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    from cardtable.net.protocol import nights  # other commits are measured without this row

    delays: list[float] = []
    seatings: list[float] = []

    async def seat(number: int) -> None:
        await asyncio.sleep(GAP_SECONDS)
        began = time.perf_counter()
        opener.send(nights.StartRound(night, number))
        for player in people:
            await player.expect(
                TableView, lambda table: table.status == "playing" and table.game_id not in dealt
            )
        seatings.append(time.perf_counter() - began)

    def is_after(number: int, view: nights.NightView) -> bool:
        return (view.night.stage, view.night.round) == ("break", number + 1)

    async with contextlib.AsyncExitStack() as stack:
        host = stack.enter_context(loaded_host(folder, "--limit=night_break_seconds=600"))
        tables = [await PacedTable.dealt(stack, host, folder, number) for number in range(FEW)]
        people = [
            await stack.enter_async_context(await LanPlayer.join(host.address, f"N {number}", folder))
            for number in range(PEOPLE)
        ]
        (opener := people[0]).send(nights.OpenNight("Bench", ("cubirds",), ROUNDS))
        night, dealt = (await opener.expect(nights.NightView)).night.id, set[str]()
        for player in people[1:]:
            player.send(nights.JoinNight(night))
        await opener.expect(nights.NightView, lambda view: view.night.players == PEOPLE)
        gc.disable()  # in this process only: its pauses would be charged to the host
        for number in range(ROUNDS):
            await asyncio.sleep(SETTLE_SECONDS)
            seating = asyncio.create_task(seat(number))
            delays += itertools.chain(
                *await asyncio.gather(*(one.play(MOVES, GAP_SECONDS) for one in tables))
            )
            await seating
            dealt |= {player.table.game_id for player in people}
            for player in people:
                player.send(Concede(player.table.game_id))
            await opener.expect(nights.NightView, partial(is_after, number))
        gc.enable()
    return [
        Figure("seating_s", max(seatings)),
        Figure("seating_move_to_views_p50_ms", percentile(delays, 0.5)),
        Figure("seating_move_to_views_p99_ms", percentile(delays, 0.99), under(50)),
    ]
