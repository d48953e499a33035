"""A damaged row spoils only its own game, player or ban, and is left as it is."""

import shutil

import pytest

from cardtable.cli import main
from cardtable.net.protocol import intents, messages
from cardtable.net.store import Ban
from tests.support.club import Club, sql

BAD_UTF8 = "CAST(x'7bff' AS TEXT)"
GARBAGE = ["'{'", "''", "NULL", "7", "x'00ff'", BAD_UTF8]
HEADER_EDITS = [
    ("seed", "'x'"),
    ("id", "'other'"),
    ("creator", 9),
    ("started", 1e18),
    ("started", 10**18),
    ("seats", "json('[]')"),
    ("seats[1]", "NULL"),
    ("seats[0].identity", "NULL"),
    ("setup.game", "'chess'"),
    ("setup.seats", 99),
    ("setup.options.lay", 5),
]
GAME_DAMAGE = [
    *(f"UPDATE games SET sheet = {value} WHERE id = ?" for value in [*GARBAGE, "'[]'"]),
    *(f"UPDATE games SET sheet = json_set(sheet, '$.{key}', {to}) WHERE id = ?" for key, to in HEADER_EDITS),
    *(f"UPDATE games SET winners = {value} WHERE id = ?" for value in ["'{'", "'[9]'", BAD_UTF8]),
    *(f"UPDATE games SET started = {value} WHERE id = ?" for value in ["'soon'", "NULL", -(10**18)]),
    *(f"UPDATE moves SET move = {value} WHERE game_id = ?" for value in [*GARBAGE, """'{"draw":true}'"""]),
    *(f"UPDATE moves SET number = {value} WHERE game_id = ?" for value in ["'x'", "5", "NULL"]),
]


@pytest.fixture(scope="module")
def pristine():
    return {}


@pytest.fixture
async def games(pristine, tmp_path_factory, tmp_path):
    """Ada's two games and Bob's one were open when the host stopped. Any column will take a NULL."""
    if not pristine:
        folder = tmp_path_factory.mktemp("pristine")
        async with Club(folder) as club:
            ada, bob = await club.visit("Ada"), await club.visit("Bob")
            await club.table_for(ada, bob)
            await ada.asks(ada.a_move())
            spoilt = ada.table
            await ada.asks(intents.LeaveTable())
            await club.table_for(ada, bots=1)
        pristine.update(folder=folder, games=(spoilt, ada.table))
    shutil.copytree(pristine["folder"], tmp_path, dirs_exist_ok=True)
    return pristine["games"]


def spoil(folder, statement, *values):
    """Past any NOT NULL, as a failing disk would."""
    schema = sql(folder, "SELECT sql, name FROM sqlite_master WHERE type = 'table'")
    edit = "UPDATE sqlite_master SET sql = ? WHERE name = ?"
    for text, name in schema:
        sql(folder, edit, text.decode().replace("NOT NULL", ""), name.decode(), writable_schema=True)
    sql(folder, statement, *values)
    for text, name in schema:
        sql(folder, edit, text.decode(), name.decode(), writable_schema=True)


def rows_of(folder, game_id):
    columns = {"games": "id", "moves": "game_id", "seats": "game_id"}
    return [sql(folder, f"SELECT * FROM {table} WHERE {key} = ?", game_id) for table, key in columns.items()]


@pytest.mark.parametrize("damage", GAME_DAMAGE)
async def test_a_damaged_game(tmp_path, games, damage, caplog, capsys, monkeypatch):
    spoilt, sound = games
    spoil(tmp_path, damage, spoilt.game_id)
    before = rows_of(tmp_path, spoilt.game_id)
    async with Club(tmp_path) as club:
        assert list(club.lobby.tables.by_code) == [sound.code]
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        await ada.asks(intents.AskHistory())
        assert sound.game_id in [game.id for game in ada.last(messages.History).games]
        assert await bob.asks(intents.ResumeGame(spoilt.game_id)) == "damaged_game"
        assert await bob.asks(intents.EnterCode(spoilt.rejoin_code)) in ("damaged_game", "no_such_table")
        assert await bob.asks(intents.AskReview(spoilt.game_id)) in ("damaged_game", "still_in_play")
    assert caplog.text.count(f"game {spoilt.game_id} is damaged") == 1
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path))
    assert main(["history"]) == main(["history", "--json"]) == 0
    main(["history", "--export", spoilt.game_id])
    printed = capsys.readouterr()
    assert printed.out.count(sound.game_id) == 2 and "unexpected" not in printed.err
    assert rows_of(tmp_path, spoilt.game_id) == before


async def test_history_names_a_game_that_it_leaves_out(tmp_path, games, capsys, monkeypatch):
    spoil(tmp_path, "UPDATE games SET sheet = '{' WHERE id = ?", games[0].game_id)
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path))
    assert (main(["history"]), main(["history", "--export", games[0].game_id])) == (0, 1)
    lines = capsys.readouterr().err.splitlines()
    assert [line.startswith(f"cardtable: game {games[0].game_id} is damaged") for line in lines] == [True] * 2


@pytest.mark.parametrize("value", ["NULL", BAD_UTF8, "'../x' || char(0)"])
@pytest.mark.parametrize(
    "column", ["games.id", "games.holder", "games.place", "seats.seat", "seats.identity", "seats.rejoin_code"]
)
async def test_damage_to_what_only_finds_a_game(tmp_path, games, column, value):
    (spoilt, sound), (table, name) = games, column.split(".")
    row = "id = ?" if table == "games" else "game_id = ? AND seat = 0"
    spoil(tmp_path, f"UPDATE {table} SET {name} = {value} WHERE {row}", spoilt.game_id)
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        assert ada.table.code == sound.code
        assert await ada.asks(intents.AskHistory()) is None
        await ada.asks(intents.LeaveTable())
        assert await ada.asks(intents.ResumeGame(spoilt.game_id)) in (None, "no_such_game")


@pytest.mark.parametrize(
    "damage",
    [f"name = {BAD_UTF8}", "name = ''", "name = char(27)", f"settings = {BAD_UTF8}", "settings = NULL"],
)
async def test_a_damaged_player(tmp_path, games, damage, caplog):
    spoil(tmp_path, f"UPDATE players SET {damage} WHERE identity = 'key:Ada'")
    before = sql(tmp_path, "SELECT * FROM players")
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        assert (ada.visitor.name, ada.table.code) == ("Ada", games[1].code)
        assert await ada.asks(intents.SaveSettings("bell = true")) == "not_kept"
        assert (await club.visit("", identity="key:Bob")).visitor.name == "Bob"
    assert "player key:Ada is damaged" in caplog.text
    assert sql(tmp_path, "SELECT * FROM players") == before


async def test_a_player_with_no_identity_keeps_their_name_reserved(tmp_path, games):
    spoil(tmp_path, "UPDATE players SET identity = NULL WHERE name = 'Ada'")
    async with Club(tmp_path) as club:
        assert await (await club.visit("Bob")).asks(intents.Rename("Ada")) == "name_taken"


async def test_a_ban_holds_while_it_says_whom_it_is_on(club, caplog):
    rows = f"(NULL, 'A', 1), ({BAD_UTF8}, 'B', 2), ('10.0.0.3', NULL, 3), "
    rows += "('10.0.0.4', 'D', 'x'), ('key:E', 'E', 5)"
    club.sql(f"INSERT INTO bans (who, name, since) VALUES {rows}")
    assert set(await club.store.bans()) == {
        Ban("10.0.0.3", "", 0),
        Ban("10.0.0.4", "", 0),
        Ban("key:E", "E", 5),
    }
    assert caplog.text.count("is damaged") == 4 and len(club.sql("SELECT * FROM bans")) == 5
