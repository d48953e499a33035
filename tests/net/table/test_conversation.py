"""A table's chat comes back with the table."""

import json

from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import ChatRecap, Said
from cardtable.net.store import schema
from cardtable.net.table.chat import LINES_KEPT
from tests.support.club import Club, as_version, sql


def chat_of(person):
    """What they were reminded of, and then what they heard as new."""
    recap = person.last(ChatRecap)
    since = person.heard[person.heard.index(recap) :] if recap else person.heard
    return [line.text for line in recap.lines] if recap else [], [
        m.text for m in since if isinstance(m, Said)
    ]


async def says(person, *texts):
    for text in texts:
        assert await person.asks(intents.Say(text)) is None
        await person.club.wait(1)


async def test_it_comes_back_for_players_and_spectators_and_outlasts_a_restart_and_a_new_code(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        code = await club.table_for(ada, bob, start=False)
        await says(ada, "before Cy")
        cy = await club.visit("Cy", code=code)
        await says(bob, "to all")
        await ada.asks(intents.ChangeSetup(intents.Setup("cubirds", 2, private=True)))
        for person in (bob, cy):
            await person.drops()
        await says(ada, "alone")
        code = ada.table.code
    async with Club(tmp_path) as club:
        assert chat_of(await club.visit("Bob")) == (["before Cy", "to all"], ["alone"])
        assert chat_of(await club.visit("Cy", code=code)) == (["to all"], ["alone"])
        assert chat_of(await club.visit("Stranger", code=code)) == ([], [])


async def test_a_muted_persons_lines_stay_hidden(club, ada, bob):
    await club.table_for(ada, bob)
    await says(bob, "before")
    await ada.asks(intents.Mute(bob.visitor.speaker, True))
    await says(bob, "after")
    await says(ada, "mine")
    await ada.drops()
    assert chat_of(await club.visit("Ada")) == (["mine"], [])


async def test_spectators_cannot_wipe_a_slow_games_conversation(club, ada, bob):
    code = await club.table_for(ada, bob, turn_days=7)
    await bob.asks(intents.LeaveTable())
    await says(ada, "Your move")
    await says(await club.visit("Troll", code=code), *map(str, range(LINES_KEPT[False] + 9)))
    await bob.asks(intents.EnterCode(code))
    assert chat_of(bob) == ([], ["Your move", *map(str, range(9, LINES_KEPT[False] + 9))])
    assert club.sql("SELECT count(*) FROM chat_lines") == [(LINES_KEPT[False] + 1,)]


async def test_it_goes_when_the_tables_code_expires(club, ada):
    await club.table_for(ada, seats=2, start=False)
    await says(ada, "hello")
    await ada.asks(intents.LeaveTable())
    await club.skip(days=2)
    assert club.sql("SELECT code FROM chat_lines UNION SELECT code FROM chat_listeners") == []


async def test_lines_that_an_earlier_version_kept_in_a_header_are_still_told(tmp_path):
    async with Club(tmp_path) as club:
        people = [await club.visit(name) for name in ("Ada", "Bob", "Cy")]
        code = await club.table_for(*people, turn_days=7)
    ((sheet,),) = sql(tmp_path, "SELECT sheet FROM games")
    header, lines = json.loads(sheet), [{"identity": "key:Ada", "name": "Ada", "text": it} for it in "12"]
    header["seats"][1]["unread"], header["seats"][2]["unread"] = lines, lines[1:]
    sql(tmp_path, "UPDATE games SET sheet = ?", json.dumps(header))
    as_version(tmp_path, 3)
    async with Club(tmp_path) as club:
        told = [chat_of(await club.visit(name, code=code))[1] for name in ("Ada", "Bob", "Cy")]
        assert told == [[], ["1", "2"], ["2"]]
        assert club.sql("SELECT 1 FROM games WHERE sheet LIKE '%unread%'") == []
        assert club.sql("SELECT version FROM schema_version") == [(len(schema.MIGRATIONS),)]
