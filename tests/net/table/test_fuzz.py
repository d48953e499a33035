"""Any intents in any order at one table, through restarts, leave it sound and every game counted once."""

import asyncio
import logging
import random

import pytest

from cardtable.net.protocol import intents, messages
from cardtable.rules.record import last_state
from tests.support.club import Club

NEW_MESSAGES = messages.TableEvent | messages.SlowGames | messages.Missed


def random_setup(chance):
    game, seats, pick = chance.choice(["cubirds", "cubirds", "gobbit"]), chance.randrange(2, 6), chance.choice
    options, days = ({"target": 1}, 0) if game == "gobbit" else ({}, pick([0, 0, 1]))
    more = {"turn_days": days, "rung": pick([None, 2]), "auto": game == "gobbit" and pick([True, False])}
    return intents.Setup(game, seats, options, pick([0, 1]), "easy", pick([True, False]), **more)


def random_intent(chance, person, code):
    table, pick = person.visitor.table, chance.choice
    if not table:
        return intents.EnterCode(code, watch=chance.random() < 0.2)
    if (
        table.status == "playing"
        and not table.real_time
        and person.view.legal_moves()
        and chance.random() < 0.6
    ):
        return person.a_move()
    seat, other, flag = chance.randrange(-1, 5), chance.randrange(-1, 5), chance.random() < 0.7
    return pick(
        [
            intents.ChangeSetup(random_setup(chance)),
            intents.AddBot("easy", pick([None, 1, 99]), pick([None, seat])),
            intents.ClearSeat(pick([*table.seating.bots(), -1])),
            intents.StandUp(seat),
            intents.SwapSeats(seat, other),
            *[intents.GiveSeat(seat, pick(["", *(one.speaker for one in table.seating.watchers)]))] * 2,
            intents.HandOver(seat),
            intents.SetHeadStart(seat, pick([-1, 0, 0, 1000, 2**63])),
            *[intents.StartGame(flag), intents.Rematch(), intents.TakeSeat()] * 2,
            intents.Ready(),
            intents.Pause(not flag),
            intents.Concede(table.header.id),
            intents.TakeBack(table.header.id),
            *[intents.AnswerTakeBack(table.take_backs.poll.number, flag)] * 2,
            intents.AnswerSeatRequest(table.consent.poll.number, flag),
            intents.SlapPile(1, seat, 300),
            intents.Say(pick(["/yes", "/no"])),
            intents.LeaveTable(),
        ]
    )


async def arrives(club, n):
    """The fourth has a released app, the fifth is a guest, and the sixth is the first's other window."""
    name = f"P{n % 5}"
    return await club.visit(name, identity=None if n == 4 else "", address=f"10.0.0.{n}", old=n == 3)


async def an_hour_of(club, chance, code):
    people = [await arrives(club, n) for n in range(6)]
    if not code:
        await people[0].asks(intents.OpenTable(random_setup(chance)))
        code = people[0].table.code
    for _ in range(250):
        n = chance.randrange(len(people))
        if chance.random() < 0.04:
            people[n].visitor.gone()
            await club.wait(chance.choice([0, 40]))
            people[n] = await arrives(club, n)
        # Not always settling lets intents meet writes that are still under way.
        people[n].visitor.receive(random_intent(chance, people[n], code))
        if chance.random() < 0.5:
            await club.settle()
            await club.wait(chance.choice([0, 0, 0.5, 4]))
    await club.settle()
    await club.wait(7)
    assert not any(isinstance(message, NEW_MESSAGES) for message in people[3].heard)
    for person in people:
        if table := person.visitor.table:
            assert (person.table.game_id, person.table.you) == (
                table.header.id,
                table.seating.seat_of(person.visitor),
            )
            stored = await club.store.game(table.header.id)
            assert stored.header == table.header or table.slow  # what each has seen is saved when they go
            assert stored.evening == table.books.evening
            assert not table.director or last_state(stored.record()) == table.director.match.state
    return code


@pytest.mark.parametrize("seed", range(2))
async def test_random_intents_never_break_an_evening(tmp_path, caplog, seed):
    chance, faults, code = random.Random(seed), [], None
    asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context))
    for _ in range(3):
        async with Club(tmp_path, changes_per_minute=10_000) as club:
            code = await an_hour_of(club, chance, code)
    assert not faults and not [record for record in caplog.records if record.levelno >= logging.ERROR]
    finished = club.sql("SELECT id FROM games WHERE winners IS NOT NULL ORDER BY id")
    assert finished == club.sql("SELECT game_id FROM results ORDER BY game_id")
    assert club.sql("SELECT json_extract(evening, '$.games') FROM tables") == [(len(finished) or None,)]
