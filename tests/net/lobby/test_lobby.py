import pytest

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.intents import Setup
from cardtable.rules.record import last_state, read_record
from tests.support.club import Club


async def test_quick_play_joins_a_waiting_public_table_of_that_game_or_opens_one(club, ada, bob):
    await club.table_for(await club.visit("Eve"), seats=3, start=False, private=True)
    await (await club.visit("Joe")).asks(intents.QuickPlay("gobbit"))
    await ada.asks(intents.QuickPlay("cubirds"))
    await bob.asks(intents.QuickPlay("cubirds"))
    assert (ada.table.you, bob.table.you, bob.table.code) == (0, 1, ada.table.code)


async def test_the_lobby_shows_who_is_here_and_no_private_table(club, ada, bob):
    eve = await club.visit("Eve")
    public = await club.table_for(ada, seats=2, start=False)
    await club.table_for(bob, seats=2, start=False, private=True)
    await club.wait(1)
    board = eve.last(messages.LobbyView)
    assert ([table.code for table in board.tables], board.people) == ([public], ("Ada", "Bob", "Eve"))


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (Setup("chess", 2), "bad_setup"),
        (Setup("cubirds", 6), "bad_setup"),
        (Setup("cubirds", 2, bots=2), "bad_setup"),
        (Setup("cubirds", 2, {"expert": True}), "malformed"),
        (Setup("gobbit", 2, {"target": 0}), "malformed"),
    ],
)
async def test_a_bad_setup_is_refused(ada, setup, reason):
    assert await ada.asks(intents.OpenTable(setup)) == reason


async def test_tables_are_limited_and_an_empty_one_gives_way(tmp_path):
    async with Club(tmp_path, tables=1) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        await club.table_for(ada, bots=1)
        assert await bob.asks(intents.QuickPlay("cubirds")) == "host_has_no_room"
        await ada.drops()
        assert await bob.asks(intents.QuickPlay("cubirds")) is None
        await bob.asks(intents.LeaveTable())
        assert (await club.visit("Ada", code=ada.table.rejoin_code)).view == ada.view


async def test_guessing_codes_locks_out_that_address_alone_for_a_minute(club, ada, bob):
    code = await club.table_for(ada, seats=4, start=False, private=True)
    assert {await bob.asks(intents.EnterCode(f"X{guess}")) for guess in range(10)} == {"no_such_table"}
    assert await bob.asks(intents.EnterCode(code)) == "too_many_guesses"
    assert (await club.visit("Eve", code=code, address="10.0.0.2")).table.you == 1
    await club.wait(60)
    assert await bob.asks(intents.EnterCode(code)) is None


@pytest.mark.parametrize("pose", ["Ada", "ADA", " a d a", "Adà", "Аda", "A\u200bda", "Ａｄａ"])
async def test_nobody_poses_as_a_recognised_player_even_in_their_absence(club, ada, bob, pose):
    await ada.drops()
    assert await bob.asks(intents.Rename(pose)) == "name_taken"
    welcome = (await club.visit(pose, identity=None)).last(messages.Welcome)
    assert welcome.name[-1].isdigit() and not welcome.returning


@pytest.mark.parametrize(
    ("name", "reason"), [("", "name_empty"), ("\u3164\x1b", "name_empty"), ("x" * 21, "name_too_long")]
)
async def test_a_name_has_limits(ada, name, reason):
    assert await ada.asks(intents.Rename(name)) == reason


async def test_a_recognised_player_keeps_their_name_and_settings(club):
    first = await club.visit("login", identity="key:1", door="ssh")
    await first.asks(intents.Rename("Zoé"))
    await first.asks(intents.SaveSettings("bell = true"))
    await first.drops()
    welcome = (await club.visit("login", identity="key:1", door="ssh")).last(messages.Welcome)
    assert (welcome.name, welcome.returning, welcome.settings) == ("Zoé", True, "bell = true")


async def test_a_record_goes_to_its_players_and_only_when_the_game_is_over(club, ada, bob):
    await club.table_for(ada, bots=1)
    game = ada.table.game_id
    assert (
        await ada.asks(intents.AskRecord(game)) == await ada.asks(intents.AskReview(game)) == "still_in_play"
    )
    await club.play_out(ada)
    await ada.asks(intents.LeaveTable())
    assert (
        await bob.asks(intents.AskRecord(game)) == await bob.asks(intents.ResumeGame(game)) == "no_such_game"
    )
    await ada.asks(intents.AskHistory())
    (past,) = ada.last(messages.History).games
    await ada.asks(intents.AskRecord(past.id))
    assert last_state(read_record(ada.last(messages.RecordGiven).text.encode())).winners == past.winners


async def test_a_review_reports_its_progress(club, ada):
    await club.table_for(ada, bots=1)
    await club.play_out(ada)
    await ada.asks(intents.AskReview(ada.table.game_id))
    reviews = [message for message in ada.heard if isinstance(message, messages.Review)]
    assert [len(review.moves) for review in reviews] == list(range(reviews[0].total + 1))
    assert all(0 <= m.judgement.played_chance <= m.judgement.best_chance <= 1 for m in reviews[-1].moves)
