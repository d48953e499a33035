import time

import pytest
from msgspec import to_builtins

from cardtable.bots.cubirds.yardsticks import Tempo
from cardtable.bots.kinds import Judgement
from cardtable.net.lobby.coaching import puzzles
from cardtable.net.protocol import coaching, intents, messages
from cardtable.net.protocol.codec import read_payload
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.record import read_record, replay
from tests.net.club.helpers import link
from tests.support.club import Club


class FixedCoach:
    """The last legal move is the best, the one before it as good, and any other a clear mistake."""

    def __init__(self):
        self.asked = 0

    async def __call__(self, game, view, history, move, seed, asker):
        self.asked += 1
        legal = view.legal_moves()
        best = move if move in legal[-2:] else legal[-1]
        return Judgement(0.5 if best == move else 0.3, 0.5, to_builtins(best))


@pytest.fixture
async def ada(club):
    """She has finished a game against a bot, and is still at its table."""
    club.bot_pool.judge = FixedCoach()
    ada = await club.visit("Ada")
    await club.table_for(ada, bots=1, options={"lay": "all"})
    await club.play_out(ada)
    await ada.asks(intents.AskRecord(ada.table.game_id))
    ada.steps = list(replay(read_record(ada.last(messages.RecordGiven).text.encode())))
    ada.decisions = [n for n, step in enumerate(ada.steps[:-1]) if step.state.turn == 0]
    return ada


def seen(person):
    return read_payload(person.last(coaching.PracticeUpdate).view, CUBIRDS.view_type)


async def plays(person, move):
    position = person.last(coaching.PracticeUpdate).position
    return await person.asks(coaching.PracticeMove(position, to_builtins(move)))


async def test_a_try_starts_where_the_player_stood_is_played_to_its_end_and_changes_nothing(club, ada):
    table, stored, number = ada.table, club.sql("SELECT count(*) FROM moves"), ada.decisions[-4]
    assert await ada.asks(coaching.TryAgain(table.game_id, number)) is None
    assert seen(ada) == CUBIRDS.view(ada.steps[number].state, 0)
    while not ada.last(coaching.PracticeUpdate).outcome:
        assert await plays(ada, Tempo(1, 1.0).choose(seen(ada), [])) is None
        await club.wait(2)
    assert await plays(ada, ada.steps[number + 1].move) == "stale"
    assert ada.table is table and club.sql("SELECT count(*) FROM moves") == stored


async def test_each_try_deals_the_hidden_cards_afresh(ada):
    answers = set()
    for _ in range(4):
        await ada.asks(coaching.TryAgain(ada.table.game_id, 0))
        await plays(ada, ada.steps[1].move)
        while seen(ada).phase != "lay":
            await plays(ada, seen(ada).legal_moves()[0])
        answers.add(repr(seen(ada)))
    assert len(answers) == 4


async def test_only_ones_own_decisions_in_ones_own_finished_games_can_be_tried(club, ada):
    bob, game = await club.visit("Bob"), ada.table.game_id
    assert await bob.asks(coaching.TryAgain(game, 0)) == "no_such_game"
    await club.table_for(bob, bots=1)
    assert await bob.asks(coaching.TryAgain(bob.table.game_id, 0)) == "still_in_play"
    rivals_move = next(n for n in range(99) if n not in ada.decisions)
    for number in (-1, rivals_move, 10**9):
        assert await ada.asks(coaching.TryAgain(game, number)) == "not_your_turn"
    assert await ada.asks(coaching.PracticeMove(0, {"draw": True})) == "stale"
    assert await ada.asks(coaching.AskPuzzle("gobbit")) == "unknown_game"


async def test_a_bad_move_in_practice_is_refused_and_costs_nothing(ada):
    for begin in (coaching.TryAgain(ada.table.game_id, 0), coaching.AskPuzzle("cubirds")):
        await ada.asks(begin)
        assert await plays(ada, {"lay": "dodo"}) == "malformed"
        assert await plays(ada, {"draw": True}) not in (None, "stale")
        assert await plays(ada, seen(ada).legal_moves()[-1]) is None


async def test_a_game_is_searched_for_puzzles_once_and_they_outlive_a_restart(club, ada):
    await ada.asks(coaching.AskPuzzle("cubirds"))
    first = ada.last(coaching.PracticeBegun)
    assert first.puzzles_due == puzzles.MOST_FROM_A_GAME and ada.last(coaching.SeekingPuzzles)
    assert seen(ada) == CUBIRDS.view(ada.steps[first.number].state, 0)
    await club.lobby.close()
    async with Club(club.folder) as again:
        again.bot_pool.judge = coach = FixedCoach()
        ada = await again.visit("Ada")
        await ada.asks(coaching.AskPuzzle("cubirds"))
        assert ada.last(coaching.PracticeBegun) == first and coach.asked == 0


async def test_a_missed_puzzle_comes_back_soon_and_a_solved_one_once_more(club, ada):
    now = [time.time()]
    object.__setattr__(club.lobby.services, "date", lambda: now[0])

    async def answers(choose):
        results = []
        while True:
            await ada.asks(coaching.AskPuzzle("cubirds"))
            if isinstance(ada.heard[-1], coaching.NoPuzzle):
                return results, ada.heard[-1].next_in_seconds
            await plays(ada, choose(seen(ada).legal_moves(), ada.last(coaching.PracticeBegun).number))
            results.append(ada.last(coaching.PuzzleJudged).solved)

    assert await answers(lambda _, number: ada.steps[number + 1].move) == ([False] * 3, 600)
    now[0] += 600
    assert await answers(lambda legal, _: legal[-2]) == ([True] * 3, 3 * 86_400)
    now[0] += 3 * 86_400
    assert await answers(lambda legal, _: legal[-1]) == ([True] * 3, None)


@pytest.mark.parametrize("searched_before", [False, True])
async def test_no_puzzle_comes_from_a_game_whose_review_has_just_shown_the_answers(
    club, ada, searched_before
):
    now = [time.time()]
    object.__setattr__(club.lobby.services, "date", lambda: now[0])
    if searched_before:
        await ada.asks(coaching.AskPuzzle("cubirds"))
    await ada.asks(intents.AskReview(ada.table.game_id))
    await ada.asks(coaching.AskPuzzle("cubirds"))
    assert ada.heard[-1] == coaching.NoPuzzle(puzzles.REVIEWED_SECONDS)
    now[0] += puzzles.REVIEWED_SECONDS
    await ada.asks(coaching.AskPuzzle("cubirds"))
    assert isinstance(ada.heard[-1], coaching.PracticeUpdate)


@pytest.mark.parametrize("hints", [False, True])
async def test_no_puzzle_is_a_position_where_a_hint_showed_the_answer(club, hints):
    club.bot_pool.judge = FixedCoach()
    bob = await club.visit("Bob")
    await club.table_for(bob, bots=1, options={"lay": "all"})
    for _ in range(3):
        if hints:
            assert await bob.asks(intents.AskHint(bob.position)) is None
        await bob.asks(intents.Play(bob.position, to_builtins(bob.view.legal_moves()[0])))
        while not bob.view.legal_moves():
            await club.wait(1)
    await bob.concedes()
    await bob.asks(coaching.AskPuzzle("cubirds"))
    assert bool(bob.last(coaching.NoPuzzle)) == hints != bool(bob.last(coaching.PracticeBegun))


async def test_a_puzzle_whose_game_is_damaged_is_reported_once(club, ada):
    await ada.asks(coaching.AskPuzzle("cubirds"))
    club.sql("UPDATE moves SET move = ? WHERE number = 1", '{"lay": "dodo"}')
    assert await ada.asks(coaching.AskPuzzle("cubirds")) == "damaged_game"
    assert await ada.asks(coaching.AskPuzzle("cubirds")) is None
    assert ada.last(coaching.NoPuzzle) == coaching.NoPuzzle()


async def test_a_profile_with_two_seats_in_a_game_gets_the_puzzles_of_each(club):
    club.bot_pool.judge = FixedCoach()
    ada, spare = await club.visit("Ada"), await club.visit("Spare")
    await club.table_for(ada, spare)
    await club.play_rounds(ada, spare)
    await spare.concedes()
    for person in (ada, spare):
        await person.asks(intents.LeaveTable())
    await link(spare, ada)
    seats = set()
    while not await ada.asks(coaching.AskPuzzle("cubirds")) and not isinstance(
        ada.heard[-1], coaching.NoPuzzle
    ):
        seats.add(ada.last(coaching.PracticeBegun).seat)
        await plays(ada, seen(ada).legal_moves()[-1])
    assert seats == {0, 1}


async def test_a_game_in_which_their_seat_was_given_away_holds_up_no_puzzle(club, bob):
    club.bot_pool.judge = FixedCoach()
    ada = await club.visit("Ada")
    eve = await club.visit("Eve", code=await club.table_for(ada, bob, rated=False))
    await bob.asks(intents.LeaveTable())
    await ada.asks(ada.table.offered(intents.GiveSeat))
    await eve.concedes()
    assert await bob.asks(coaching.AskPuzzle("cubirds")) is None
    assert bob.last(coaching.NoPuzzle) == coaching.NoPuzzle()
