import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.net.protocol import intents, messages
from cardtable.net.store import ConflictError, Store, StoreError, schema
from cardtable.net.store.move_log import Entry
from cardtable.rules import GAMES
from cardtable.rules.record import last_state
from tests.support.club import Club, all_games, sql

SAMPLES = Path(__file__).parent / "samples"
SAMPLE_GAMES = {"cubirds": (["Ada", "Zoé"], 55, (1,)), "gobbit": (["Ada", "Bix", "Cleo", "Dodo"], 27, None)}


def from_sample(folder, version):
    with closing(sqlite3.connect(folder / "cardtable.db")) as connection:
        connection.executescript((SAMPLES / f"version-{version}.sql").read_text(encoding="utf-8"))
    return folder / "cardtable.db"


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
async def test_a_sample_of_each_version_opens_whole(tmp_path, version):
    from_sample(tmp_path, version)
    async with Club(tmp_path) as club:
        found = {}
        for header, moves, winners in await all_games(club.store):
            outcome = GAMES[header.setup.game].outcome(
                last_state((await club.store.game(header.id)).record())
            )
            assert winners == (outcome and outcome.winners)
            found[header.setup.game] = (header.names, moves, winners)
        assert found == SAMPLE_GAMES
        assert (await club.store.player("key:Ada"))[:2] == ("Ada", "bell = true")
        assert (await club.visit("Ada")).position == SAMPLE_GAMES["gobbit"][1]


def test_a_migration_happens_whole_or_not_at_all(tmp_path, monkeypatch):
    from_sample(tmp_path, 1)
    released, step = schema.MIGRATIONS, "ALTER TABLE players ADD COLUMN rating INTEGER DEFAULT 7"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, [step, "NOT SQL"]])
    with pytest.raises(StoreError):
        Store(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, [step]])
    Store(tmp_path).close()
    assert sql(tmp_path, "SELECT DISTINCT rating FROM players") == [(7,)]


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE schema_version SET version = 99")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (make_newer, "version 99, from a newer cardtable"),
        (lambda path: path.write_bytes(b"a shopping list\n" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path, spoil, message):
    path = from_sample(tmp_path, 1)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreError, match=message):
        Store(tmp_path)
    assert path.read_bytes() == before


async def test_only_the_owner_can_read_the_files(club, ada):
    await club.table_for(ada, bots=1)
    files = [path for path in club.folder.rglob("*") if path.is_file()]
    assert len(files) >= 3
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}


def as_the_writer(club, statement):
    """For what SQLite sets on each connection."""
    return club.store._database.write(lambda connection: connection.execute(statement).fetchall())


async def test_a_commit_is_flushed_through_the_drives_cache(club):
    assert await as_the_writer(club, "PRAGMA synchronous") == [(2,)]
    assert await as_the_writer(club, "PRAGMA fullfsync") == [(1,)]


async def test_reading_needs_no_write_lock(club, ada):
    await club.table_for(ada, bots=1)
    with closing(sqlite3.connect(club.folder / "cardtable.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await ada.asks(intents.AskHistory()) is None
        with closing(Store(club.folder)) as store:
            assert len(await all_games(store)) == len(ada.last(messages.History).games) == 1


async def test_names_stay_reserved_when_their_keys_are_from_another_version(tmp_path):
    async with Club(tmp_path) as club:
        for name in ("Ada", "Bob", "Eve"):
            await club.visit(name)
    sql(tmp_path, "UPDATE players SET name_key = 'old ' || name")
    sql(tmp_path, "UPDATE players SET name = 'ADA' WHERE name = 'Eve'")
    async with Club(tmp_path) as club:
        kim = await club.visit("Kim")
        assert await kim.asks(intents.Rename("bob")) == await kim.asks(intents.Rename("ada")) == "name_taken"
        assert (await club.visit("", identity="key:Eve")).visitor.name == "ADA"


async def test_on_a_full_disk_play_waits_and_then_goes_on(club, ada, bob, caplog):
    await club.table_for(ada, bob)
    # The trigger makes a move need new pages, which the limit refuses as a full disk would.
    for statement in (
        "CREATE TABLE ballast (weight)",
        "CREATE TRIGGER heavy AFTER INSERT ON moves BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END",
        "PRAGMA max_page_count = 1",
    ):
        await as_the_writer(club, statement)
    await ada.asks(ada.a_move())
    await club.wait(10)
    assert (bob.position, bob.table.unsaved) == (0, True)
    assert caplog.text.count("the disk is full") == 1
    await as_the_writer(club, "PRAGMA max_page_count = 99999")
    await club.wait(3)
    await as_the_writer(club, "SELECT 1")
    assert (bob.position, bob.table.unsaved) == (1, False)


async def test_a_table_that_closed_on_a_full_disk_opens_again_once_it_is_stored(club, ada):
    code = await club.table_for(ada, bots=1)
    game_id = ada.table.game_id
    await as_the_writer(
        club, "CREATE TRIGGER broken BEFORE UPDATE ON games BEGIN SELECT RAISE(ABORT, ''); END"
    )
    await ada.asks(intents.LeaveTable())
    await as_the_writer(club, "DROP TRIGGER broken")
    assert await ada.asks(intents.ResumeGame(game_id)) == "store_failed"
    await club.wait(3)
    assert await ada.asks(intents.ResumeGame(game_id)) is None
    assert ada.visitor.table.code == code


async def test_a_finished_game_is_not_opened_while_its_table_stores_the_next(club, ada, bob):
    code = await club.table_for(ada, bob)
    game_id = ada.table.game_id
    await bob.concedes()
    await bob.asks(intents.LeaveTable())
    await as_the_writer(club, "CREATE TRIGGER bad BEFORE INSERT ON games BEGIN SELECT RAISE(ABORT, ''); END")
    await ada.asks(ada.table.offered(intents.AddBot))
    assert await bob.asks(intents.ResumeGame(game_id)) == "no_such_game"
    assert list(club.lobby.tables.by_code) == [code]


async def test_a_game_that_has_left_its_table_since_it_was_read_cannot_be_claimed(club, ada):
    await club.table_for(ada, bots=1)
    await ada.asks(intents.LeaveTable())
    stored = await club.store.game(ada.table.game_id)
    await club.store.tables.forget(stored.header.id, now=10**9)
    with pytest.raises(ConflictError):
        await club.store.claim(stored)


async def test_after_a_restart_tables_wait_for_all_their_players(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob, eve = [await club.visit(name) for name in ("Ada", "Bob", "Eve")]
        await club.table_for(ada, bob, game="gobbit", bots=1)
        waiting = await club.table_for(eve, seats=3, start=False)
        await club.wait(20)
    async with Club(tmp_path) as club:
        await club.wait(600)
        back = await club.visit("Ada")
        await club.wait(20)
        assert (back.position, back.view, back.table.paused) == (ada.position, ada.view, True)
        await club.visit("Bob")
        await club.wait(8)
        assert back.position > ada.position > 0
        assert (await club.visit("Eve")).table.code == waiting


async def test_two_copies_share_a_folder_but_never_a_game(tmp_path):
    async with Club(tmp_path, "solo") as one, Club(tmp_path, "solo") as two:
        here, there = await one.visit("Ada"), await two.visit("Ada")
        await one.table_for(here, bots=1)
        await here.plays_turn()
        assert await there.asks(intents.ResumeGame(here.table.game_id)) == "in_play_elsewhere"
        await here.asks(intents.LeaveTable())
        await there.asks(intents.AskHistory())
        await there.asks(intents.ResumeGame(there.last(messages.History).games[0].id))
        assert there.view == here.view


async def test_a_second_host_leaves_the_firsts_tables_alone(club, ada):
    await club.table_for(ada, bots=1)
    async with Club(club.folder) as second:
        assert not second.lobby.tables.by_code


async def test_one_damaged_game_does_not_keep_the_others_from_coming_back(tmp_path, caplog):
    async with Club(tmp_path) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        for person in (ada, bob):
            await club.table_for(person, bots=1)
        await club.store.tables.append(ada.table.game_id, 0, [Entry({"flip": 1})])
    async with Club(tmp_path) as club:
        assert list(club.lobby.tables.by_code) == [bob.table.code]
        assert await (await club.visit("Ada")).asks(intents.ResumeGame(ada.table.game_id)) == "damaged_game"
    assert f"game {ada.table.game_id} is damaged" in caplog.text


async def test_after_a_restart_the_first_one_back_sees_the_clock_start(tmp_path):
    async with Club(tmp_path) as club:
        await club.table_for(await club.visit("Ada"), await club.visit("Bob"), turn_seconds=15)
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        assert ada.last(messages.Update).clock_ms is None
        await club.visit("Bob")
        assert ada.last(messages.Update).clock_ms == 15_000
