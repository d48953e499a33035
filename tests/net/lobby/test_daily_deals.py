"""A host's deal of the day: one try each, which nobody else sees, and the board."""

import time
from datetime import date, timedelta

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from cardtable.bots.kinds import Judgement
from cardtable.net.bot_pool import BotPool
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.daily import day_seed, ranked
from cardtable.net.lobby.daily_deals import KEY_FILE
from cardtable.net.protocol import club_intents, intents, messages
from cardtable.net.protocol.club_messages import Devices, LinkCode
from cardtable.net.protocol.coaching import TryAgain
from cardtable.net.protocol.daily import DailyBoards, DailyResult
from cardtable.rules.cubirds import Draw
from tests.support.club import Club, all_games

PLAY, LEAVE = intents.PlayDaily("fast"), intents.LeaveTable()


async def begins(*people):
    for person in people:
        assert await person.asks(PLAY) is None and person.table.status == "playing"
    return people[0].table.game_id


async def gives_up(person):
    game_id = await begins(person)
    await person.concedes()
    await person.asks(LEAVE)
    return game_id


async def boards(person):
    assert await person.asks(intents.AskDaily()) is None
    return person.last(DailyBoards)


async def links(newcomer, owner):
    await owner.asks(club_intents.AskLinkCode())
    assert await newcomer.asks(club_intents.LinkDevice(owner.last(LinkCode).code, True)) is None


async def seed_of(club, game_id):
    return int((await club.store.game(game_id)).header.seed)


def days_on(club, days):
    object.__setattr__(club.lobby.services, "date", lambda: time.time() + days * DAY_SECONDS)


async def test_everyone_has_the_same_deal_which_is_this_hosts_and_this_days_alone(club, ada, bob, tmp_path):
    seed = await seed_of(club, await begins(ada, bob))
    assert ada.view == bob.view and ada.table.code != bob.table.code
    assert seed != day_seed(str(date.today())) and not (tmp_path / KEY_FILE).stat().st_mode & 0o077
    days_on(club, 1)
    assert seed != await seed_of(club, await begins(await club.visit("Cy")))
    (tmp_path / "other").mkdir()
    async with Club(tmp_path / "other") as other:
        assert seed != await seed_of(other, await begins(await other.visit("Ada")))


async def test_a_try_waits_through_leaving_and_a_restart_and_there_is_no_second(tmp_path):
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        game_id, dealt = await begins(ada), ada.view
        await ada.plays_turn()
        position = ada.position
        await ada.asks(LEAVE)
        await club.skip(days=2)
    async with Club(tmp_path) as club:
        ada, bob = await club.visit("Ada"), await club.visit("Bob")
        assert await begins(ada, bob) == game_id and ada.position == position and bob.view == dealt
        await ada.concedes()
        await ada.asks(LEAVE)
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        assert await ada.asks(PLAY) == "daily_tried"
        days_on(club, 1)
        assert await begins(ada) != game_id


async def test_two_windows_that_ask_at_once_get_one_game(club, ada):
    other = await club.visit("Ada")
    for window in (ada, other):
        window.visitor.receive(PLAY)
    await club.settle()
    assert club.sql("SELECT count(*) FROM daily_tries") == [(1,)]


async def test_it_has_no_hint_no_take_back_no_calling_off_and_no_rating(club, ada):
    game_id = await begins(ada)
    assert await ada.asks(intents.AskHint(ada.position)) == "no_hints"
    await ada.plays_turn()
    assert await ada.takes_back() == await ada.asks(intents.CallOff()) == "not_now"
    assert await ada.asks(intents.AskRecord(game_id)) == "still_in_play" and not ada.table.rated


async def test_a_guest_sees_the_board_and_cannot_play(club):
    guest = await club.visit("Gus", identity=None)
    assert await guest.asks(PLAY) == "no_profile" and not (await boards(guest)).today.results


@pytest.mark.parametrize("over", [False, True])
async def test_nobody_else_comes_to_the_table_or_gets_the_game(club, ada, bob, over):
    game_id = await begins(ada)
    if over:
        await ada.concedes()
    await club.wait(1)
    assert not bob.last(messages.LobbyView).tables
    for way in (
        intents.EnterCode(ada.table.code),
        intents.EnterCode(ada.table.code, watch=True),
        intents.EnterCode(ada.table.rejoin_code),
        intents.ResumeGame(game_id),
        club_intents.Follow(ada.visitor.speaker),
        intents.AskRecord(game_id),
        intents.AskReview(game_id),
        TryAgain(game_id, 0),
    ):
        assert await bob.asks(way), way
    assert await ada.asks(club_intents.Invite(bob.visitor.speaker)) == "daily_alone"
    by_link = await club.visit("Cy", code=ada.table.code)
    assert not (bob.table or by_link.table)


async def test_the_next_game_is_an_ordinary_one_whose_guests_cannot_replay_the_last(club, ada, bob):
    game_id = await begins(ada)
    await ada.concedes()
    change = ada.table.offered(intents.ChangeSetup)
    assert await ada.asks(intents.ChangeSetup(replace(change.setup, daily=str(date.today())))) == "bad_setup"
    assert await ada.asks(intents.ChangeSetup(replace(change.setup, bots=1))) is None
    assert await bob.asks(intents.EnterCode(ada.table.code)) is None and bob.table.previous.id == game_id
    assert await bob.asks(intents.AskRecord(game_id)) == "daily_alone"
    assert await ada.asks(intents.AskRecord(game_id)) is None
    await ada.asks(intents.StartGame(fill=False))
    assert await seed_of(club, ada.table.game_id) != await seed_of(club, game_id)


async def test_linked_devices_share_a_try_and_of_two_the_first_to_end_counts(club, ada, bob):
    await begins(ada)
    await ada.asks(LEAVE)
    ended = await gives_up(bob)
    await links(bob, ada)
    assert await ada.asks(PLAY) == await bob.asks(PLAY) == "daily_tried"
    unfinished = next(game for game in await all_games(club.store) if game.winners is None)
    await ada.asks(intents.ResumeGame(unfinished.header.id))
    await club.play_out(ada)
    today = (await boards(ada)).today
    assert today.game_id == ended and today.results == (DailyResult(1, "Ada", "conceded", 0, None, True),)


async def test_unlinking_a_device_gives_it_no_second_try(club, ada, bob):
    await gives_up(ada)
    await links(bob, ada)
    await bob.asks(club_intents.AskDevices())
    device = next(one for one in bob.last(Devices).devices if one.current)
    assert await ada.asks(club_intents.UnlinkDevice(device.id)) is None
    assert bob.visitor.identity != ada.visitor.identity and await bob.asks(PLAY) == "daily_tried"
    days_on(club, 1)
    await begins(bob)


async def test_a_deleted_profile_leaves_the_board_and_its_device_gets_no_second_try(club, ada, tmp_path):
    await gives_up(ada)
    assert await ada.asks(club_intents.DeleteProfile()) is None
    assert await ada.asks(PLAY) == "daily_tried" and not (await boards(ada)).today.results
    assert b"key:Ada" not in (tmp_path / "cardtable.db").read_bytes()


async def test_the_board_has_the_result_the_coachs_accuracy_and_the_run(club, ada, bob, monkeypatch):
    async def judge(self, game, view, history, move, seed, asker):
        return Judgement(0.5, 0.5, to_builtins(Draw(False) if seed == 0 else move))

    monkeypatch.setattr(BotPool, "judge", judge)
    days_on(club, -1)
    await gives_up(ada)
    days_on(club, 0)
    assert (await boards(ada)).today.run == 1
    await gives_up(bob)
    game_id = await begins(ada)
    await club.play_out(ada)
    await ada.asks(intents.AskReview(game_id))
    total, seen = ada.last(messages.Review).total, await boards(ada)
    first, second = seen.today.results
    assert (first.name, first.yours, first.accuracy) == ("Ada", True, 100 * (total - 1) // total)
    assert (
        first.ending == ("won" if 0 in ada.last(messages.Update).outcome.winners else "lost") and first.turns
    )
    assert second == DailyResult(2, "Bob", "conceded", 0) and seen.today.run == 2
    assert (seen.yesterday.day, seen.yesterday.players) == (date.today() - timedelta(1), 1)
    assert 0 <= seen.left_seconds <= DAY_SECONDS + 3600


async def test_a_damaged_row_is_left_off_the_board(club, ada, bob):
    game_id = await gives_up(ada)
    await gives_up(bob)
    club.sql("UPDATE daily_tries SET turns = 'x' WHERE game_id = ?", game_id)
    assert [one.name for one in (await boards(ada)).today.results] == ["Bob"]
    assert await ada.asks(PLAY) == "daily_tried"


def test_the_order_of_the_board():
    best_first = [
        (1, "won", 9, 50),
        (2, "won", 12, 90),
        (2, "won", 12, 90),
        (4, "won", 12, None),
        (5, "lost", 15, 95),
        (6, "lost", 8, 70),
        (7, "conceded", 1, 100),
    ]
    results = ranked(DailyResult(0, "", *facts) for _, *facts in reversed(best_first))
    assert [(one.rank, one.ending, one.turns, one.accuracy) for one in results] == best_first
