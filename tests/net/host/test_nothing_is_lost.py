"""Killed hosts and dropped players."""

import asyncio
import contextlib
import random

import psutil

from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import LeftTable, Reconnecting, TableView, Update
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command

TABLES = 3
KILLS = 4


async def test_every_announced_move_survives_kill_9(tmp_path):
    chance = random.Random(9)
    announced = {}  # each player's view, by position

    def play_on(player):
        def note_and_move():
            key = (player, player.update.position)
            assert announced.setdefault(key, player.view) == player.view
            if player.update.position < stop_at:
                move()

        player.play_cubirds(chance.randrange(100))
        move, player.on_update = player.on_update, note_and_move

    with LiveHost(tmp_path / "host", "--limit", "messages_per_second=10000") as host:
        async with contextlib.AsyncExitStack() as stack:
            joined = [await LanPlayer.join(host.address, f"P{'x' * n}", tmp_path) for n in range(2 * TABLES)]
            players = [await stack.enter_async_context(player) for player in joined]
            stop_at = 10
            for creator, guest in zip(players[::2], players[1::2], strict=True):
                await guest.enter((await creator.open(Setup("cubirds", 2))).code)
            for player in players:
                play_on(player)
            for creator in players[::2]:
                creator.send(StartGame(fill=False))
            for _ in range(KILLS):
                moment = stop_at - chance.randint(3, 8)
                for player in players:
                    await player.expect(Update, lambda update: update.position > 0)
                while players[0].update.position < moment and not players[0].update.outcome:
                    await asyncio.sleep(chance.random() / 1000)
                host.kill()
                for player in players:
                    await player.expect(Reconnecting)
                last = {player: player.update for player in players}
                stop_at += 10
                host.start()
                for player in players:
                    back = await player.expect(Update)
                    # A move may have been stored and not yet announced.
                    assert back.position - last[player].position in (0, 1)
                    assert back.position > last[player].position or back.view == last[player].view
    assert "ERROR" not in host.log


async def started_table(host, tmp_path):
    ann = await LanPlayer.join(host.address, "Ann", tmp_path)
    return ann, (await ann.open(Setup("cubirds", 2, private=True, rated=False))).code


def away(is_away):
    return lambda table: table.seats[1] and table.seats[1].away == is_away


async def test_a_seat_comes_back_by_token_or_by_code_and_to_nobody_else(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        ann, code = await started_table(host, tmp_path)
        async with ann:
            async with await LanPlayer.join(host.address, "Bob", tmp_path, code) as bob:
                rejoin_code = (await bob.expect(TableView)).rejoin_code
                ann.send(StartGame(fill=False))
                await bob.expect(Update)
            await ann.expect(TableView, away(True))
            async with await LanPlayer.join(host.address, "Bob", tmp_path / "elsewhere", code) as impostor:
                assert impostor.link.welcome.name != "Bob"
                assert (await impostor.expect(TableView)).you is None
            async with await LanPlayer.join(host.address, "Bob", tmp_path) as by_token:
                assert (await by_token.expect(TableView)).you == 1
                async with await LanPlayer.join(
                    host.address, None, tmp_path / "borrowed", rejoin_code
                ) as by_code:
                    await by_code.expect(Update)
                    assert by_code.view == bob.view
                    assert await by_token.expect(LeftTable) == LeftTable("moved")


@needs_ssh
async def test_a_seat_comes_back_by_key_after_kill_9_which_leaves_no_process(tmp_path):
    key = make_key(tmp_path / "key")
    with LiveHost(tmp_path / "host") as host:
        ann, code = await started_table(host, tmp_path)
        async with ann:
            with Terminal(ssh_command(host.ssh_port, "-t", key=key, command=code)) as first:
                await ann.expect(TableView, away(False))
                ann.send(StartGame(fill=False))
                await ann.expect(Update)
                children = psutil.Process(host.process.pid).children(recursive=True)
                host.kill()
                await first.until(lambda: not any(map(is_alive, children)))
            host.start()
            await ann.expect(TableView, away(True))
            with Terminal(ssh_command(host.ssh_port, key=key)):
                await ann.expect(TableView, away(False))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
