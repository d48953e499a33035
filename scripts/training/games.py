"""The games that the networks learn from."""

from typing import NamedTuple

import numpy as np

from cardtable.bots.cubirds.search import casual
from cardtable.bots.cubirds.search.features import Features, describe, glimpse
from cardtable.bots.cubirds.search.policy import DRAW, Policy, every_lay
from cardtable.bots.cubirds.search.tables import CARDS, Array, Tables, random_dealer, total
from cardtable.rules.cubirds.play import SHORTEST_ROW

MOST_TURNS = 400  # a longer game is lost by everyone
STRAGGLERS = 0.06  # this share of games is left unfinished, since a few games are slow to play in arrays
QUIZZED, QUIZ_EVERY = 24, 3  # in so many games, every so many turns, the judge weighs every lay for the scout
# By the number of players, the share of tables that lean to careful play. One casual rival teaches little.
CAREFUL_TABLES = {2: 0.85, 3: 0.5, 4: 0.35, 5: 0.4}
LEANINGS = (-6, -5, -4, -3, -1), (0, 1, 2, 3, 4, 5)  # in log odds that a player is casual


class Examples(NamedTuple):
    """For the judge."""

    features: Features
    chance: Array


class Quiz(NamedTuple):
    """For the scout: every lay in a few games, with the judge's opinion."""

    features: Features
    game: Array
    log_odds: Array


class Moment(NamedTuple):
    """One turn in each game that the network is to move in."""

    game: Array
    seat: Array
    planned: Features  # the turn's end as foreseen, before the refill and the draw
    reached: Features
    chance: Array


def dealt(games: int, seats: int, lay_all: bool, random: np.random.Generator) -> Tables:
    tables = Tables.empty(games, seats, lay_all, random_dealer(random))
    tables.deck += CARDS
    for row, places in zip(tables.rows, tables.places, strict=True):
        while (short := total(row) < SHORTEST_ROW).any():
            card = tables.take_card(short)
            tables.deck += card * row
            places += card * (row == 0) * total(row)
            row |= card
    everywhere = np.ones(games, bool)
    tables.deal_hands(everywhere)
    for collection in tables.collections:
        collection += tables.take_card(everywhere)
    return tables


def seat_casual_players(tables: Tables, random: np.random.Generator) -> Array:
    """By seat and game, who is one. The network is told only a chance, as it will be at a real table."""
    careful = random.random(len(tables)) < CAREFUL_TABLES[tables.seats]
    leaning = np.where(careful, *(random.choice(odds, len(tables)) for odds in LEANINGS))
    tables.casual[:] = 1 / (1 + np.exp(-random.normal(leaning, 1.5, tables.casual.shape)))
    tables.casual[random.integers(tables.seats, size=len(tables)), tables.world] = 0
    return random.random(tables.casual.shape) < tables.casual


def play(
    policy: Policy, tables: Tables, random: np.random.Generator, hindsight: float
) -> tuple[list[Examples], list[Quiz]]:
    """`hindsight` is TD's λ."""
    is_casual = seat_casual_players(tables, random)
    returns = np.zeros((tables.seats, len(tables)), np.float32)
    moments: list[Moment] = []
    quizzes: list[Quiz] = []
    for turn in range(MOST_TURNS):
        offhand = is_casual[tables.seat, tables.world]
        with tables.only(offhand) as theirs:
            if len(theirs):
                casual.play_turn(theirs, random)
        with tables.only(~offhand) as ours:
            if len(ours):
                if turn % QUIZ_EVERY == 0:
                    quizzes.append(_quiz(policy, ours.pick(random.permutation(len(ours))[:QUIZZED])))
                moments.append(_play_turn(policy, ours))
        returns[:, tables.world] = shares = tables.end_turn()
        tables = tables.pick(np.flatnonzero(~shares.any(axis=0)))
        if len(tables) <= STRAGGLERS * returns.shape[1]:
            returns[:, tables.world] = np.nan
            break
    return _examples(moments, returns, hindsight), quizzes


def _play_turn(policy: Policy, tables: Tables) -> Moment:
    species, row, right, ending, _ = policy.best_lays(tables)
    may_draw = tables.lay(species, row, right)
    plan = tables.pick(np.arange(len(tables)))
    plan.flock(ending)
    tables.refill(row)
    winning = policy.finish_turn(tables, may_draw)
    planned, reached = describe(plan, ending == DRAW), describe(tables, np.zeros_like(may_draw))
    return Moment(tables.world, tables.seat, planned, reached, winning)


def _quiz(policy: Policy, tables: Tables) -> Quiz:
    lays = every_lay(tables)
    opinions = Policy(policy.networks, policy.breadth).best_endings(lays.after, lays.may_draw, hasty=True)
    return Quiz(glimpse(lays.after, lays.may_draw), lays.game, opinions.log_odds)


def _examples(moments: list[Moment], returns: Array, hindsight: float) -> list[Examples]:
    """TD(λ), from the last turn back. An unfinished game ends on the network's own estimate."""
    examples = []
    for game, seat, planned, reached, winning in reversed(moments):
        later = returns[seat, game]
        later = np.where((winning == 1) | np.isnan(later), winning, later)
        returns[seat, game] = now = hindsight * later + (1 - hindsight) * winning
        examples += [Examples(reached, later), Examples(planned, now)]
    return examples
