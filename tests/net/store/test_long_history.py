"""Every table waits for the one writer, so a change of profile must not read the games of others."""

import sqlite3
from contextlib import closing

import pytest

from cardtable.net.store import Store, profiles
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.store import FILE_NAME


@pytest.fixture
def connection(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.text_factory = bytes
        yield connection


def add_finished_games(connection, identity, count):
    games = [(f"{identity}{number}",) for number in range(count)]
    connection.executemany(
        "INSERT INTO games (id, place, sheet, winners) VALUES (?, 'host', '{}', '[0]')", games
    )
    connection.executemany(f"INSERT INTO seats VALUES (?, 0, '{identity}', 'CODE')", games)


def steps_to_apply(connection, change):
    """Of SQLite's virtual machine."""
    steps = []
    connection.set_progress_handler(lambda: steps.append(1), 1)
    profiles.apply(connection, change, [])
    connection.set_progress_handler(None, 1)
    return len(steps)


@pytest.mark.parametrize(
    "change",
    [ProfileChange("ada", "ada", secret="new"), ProfileChange("phone", "ada")],
    ids=["unlinking", "linking"],
)
def test_a_change_of_profile_takes_no_longer_for_the_games_of_others(connection, change):
    alone = steps_to_apply(connection, change)
    add_finished_games(connection, "bob", 1000)
    assert steps_to_apply(connection, change) < alone + 100


def test_only_a_change_that_alters_games_has_them_rewritten(connection):
    add_finished_games(connection, "ada", 3)
    profiles.apply(connection, ProfileChange("ada", "ada"), [])
    assert not profiles.has_work_left(connection)
    profiles.apply(connection, ProfileChange("ada", "ada", secret="new"), [])
    assert profiles.has_work_left(connection)
