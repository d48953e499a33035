"""`cardtable admin remove` and `ban`, against a rename and a new connection through either door."""

import asyncio

import pytest

from cardtable.cli import parse
from cardtable.commands import admin
from cardtable.errors import CommandError
from cardtable.net.client import ConnectError
from cardtable.net.protocol.intents import Rename
from cardtable.net.protocol.messages import Goodbye, Named
from tests.support.doors import HELLO, doors, raw_client
from tests.support.lan import LanPlayer
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command


@pytest.fixture
async def host(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "host"))
    async with doors(tmp_path / "host", probe=True) as host:
        yield host


async def owner(action, who):
    await asyncio.to_thread(admin.run, parse(["admin", action, who]))


async def answer_to(host, source="127.0.0.1", **hello):
    async with raw_client(host, HELLO | hello, source=source) as client:
        return (await client.expect("Welcome", "Goodbye")).get("reason", "welcome")


@pytest.mark.parametrize(("action", "farewell"), [("remove", "removed"), ("ban", "banned")])
async def test_a_rename_dodges_nothing_in_any_window(host, tmp_path, action, farewell):
    first, second = [await LanPlayer.join(host.address, "Troll", tmp_path) for _ in range(2)]
    async with first, second, await LanPlayer.join(host.address, "Ann", tmp_path / "ann"):
        for window, name in [(first, "Angel"), (second, "Saint")]:
            window.send(Rename(name))
            await window.expect(Named, lambda named, name=name: named.name == name)
        await owner(action, "troll")
        assert await first.expect(Goodbye) == await second.expect(Goodbye) == Goodbye(farewell)
        assert [entry.name for entry in await host.holds(1)] == ["Ann"]


async def test_a_name_means_whoever_has_it_now(host):
    async with raw_client(host, HELLO | {"name": "Sam"}, {"type": "Rename", "name": "Max"}) as before:
        await before.expect("Named")
        async with raw_client(host, HELLO | {"name": "Sam"}) as now:
            await now.expect("Welcome")
            await owner("remove", "Sam")
            assert [entry.name for entry in await host.holds(1)] == ["Max"]


async def test_someone_who_has_left_can_still_be_banned(host):
    assert await answer_to(host, name="Troll", token="t") == "welcome"
    await host.holds(0)
    with pytest.raises(CommandError, match="not connected"):
        await owner("remove", "Troll")
    await owner("ban", "Troll")
    assert await answer_to(host, "127.0.0.2", name="Angel", token="t") == "banned"


async def test_a_ban_holds_under_another_name_or_no_token_and_spares_the_neighbours(host, tmp_path):
    async with await LanPlayer.join(host.address, "Troll", tmp_path):
        [troll] = await host.holds(1)
        async with raw_client(host, HELLO | {"name": "Guest"}) as guest:
            await guest.expect("Welcome")
            await owner("ban", "Troll")
            assert [entry.name for entry in await host.holds(1)] == ["Guest"]
    with pytest.raises(ConnectError, match="banned"):
        await LanPlayer.join(host.address, "Angel", tmp_path)
    assert await answer_to(host) == "no_guests"
    assert await answer_to(host, token="a neighbour's") == await answer_to(host, "127.0.0.2") == "welcome"
    await owner("unban", troll.identity)
    async with await LanPlayer.join(host.address, "Angel", tmp_path):
        assert await answer_to(host) == "welcome"


@needs_ssh
async def test_a_ban_holds_over_ssh_under_another_user_with_no_key_or_on_a_shared_connection(host, tmp_path):
    key, shared = make_key(tmp_path / "key"), host.shared_connection
    with Terminal(ssh_command(host.ssh_port, "-MN", "-S", shared, user="Troll", key=key)) as master:
        await master.until(shared.exists)
        with Terminal(ssh_command(host.ssh_port, "-S", shared, user="Troll")) as troll:
            await troll.shows("ready")
            await owner("ban", "Troll")
            await troll.shows("You are banned")
        for options, login, told in [
            (["-S", shared], {}, "You are banned"),
            ([], {"user": "Angel", "key": key}, "You are banned"),
            ([], {"user": "guest"}, "Come with an SSH key"),
        ]:
            with Terminal(ssh_command(host.ssh_port, *options, **login)) as again:
                await again.shows(told)
    with Terminal(ssh_command(host.ssh_port, key=make_key(tmp_path / "neighbour"))) as neighbour:
        await neighbour.shows("ready")


@needs_ssh
async def test_a_banned_guest_gains_nothing_by_a_key_or_the_other_door(host, tmp_path):
    with Terminal(ssh_command(host.ssh_port, user="Troll")) as troll:
        await troll.shows("ready")
        await owner("ban", "Troll")
    assert await answer_to(host, token="new") == "address_banned"
    with Terminal(ssh_command(host.ssh_port, key=make_key(tmp_path / "key")), (200, 24)) as again:
        await again.shows("keeps out your address")
