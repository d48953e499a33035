"""Games of CuBirds that their players keep from ending."""

import asyncio
import contextlib
import random

import msgspec

from bench.load.neighbours.abuser import GAP_SECONDS, Abuser
from cardtable.net.protocol.intents import LeaveTable, Play, Setup, StartGame
from cardtable.net.protocol.messages import LeftTable, Update
from cardtable.rules.cubirds.moves import Draw, Flock, Move
from tests.support.lan import LanPlayer

SEATS = 5
LONG_MOVES = 3000
STUCK_SECONDS = 3


async def long_game(abuser: Abuser, name: str, finish: bool) -> str:
    """Its id. The player of that name had a seat at it, and has left."""
    names = [name, *(f"{name} {seat}" for seat in range(1, SEATS))]
    creator, *guests = players = [LanPlayer(await abuser.connect(player=each)) for each in names]
    table = await creator.open(Setup("cubirds", SEATS))
    await asyncio.gather(*(guest.enter(table.code) for guest in guests))
    creator.send(StartGame(fill=False))
    await asyncio.gather(*(player.expect(Update) for player in players))
    chance = random.Random(0)
    with contextlib.suppress(AssertionError):  # the host would have no more of it
        while not creator.update.outcome and (finish or creator.update.position < LONG_MOVES):
            mover = next(player for player in players if player.table.you == creator.view.turn)
            move = _choice(mover.view.legal_moves(), chance, stalling=mover.update.position < LONG_MOVES)
            mover.send(Play(mover.update.position, msgspec.to_builtins(move)))
            arrivals = (player.expect(Update, seconds=STUCK_SECONDS) for player in players)
            await asyncio.gather(asyncio.sleep(GAP_SECONDS / SEATS), *arrivals)
    game_id = creator.table.game_id
    for player in players:
        player.send(LeaveTable())
        await player.expect(LeftTable)
        await player.link.close()
    return game_id


def _choice(moves: list[Move], chance: random.Random, stalling: bool) -> Move:
    """With no draw and no flock, no hand grows and nobody collects."""
    if isinstance(moves[0], Draw | Flock):
        return moves[-1 if stalling else 0]
    return chance.choice(moves)
