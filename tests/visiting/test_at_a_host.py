"""`cardtable bot` as a real command, at a real host, with the manual's own bots."""

import asyncio
import contextlib
import json
import re
import signal
import sys
from pathlib import Path

import msgspec
import pytest

from cardtable.net.protocol.intents import ChangeSetup, Rematch, SetAutoFlip, Setup, StartGame, TakeBack
from cardtable.net.protocol.messages import Refused, TableEvent, TableView, Update
from cardtable.rules.cubirds.view import View
from tests.support.host import HURRIED, LiveHost
from tests.support.lan import LanPlayer

DOCS = Path(__file__).parents[2] / "docs"
BAD = """
import os, time
from hoarder import Hoarder

class Crasher(Hoarder):
    def choose(self, view, history):
        return view.hand["dodo"] if view.phase == "flock" else super().choose(view, history)

class Cheat:
    def choose(self, view, history):
        return "all of them"
    def react(self, view):
        return [42]

class Quitter(Hoarder):
    def choose(self, view, history):
        os._exit(7)

class Sleeper(Hoarder):
    def choose(self, view, history):
        time.sleep(600)

class Idler:
    pass
"""
# The usual command, but waiting for nobody.
HASTY = """
import sys
from cardtable.arena import lone_bot
from cardtable.cli import main
from cardtable.visiting import moves, table_actions
moves.WATCHED_SECONDS, table_actions.WAIT_SECONDS = moves.UNWATCHED_SECONDS, 0.5
lone_bot.PATIENCE = 1 if "bad:Sleeper" in sys.argv else 60
sys.exit(main())
"""
DUEL = Setup("cubirds", 2, {"lay": "all"}, pace="fast")


def examples_in(page):
    return re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots") / "host"
    with LiveHost(folder, "--limit", "messages_per_second=1000", program=HURRIED) as host:
        yield host
    assert "ERROR" not in host.log


@pytest.fixture
def bot(tmp_path):
    for name, code in zip(
        ("hoarder", "looker", "steady", "bad"), [*examples_in("arena.md"), BAD], strict=True
    ):
        (tmp_path / f"{name}.py").write_text(code)

    @contextlib.asynccontextmanager
    async def bot(*arguments):
        async with running(tmp_path, "-c", HASTY, "bot", *arguments) as process:
            yield process

    return bot


@contextlib.asynccontextmanager
async def running(folder, *arguments):
    pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
    command = ("env", f"CARDTABLE_HOME={folder}", sys.executable, *arguments)
    process = await asyncio.create_subprocess_exec(*command, cwd=folder, **pipes)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def outcome(process):
    out, err = await asyncio.wait_for(process.communicate(), 120)
    return process.returncode, out.decode(), err.decode()


@contextlib.asynccontextmanager
async def against_ann(host, folder, bot, name, *flags, setup=DUEL):
    async with await LanPlayer.join(host.address, "Ann", folder / "ann") as ann:
        code = (await ann.open(setup)).code
        async with bot(name, host.address, "--code", code.lower(), *flags) as process:
            await ann.expect(TableView, lambda table: all(table.seats))
            ann.send(StartGame(False))
            yield ann, process


async def test_it_plays_its_games_as_a_bot_that_everyone_can_tell_and_is_rated_apart(host, tmp_path, bot):
    async with against_ann(host, tmp_path, bot, "hoarder:Hoarder", "--games", "2") as (ann, process):
        seat = ann.table.seats[1]
        assert (seat.name, seat.visiting_bot, ann.table.unrated) == ("Bot Hoarder", True, "too_few_people")
        ann.play_cubirds()
        await ann.expect(TableView, lambda table: table.status == "over" and table.seats[1].wants_rematch)
        assert ann.table.countdown_ms is None
        ann.send(ChangeSetup(Setup("gobbit", 2)))
        assert await ann.expect(Refused) == Refused("bot_cannot_play", "Bot Hoarder")
        ann.send(Rematch())
        status, out, err = await outcome(process)
        wins = next(line.total for line in ann.table.score if line.name == "Bot Hoarder")
    assert (status, err) == (0, "")
    assert re.fullmatch(
        rf"Bot Hoarder sits at table \w+, for CuBirds.\n(Game \d: \w+ against Ann.\n){{2}}Won {wins} of 2.\n",
        out,
    )
    rows = map(json.loads, host.command("ratings", "--json").stdout.splitlines())
    assert [(row["games"], row["bot"]) for row in rows if row["name"] in ("Ann", "Bot Hoarder")] == [
        (2, True)
    ]


async def test_it_is_ready_for_a_race_and_slaps_no_sooner_than_it_said(host, tmp_path, bot):
    race = Setup("gobbit", 2, {"target": 1}, pace="normal")
    async with against_ann(host, tmp_path, bot, "steady:Steady", setup=race) as (ann, process):
        await ann.expect(TableView, lambda table: table.status == "playing" and not table.unready, 15)
        ann.send(SetAutoFlip(True))
        update = await ann.expect(Update, lambda update: "slapped" in str(update.events), 90)
        slap = update.events[0]
        assert ann.table.seats[slap["seat"]].visiting_bot and slap["ms"] >= 600
        process.send_signal(signal.SIGTERM)
        await ann.expect(TableView, lambda table: table.seats[slap["seat"]].away)
        assert (await outcome(process))[::2] == (143, "")


async def test_quick_play_at_an_empty_host_fills_the_table_and_deals(host, bot):
    async with bot("tempo", f"ssh://127.0.0.1:{host.ssh_port}") as process:
        status, out, err = await outcome(process)
    assert (status, err) == (0, "") and re.search(r"Game 1: \w+ against \w+, \w+ and \w+.\nWon", out)


@pytest.mark.parametrize(
    ("name", "report"),
    [
        ("Crasher", r"crashed: KeyError: 'dodo' \(bad.py, line 7\)\n.*\n.*decides instead"),
        ("Cheat", r"played illegally: it chose 'all of them'\n.*\n.*decides instead"),
        ("Quitter", r"crashed: its process ended, status 7\n.*\n.*plays the rest"),
        ("Sleeper", r"hung: it gave no answer in 1 s\n.*\n.*plays the rest"),
    ],
)
async def test_a_fault_is_reported_with_its_position_and_the_table_goes_on(host, tmp_path, bot, name, report):
    async with against_ann(host, tmp_path, bot, f"bad:{name}") as (ann, process):
        ann.play_cubirds()
        status, out, err = await outcome(process)
        assert ann.update.outcome
    assert status == 0 and "Faults: " in out and "Traceback" not in err
    assert re.match(rf"Game 1, move \d+: bad:{name} {report}", err)
    positions = re.findall("The position: (.*)", err)
    assert len(positions) <= 5 and msgspec.json.decode(positions[0], type=View).legal_moves()


async def test_an_illegal_slap_is_reported(host, tmp_path, bot):
    async with against_ann(host, tmp_path, bot, "bad:Cheat", setup=Setup("gobbit", 2)) as (_, process):
        assert b"played illegally: expected a Reflex" in await process.stderr.readline()


async def test_it_agrees_to_a_take_back_and_outlasts_a_restart(tmp_path, bot):
    with LiveHost(tmp_path / "host", "--limit", "messages_per_second=1000", program=HURRIED) as host:
        async with against_ann(host, tmp_path, bot, "hoarder:Hoarder") as (ann, process):
            await ann.expect(Update)
            ann.play_cubirds()
            ann.on_update = lambda: None
            await ann.expect(Update, lambda update: update.position == 1)
            ann.send(TakeBack(ann.table.game_id))
            await ann.expect(TableEvent, lambda event: event.deed == "took_back")
            host.kill()
            await asyncio.to_thread(host.start)
            await ann.expect(Update, lambda update: update.recap)
            ann.play_cubirds()
            status, out, _ = await outcome(process)
    assert status == 0 and "Reconnecting.\nConnected again.\nGame 1:" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("nowhere:Bot {}", "cannot load nowhere:Bot: ModuleNotFoundError"),
        ("bad:Idler {}", "neither a method `choose`"),
        ("genius {}", "no bot called 'genius'"),
        ("steady:Steady {} --game CuBirds", "plays gobbit, not cubirds"),
        ("hoarder:Hoarder {} --code ZZZZ", "No table or seat has the code ZZZZ"),
        ("hoarder:Hoarder {} --games 0", "--games"),
        ("hoarder:Hoarder {}:x", "is not an address"),
    ],
)
async def test_a_mistake_gets_one_line_that_names_it(host, bot, arguments, cause):
    async with bot(*arguments.format(host.address).split()) as process:
        status, out, err = await outcome(process)
    assert status and not out and cause in err and err.count("\n") == 1


async def test_the_owner_can_keep_them_out(tmp_path, bot):
    with LiveHost(tmp_path / "host", "--no-bots") as host:
        async with bot("hoarder:Hoarder", host.address) as process:
            assert await outcome(process) == (1, "", "cardtable: This host does not take visiting bots.\n")
        async with await LanPlayer.join(host.address, "Ann", tmp_path):
            pass


async def test_the_manuals_client_is_short_and_plays_a_game(host, tmp_path):
    [example] = examples_in("clients.md")
    assert example.count("\n") < 30
    async with running(tmp_path, "-c", example, host.address) as process:
        assert await outcome(process) in [(0, "I won.\n", ""), (0, "I lost.\n", "")]
