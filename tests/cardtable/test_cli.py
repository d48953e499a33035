import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from cardtable import __version__
from cardtable.cli import main
from tests.support.club import Club
from tests.support.terminal import Terminal

POSIX_ONLY = ("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty")

NOT_FOR_THE_MENU = {
    *("asyncssh", "hashlib", "json", "numpy", "sqlite3", "statistics", "tomlkit", "websockets", "zeroconf"),
    *(f"cardtable.net.{name}" for name in ("client.lan", "lobby", "store", "table", "text.lookalikes")),
    *(f"cardtable.tui.{name}" for name in ("cubirds", "gobbit", "screens.dialogs", "screens.home.lobby")),
    "cardtable.bots.cubirds",
}
# Notes what is loaded when the menu is first written, in the file that it is given.
WATCHED_SOLO = """
import pathlib, sys
from cardtable.cli import main
from cardtable.tui.terminal.local import LocalTerminal

def watching(terminal, data, write=LocalTerminal.write, notes=pathlib.Path(sys.argv[1])):
    if b"CuBirds" in data and not notes.exists():
        notes.write_text(" ".join(sys.modules))
    write(terminal, data)

LocalTerminal.write = watching
main(["solo"])
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stopped:
            status = stopped.code
        return (status, *capsys.readouterr())

    return run


def in_a_terminal(home, *arguments, **env):
    return Terminal([sys.executable, "-m", "cardtable", *arguments], env={"CARDTABLE_HOME": str(home), **env})


@pytest.mark.parametrize(("flag", "answer"), [("--version", __version__), ("--help", "solo")])
def test_help_and_version_answer_without_textual(flag, answer):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "cardtable", flag], capture_output=True, text=True
    )
    assert answer in done.stdout and "argparse" in done.stderr and "textual" not in done.stderr


def test_solo_join_and_replay_import_nothing_that_only_posix_has_and_nothing_heavy():
    modules = "commands.solo commands.join commands.replay tui.launch tui.cubirds.board tui.gobbit.board"
    code = (
        "import asyncio, getpass, subprocess, sys, textual.app\n"  # these choose by platform themselves
        f"sys.modules.update(dict.fromkeys({(*POSIX_ONLY, 'numpy', 'asyncssh', 'zeroconf')}))\n"
        f"for name in {modules.split()}: __import__('cardtable.' + name)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr == ""


async def test_the_menu_is_up_before_anything_heavy_loads(tmp_path):
    command = [sys.executable, "-c", WATCHED_SOLO, str(notes := tmp_path / "loaded")]
    with Terminal(command, env={"CARDTABLE_HOME": str(tmp_path)}) as terminal:
        await terminal.shows("Play CuBirds")
    loaded = set(notes.read_text().split())
    assert not loaded & NOT_FOR_THE_MENU
    # Each delays the first frame. If the menu can do without a new one, import it where it is used.
    assert len([name for name in loaded if name.startswith("cardtable")]) <= 165


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solo --game cubirds --bots 5", "cubirds takes 1 to 4 bots, not 5"),
        ("solo --bots 0", "gobbit takes 1 to 7 bots, not 0"),
        ("solo --game cubirds --expert", "--expert is an option of gobbit"),
        ("solo --game gobbit --lay all", "--lay is an option of cubirds"),
        ("arena --game gobbit --bots easy,hard --lay all", "--lay is an option of cubirds"),
        ("solo --game chess", "no game 'chess'"),
        ("solo --target 0", "from 1 to 99"),
        ("solo --daily --game gobbit", "the deal of the day is a game of cubirds"),
        ("solo --daily --seed 0", "--daily takes no --seed"),
        ("solo --daily --lay all", "--daily takes no --lay"),
        ("solo --daily --drill", "--daily takes no --drill"),
        ("solo --seed -1", "--seed"),
        ("solo --theme neon", "no theme 'neon'"),
        ("--name " + "x" * 21, "1 to 20"),
        ("solo --bots 3", "needs a terminal"),
        ("join 127.0.0.1:notaport", "is not an address"),
        ("history --export nothing", "no game 'nothing'"),
        ("replay --json /nowhere.json", "/nowhere.json: No such file"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, arguments, cause):
    status, out, err = run(*arguments.split())
    assert status and not out and cause in err and err.count("\n") == 1


def test_no_host_at_that_address(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert run("join", address) == (1, "", f"cardtable: No cardtable host answers at {address}.\n")


def test_a_damaged_database_gets_one_line(run, tmp_path):
    (tmp_path / "cardtable.db").write_text("nonsense " * 99)
    status, _, err = run("history")
    assert status == 1 and "is damaged" in err and err.count("\n") == 1


async def test_history_is_the_same_however_it_is_paged(run, tmp_path, monkeypatch):
    async with Club(tmp_path) as club:
        for number in range(5):
            await club.table_for(await club.visit(f"Zoé {number}"), await club.visit(f"Bob {number}"))
    whole = run("history")
    monkeypatch.setattr("cardtable.commands.history.GAMES_A_PAGE", 2)
    assert run("history") == whole and whole[1].count("Zoé") == 5


@pytest.mark.parametrize("flags", [(), ("--game", "cubirds")])
async def test_solo_stops_at_a_damaged_database_with_that_line(tmp_path, flags):
    (tmp_path / "cardtable.db").write_text("nonsense " * 99)
    with in_a_terminal(tmp_path, "solo", *flags) as terminal:
        assert await terminal.exit_status() == 1
        assert terminal.text.startswith("cardtable: ") and "damaged" in "".join(terminal.lines)


async def test_history_exports_a_rated_game_only_once_it_is_over(run, tmp_path):
    async with Club(tmp_path) as club:
        zoe, bob = await club.visit("Zoé"), await club.visit("Bob")
        await club.table_for(zoe, bob, rated=True)
        status, out, err = run("history", "--export", zoe.table.game_id)
        assert (status, out) == (1, "") and "still in play" in err
        await bob.concedes()
        assert '"seed"' in run("history", "--export", zoe.table.game_id)[1]


async def test_history_exports_records_that_replay_and_one_bad_file_spoils_no_other(run, tmp_path):
    async with Club(tmp_path) as club:
        zoe, bob = await club.visit("Zoé"), await club.visit("Bob")
        await club.table_for(zoe, bots=1)
        await club.play_out(zoe)
        await club.table_for(bob, game="gobbit", bots=1)
    listed = {game["game"]: game for game in map(json.loads, run("history", "--json")[1].splitlines())}
    assert (listed["cubirds"]["finished"], listed["gobbit"]["finished"]) == (True, False)
    assert "Bob, Bix: unfinished" in run("history")[1]
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"Zo?, Bix" in subprocess.check_output([sys.executable, "-m", "cardtable", "history"], env=env)
    good, bad = tmp_path / "good.json", tmp_path / "bad.json"
    good.write_text(run("history", "--export", listed["cubirds"]["id"].upper())[1])
    bad.write_text(good.read_text().replace('"moves": [', '"moves": [{"draw": true}, '))
    status, out, err = run("replay", "--json", bad, good)
    assert (status, json.loads(out)["winners"]) == (1, listed["cubirds"]["winners"])
    assert err == f"cardtable: {bad}: move 1: seat 0 is in the lay phase\n"


async def test_a_solo_game_survives_kill_9_and_quitting_leaves_the_terminal_as_it_was(tmp_path):
    with in_a_terminal(tmp_path, "solo", "--bots", "3", "--level", "easy", "--name", "Ada") as terminal:
        for text in ("Which game?", "choose a bird", "here →"):
            await terminal.shows(text)
            terminal.type("\r")
        await terminal.shows("Ada lays")
        terminal.process.send_signal(signal.SIGKILL)
    with in_a_terminal(tmp_path, LANG="fr_FR.UTF-8") as terminal:
        await terminal.shows("Reprendre CuBirds")
        terminal.type("\r")
        await terminal.shows("trios")
        terminal.type("\x03")
        await terminal.shows("Quitter cette partie")
        terminal.type("\x03")
        assert await terminal.exit_status() == 0
        assert terminal.modes == terminal.modes_before and terminal.text == ""
