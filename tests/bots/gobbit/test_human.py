from random import Random
from statistics import mean, median

import pytest
from msgspec.structs import replace
from msgspec.structs import replace as changed

from cardtable.bots.gobbit import ROSTER, Reflex
from cardtable.bots.gobbit.human import NORMAL, HumanLike
from cardtable.net.race.simulation import play_game
from cardtable.rules.gobbit.cards import Back
from cardtable.rules.gobbit.judge import judge
from cardtable.rules.gobbit.moves import CEMETERY, Options, Slap
from cardtable.rules.gobbit.view import view_of
from tests.net.race.arranged import showing

MEAL = view_of(showing("snake:red", "chameleon:red", "snake:blue"), 0)


def times(level, view):
    bot = ROSTER.bots[level](1, 1.0)
    return [reflex.ms for _ in range(1000) for reflex in bot.react(view)]


def wins(player, rivals, rounds):
    """How many single rounds the player takes, sitting in each seat in turn."""
    won = 0
    for seed in range(rounds):
        bots = list(rivals)
        bots.insert(seat := seed % (len(rivals) + 1), player(seed))
        won += play_game(Options(target=1), bots, seed).state.winners == (seat,)
    return won


def person(seed):
    return HumanLike(replace(NORMAL, median_ms=900), seed)


class Masher:
    """Hits every key, in any order, `gap` apart, as soon as the referee would take it for an answer."""

    def __init__(self, seed, gap):
        self.random, self.gap = Random(seed), gap

    def react(self, view):
        hits = self.random.sample([*view.seats, CEMETERY], len(view.seats) + 1)
        return [Reflex(Slap(view.seat, hit), 110 + place * self.gap) for place, hit in enumerate(hits)]


@pytest.mark.parametrize(("level", "ms"), [("easy", 1100), ("normal", 750), ("hard", 500)])
def test_reactions_have_the_levels_median_a_long_tail_and_some_misses(level, ms):
    sample = times(level, MEAL)
    assert median(sample) == pytest.approx(ms, rel=0.04)
    assert mean(sample) > median(sample)
    assert max(sample) - ms > 2 * (ms - min(sample))
    assert 750 < len(sample) < 990


def test_more_cards_or_an_expert_rule_slow_a_bot_down():
    crowded = view_of(showing("snake:red", "chameleon:red", *["snake:blue"] * 4), 0)
    usual = median(times("normal", MEAL))
    assert median(times("normal", crowded)) > 1.08 * usual
    assert median(times("normal", changed(MEAL, rule=Back.FEAST))) > 1.08 * usual


@pytest.mark.parametrize(
    ("flipped", "errors"),
    [("chameleon:blue", {"wrong_colour"}), ("mouchtik:red", {"not_prey"}), ("snake:blue", set())],
)
def test_a_bot_errs_only_on_a_near_miss(flipped, errors):
    before, after = (view_of(showing("snake:red", face), 0) for face in (None, flipped))
    bot = ROSTER.bots["easy"](1, 1.0)
    reflexes = [reflex for _ in range(200) for view in (before, after) for reflex in bot.react(view)]
    assert {judge(after, reflex.slap) for reflex in reflexes} == errors
    assert len(reflexes) < 25


def test_a_player_of_900_ms_usually_beats_easy_and_loses_to_hard():
    assert wins(person, ["easy"], 30) >= 21
    assert wins(person, ["hard"], 30) <= 3


@pytest.mark.parametrize("gap", [0, 60, 310])
def test_mashing_loses_even_to_slow_honest_play(gap):
    """It can still steal a duel by winning the calls, since other slaps are ignored while one is due."""
    assert wins(lambda seed: Masher(seed, gap), ["easy"], 30) <= 10
    assert wins(lambda seed: Masher(seed, gap), ["easy"] * 3, 8) == 0
