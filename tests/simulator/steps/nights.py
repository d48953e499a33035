"""Club nights and leagues."""

from cardtable.net.protocol import nights
from tests.simulator.steps.club import at_a_host
from tests.simulator.steps.lobby import a_game
from tests.simulator.steps.step import in_lobby, step


def _knows_of_one(window):
    return at_a_host(window) and window.session.nights.listed


@step(0.04, at_a_host)
def open_night(window, chance):
    mix, pick = window.world.mix, chance.choice
    games = tuple(dict.fromkeys(a_game(mix, chance) for _ in range(2)))
    days = pick([1, 3]) if chance.random() < mix.slow_share else 0
    window.session.club.ask(
        nights.OpenNight(pick(["Friday", " "]), games, pick([1, 2, 3]), pick([0, 5, 900]), days)
    )


@step(1, _knows_of_one)
def join_night(window, chance):
    night = chance.choice(window.session.nights.listed)
    if in_lobby(window) and chance.random() < 0.3:
        window.session.enter_code(night.code, watch=chance.random() < 0.2)
    else:
        window.session.nights.join(night.id)


@step(1.2, _knows_of_one, steady=True)
def mind_night(window, chance):
    night = chance.choice(window.session.nights.listed)
    window.session.club.ask(
        chance.choice(
            [
                *[nights.StartRound(night.id, night.round)] * 3,
                *[nights.FollowNight(chance.choice([night.id, night.id, "", "none"]))] * 2,
                nights.RestFromNight(night.id),
                nights.RemoveFromNight(night.id, chance.randrange(-1, 5)),
                nights.EndNight(night.id),
            ]
        )
    )
