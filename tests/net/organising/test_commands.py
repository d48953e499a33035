"""`cardtable admin`, at a real host and at one that is stopped."""

import asyncio
import json
import signal
import urllib.request

import pytest

from cardtable.cli import main
from cardtable.net.client import ConnectError
from cardtable.net.protocol.club_intents import DeleteProfile, SayInLobby
from cardtable.net.protocol.club_messages import LobbySaid, ProfileChanged
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import Goodbye, Named, Refused, Update
from cardtable.net.protocol.organising import Announced, StopPlanned
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command


def admin(host, *arguments):
    done = host.command("admin", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def complaint(host, *arguments):
    done = host.command("admin", *arguments)
    assert done.returncode and done.stderr.count("\n") == 1, done
    return done.stderr


@pytest.mark.parametrize("running", [True, False])
async def test_the_club_is_run_from_the_command_line(tmp_path, running):
    with LiveHost(tmp_path / "host") as host:
        for name in ("Ada", "Bob", "Zoé"):
            await (await LanPlayer.join(host.address, name, tmp_path)).link.close()
        host.stop()
        if running:
            host.start()
        assert admin(host, "organiser", "ADA") == "Made Ada an organiser.\n"
        assert admin(host, "rename", "zoé", "Zed") == "Renamed Zoé to Zed.\n"
        listed = {one["name"]: one for one in map(json.loads, admin(host, "members", "--json").splitlines())}
        assert {name: one["organiser"] for name, one in listed.items()} == {
            "Ada": True,
            "Bob": False,
            "Zed": False,
        }
        assert all(one["last_visit"] for one in listed.values())
        assert "It lasts 3 days." in admin(host, "ban", "Bob", "--for", "3d")
        code = admin(host, "link", "Zed").split()[0]
        admin(host, "notice", "Friday", "at 8")
        assert "(owner): Banned Bob for 3 days." in admin(host, "log")
        assert "no member 'Cyd'" in complaint(host, "link", "Cyd")
        assert "30m, 12h or 7d" in complaint(host, "mute", "Zed", "--for", "soon")
        if not running:
            assert "no host is running" in complaint(host, "say", "hello")
            host.start()
        with pytest.raises(ConnectError, match="banned") as refused:
            await LanPlayer.join(host.address, "Bob", tmp_path)
        assert 0 < 3 * 86_400 - int(refused.value.detail) < 600
        async with await LanPlayer.join(host.address, None, tmp_path / "new", code=code) as zed:
            assert zed.link.welcome.club.notice == "Friday at 8"
            await zed.expect(Named, lambda named: named.name == "Zed")
            assert "  The link code for Zed was used." in admin(host, "log")
            admin(host, "say", "hello")
            assert await zed.expect(Announced) == Announced("", "hello")


@needs_ssh
async def test_a_guest_at_a_banned_members_address_is_told_how_to_get_in(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        async with await LanPlayer.join(host.address, "Bob", tmp_path):
            admin(host, "ban", "Bob")
        with Terminal(ssh_command(host.ssh_port)) as guest:
            await guest.shows("Come with an SSH key")
            assert "banned" not in guest.text


@needs_ssh
async def test_a_ban_tells_its_length_over_ssh(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        command = ssh_command(host.ssh_port, user="Bob", key=make_key(tmp_path / "key"))
        with Terminal(command) as bob:
            await bob.shows("Your name")
            admin(host, "ban", "Bob", "--for", "3d")
            await bob.shows("It ends in 3 days.")
        with Terminal(command) as again:
            await again.shows("You are banned from this host. It ends in 3 days.")


@pytest.mark.parametrize("name", ["Bob", "Rob", None])
async def test_a_mute_outlasts_the_profile_on_that_computer(tmp_path, name):
    with LiveHost(tmp_path / "host") as host:
        async with await LanPlayer.join(host.address, "Bob", tmp_path) as bob:
            admin(host, "mute", "Bob")
            bob.send(DeleteProfile())
            await bob.expect(ProfileChanged)
        async with await LanPlayer.join(host.address, name, tmp_path) as again:
            again.send(SayInLobby("hello"))
            assert (await again.expect(Refused)).reason == "muted"
        async with await LanPlayer.join(host.address, "Cyd", tmp_path / "cyd") as neighbour:
            neighbour.send(SayInLobby("hello"))
            await neighbour.expect(LobbySaid, lambda said: said.lines)


async def test_a_planned_stop_is_told_to_newcomers_and_can_be_called_off(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        assert "no stop is planned" in complaint(host, "stop", "--cancel")
        admin(host, "stop", "--in", "10m")
        async with await LanPlayer.join(host.address, "Ada", tmp_path) as ada:
            assert 500 < (await ada.expect(StopPlanned)).seconds <= 600
            assert admin(host, "stop", "--cancel") == "Called off the stop.\n"
            assert await ada.expect(StopPlanned) == StopPlanned(None)
        async with await LanPlayer.join(host.address, "Bob", tmp_path) as bob:
            await bob.open(Setup("cubirds", 2))
            assert not any(isinstance(message, StopPlanned) for message in bob.messages)


@pytest.mark.parametrize("command", [("admin", "members"), ("backup", "club.zip")])
def test_a_mistyped_folder_is_not_made(tmp_path, monkeypatch, capsys, command):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "hsot"))
    assert main(command) and "there is no folder" in capsys.readouterr().err
    assert not (tmp_path / "hsot").exists()


async def test_those_in_mid_game_are_warned_of_a_stop(tmp_path):
    with LiveHost(tmp_path / "host", "--limit", "warning_seconds=600") as host:
        async with await LanPlayer.join(host.address, "Ada", tmp_path) as ada:
            await ada.open(Setup("cubirds", 2, bots=1))
            ada.send(StartGame(False))
            await ada.expect(Update)
            host.process.send_signal(signal.SIGTERM)
            assert await ada.expect(StopPlanned) == StopPlanned(600)
            admin(host, "stop", "--in", "1s")
            assert await ada.expect(StopPlanned) == StopPlanned(1)
            assert await asyncio.to_thread(host.process.wait, 30) == 0
            assert not any(isinstance(message, Goodbye) for message in ada.messages)  # it waits to come back


def test_the_hosts_name_heads_its_page_as_text(tmp_path):
    with LiveHost(tmp_path / "host", "--name", '<i>"Amis"</i>', web=True) as host:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        page, manifest = (
            direct.open(host.web_url + path).read().decode() for path in ("", "app.webmanifest")
        )
    assert "<title>&lt;i&gt;&quot;Amis&quot;&lt;/i&gt;</title>" in page
    assert json.loads(manifest)["name"] == '<i>"Amis"</i>'
