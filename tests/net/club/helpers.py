"""Short ways to finish games and to link devices."""

from itertools import count

from cardtable.net.club.result import Placing, Result
from cardtable.net.protocol import club_intents, club_messages
from cardtable.net.store import results

_numbers = count()


def placing(who, won=False, **more):
    """A name is a player with a key of that name, and a level is a bot."""
    if who in ("easy", "normal", "hard"):
        return Placing("Bix", None, won, bot=who, **more)
    return Placing(who, f"key:{who}", won, **more)


def result(winner, *losers, game="cubirds", rated=True):
    seats = [(winner, True), *((loser, False) for loser in losers)]
    placings = tuple(who if isinstance(who, Placing) else placing(who, won) for who, won in seats)
    return Result(f"game{next(_numbers)}", game, 1_700_000_000, rated, placings)


async def record(club, *finished):
    """Returns the last one's changes of rating."""
    return await club.store._database.write(lambda at: [results.record(at, each) for each in finished][-1])


async def page(person, who=""):
    assert await person.asks(club_intents.AskProfile(who)) is None
    return person.last(club_messages.Profile)


async def ladder(person, game="cubirds"):
    assert await person.asks(club_intents.AskLadder(game)) is None
    return person.last(club_messages.Ladder)


async def devices(person):
    assert await person.asks(club_intents.AskDevices()) is None
    return person.last(club_messages.Devices).devices


async def link_code(person):
    assert await person.asks(club_intents.AskLinkCode()) is None
    return person.last(club_messages.LinkCode).code


async def link(device, owner):
    assert await device.asks(club_intents.LinkDevice(await link_code(owner), confirmed=True)) is None
    return device


async def ratings_agree(club):
    stored, rebuilt = await club.store.club.stored_and_rebuilt_ratings()
    return stored and stored == rebuilt
