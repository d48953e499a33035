import dataclasses
import json
import sys

import pytest
from msgspec import Struct, to_builtins

from cardtable.cli import main, parse
from cardtable.commands.solo import ready_tables
from cardtable.net.bot_pool import BotPool
from cardtable.net.client.memory import SoloLink
from cardtable.net.protocol.intents import OpenTable, Play, SetPace, Setup, StartGame
from cardtable.net.protocol.messages import Refused, Update
from cardtable.rules import GAMES
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer
from tests.third_game.rules import PAIRS, Options, Shed, State, view_of

pytestmark = pytest.mark.usefixtures("third_game")


def tables(flags):
    return ready_tables(parse(["solo", *flags.split()]))


def plays_on(player):
    def move():
        if moves := player.view.legal_moves():
            player.send(Play(player.update.position, to_builtins(max(moves, key=lambda m: len(m.cards)))))

    player.on_update = move


def test_two_seats_need_no_count_of_bots():
    assert tables("--game pairs") == {"pairs": Setup("pairs", 2, {}, 1)}
    assert {game: setup.bots for game, setup in tables("--level easy").items()} == {
        "cubirds": 3,
        "gobbit": 3,
        "pairs": 1,
    }


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--target LONG", {"pairs": {"target": "long"}}),
        ("--target 5", {"gobbit": {"target": 5}}),
        ("--expert", {"gobbit": {"expert": True, "target": 1}}),
        ("--expert 2 --target short", {"pairs": {"expert": 2, "target": "short"}}),
    ],
)
def test_each_game_reads_a_shared_flag_in_its_own_way(flags, options):
    assert {game: setup.options for game, setup in tables(flags).items()} == options


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--game pairs --target 5", "--target in pairs: invalid choice: '5' (choose from 'short', 'long')"),
        ("--game pairs --expert", "--expert in pairs: expected one argument"),
        (
            "--game gobbit --target long",
            "--target in gobbit: expected a whole number from 1 to 99, not 'long'",
        ),
        ("--game cubirds --target 5", "--target is an option of gobbit and pairs, not of cubirds"),
        ("--game pairs --bots 2", "pairs takes 1 bot, not 2"),
    ],
)
def test_a_flag_that_suits_only_another_game_is_refused(capsys, flags, complaint):
    assert main(["solo", *flags.split()]) == 1
    assert capsys.readouterr().err == f"cardtable: {complaint}\n"


def test_the_help_has_it(capsys):
    with pytest.raises(SystemExit):
        main(["solo", "--help"])
    shown = " ".join(capsys.readouterr().out.split())
    assert "--target N|{short,long}" in shown and "Pairs: how long the game is (default: short)" in shown


def test_an_option_may_be_named_like_a_flag_be_on_by_default_or_be_any_number(monkeypatch):
    class Odd(Struct):
        level: int = 1
        face_up: bool = True

    monkeypatch.setitem(GAMES, "pairs", dataclasses.replace(PAIRS, options_type=Odd))
    setup = tables("--game pairs --level hard --option-level 7 --face-up off")["pairs"]
    assert (setup.level, setup.options) == ("hard", {"level": 7, "face_up": False})


async def test_solo_from_the_flags_to_the_end(tmp_path):
    link = SoloLink(tmp_path, seed=1)
    await link.open("Ada")
    async with LanPlayer(link) as ada:
        plays_on(ada)
        ada.send(OpenTable(tables("--game pairs --level hard --expert 2")["pairs"]))
        ada.send(SetPace("fast"))
        assert (await ada.expect(Update, lambda update: update.outcome)).outcome.reason == "target"
        assert ada.view.options == Options(expert=2) and ada.view.seen


async def test_over_tcp_and_into_a_record(tmp_path, capsys, monkeypatch):
    with LiveHost(tmp_path / "host", program=(sys.executable, "-m", "tests.third_game")) as host:
        async with (
            await LanPlayer.join(host.address, "Ada", tmp_path / "ada") as ada,
            await LanPlayer.join(host.address, "Bob", tmp_path / "bob") as bob,
        ):
            table = await ada.open(Setup("pairs", 2, {"target": "long"}, rated=False))
            await bob.enter(table.code)
            ada.send(StartGame(fill=False))
            await ada.expect(Update)
            ada.send(Play(0, {"shed": [1, 2]}))
            assert (await ada.expect(Refused)).reason == "not_a_set"
            plays_on(ada)
            plays_on(bob)
            ada.on_update()
            await bob.expect(Update, lambda update: update.outcome)
    monkeypatch.setenv("CARDTABLE_HOME", str(host.folder))
    assert main(["history", "--export", bob.table.game_id]) == 0
    (record := tmp_path / "record.json").write_text(capsys.readouterr().out)
    assert main(["replay", "--json", str(record)]) == 0
    assert json.loads(capsys.readouterr().out)["scores"] == list(bob.view.scores)


async def test_a_worker_thinks_for_it():
    view = view_of(State(((5, 5, 5, 5), ()), (), (), (0, 0), 0, Options()), 0)
    pool = BotPool(workers=1)
    try:
        # The level that would stand in for a failed worker sheds two at most.
        assert await pool.choose("pairs", "hard", view, [], 0) == Shed((5, 5, 5, 5))
    finally:
        pool.close()


def test_in_the_arena(capfd):
    flags = "arena --game pairs --bots easy,hard --games 20 --jobs 1 --seed 1 --target long --json"
    assert main(flags.split()) == 0
    standings = json.loads(capfd.readouterr().out)
    assert (standings["options"], standings["faults"]) == ({"target": "long", "expert": 0}, [])
    assert standings["win_share"][1] > 0.8


def test_a_fault_in_its_rules_is_not_laid_at_a_bots_door(capfd, monkeypatch, tmp_path):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path))
    monkeypatch.setitem(GAMES, "pairs", dataclasses.replace(PAIRS, to_move=len))
    assert main(["arena", "--game", "pairs", "--bots", "easy,easy", "--jobs", "1"]) == 1
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1) and "TypeError" in err and str(tmp_path / "crash.log") in err
