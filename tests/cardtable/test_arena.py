import json
import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from cardtable.arena.contest import Contest, GameResult
from cardtable.arena.standings import tally, wilson_interval
from cardtable.arena.workers import MOST_HANGS, play
from cardtable.cli import main

MANUAL = (Path(__file__).parents[2] / "docs" / "arena.md").read_text()
ROGUES = """
import os, sys, time
from cardtable.bots.gobbit import Reflex
from cardtable.bots.cubirds.yardsticks import Greedy
from cardtable.rules.cubirds import Flock

class Raises:
    def choose(self, view, history): return 1 / 0
    def react(self, view): return 1 / 0

class Exits:
    def choose(self, view, history): sys.exit(3)
    def react(self, view): sys.exit(3)

class Dies:
    def choose(self, view, history): os._exit(3)
    def react(self, view): os._exit(3)

class Cheats:
    def choose(self, view, history): return "\\x1b[2J"
    def react(self, view): return [Reflex("slap", 1)]

class Hangs:
    def choose(self, view, history): time.sleep(600)

class Chatters:
    def choose(self, view, history):
        print("hello")
        os.write(1, b"there")
        move = view.legal_moves()[0]
        view.hand.clear()
        return move

class Stalls(Greedy):
    def choose(self, view, history):
        return Flock(None) if view.phase == "flock" else super().choose(view, history)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "rogues.py").write_text(ROGUES)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def arena(capfd):
    def run(arguments):
        assert main(["arena", "--jobs", "1", "--seed", "1", "--json", *shlex.split(arguments)]) == 0
        return json.loads(capfd.readouterr().out)

    return run


def test_shares_are_in_the_order_of_the_bots_whatever_the_jobs(arena):
    standings = arena("--game cubirds --bots 'random, Tempo,random' --games 12 --lay all")
    assert standings["win_share"][1] > 0.8
    assert sum(standings["win_share"]) == pytest.approx(1)
    assert (standings["options"], standings["faults"]) == ({"lay": "all"}, [])
    assert arena("--game cubirds --bots random,tempo,random --games 12 --lay all --jobs 2") == standings


def test_a_shared_win_is_split():
    contest = Contest("cubirds", {}, ("a", "b"), 2, 0)
    assert tally(contest, [GameResult(0, (0,)), GameResult(1, (0, 1))]).win_share == [0.75, 0.25]


def test_the_interval_is_wilsons():
    assert wilson_interval(81 / 263, 263) == (0.2553, 0.3662)
    assert wilson_interval(0, 20) == (0, 0.1611)


@pytest.mark.parametrize(
    ("file", "code", "command"),
    re.findall(r"`(\w+\.py)`:\s+```python\n(.*?)```.*?```sh\ncardtable arena (.*?)\n", MANUAL, re.DOTALL),
    ids=["cubirds", "looking ahead", "gobbit"],
)
def test_the_manuals_bots_play_and_win(arena, folder, file, code, command):
    (folder / file).write_text(code)
    standings = arena(f"{command} --games 20")
    assert standings["faults"] == []
    assert standings["win_share"][0] >= 0.4


@pytest.mark.parametrize("game", ["cubirds", "gobbit"])
@pytest.mark.parametrize(
    ("rogue", "kind", "detail"),
    [
        ("Raises", "crashed", "ZeroDivisionError: division by zero (rogues.py, line"),
        ("Exits", "crashed", "SystemExit: 3"),
        ("Dies", "crashed", "status 3"),
        ("Cheats", "illegal", "'"),
    ],
)
def test_a_faulty_bot_is_named_and_forfeits(arena, game, rogue, kind, detail):
    standings = arena(f"--game {game} --bots easy,rogues:{rogue} --games 2")
    (fault,) = standings["faults"]
    assert (fault["bot"], fault["index"], fault["kind"], fault["games"]) == (f"rogues:{rogue}", 1, kind, 2)
    assert detail in fault["detail"] and fault["detail"].isprintable()
    assert standings["win_share"] == [1, 0]


@pytest.mark.parametrize("flags", ["cubirds --lay all", "gobbit --target 1"])
def test_the_games_that_the_first_bot_lost_are_saved_for_replay(arena, folder, capfd, flags):
    standings = arena(f"--game {flags} --bots easy,easy,normal --games 6 --save lost/here")
    files = sorted((folder / "lost/here").iterdir())
    assert len(files) == round(6 * (1 - standings["win_share"][0])) > 1
    assert main(["replay", "--json", *map(str, files)]) == 0
    for file, line in zip(files, capfd.readouterr().out.splitlines(), strict=True):
        players, end = json.loads(file.read_text())["players"], json.loads(line)
        assert sorted(players) == ["easy 1", "easy 2", "normal"]
        assert end["phase"] == "over" and players.index("easy 1") not in end["winners"]


def test_a_game_that_was_lost_by_a_crash_is_saved_up_to_there(arena, folder):
    arena("--game cubirds --bots rogues:Raises,easy --games 2 --save lost")
    first, second = (json.loads((folder / f"lost/cubirds-1-{n}.json").read_text()) for n in (1, 2))
    assert (first["players"], first["moves"]) == (["Raises", "easy"], []) and second["moves"]


def test_a_bot_that_keeps_hanging_forfeits_the_rest():
    contest = Contest("cubirds", {}, ("rogues:Hangs", "easy"), games=500 * MOST_HANGS, seed=1, patience=0.01)
    standings = tally(contest, play(contest, jobs=1))
    assert [(fault.index, fault.kind, fault.games) for fault in standings.faults] == [
        (0, "hung", contest.games)
    ]


def test_bots_that_never_end_their_game_are_named(arena):
    standings = arena("--game cubirds --bots rogues:Stalls,rogues:Stalls --games 1")
    assert [fault["kind"] for fault in standings["faults"]] == ["endless", "endless"]
    assert standings["win_share"] == [0, 0]


def test_printing_and_scribbling_on_the_view_spoil_nothing(arena):
    assert arena("--game cubirds --bots rogues:Chatters,easy --games 2")["faults"] == []


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--game cubirds --bots easy", "cubirds is for 2 to 5 bots, but --bots names 1"),
        ("--game gobbit --bots easy,tempo", "gobbit has no bot called 'tempo'"),
        ("--game cubirds --bots easy,easy --games 0", "--games"),
        ("--game cubirds --bots easy,easy --jobs 0", "--jobs"),
        (
            "--game cubirds --bots easy,easy --save rogues.py",
            "cannot save games in rogues.py: it is not a folder",
        ),
        ("--game cubirds --bots easy,easy --save=", "--save needs"),
        ("--game cubirds --bots easy,nowhere:Bot", "cannot load nowhere:Bot: ModuleNotFoundError"),
        ("--game gobbit --bots easy,rogues:Hangs", "a gobbit bot is a class with a method `react`"),
    ],
)
def test_bad_input_gets_one_line(capfd, arguments, complaint):
    assert main(["arena", *arguments.split()]) == 1
    out, err = capfd.readouterr()
    assert complaint in err and (out, err.count("\n")) == ("", 1)


def test_a_terminal_gets_a_progress_bar_and_the_table_names_faults():
    near, far = pty.openpty()
    command = "import sys; from cardtable.cli import main; sys.exit(main())"
    flags = ["arena", "--game", "cubirds", "--bots", "easy,rogues:Raises", "--games", "4", "--seed", "7"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        [sys.executable, "-c", command, *flags],
        stdout=subprocess.PIPE,
        stderr=far,
        env=environment,
        text=True,
    ) as process:
        os.close(far)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(near, 4096):
                shown += chunk
        os.close(near)
        lines = process.stdout.read().splitlines()
    assert b"Playing" in shown
    assert lines[:4] == [
        "cubirds (lay one): 4 games, seed 7",
        "bot               won  95% interval",
        "easy           100.0%  51.0% to 100.0%",
        "rogues:Raises    0.0%  0.0% to 49.0%",
    ]
    assert lines[4].startswith("rogues:Raises crashed in 4 games, first game 1: ZeroDivisionError")
