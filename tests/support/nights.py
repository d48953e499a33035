"""Club nights at a club with a fake clock."""

from cardtable.net.protocol import nights
from cardtable.net.protocol.nights import NightView


def follow_the_clock(club):
    start = 1_800_000_000 - club.clock.time()
    object.__setattr__(club.lobby.services, "date", lambda: start + club.clock.time())


def director(club):
    """Of the latest night."""
    return [*club.lobby.nights.directors.values()][-1]


async def open_night(club, *people, games=("cubirds",), rounds=2, **more):
    """The first of them opens it, and all join it."""
    follow_the_clock(club)
    assert await people[0].asks(nights.OpenNight("Friday", games, rounds, **more)) is None
    night = people[0].last(NightView).night
    for person in people[1:]:
        assert await person.asks(nights.JoinNight(night.id)) is None
    await club.wait(1)
    return night


async def start_round(club, opener):
    await club.wait(1)
    night = opener.last(NightView).night
    assert await opener.asks(nights.StartRound(night.id, night.round)) is None
    await club.wait(1)
