"""A released database becomes a club."""

import signal
import subprocess
import sys

from cardtable.net.store import Store, schema
from tests.net.club.helpers import devices, ladder, link, page
from tests.net.store.test_store import from_sample
from tests.support.club import Club, sql

# The tiny cache makes SQLite write the unfinished migration to disk.
KILLED_WHILE_MIGRATING = """
import os, pathlib, signal, sys
from cardtable.net.store import Store, schema

steps = schema.MIGRATIONS[1]
steps.insert(0, "PRAGMA cache_size = 1")
steps.append(lambda _: os.kill(os.getpid(), signal.SIGKILL))
Store(pathlib.Path(sys.argv[1]))
"""


async def test_players_become_profiles_and_finished_games_their_history(tmp_path):
    from_sample(tmp_path, 1)
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        assert [(device.linked, device.current) for device in await devices(ada)] == [(None, True)]
        phone = await link(await club.visit(identity="browser:1"), ada)
        (stats,) = (await page(phone)).games
        assert (stats.game, stats.games, stats.wins) == ("cubirds", 1, 0)
        assert (await ladder(ada)).count == 0


async def test_a_damaged_game_does_not_stop_the_upgrade(tmp_path):
    from_sample(tmp_path, 1)
    sql(tmp_path, "INSERT INTO games VALUES ('bad', 'host', '{', 1, '[0]', NULL)")
    async with Club(tmp_path) as club:
        assert (await page(await club.visit("Ada"))).games[0].games == 1
        assert club.sql("SELECT sheet FROM games WHERE id = 'bad'") == [(b"{",)]


async def test_a_kill_in_the_middle_of_the_upgrade_loses_nothing(tmp_path):
    def contents():
        tables = sql(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")
        return {name: sql(tmp_path, f"SELECT * FROM {name.decode()}") for (name,) in tables}

    from_sample(tmp_path, 1)
    released = contents()
    killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, tmp_path])
    assert killed.returncode == -signal.SIGKILL
    assert (tmp_path / "cardtable.db-wal").stat().st_size > 0
    assert contents() == released
    async with Club(tmp_path) as club:
        assert club.sql("SELECT version FROM schema_version") == [(len(schema.MIGRATIONS),)]
        assert (await page(await club.visit("Ada"))).games[0].games == 1


def test_the_samples_come_to_the_schema_of_a_new_database(tmp_path):
    """It fails when a migration is edited after its sample was made."""
    schemas = set()
    for version in range(len(schema.MIGRATIONS) + 1):
        (folder := tmp_path / str(version)).mkdir()
        if version:
            from_sample(folder, version)
        Store(folder).close()
        schemas.add(tuple(sql(folder, "SELECT name, sql FROM sqlite_master ORDER BY name")))
    assert len(schemas) == 1
