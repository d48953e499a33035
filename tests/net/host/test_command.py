"""`cardtable host` and `cardtable admin`, as their owner runs them."""

import signal
import subprocess

import psutil
import pytest

from cardtable.net.client import ConnectError
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import Goodbye
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import Terminal, needs_ssh, ssh_command

ON_LOOPBACK = ("host", "--bind", "127.0.0.1", "--ssh-port", "0", "--port", "0", "--web-port", "0")


@needs_ssh
def test_the_banner_is_true_and_the_folder_is_private(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        scan = ["ssh-keyscan", "-t", "ed25519", "-p", str(host.ssh_port), "127.0.0.1"]
        key = subprocess.run(scan, capture_output=True).stdout
        fingerprint = subprocess.check_output(["ssh-keygen", "-lf", "-"], input=key).decode().split()[1]
        assert fingerprint in host.banner
        assert f"in another terminal: cardtable join {host.address}" in host.banner
        assert {path.stat().st_mode & 0o077 for path in [host.folder, *host.folder.rglob("*")]} == {0}
        children = psutil.Process(host.process.pid).children(recursive=True)
        assert host.stop(signal.SIGINT) == 0
    assert [child for child in children if child.is_running()] == []
    assert [line.split(maxsplit=2)[2] for line in host.log.splitlines()] == ["INFO stopping"]


def test_a_host_that_cannot_start_says_why_in_one_line(tmp_path):
    empty = tmp_path / "empty"
    empty.touch()
    wide = tmp_path / "wide"
    wide.write_text("ssh-ed25519 AAAA\r\n", "utf-16")
    with LiveHost(tmp_path / "host", "--no-lan") as host:
        assert "cardtable join 127" not in host.banner
        assert f"cardtable join {host.ssh_url}" in host.banner
        for flags, complaint in [
            (["--port", str(host.ssh_port)], "it is in use"),
            (["--theme", "plaid"], "no theme 'plaid'"),
            (["--limit", "chairs=4"], "there is no limit 'chairs'"),
            (["--password-file", tmp_path / "missing"], "No such file"),
            (["--password-file", empty], "must be a password"),
            (["--authorized-keys", empty], "no valid entries"),
            (["--password-file", wide], f"{wide}: it is not UTF-8 text"),
            (["--authorized-keys", wide], f"{wide}: it is not UTF-8 text"),
        ]:
            result = LiveHost(tmp_path / "other").command(*ON_LOOPBACK, *flags)
            assert (result.returncode, result.stderr.count("\n")) == (1, 1)
            assert complaint in result.stderr


async def test_a_password_file_from_windows_reads_like_a_clean_one(tmp_path):
    (tmp_path / "password").write_bytes("\ufeffsésame\r\n".encode())
    with LiveHost(tmp_path / "host", "--password-file", str(tmp_path / "password")) as host:
        with pytest.raises(ConnectError, match="password"):
            await LanPlayer.join(host.address, "Ann", tmp_path)
        async with await LanPlayer.join(host.address, "Ann", tmp_path, password="sésame") as ann:
            assert ann.link.welcome.name == "Ann"


def test_a_second_host_on_a_folder_is_refused_and_touches_nothing(tmp_path):
    def files():
        return {path: path.stat().st_size for path in host.folder.rglob("*")}

    with LiveHost(tmp_path / "host") as host:
        before = files()
        second = host.command(*ON_LOOPBACK)
        assert (second.returncode, second.stdout, second.stderr.count("\n")) == (1, "", 1)
        assert f"another host is running on {host.folder}" in second.stderr
        assert files() == before
        assert host.command("admin", "who").stdout == "Nobody is connected.\n"
        assert host.command("history").returncode == 0
        host.kill()
        assert "no host is running" in host.command("admin", "who").stderr
        host.start()
        assert host.command("admin", "who").returncode == 0


async def test_admin_reaches_a_host_on_a_folder_with_a_long_path(tmp_path):
    with LiveHost(tmp_path / ("long" * 30)) as first:
        ann = await LanPlayer.join(first.address, "Ann", tmp_path)
        bob = await LanPlayer.join(first.address, "Bob", tmp_path)
        async with ann, bob:
            table = await ann.open(Setup("cubirds", 2))
            rows = [line.split() for line in first.command("admin", "who").stdout.splitlines()[1:]]
            assert {(row[-1], row[2]) for row in rows} == {("Ann", table.code), ("Bob", "-")}
            assert first.command("admin", "remove", "bob").stdout == "Removed Bob (127.0.0.1).\n"
            assert await bob.expect(Goodbye) == Goodbye("removed")
            assert "'Cat' is not connected" in first.command("admin", "remove", "Cat").stderr
    assert "no host is running" in first.command("admin", "who").stderr


@needs_ssh
async def test_a_ban_holds_across_a_restart_until_it_is_lifted(tmp_path):
    with LiveHost(tmp_path / "host") as host:
        async with await LanPlayer.join(host.address, "Ann", tmp_path) as ann:
            host.command("admin", "ban", "Ann")
            assert await ann.expect(Goodbye) == Goodbye("banned")
        host.kill()
        host.start()
        with pytest.raises(ConnectError, match="banned"):
            await LanPlayer.join(host.address, "Ann", tmp_path)
        assert host.command("admin", "bans").stdout.endswith("Ann\n")
        host.command("admin", "unban", "ann")
        async with await LanPlayer.join(host.address, "Ann", tmp_path) as ann:
            host.command("admin", "ban", "127.0.0.1")
            assert await ann.expect(Goodbye) == Goodbye("banned")
        with Terminal(ssh_command(host.ssh_port), (200, 24)) as terminal:
            await terminal.shows("This host keeps out your address")
