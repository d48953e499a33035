"""`cardtable backup` and `restore`, and the copy that a migration keeps."""

import asyncio
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.cli import main
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import TableView, Update
from cardtable.net.store import Store
from tests.support.alerts import eventually
from tests.support.club import sql
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command

SAMPLES = Path(__file__).parents[1] / "net" / "store" / "samples"


def with_sample(folder, version):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "cardtable.db")) as connection:
        connection.executescript((SAMPLES / f"version-{version}.sql").read_text())
    return folder


@pytest.fixture
def run(monkeypatch, capsys):
    def run(folder, *arguments):
        monkeypatch.setenv("CARDTABLE_HOME", str(folder))
        monkeypatch.setattr("os.nice", lambda _: 0, raising=False)
        return main(list(map(str, arguments))), "".join(capsys.readouterr())

    return run


@pytest.fixture
def backup(tmp_path, run):
    assert run(with_sample(tmp_path / "old", 2), "backup", tmp_path / "club.zip")[0] == 0
    return tmp_path / "club.zip"


@needs_ssh
async def test_a_game_moves_to_another_host_and_everyone_carries_on_as_themselves(tmp_path):
    key, file, own = make_key(tmp_path / "key"), str(tmp_path / "club.zip"), tmp_path / "ada"
    trusting = (f"-oUserKnownHostsFile={tmp_path / 'known'}", "-oHostKeyAlias=club", "-t")
    with LiveHost(tmp_path / "first") as first:
        async with await LanPlayer.join(first.ssh_url, "Ada", own) as ada:
            code = (await ada.open(Setup("cubirds", 2, rated=False))).code
            with Terminal(ssh_command(first.ssh_port, *trusting, user="Sam", key=key, command=code)) as sam:
                await sam.shows("Your name")
                sam.type("\r")
                await ada.expect(TableView, lambda table: all(table.seats))
                await sam.until(lambda: "Your name" not in sam.text)
                ada.send(StartGame(False))
                ada.play_cubirds()
                await ada.expect(Update, lambda _: ada.view.turn == 1)
                assert first.command("backup", file).returncode == 0
                assert "a host is running" in first.command("restore", file, "--yes").stderr
                first.kill()
    assert Path(file).stat().st_mode & 0o077 == 0
    second = LiveHost(tmp_path / "second")
    assert second.command("restore", file).returncode == 0
    with second:
        assert second.ssh_port != first.ssh_port
        command = ssh_command(second.ssh_port, *trusting, "-oStrictHostKeyChecking=yes", key=key)
        async with await LanPlayer.join(second.ssh_url, "Ada", own) as back:
            await back.expect(Update)
            assert (back.link.welcome.speaker, back.view) == (ada.link.welcome.speaker, ada.view)
            with Terminal(command) as sam:
                await eventually(lambda: not back.table.paused)
                await sam.shows("Your turn")
                while back.update.position == ada.update.position:  # a bird, and then where it goes
                    sam.type("\r")
                    await asyncio.sleep(0.3)
                assert back.table.seats[1].name == "Sam"


def test_the_deals_of_the_day_and_the_tries_at_them_move_too(tmp_path, run):
    kept = {"daily.key": "k" * 32, "daily.json": "{}"}
    old = with_sample(tmp_path / "old", 2)
    for name, text in kept.items():
        (old / name).write_text(text)
    assert run(old, "backup", tmp_path / "club.zip")[0] == 0
    assert run(tmp_path / "new", "restore", tmp_path / "club.zip")[0] == 0
    assert {name: (tmp_path / "new" / name).read_text() for name in kept} == kept


def test_an_old_log_is_set_aside_with_all_else_that_is_replaced(tmp_path, run, backup):
    folder, crashed = tmp_path / "old", tmp_path / "crashed"
    (folder / "speaker.key").write_text("later")
    with closing(Store(folder)):
        sql(folder, "INSERT INTO players (identity, name) VALUES ('key:later', 'Later')")
        shutil.copytree(folder, crashed)
        assert "another cardtable has" in run(folder, "restore", backup, "--yes")[1]
    assert (crashed / "cardtable.db-wal").stat().st_size
    assert "add --yes" in run(crashed, "restore", backup)[1]
    status, said = run(crashed, "restore", backup, "--yes")
    (aside,) = crashed.glob("replaced-*")
    assert status == 0 and str(aside) in said and (aside / "speaker.key").read_text() == "later"
    later = "SELECT count(*) FROM players WHERE name = 'Later'"
    assert (sql(crashed, later), sql(aside, later)) == ([(0,)], [(1,)])


def repacked(path, change):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (files | change).items():
            archive.writestr(name, content)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-40]), "damaged or cut short"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:900] + bytes(8) + path.read_bytes()[908:]),
            "damaged",
        ),
        (lambda path: path.write_text("hello"), "not a backup"),
        (Path.unlink, "No such file"),
        (lambda path: repacked(path, {"cardtable.db": b"x" * 5000}), "is damaged"),
        (lambda path: repacked(path, {"cardtable-backup.json": '{"format": 2}'}), "newer cardtable"),
        (lambda path: repacked(path, {"cardtable-backup.json": '{"format": 1}'}), "is empty"),
        (
            lambda path: repacked(
                path, {"cardtable-backup.json": '{"format":1,"files":["../x"]}', "../x": ""}
            ),
            "no part of a backup",
        ),
    ],
)
def test_a_bad_backup_changes_nothing(tmp_path, run, backup, spoil, complaint):
    spoil(backup)
    before = (tmp_path / "old" / "cardtable.db").read_bytes()
    status, said = run(tmp_path / "old", "restore", backup, "--yes")
    assert status == 1 and complaint in said and said.count("\n") == 1
    assert (tmp_path / "old" / "cardtable.db").read_bytes() == before
    assert {path.name for path in (tmp_path / "old").iterdir()} == {"cardtable.db", "host.lock"}


def test_a_backup_replaces_only_a_backup(tmp_path, run, backup):
    assert run(tmp_path / "old", "backup", backup)[0] == 0
    assert "not a backup" in run(tmp_path / "old", "backup", tmp_path / "old" / "cardtable.db")[1]
    assert "cannot write" in run(tmp_path / "old", "backup", tmp_path / "no" / "such")[1]
    (tmp_path / "empty").mkdir()
    assert "nothing to back up" in run(tmp_path / "empty", "backup", backup)[1]


def test_a_backup_of_the_first_format_opens(tmp_path, run):
    assert run(tmp_path, "restore", Path(__file__).with_name("backup-1.zip"))[0] == 0
    assert "Ada" in run(tmp_path, "admin", "members")[1] and (tmp_path / "speaker.key").exists()


async def test_solo_tells_of_a_migration_once_its_screen_has_closed(tmp_path):
    kept = with_sample(tmp_path, 2) / "cardtable.db.version-2"
    with Terminal([sys.executable, "-m", "cardtable"], env={"CARDTABLE_HOME": str(tmp_path)}) as terminal:
        await terminal.until(lambda: kept.exists() and "Play CuBirds" in terminal.text)
        terminal.type("q")
        assert await terminal.exit_status() == 0
        assert kept.name in "".join(terminal.lines)


def test_a_migration_keeps_the_old_database_and_says_where(tmp_path, run):
    kept = with_sample(tmp_path, 2) / "cardtable.db.version-2"
    assert str(kept) in run(tmp_path, "history")[1] and kept.stat().st_mode & 0o077 == 0
    with closing(sqlite3.connect(kept)) as old:
        assert old.execute("SELECT version FROM schema_version").fetchall() == [(2,)]
    assert "upgraded" not in run(tmp_path, "history")[1]
