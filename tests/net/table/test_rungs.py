"""Bots between the levels, and the level `auto`."""

from cardtable.bots import ROSTERS
from cardtable.net.protocol import intents

LADDER = ROSTERS["cubirds"].ladder


async def test_a_table_mixes_rungs_and_each_plays_as_its_own(club, ada, monkeypatch):
    asked, choose = [], club.bot_pool.choose
    monkeypatch.setattr(club.bot_pool, "choose", lambda *job: asked.append(job[1]) or choose(*job))
    await club.table_for(ada, seats=3, bots=1, rung=2, start=False)
    assert await ada.asks(intents.AddBot("hard", rung=0)) == "bad_setup"
    await ada.asks(intents.AddBot("hard", rung=6))
    assert [(seat.bot, seat.rung) for seat in ada.table.seats[1:]] == [("normal", 6), ("easy", 2)]
    await ada.asks(intents.StartGame(fill=False))
    await ada.plays_turn()
    await club.wait(10)
    assert list(dict.fromkeys(asked)) == [LADDER.bot(6), LADDER.bot(2)]


async def test_bots_that_were_chosen_one_by_one_stay_until_the_game_changes(club, ada):
    await club.table_for(ada, seats=3, start=False)
    await ada.asks(intents.AddBot("easy", rung=9))
    await ada.asks(intents.ChangeSetup(intents.Setup("cubirds", 4, bots=2, level="easy")))
    assert [seat and seat.rung for seat in ada.table.seats] == [None, 9, None, None]
    await ada.asks(intents.ChangeSetup(intents.Setup("gobbit", 2, bots=1, rung=30)))
    assert [seat.rung for seat in ada.table.seats] == [None, 30]


async def test_auto_follows_the_results_and_holds_still_during_a_game(club, ada):
    def rung():
        return next(seat.rung for seat in ada.table.seats if seat.auto)

    await club.table_for(ada, seats=2, auto=True, start=False)
    await ada.asks(intents.AddBot("easy"))
    assert rung() == LADDER.first
    for _ in range(2):
        await ada.asks(intents.StartGame(fill=False))
        dealt = rung()
        await ada.concedes()
        assert rung() == dealt
    promised = ada.table.next_rung
    await ada.asks(intents.Rematch())
    assert (rung(), ada.table.next_rung) == (promised, None) and promised < LADDER.first
