"""A host that is killed while games are ending."""

import asyncio
import contextlib
import random
from collections import Counter

from cardtable.net.protocol.club_messages import RatingsChanged
from cardtable.net.protocol.intents import Concede, Rematch, Setup, StartGame
from cardtable.net.protocol.messages import Reconnecting, TableView
from cardtable.net.store import Store
from tests.support.club import all_games, sql
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

TABLES = 3
KILLS = 4
UNLIMITED = ("messages_per_second", "changes_per_minute", "games_per_hour")


def play_short_games(player, chance):
    """Enough moves to count and a concession, over and over, so that most moments are near an end."""
    player.play_cubirds(chance.randrange(100))
    move = player.on_update

    def act():
        if player.update.outcome:
            player.send(Rematch())
        elif player.update.position > 3 * 6 and player.view.legal_moves() and chance.random() < 0.5:
            player.send(Concede(player.table.game_id))
        else:
            move()

    player.on_update = act


async def check(folder, players):
    finished = sql(folder, "SELECT id FROM games WHERE winners IS NOT NULL")
    assert sorted(sql(folder, "SELECT game_id FROM results")) == sorted(finished)
    announced = {m.game_id for player in players for m in player.messages if isinstance(m, RatingsChanged)}
    assert announced <= {game_id.decode() for (game_id,) in finished}
    with contextlib.closing(Store(folder)) as store:
        stored, rebuilt = await store.club.stored_and_rebuilt_ratings()
        games = [game for game in await all_games(store) if game.winners]
    assert stored == rebuilt
    played = Counter(seat.identity for game in games for _, seat in game.header.people)
    won = Counter(game.header.seats[seat].identity for game in games for seat in game.winners)
    assert {who: (rated.games, rated.wins) for (_, who), rated in stored.items()} == {
        who: (played[who], won[who]) for who in played
    }
    assert sql(folder, "SELECT sum(json_extract(evening, '$.games')) FROM tables") == [(len(finished),)]


async def test_every_finished_game_is_counted_exactly_once_after_kill_9(tmp_path):
    chance = random.Random(11)
    with LiveHost(tmp_path / "host", *(f"--limit={name}=100000" for name in UNLIMITED)) as host:
        async with contextlib.AsyncExitStack() as stack:
            joined = [await LanPlayer.join(host.address, f"P{'x' * n}", tmp_path) for n in range(2 * TABLES)]
            players = [await stack.enter_async_context(player) for player in joined]
            for creator, guest in zip(players[::2], players[1::2], strict=True):
                await guest.enter((await creator.open(Setup("cubirds", 2))).code)
            for player in players:
                play_short_games(player, chance)
            for creator in players[::2]:
                creator.send(StartGame(fill=False))
            for kill in range(KILLS):
                if kill:
                    host.start()
                    for player in players:
                        await player.expect(TableView)
                for player in players:
                    await player.expect(RatingsChanged)
                await asyncio.sleep(chance.random() / 5)
                host.kill()
                for player in players:
                    await player.expect(Reconnecting)
                await check(host.folder, players)
    assert "ERROR" not in host.log
