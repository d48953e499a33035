"""A table outlasts its games."""

import shutil

import pytest
from msgspec.structs import replace

from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_intents import DeleteProfile
from tests.support.club import Club, all_games


def score(person):
    return [(line.name, line.played, line.wins) for line in person.table.score]


async def test_the_creator_changes_the_game_and_the_score_runs_across_both(club, ada, bob):
    code = await club.table_for(ada, bob, private=True)
    await club.play_out(ada, bob)
    first, winners = ada.table.game_id, ada.last(messages.Update).outcome.winners
    winner, loser = (ada, bob) if winners == (0,) else (bob, ada)
    gobbit = intents.ChangeSetup(intents.Setup("gobbit", 3, {"target": 1}, bots=1, private=True))
    assert await bob.asks(gobbit) == "not_creator"
    await ada.asks(gobbit)
    assert (bob.table.status, bob.table.code, bob.names) == ("waiting", code, ["Ada", "Bob", "Bix"])
    assert (bob.table.previous.id, bob.table.previous.seat) == (first, 1)
    assert await bob.asks(intents.AskRecord(first)) is None
    await ada.asks(intents.ClearSeat(2))
    await ada.asks(intents.StartGame(fill=False))
    await bob.agrees()
    await loser.concedes()
    assert score(bob) == [(winner.visitor.name, 2, {"cubirds": 1, "gobbit": 1}), (loser.visitor.name, 2, {})]
    assert (bob.table.games_played, bob.table.code) == (2, code)


@pytest.mark.parametrize(
    ("intent", "reason"),
    [
        (intents.ChangeSetup(intents.Setup("cubirds", 2)), "too_many_players"),
        (intents.ChangeSetup(intents.Setup("go", 3)), "bad_setup"),
        (intents.ChangeSetup(intents.Setup("gobbit", 3, turn_days=1)), "bad_setup"),
        (intents.ChangeSetup(intents.Setup("cubirds", 3, rung=99)), "bad_setup"),
        (intents.ChangeSetup(intents.Setup("cubirds", 3, {"lay": "some"})), "malformed"),
        (intents.AddBot("easy", seat=1), "no_free_seat"),
        (intents.SwapSeats(0, -1), "not_now"),
        (intents.StandUp(7), "not_here"),
        (intents.HandOver(-1), "not_here"),
        (intents.GiveSeat(1, "nobody"), "no_such_watcher"),
        (intents.SetHeadStart(1, 100), "not_now"),
    ],
)
async def test_a_change_that_is_refused_leaves_the_finished_game_on_the_table(club, ada, bob, intent, reason):
    eve = await club.visit("Eve")
    await club.table_for(ada, bob, eve)
    await bob.concedes()
    await eve.concedes()
    before = bob.table
    assert await ada.asks(intent) == reason
    assert bob.table == before and ada.visitor.table.state.status == "over"


async def test_whoever_is_reading_the_review_keeps_their_seat(club, ada, bob):
    await club.table_for(ada, bob)
    await bob.concedes()
    await ada.asks(intents.Rematch())
    await club.wait(900)
    assert (bob.table.status, bob.table.you) == ("over", 1)
    await ada.asks(intents.StartGame(fill=False))
    assert (bob.table.status, bob.names) == ("playing", ["Bob", "Ada"])


async def test_a_creator_who_has_wandered_off_holds_up_a_rematch_for_three_minutes(club, ada, bob):
    await club.table_for(ada, bob)
    await bob.concedes()
    await bob.asks(intents.Rematch())
    assert ada.table.countdown_ms == 180_000
    await club.wait(180)
    assert (ada.table.status, ada.names) == ("playing", ["Bob", "Ada"])


async def test_a_rematch_waits_for_a_dropped_link_but_not_for_someone_who_has_gone(club, ada, bob):
    await club.table_for(ada, bob)
    await bob.concedes()
    await bob.drops()
    await ada.asks(intents.Rematch())
    assert ada.table.status == "over"
    await club.wait(31)
    assert (ada.table.status, sorted(ada.names)) == ("playing", ["Ada", "Bix"])


async def test_a_late_friend_draws_up_a_chair_and_another_stands_up(club, ada, bob):
    code = await club.table_for(ada, bob, private=True)
    eve = await club.visit("Eve", code=code)
    assert await eve.asks(intents.TakeSeat()) == "no_free_seat"
    await bob.concedes()
    await eve.asks(intents.TakeSeat())
    assert (ada.names, ada.table.setup.seats) == (["Ada", "Bob", "Eve"], 3)
    assert await eve.asks(intents.StandUp(1)) == "not_creator"
    await bob.asks(intents.StandUp(1))
    await ada.asks(intents.SwapSeats(0, 2))
    assert (ada.names, ada.table.watchers, ada.table.creator) == (["Eve", None, "Ada"], ("Bob",), 2)


async def test_the_creator_gives_away_a_bots_seat_and_then_an_absent_players(club, ada, bob):
    code = await club.table_for(ada, bob, bots=1, private=True)
    eve, kim = await club.visit("Eve", code=code), await club.visit("Kim", code=code)
    await ada.asks(intents.GiveSeat(2, eve.visitor.speaker))
    await bob.agrees()
    assert (eve.view.seat, bob.last(messages.TableEvent)) == (
        2,
        messages.TableEvent("gave_seat", "Ada", "Eve", ada.table.game_id),
    )
    await bob.drops()
    assert await ada.asks(intents.GiveSeat(1, kim.visitor.speaker)) == "seat_in_use"
    await club.wait(31)
    await ada.asks(intents.GiveSeat(1, kim.visitor.speaker))
    await eve.agrees()
    assert (kim.view.hand, ada.names) == (bob.view.hand, ["Ada", "Kim", "Eve"])
    late = await club.visit("Bob", code=bob.table.rejoin_code)
    await eve.asks(intents.LeaveTable())
    assert await ada.asks(intents.GiveSeat(2, late.visitor.speaker)) == "second_hand"


async def replaced(club, ada, bob):
    """Bob's link fails in a private game, and Kim is given his seat."""
    code = await club.table_for(ada, bob, private=True)
    kim = await club.visit("Kim", code=code)
    await bob.drops()
    await club.wait(31)
    assert await ada.asks(intents.GiveSeat(1, kim.visitor.speaker)) is None
    return kim


@pytest.mark.parametrize(
    ("identity", "with_code"), [("key:Bob", False), ("key:Bob", True), (None, True)], ids=str
)
async def test_whoever_lost_their_seat_while_away_comes_back_to_watch(club, ada, identity, with_code):
    bob = await club.visit("Bob", identity)
    kim = await replaced(club, ada, bob)
    back = await club.visit("Bob", identity, bob.table.rejoin_code if with_code else None)
    assert (back.table.you, back.table.lost_seat, back.last(messages.Refused)) == (None, 1, None)
    assert back.view.hand == {} and kim.table.lost_seat is None
    await kim.concedes()
    await back.asks(intents.TakeSeat())
    assert (ada.names, back.table.lost_seat) == (["Ada", "Kim", "Bob"], None)


async def test_a_lost_seat_leads_back_only_once_and_is_not_listed_as_ones_own(club, ada, bob):
    await replaced(club, ada, bob)
    await (await club.visit("Bob")).asks(intents.LeaveTable())
    again = await club.visit("Bob")
    assert again.table is None and again.last(messages.LobbyView).tables == ()


async def test_whoever_left_on_purpose_is_not_led_back_to_a_seat_that_was_given_away(club, ada, bob):
    kim = await club.visit("Kim", code=await club.table_for(ada, bob))
    await bob.asks(intents.LeaveTable())
    assert await ada.asks(intents.GiveSeat(1, kim.visitor.speaker)) is None
    assert (await club.visit("Bob")).table is None


async def test_the_creator_hands_over_the_role(club, ada, bob):
    await club.table_for(ada, bob)
    await ada.asks(intents.HandOver(1))
    assert await ada.asks(intents.SetPace("fast")) == "not_creator"
    await ada.concedes()
    assert await bob.asks(intents.StartGame(fill=False)) is None
    assert bob.table.creator == bob.table.you


async def test_the_code_works_for_a_day_after_the_last_person_leaves_across_a_restart(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        code = await club.table_for(ada, bob, private=True)
        await bob.concedes()
        for person in (ada, bob):
            await person.asks(intents.LeaveTable())
        await club.skip(hours=12)
        assert not club.lobby.tables.by_code
    async with Club(tmp_path) as club:
        await club.skip(hours=11)
        bob = await club.visit("Bob", code=code)
        assert (bob.names, bob.table.creator) == (["Bob", None], 0)
        assert score(bob) == [("Ada", 1, {"cubirds": 1}), ("Bob", 1, {})]
        await bob.asks(intents.LeaveTable())
        await club.skip(days=1)
        assert await bob.asks(intents.EnterCode(code)) == "no_such_table"
        assert not club.lobby.tables.kept.codes and len(await all_games(club.store)) == 1


@pytest.mark.parametrize("rearranged", [False, True])
async def test_a_host_that_is_killed_between_games_seats_everyone_again(tmp_path, rearranged):
    (tmp_path / "running").mkdir()
    async with Club(tmp_path / "running") as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        await club.table_for(ada, bob)
        await bob.concedes()
        if rearranged:
            await ada.asks(intents.ChangeSetup(replace(ada.table.setup, game="gobbit", options={})))
        shutil.copytree(club.folder, tmp_path / "killed")
    async with Club(tmp_path / "killed") as club:
        await club.visit("Ada")
        assert (await club.visit("Bob")).table == bob.table


async def test_one_address_cannot_hoard_codes_nor_push_out_an_evening(tmp_path):
    async with Club(tmp_path, kept_tables_per_address=3) as club:
        ada, codes = await club.visit("Ada"), []
        for number in range(6):
            codes.append(await club.table_for(ada, bots=1, start=not number))
            await ada.asks(intents.Concede(ada.table.game_id))
            await ada.asks(intents.LeaveTable())
            await club.wait(1)
        await club.wait(60)
        assert club.lobby.tables.kept.codes == {codes[0], *codes[-2:]}


async def test_a_deleted_profile_leaves_the_score_under_a_neutral_name(club, ada, bob):
    code = await club.table_for(ada, bob)
    await bob.concedes()
    await bob.asks(intents.LeaveTable())
    await ada.asks(intents.ChangeSetup(ada.table.setup))
    await bob.asks(DeleteProfile())
    assert [line.name for line in ada.table.score] == list(ada.table.previous.players) == ["Ada", "Incognito"]
    await ada.asks(intents.LeaveTable())
    await ada.asks(intents.EnterCode(code))
    assert [line.name for line in ada.table.score] == ["Ada", "Incognito"]
