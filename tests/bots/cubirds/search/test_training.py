import numpy as np
import pytest

from cardtable.bots.cubirds.search.features import describe
from cardtable.bots.cubirds.search.network import Network, trained
from cardtable.bots.cubirds.search.policy import Policy
from cardtable.bots.cubirds.search.tables import CARDS, total
from scripts.train_cubirds import dealt, gradient, self_play, untrained


def test_the_script_makes_weights_of_the_shape_that_is_shipped():
    fresh = untrained(np.random.default_rng(0))
    assert [weights.shape for weights in fresh] == [weights.shape for weights in trained()]


def test_a_practice_deal_is_like_a_real_one():
    tables = dealt(50, 3, False, np.random.default_rng(0))
    assert (total(tables.rows > 0) == 3).all() and (total(tables.hands) == 8).all()
    assert (tables.deck + sum([*tables.rows, *tables.hands, *tables.collections]) == CARDS).all()


def test_self_play_gives_both_players_half_the_wins():
    examples = self_play(Policy(trained(), quick=True), dealt(40, 2, True, np.random.default_rng(0)))
    targets = np.concatenate([part.target for part in examples])
    assert (targets.min(), targets.max()) == (0, 1)
    assert targets.mean() == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("layer", Network._fields)
def test_the_gradient_is_the_slope_of_the_loss(layer):
    random = np.random.default_rng(0)
    network = Network(*(weights.astype(float) for weights in untrained(random)))
    features, target = describe(dealt(8, 2, False, random), np.zeros(8, bool)), random.random(8)
    nudge = random.normal(0, 1e-8, getattr(network, layer).shape)

    def loss(network):
        log_odds = network.run(features).log_odds
        return np.mean(np.logaddexp(0, log_odds) - target * log_odds)

    change = loss(network._replace(**{layer: getattr(network, layer) + nudge})) - loss(network)
    assert change == pytest.approx(
        (getattr(gradient(network, features, target), layer) * nudge).sum(), rel=1e-3
    )
