"""The club behind real doors."""

import asyncio

import pytest

from cardtable.cli import parse
from cardtable.commands import admin
from cardtable.net.client import ConnectError
from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol.club_messages import LinkCode, LobbySaid, ProfileChanged
from cardtable.net.protocol.messages import Goodbye
from tests.support.doors import doors
from tests.support.lan import LanPlayer


@pytest.fixture
async def host(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "host"))
    async with doors(tmp_path / "host", probe=True) as host:
        yield host


@pytest.mark.parametrize(("action", "farewell"), [("remove", "removed"), ("ban", "banned")])
async def test_the_owner_s_word_reaches_a_profile_s_devices_and_its_chat(host, tmp_path, action, farewell):
    async with await LanPlayer.join(host.address, "Troll", tmp_path / "desk") as desk:
        desk.send(intents.AskLinkCode())
        code = (await desk.expect(LinkCode)).code
        async with await LanPlayer.join(host.address, "Other", tmp_path / "laptop", code) as laptop:
            await laptop.expect(ProfileChanged)
            laptop.send(intents.SayInLobby("spam"))
            await desk.expect(LobbySaid, lambda said: said.lines)
        await host.holds(1)
        await asyncio.to_thread(admin.run, parse(["admin", action, "troll"]))
        assert await desk.expect(Goodbye) == Goodbye(farewell)
    async with await LanPlayer.join(host.address, "Ann", tmp_path / "ann") as ann:
        assert (await ann.expect(LobbySaid)).lines == ()
    if action == "ban":
        with pytest.raises(ConnectError, match="banned"):
            await LanPlayer.join(host.address, "Other", tmp_path / "laptop")
