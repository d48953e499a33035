import pytest

from cardtable.net.protocol import intents, messages


async def test_only_the_creator_arranges_the_table(club, ada, bob):
    code = await club.table_for(ada, bob, seats=4, start=False)
    for intent in (intents.AddBot("hard"), intents.ClearSeat(0), intents.StartGame(True)):
        assert await bob.asks(intent) == "not_creator"
    await ada.asks(intents.AddBot("easy"))
    await ada.asks(intents.ClearSeat(1))
    assert ada.names == ["Ada", None, "Bix", None]
    assert bob.last(messages.LeftTable).reason == await bob.asks(intents.EnterCode(code)) == "removed"
    await ada.asks(intents.StartGame(fill=False))
    assert (ada.names, ada.table.status) == (["Ada", "Bix"], "playing")


async def test_a_lone_creator_needs_bots(club, ada):
    await club.table_for(ada, seats=3, start=False)
    assert await ada.asks(intents.StartGame(fill=False)) == "too_few_players"
    await ada.asks(intents.StartGame(fill=True))
    assert ada.names == ["Ada", "Bix", "Cleo"]


async def test_a_table_carries_on_without_its_creator(club, ada, bob):
    await club.table_for(ada, bob, start=False)
    await ada.asks(intents.LeaveTable())
    assert await bob.asks(intents.StartGame(fill=True)) is None
    assert bob.names == ["Bix", "Bob"]


async def test_a_bot_plays_for_an_absent_player_until_they_return(club, ada, bob):
    await club.table_for(ada, bob)
    await ada.drops()
    await club.wait(29)
    assert (bob.position, bob.table.seats[0].away) == (0, True)
    await club.wait(6)
    assert bob.table.seats[0].covered and bob.view.turn == 1
    ada = await club.visit("Ada")
    assert (ada.table.you, bob.table.seats[0].covered) == (0, False)
    await bob.plays_turn()
    before = bob.position
    await club.wait(60)
    assert bob.position == before


async def test_a_guests_seat_opens_to_their_code_and_not_to_their_name(club, ada):
    guest = await club.visit("Kim", identity=None)
    code = await club.table_for(guest, ada)
    secret, hand = guest.table.rejoin_code, guest.view.hand
    await guest.drops()
    impostor = await club.visit("Kim", identity=None, code=code)
    assert impostor.table.you is None
    assert await impostor.asks(intents.TakeSeat()) == "no_free_seat"
    await impostor.drops()
    back = await club.visit(identity=None, code=f"{secret[:4]}-{secret[4:]}".lower())
    assert (back.table.you, back.view.hand, back.visitor.name) == (0, hand, "Kim")


async def test_a_second_window_takes_the_seat_from_a_link_that_may_be_dead(club, ada, bob):
    await club.table_for(ada, bob)
    again = await club.visit("Ada")
    assert (again.table.you, ada.last(messages.LeftTable).reason) == (0, "moved")
    await ada.drops()
    assert not bob.table.seats[0].away


@pytest.mark.parametrize("game", ["cubirds", "gobbit"])
async def test_a_late_friend_takes_over_a_bot_at_a_private_table_if_the_players_agree(club, ada, bob, game):
    await bob.asks(intents.EnterCode(await club.table_for(ada, game=game, bots=2, private=True)))
    assert await bob.asks(intents.Play(0, {"draw": True})) == "not_seated"
    await bob.asks(intents.TakeSeat())
    assert bob.table.you is None
    await ada.asks(intents.AnswerSeatRequest(ada.table.seat_request.number, True))
    assert bob.table.you == bob.view.seat == 1


async def test_leaving_and_coming_back_shows_no_second_hand(club, ada, bob):
    code = await club.table_for(ada, bob, bots=1)
    await bob.asks(intents.LeaveTable())
    assert ada.table.seats[1].covered
    await bob.asks(intents.EnterCode(code))
    assert bob.table.you == 1


async def test_an_abandoned_table_holds_still_is_put_away_and_can_be_resumed(club):
    guest = await club.visit("Kim", identity=None)
    await club.table_for(guest, bots=2)
    await guest.plays_turn()
    await guest.drops()
    await club.wait(1799)
    assert club.lobby.tables.by_code
    await club.wait(2)
    assert not club.lobby.tables.by_code
    back = await club.visit(identity=None, code=guest.table.rejoin_code)
    assert (back.position, back.view) == (guest.position, guest.view)


async def test_a_table_that_never_dealt_is_forgotten_after_a_day(club, ada):
    await club.table_for(ada, seats=2, start=False)
    await ada.drops()
    await club.wait(301)
    assert not club.lobby.tables.by_code
    await club.skip(days=1)
    assert club.sql("SELECT id FROM games UNION SELECT code FROM tables") == []


async def test_chat_is_plain_text_within_limits(club, ada, bob):
    await club.table_for(ada, bob)
    await ada.asks(intents.Say("\x1b[2J[/x] hi\u202e\nthere"))
    assert bob.last(messages.Said) == messages.Said("Ada", "[2J[/x] hi there", ada.table.seats[0].speaker)
    assert await ada.asks(intents.Say("x" * 201)) == "chat_too_long"
    assert [await ada.asks(intents.Say("x")) for _ in range(5)] == [None] * 4 + ["too_much_chat"]
    await club.wait(5)
    assert await ada.asks(intents.Say("x")) is None


async def test_before_the_deal_the_creators_seat_waits_longer_than_the_others(club, ada, bob):
    cy = await club.visit("Cy")
    await club.table_for(ada, bob, cy, start=False)
    await ada.drops()
    await bob.drops()
    await club.wait(290)
    assert cy.names == ["Ada", None, "Cy"]
    await club.wait(20)
    assert cy.names == [None, None, "Cy"]
