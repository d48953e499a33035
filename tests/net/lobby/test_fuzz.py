"""Any intents in any order, from people who come and go, leave every table sound."""

import asyncio
import logging
import random

import pytest

from cardtable.net.protocol import club_intents, club_messages, intents
from cardtable.rules.record import last_state
from tests.support.club import Club


def random_intent(chance, club, person):
    tables, pick = list(club.lobby.tables.by_code.values()), chance.choice
    seats = [seat for table in tables for _, seat in table.seating.people()]
    code = pick(["", "??", *(table.code for table in tables * 3), *(seat.rejoin_code for seat in seats)])
    game_id, game = (
        pick(["", *(table.header.id for table in tables)]),
        pick(["cubirds", "gobbit"] * 4 + ["go"]),
    )
    number, flag = chance.randrange(-1, 6), chance.random() < 0.5
    table = person.visitor.table
    if table and table.status == "playing" and not table.real_time and person.view.legal_moves() and flag:
        return person.a_move()
    options = {"target": 1} if game == "gobbit" else {}
    setup = intents.Setup(game, number, options, pick([0, 1]), "easy", flag, False, pick([0, 5]), "fast")
    return pick(
        [
            intents.OpenTable(setup),
            intents.QuickPlay("gobbit"),
            *[intents.EnterCode(code, chance.random() < 0.2)] * 3,
            intents.ResumeGame(game_id),
            intents.AskRecord(game_id),
            intents.AskHistory(),
            intents.Rename(pick(["Ada", "Bix", "", "é" * 20])),
            intents.TakeSeat(),
            intents.AnswerSeatRequest(number, chance.random() < 0.8),
            intents.Mute(pick(club.lobby.visitors).speaker, flag),
            intents.AddBot("easy"),
            intents.ClearSeat(number),
            intents.StartGame(
                flag and not (table and table.header.setup.level != "easy" and not table.real_time)
            ),
            intents.LeaveTable(),
            intents.Rematch(),
            intents.Say(pick(["hi", "/yes"])),
            intents.SetPace("fast"),
            intents.Pause(flag),
            intents.Play(number, {"draw": flag}),
            intents.SlapPile(number, pick([number, "cemetery"]), pick([None, -1, 300, 1e99, float("nan")])),
            intents.FlipCard(number, 300),
            intents.SetAutoFlip(flag),
            intents.SkipRound(),
            intents.Pong(number),
            *[random_club_intent(chance, club, person)] * 5,
        ]
    )


def random_club_intent(chance, club, person):
    pick = chance.choice
    other = pick(club.lobby.visitors)
    code = other.peer.last(club_messages.LinkCode | club_messages.ReturnCode)
    devices = person.last(club_messages.Devices)
    return pick(
        [
            *[club_intents.AskLinkCode(), club_intents.LinkDevice(code.code if code else "", True)] * 2,
            club_intents.UnlinkDevice(pick(devices.devices).id if devices and devices.devices else ""),
            club_intents.ClaimProfile(),
            club_intents.DeleteProfile(),
            club_intents.AskProfile(other.speaker),
            club_intents.Invite(other.speaker),
            club_intents.Follow(other.speaker),
            club_intents.SayInLobby("hi"),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
async def test_random_intents_never_break_a_table(tmp_path, caplog, seed):
    chance, faults = random.Random(seed), []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context))
    async with Club(tmp_path, code_guesses=10_000, link_guesses=10_000, abandon_seconds=60) as club:
        people = [await club.visit(f"P{n}", identity=None if n % 2 else "") for n in range(5)]
        for _ in range(700):
            n = chance.randrange(len(people))
            if chance.random() < 0.05:
                people[n].visitor.gone()
                people[n] = await club.visit(f"P{n % 4}", identity=None if n % 2 else "")
            # Not always settling lets intents meet writes that are still under way.
            people[n].visitor.receive(random_intent(chance, club, people[n]))
            if chance.random() < 0.4:
                await club.settle()
                await club.wait(chance.choice([0, 0, 0.5, 0.5, 2, 12]))
        await club.settle()
        for table in club.lobby.tables.by_code.values():
            assert all(player.table is table for _, player in table.seating.audience())
            if table.director:
                stored = await club.store.game(table.header.id)
                assert last_state(stored.record()) == table.director.match.state
        assert any(listing.moves for listing in await club.store.all_games())
        stored, rebuilt = await club.store.club.stored_and_rebuilt_ratings()
        assert stored == rebuilt
        for visitor in club.lobby.visitors:
            if visitor.device:
                assert visitor.identity == (await club.store.club.household_of(visitor.device)).profile
    assert not faults
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
