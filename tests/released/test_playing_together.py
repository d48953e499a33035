"""A released client and one of this version at one table, at a host of either version."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.payloads import read_payload
from cardtable.rules import GAMES
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

OLD_PLAYER = Path(__file__).with_name("old_player.py")
# The usual host, but with a "fast" pace that no person could follow.
HURRIED = """
import sys
from cardtable.cli import main
from cardtable.net.race.race import PACES
try:
    from cardtable.net.table.play.turns import PACE_FACTORS
except ImportError:  # where the released version has it
    from cardtable.net.table.turns import PACE_FACTORS
PACES["fast"], PACE_FACTORS["fast"] = 0.01, 0
sys.exit(main())
"""
FLAGS = ("--no-announce", "--limit", "messages_per_second=10000")


@pytest.mark.parametrize(("game", "options"), [("cubirds", {}), ("gobbit", {"target": 1})])
@pytest.mark.parametrize("old_host", [True, False], ids=["released host", "this host"])
async def test_a_whole_game(released, tmp_path, old_host, game, options):
    python = released if old_host else (sys.executable,)
    with LiveHost(tmp_path / "host", *FLAGS, program=(*python, "-c", HURRIED)) as host:
        async with await LanPlayer.join(host.address, "Nina", tmp_path / "nina") as nina:
            table = await nina.open(intents.Setup(game, 3, options, bots=1, pace="fast"))
            command = [*released, OLD_PLAYER, host.address, tmp_path / "olga", table.code]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as olga:
                try:
                    await play_to_the_end(nina, game)
                    report = json.loads((await asyncio.to_thread(olga.communicate, timeout=60))[0])
                finally:
                    olga.kill()
    assert report["winners"] == list(nina.update.outcome.winners) and report["games"] == [table.game_id]
    said = [message.text for message in nina.messages if isinstance(message, messages.Said)]
    assert sorted(said) == sorted(report["said"]) == ["hello from after", "hello from before"]
    assert "ERROR" not in host.log


async def play_to_the_end(player, game):
    await player.expect(messages.TableView, lambda table: all(table.seats))
    player.send(intents.StartGame(fill=False))
    player.send(intents.Say("hello from after"))
    await player.expect(messages.Update)
    if game == "cubirds":
        player.play_cubirds()
    else:
        player.send(intents.SetAutoFlip(True))
    await player.expect(messages.Update, lambda update: update.outcome, seconds=150)
    for update in player.messages:
        if isinstance(update, messages.Update):
            read_payload(update.view, GAMES[game].view_type)
            read_payload(update.events, list[GAMES[game].event_types])


async def test_this_host_carries_on_from_a_released_hosts_database(released, tmp_path):
    with LiveHost(tmp_path / "host", *FLAGS, program=(*released, "-c", HURRIED)) as host:
        async with await LanPlayer.join(host.address, "Zoé", tmp_path / "zoe") as zoe:
            zoe.send(intents.Rename("Zoé"))
            await zoe.open(intents.Setup("cubirds", 2, bots=1, level="easy", pace="fast"))
            zoe.send(intents.StartGame(fill=False))
            await zoe.expect(messages.Update)
            first = zoe.view.legal_moves()[0]
            zoe.send(intents.Play(0, {"lay": first.species, "row": first.row, "side": first.side}))
            await zoe.expect(messages.Update, lambda update: update.position == 1)
    successor = LiveHost(host.folder, *FLAGS, program=(sys.executable, "-c", HURRIED))
    successor.port = host.port
    with successor:
        async with await LanPlayer.join(host.address, "Eve", tmp_path / "eve") as eve:
            eve.send(intents.Rename("ZOE"))
            assert (await eve.expect(messages.Refused)).reason == "name_taken"
        async with await LanPlayer.join(host.address, None, tmp_path / "zoe") as back:
            assert back.link.welcome.name == "Zoé"
            assert (await back.expect(messages.Update)).position >= 1
            assert back.table.game_id == zoe.table.game_id
            back.play_cubirds()
            await back.expect(messages.Update, lambda update: update.outcome)


async def test_released_players_keep_their_names_and_nobody_can_pose_as_them(released, tmp_path):
    """Each of these has another key than it was stored with, and the last two have come to share one."""
    poses = {"Tom": "T0rn", "Иван": "ИBAH", "राम": "राम!", "Ada": "ADA", "ꓮꓓꓮ": "ꓮꓓꓮ"}

    async def welcomed(host, name, folder):
        async with await LanPlayer.join(host.address, name, tmp_path / folder) as player:
            return player.link.welcome.name

    with LiveHost(tmp_path / "host", *FLAGS, program=(*released, "-m", "cardtable")) as host:
        for name in poses:
            async with await LanPlayer.join(host.address, None, tmp_path / name) as player:
                player.send(intents.Rename(name))
                await player.expect(messages.Named)
    successor = LiveHost(host.folder, *FLAGS)
    successor.port = host.port
    with successor:
        for name, pose in poses.items():
            assert await welcomed(host, pose, f"not {name}") != pose
            assert await welcomed(host, None, name) == name
        assert await welcomed(host, "रमा", "newcomer") == "रमा"


async def test_a_released_host_is_sent_nothing_that_it_would_hang_up_on(released, tmp_path):
    with LiveHost(tmp_path / "host", *FLAGS, program=(*released, "-c", HURRIED)) as host:
        async with await LanPlayer.join(host.address, "Nina", tmp_path) as nina:
            listed = intents.OpenTable(intents.Setup("cubirds", 2, {"lay": ["one"]}))
            for intent in (intents.Mute("x", True), intents.AnswerSeatRequest(1, True), listed):
                nina.send(intent)
                assert (await nina.expect(messages.Refused)).reason == "old_host"
            assert (await nina.open(intents.Setup("cubirds", 2))).you == 0
