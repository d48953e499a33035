import pytest

from cardtable.bots.cubirds.hint import Hint
from cardtable.net.bot_pool import ThinkingError
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.codec import pack, read_payload
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.record import replay


async def test_a_move_is_on_disk_before_anyone_hears_of_it(club, ada, bob):
    await club.table_for(ada, bob)
    ada.visitor.receive(ada.a_move())
    assert ada.position == bob.position == 0
    on_disk = []
    bob.send = lambda update: on_disk.append(club.sql("SELECT move FROM moves"))
    await club.settle()
    assert [len(moves) for moves in on_disk] == [1]


async def test_an_intent_sent_twice_is_played_once(club, ada, bob):
    await club.table_for(ada, bob)
    move = ada.a_move()
    ada.visitor.receive(move)
    assert await ada.asks(move) == await ada.asks(move) == "stale"
    assert bob.position == 1


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ({"draw": True}, "wrong_phase"),
        ({"lay": "owl", "row": 9, "side": "left"}, "no_such_row"),
        ({"lay": "dodo", "row": 0, "side": "left"}, "malformed"),
        ({}, "malformed"),
    ],
)
async def test_an_illegal_move_changes_nothing(club, ada, bob, move, reason):
    await club.table_for(ada, bob)
    assert await ada.asks(intents.Play(0, move)) == reason
    assert await bob.asks(ada.a_move()) == "not_your_turn"
    assert bob.position == 0
    assert await ada.asks(ada.a_move()) is None


async def test_each_receiver_gets_only_their_own_view(club, ada, bob):
    code = await club.table_for(ada, bob)
    eve = await club.visit("Eve", code=code)
    await club.play_out(ada, bob)
    steps = list(replay((await club.store.game(ada.table.game_id)).record()))
    for person, seat in ((ada, 0), (bob, 1), (eve, None)):
        updates = [message for message in person.heard if isinstance(message, messages.Update)]
        assert len(updates) == len(steps)
        for update, step in zip(updates, steps, strict=True):
            assert pack(update.view) == pack(CUBIRDS.view(step.state, seat))
    assert eve.view.hand == {}
    assert bob.table.rejoin_code.encode() not in pack([*ada.heard, *eve.heard])


async def test_bots_move_at_a_pace_that_can_be_followed(club, ada):
    await club.table_for(ada, bots=1)
    await ada.plays_turn()
    before = ada.position
    await club.wait(1)
    assert ada.position == before
    await club.wait(1)
    assert ada.position == before + 1


async def test_when_the_clock_runs_out_a_bot_finishes_that_turn_only(club, ada, bob):
    await club.table_for(ada, bob, turn_seconds=15)
    assert ada.last(messages.Update).clock_ms == 15_000
    await club.wait(14)
    assert ada.position == 0
    await club.wait(6)
    assert (ada.view.turn, ada.last(messages.Refused).reason) == (1, "out_of_time")
    await bob.plays_turn()
    before = ada.position
    await club.wait(10)
    assert ada.position == before


async def test_hints_come_only_where_the_table_allows_them(club, ada, bob):
    await club.table_for(ada, await club.visit("Cy"))
    assert await ada.asks(intents.AskHint(0)) == "no_hints"
    await club.table_for(bob, await club.visit("Dan"), hints=True)
    await bob.asks(intents.AskHint(0))
    hint = read_payload(bob.last(messages.HintGiven).hint, Hint)
    assert CUBIRDS.read_move(hint.move) in bob.view.legal_moves()


async def test_a_rematch_deals_again_with_another_player_first(club, ada, bob):
    await club.table_for(ada, bob)
    assert await ada.asks(intents.Rematch()) == "not_now"
    await club.play_out(ada, bob)
    first = ada.table.game_id
    await ada.asks(intents.Rematch())
    assert bob.table.status == "over" and bob.table.seats[0].wants_rematch
    await bob.asks(intents.Rematch())
    assert (bob.table.status, bob.table.you, bob.position) == ("playing", 0, 0)
    assert bob.table.game_id != first
    assert (await club.store.game(first)).header.names == ["Ada", "Bob"]


async def test_a_coach_that_cannot_answer_is_a_refusal(club, ada, monkeypatch):
    async def fail(*_):
        raise ThinkingError

    monkeypatch.setattr(club.bot_pool, "hint", fail)
    monkeypatch.setattr(club.bot_pool, "judge", fail)
    await club.table_for(ada, bots=1, hints=True)
    assert await ada.asks(intents.AskHint(0)) == "coach_failed"
    await club.play_out(ada)
    assert await ada.asks(intents.AskReview(ada.table.game_id)) == "coach_failed"
