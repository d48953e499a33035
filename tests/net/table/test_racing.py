from cardtable.net.protocol import intents, messages
from tests.support.club import Club


def beat(person):
    return person.last(messages.Update).race.beat


async def test_a_player_who_does_not_flip_is_flipped_for(club, ada, bob):
    await club.table_for(ada, bob, game="gobbit")
    assert await bob.asks(intents.FlipCard(beat(bob), 200)) == "not_your_turn"
    await club.wait(2)
    assert ada.position == 0
    await club.wait(5)
    assert ada.view.faces[0] is not None


async def test_a_slap_cannot_be_played_past_the_referee(club, ada, bob):
    await club.table_for(ada, bob, game="gobbit")
    assert await ada.asks(intents.Play(0, {"flip": 0})) == "not_now"
    assert await ada.asks(intents.SlapPile(999, 1, 300)) == "no_such_beat"
    assert await ada.asks(intents.SkipRound()) == "solo_only"


async def test_everyone_is_told_each_seats_lag(club, ada, bob):
    await club.table_for(ada, bob, game="gobbit", bots=1)
    for ms in (100, 900, 110):
        bob.visitor.note_round_trip(ms)
    await club.wait(1.1)
    assert ada.last(messages.Lags).round_trips_ms == (0, 110, None)


async def test_everyone_is_told_of_an_extra_allowance(club, ada, bob):
    await club.table_for(ada, bob, game="gobbit", bots=1)
    for ms in (100, 100, 100, 400, 400):
        bob.visitor.note_round_trip(ms)
    await club.wait(1.1)
    assert ada.last(messages.Lags).extras_ms == (0, 300, 0)


async def test_solo_play_pauses_and_skips_to_the_end_of_the_round(tmp_path):
    async with Club(tmp_path, "solo") as club:
        ada = await club.visit("Ada")
        await club.table_for(ada, game="gobbit", bots=7, options={"target": 1})
        assert await ada.asks(intents.SkipRound()) == "not_now"
        await ada.asks(intents.Pause(True))
        await club.wait(60)
        assert ada.position == 0
        await ada.asks(intents.Pause(False))
        while ada.view.has_cards(0):
            await club.wait(0.5)
            await ada.asks(intents.SlapPile(beat(ada), "cemetery", 400))
        assert ada.table.status == "playing"
        await ada.asks(intents.SkipRound())
        await club.wait(0.01)
        assert ada.table.status == "over"
        assert len(ada.last(messages.Update).race.tallies) == 8
