"""A change of profile is made whole or not at all, and a deleted one leaves no bytes behind."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol.club_messages import NEUTRAL_NAME, ProfileChanged
from cardtable.net.protocol.intents import AskHistory, Concede, LeaveTable, Rename, SaveSettings, Say
from cardtable.net.protocol.messages import History
from cardtable.net.store import Store
from tests.net.club.helpers import devices, link, link_code, ratings_agree
from tests.support.club import Club, all_games, sql

KEY = "SHA256:zeldas-key"
TRACES = ("Zelda", "Zorro", KEY, "her-setting", "her-words")


def traces_in(folder):
    data = b"".join(path.read_bytes() for path in folder.glob("cardtable.db*") if ".version" not in path.name)
    return [trace for trace in TRACES if trace.encode() in data]


def dump(club):
    with closing(sqlite3.connect(club.folder / "cardtable.db")) as connection:
        return [*connection.iterdump(), *(repr(t.state.header) for t in club.lobby.tables.by_code.values())]


def before_commit(club, number, deed):
    """In that write from now, counting from 0."""
    write, numbers = club.store._database.write, count()

    def spoilt(query, *arguments):
        def and_then(connection, *values):
            if query.__name__ != "_erase":
                query(connection, *values)
            deed()

        return write(and_then if next(numbers) == number else query, *arguments)

    club.store._database.write = spoilt


def fail():
    raise sqlite3.OperationalError("database or disk is full")


async def a_full_life(club, identity=KEY):
    """Zelda has a finished game, a slow one with unread chat, and a rated one that she has stepped out of."""
    zelda, bob = await club.visit("Zorro", identity=identity), await club.visit("Bob")
    await zelda.asks(SaveSettings("her-setting = true"))
    await club.table_for(zelda, bob)
    await zelda.concedes()
    for person in (zelda, bob):
        await person.asks(LeaveTable())
    await club.skip(days=2)
    await zelda.asks(Rename("Zelda"))
    if identity:
        await club.table_for(zelda, bob, turn_days=7)
        await bob.asks(LeaveTable())
        await zelda.asks(Say("her-words"))
        await zelda.asks(LeaveTable())
    await club.table_for(zelda, bob, rated=True)
    await zelda.asks(LeaveTable())
    return zelda, bob


async def rivals_of(person):
    await person.asks(AskHistory())
    return {name for game in person.last(History).games for name in game.players} - {person.visitor.name}


@pytest.mark.parametrize("number", range(4))
@pytest.mark.parametrize("kind", ["delete", "link", "unlink", "claim", "guest's claim"])
async def test_whichever_write_fails_all_or_nothing_changes(club, kind, number):
    zelda, bob = await a_full_life(club, None if kind == "guest's claim" else KEY)
    intent = intents.DeleteProfile() if kind == "delete" else intents.ClaimProfile()
    if kind == "link":
        intent = intents.LinkDevice(await link_code(await club.visit("Cy")), confirmed=True)
    elif kind == "unlink":
        await link(await club.visit(identity="browser:1"), zelda)
        intent = intents.UnlinkDevice(next(one.id for one in await devices(zelda) if not one.current))
    before, seat = dump(club), bob.visitor.table.seating.seat(1 - bob.table.you)
    before_commit(club, number, fail)
    refusal = await zelda.asks(intent)
    assert refusal == ("store_failed" if number == 0 else None)
    if refusal:
        assert dump(club) == before and not zelda.last(ProfileChanged)
        assert await zelda.asks(intent) is None
    await club.wait(130)
    now = bob.visitor.table.seating.seat(1 - bob.table.you)
    stored = (await club.store.game(bob.table.game_id)).header.seats[1 - bob.table.you]
    assert (stored.identity, stored.rejoin_code) == (now.identity, now.rejoin_code)
    assert (now.identity == zelda.visitor.identity) == (kind != "delete")
    assert (now.rejoin_code != seat.rejoin_code) == (kind in ("delete", "unlink"))
    assert club.sql("SELECT * FROM header_changes") == []
    assert kind != "delete" or traces_in(club.folder) == []


async def be_killed_while_deleting(folder, number):
    async with Club(folder) as club:
        zelda, _ = await a_full_life(club)
        before_commit(club, number, lambda: os.kill(os.getpid(), signal.SIGKILL))
        await zelda.asks(intents.DeleteProfile())


@pytest.mark.parametrize("number", range(4))
async def test_a_kill_leaves_a_deletion_made_or_not_begun(tmp_path, number):
    run = f"asyncio.run(be_killed_while_deleting(Path({str(tmp_path)!r}), {number}))"
    code = f"from tests.net.club.test_whole_changes import *; {run}"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == -signal.SIGKILL
    with closing(Store(tmp_path)) as store:
        names = {name for game in await all_games(store) for name in game.header.names}
    assert names == ({"Bob", NEUTRAL_NAME} if number else {"Bob", "Zorro", "Zelda"})
    async with Club(tmp_path) as club:
        assert traces_in(tmp_path) == ([] if number else [*TRACES])
        assert await rivals_of(await club.visit("", identity=KEY)) == (set() if number else {"Bob", "Zorro"})


async def test_what_is_written_during_a_deletion_does_not_bring_the_profile_back(club):
    zelda, bob = await a_full_life(club)
    other_window = await club.visit("", identity=KEY)
    await other_window.asks(LeaveTable())
    go_on = threading.Event()
    club.store._database.write(lambda _: go_on.wait(5))
    zelda.visitor.receive(intents.DeleteProfile())
    while not club.store.club.changing:
        await asyncio.sleep(0.01)
    bob.visitor.receive(Concede(bob.table.game_id))
    other_window.visitor.receive(SaveSettings("her-setting = false"))
    go_on.set()
    await club.settle()
    await club.wait(2)
    assert {line.name for line in bob.table.score} == {"Bob", NEUTRAL_NAME}
    assert traces_in(club.folder) == [] and await ratings_agree(club)


async def test_a_long_history_is_rewritten_a_few_games_at_a_time(club, ada, bob, monkeypatch):
    monkeypatch.setattr("cardtable.net.store.club.GAMES_A_WRITE", 2)
    for _ in range(5):
        await club.table_for(ada, bob)
        await ada.concedes()
        for person in (ada, bob):
            await person.asks(LeaveTable())
    await club.skip(days=2)
    before_commit(club, 2, fail)
    assert await ada.asks(intents.DeleteProfile()) is None
    assert len(club.sql("SELECT * FROM header_changes")) == 3
    assert (await rivals_of(bob), await rivals_of(ada)) == ({NEUTRAL_NAME}, set())
    await club.wait(60)
    assert club.sql("SELECT * FROM header_changes") == []


async def test_what_an_earlier_release_deleted_is_erased_and_a_restored_folder_made_private(tmp_path):
    sample = Path(__file__).parents[1] / "store/samples/version-2.sql"
    with closing(sqlite3.connect(tmp_path / "cardtable.db")) as connection:
        connection.executescript(f"{sample.read_text()} PRAGMA secure_delete = OFF;")
        connection.execute("INSERT INTO players (identity, settings) VALUES ('x', ?)", ("Zelda" * 9999,))
        connection.executescript("DELETE FROM players WHERE identity = 'x'")
    (tmp_path / "speaker.key").write_text("k" * 64)
    (tmp_path / "tokens").mkdir()
    for path in tmp_path.iterdir():
        path.chmod(0o755)
    assert traces_in(tmp_path) == ["Zelda"]
    async with Club(tmp_path):
        assert traces_in(tmp_path) == []
        assert [path.name for path in tmp_path.iterdir() if path.stat().st_mode & 0o077] == []
    assert sql(tmp_path, "SELECT owed FROM erasure") == [(0,)]
