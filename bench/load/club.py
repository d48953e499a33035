"""A host with years of games stored: its start, its pages, and live tables while those are read."""

import asyncio
import contextlib
import gc
import itertools
import math
import os
import random
import time
from collections.abc import Iterator
from pathlib import Path

from bench.load.figures import Figure, Scale, Target, percentile, under
from bench.load.rig import MB, loaded_host
from bench.load.stocked import stock
from bench.load.tables import MANY, SETTLE_SECONDS, PacedTable
from bench.load.turns import pass_turn, stretches
from cardtable.net.protocol.club_intents import AskLadder, AskProfile, SayInLobby
from cardtable.net.protocol.club_messages import Ladder, Profile
from cardtable.net.store.store import FILE_NAME
from cardtable.rules import GAMES
from tests.support.lan import LanPlayer

STARTS = 3
CROWD = 200  # in the lobby
PAGE_GAP_SECONDS = 0.25
LINE_GAP_SECONDS = 0.1


async def measure(folder: Path, scale: Scale) -> list[Figure]:
    host = loaded_host(folder)
    regular = stock(host.folder)
    os.sync()  # or the first start would wait for the disk to take all that was just stocked
    starts, delays, ladders, profiles = [], list[float](), list[float](), list[float]()
    for _ in range(STARTS):
        await pass_turn()
        began = time.perf_counter()
        with host:
            starts.append(time.perf_counter() - began)
    await pass_turn()
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(host)
        tables = [await PacedTable.dealt(stack, host, folder, number) for number in range(MANY)]
        joining = (LanPlayer.join(host.address, f"Idler {number}", folder) for number in range(CROWD))
        crowd = [await stack.enter_async_context(await player) for player in joining]
        await asyncio.sleep(SETTLE_SECONDS)
        gc.disable()  # in this process only: its pauses would be charged to the host
        readers = zip(itertools.cycle(crowd), itertools.cycle(GAMES))
        chance = random.Random(0)
        async for seconds in stretches(scale.seconds):
            runs, pages, _ = await asyncio.gather(
                asyncio.gather(*(table.play(math.ceil(seconds)) for table in tables)),
                _read_pages(readers, regular, seconds),
                _chatter(crowd, chance, seconds),
            )
            delays += itertools.chain(*runs)
            ladders += pages[0]
            profiles += pages[1]
        gc.enable()
    return [
        Figure("club_database_mb", (host.folder / FILE_NAME).stat().st_size / MB),
        Figure("club_start_s", max(starts), [Target("<=", 3)]),
        Figure("club_ladder_p50_ms", percentile(ladders, 0.5)),
        Figure("club_profile_p50_ms", percentile(profiles, 0.5)),
        Figure("club_ladder_p99_ms", percentile(ladders, 0.99), under(100)),
        Figure("club_profile_p99_ms", percentile(profiles, 0.99), under(100)),
        Figure("club_move_to_views_p99_ms", percentile(delays, 0.99), under(50)),
    ]


async def _read_pages(
    readers: Iterator[tuple[LanPlayer, str]], handle: str, seconds: float
) -> tuple[list[float], list[float]]:
    """The times of ladders, and of the page of the player with the most games, in milliseconds."""
    ladders: list[float] = []
    profiles: list[float] = []
    until = time.perf_counter() + seconds
    for reader, game in readers:
        for intent, answer, times in (
            (AskLadder(game), Ladder, ladders),
            (AskProfile(handle), Profile, profiles),
        ):
            asked = time.perf_counter()
            reader.send(intent)
            await reader.expect(answer)
            times.append(1000 * (time.perf_counter() - asked))
            await asyncio.sleep(PAGE_GAP_SECONDS)
        if time.perf_counter() > until:
            break
    return ladders, profiles


async def _chatter(crowd: list[LanPlayer], chance: random.Random, seconds: float) -> None:
    for _ in range(round(seconds / LINE_GAP_SECONDS)):
        chance.choice(crowd).send(SayInLobby("Anyone for a quick game of either kind?"))
        await asyncio.sleep(LINE_GAP_SECONDS)
