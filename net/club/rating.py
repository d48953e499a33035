"""Ratings, by openskill's Bradley-Terry model, on a scale like Elo's. Bots are fixed points on it."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from cardtable.bots.kinds import LEVELS, Ladder
from cardtable.net.protocol.club_messages import Anchor

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

START = 1500  # a newcomer's rating, and that of the level `normal`
LOWEST_SHOWN = 100
PROVISIONAL_GAMES = 10

_MU, _SIGMA, _BETA = 25.0, 25 / 3, 25 / 6  # openskill's defaults
_DRIFT = 25 / 300  # the doubt that each game adds, so that a rating can follow someone who improves
_POINTS = 30  # for one unit of mu: a lead of 400 is then odds of about 10 to 1
_ANCHOR_SIGMA = 0.01


class Skill(NamedTuple):
    mu: float = _MU
    sigma: float = _SIGMA


def points(mu: float) -> int:
    return max(LOWEST_SHOWN, round(START + (mu - _MU) * _POINTS))


def is_provisional(games: int) -> bool:
    return games < PROVISIONAL_GAMES


def anchor(ladder: Ladder, rung: int) -> float:
    """A bot's mu, from the odds by which each rung beats the one below."""
    return _MU + (rung - ladder.rung_of("normal")) * ladder.odds * sqrt(2) * _BETA


def anchors(ladder: Ladder) -> tuple[Anchor, ...]:
    return tuple(Anchor(level, points(anchor(ladder, ladder.rung_of(level)))) for level in LEVELS)


def anchored(mu: float) -> Skill:
    return Skill(mu, _ANCHOR_SIGMA)


@cache
def model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull  # 30 ms, which most starts can do without

    return BradleyTerryFull(_MU, _SIGMA, _BETA, tau=0.0)


def after_game(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Each seat has beaten those ranked below it. Seats of one rank say nothing about each other.

    They are rated in pairs, because openskill gives tied seats one average change, which an anchor among
    them would water down. A large table counts for little more than a duel.
    """
    before = [model().rating(mu, sqrt(sigma**2 + _DRIFT**2)) for mu, sigma in skills]
    mus, sigmas = [rating.mu for rating in before], [rating.sigma for rating in before]
    weight = 2 / max(2, len(skills))
    for winner, loser in permutations(range(len(skills)), 2):
        if ranks[winner] < ranks[loser]:
            duel = model().rate([[before[winner]], [before[loser]]])
            for seat, (after,) in zip((winner, loser), duel, strict=True):
                mus[seat] += weight * (after.mu - before[seat].mu)
                sigmas[seat] *= (after.sigma / before[seat].sigma) ** weight
    return [Skill(mu, sigma) for mu, sigma in zip(mus, sigmas, strict=True)]
