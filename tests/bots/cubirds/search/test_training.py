import numpy as np
import pytest

from cardtable.bots.cubirds.search.features import describe, glimpse
from cardtable.bots.cubirds.search.network import Network, Networks, trained
from cardtable.bots.cubirds.search.policy import Policy
from cardtable.bots.cubirds.search.tables import CARDS, total
from scripts.train_cubirds import TERMS, School
from scripts.training.games import Examples, Quiz, dealt, play
from scripts.training.learning import CHOOSINESS, judge_gradient, scout_gradient, untrained


def test_the_script_makes_weights_of_the_shape_that_is_shipped(tmp_path):
    School(0, TERMS[-1].judge_widths, None).networks.save(path := tmp_path / "weights.npz")
    with path.open("rb") as file:
        for fresh, shipped in zip(Networks.read(file), trained(), strict=True):
            assert [weights.shape for weights in fresh] == [weights.shape for weights in shipped]


def test_a_judge_that_has_grown_judges_as_before():
    small = School(0, TERMS[0].judge_widths, None).networks
    large = School(1, TERMS[1].judge_widths, small).networks
    features = describe(dealt(20, 3, True, np.random.default_rng(0)), np.zeros(20, bool))
    assert large.judge.first.size > small.judge.first.size
    assert large.judge.run(features).log_odds == pytest.approx(small.judge.run(features).log_odds, abs=1e-5)


def test_a_practice_deal_is_like_a_real_one():
    tables = dealt(50, 3, False, np.random.default_rng(0))
    assert (total(tables.rows > 0) == 3).all() and (total(tables.hands) == 8).all()
    assert (tables.deck + sum([*tables.rows, *tables.hands, *tables.collections]) == CARDS).all()


def test_practice_games_are_won_and_lost():
    random = np.random.default_rng(0)
    examples, quizzes = play(Policy(trained(), 3), dealt(20, 2, True, random), random, hindsight=0.5)
    targets = np.concatenate([part.chance for part in examples])
    assert (targets.min(), targets.max()) == (0, 1) and quizzes
    assert 0.45 < targets.mean() < 0.7  # over half, since some rivals are casual


def judge_task(tables, random):
    examples = Examples(describe(tables, np.zeros(8, bool)), random.random(8))

    def loss(log_odds):
        return np.mean(np.logaddexp(0, log_odds) - examples.chance * log_odds)

    return examples, judge_gradient, loss


def scout_task(tables, random):
    quiz = Quiz(glimpse(tables, np.zeros(8, bool)), np.arange(8) // 4, random.random(8))

    def shares(scores):
        odds = np.exp(scores).reshape(2, 4)
        return odds / odds.sum(axis=1, keepdims=True)

    def loss(scores):
        return -(shares(quiz.log_odds * CHOOSINESS) * np.log(shares(scores))).sum() / 2

    return quiz, scout_gradient, loss


@pytest.mark.parametrize("task", [judge_task, scout_task])
@pytest.mark.parametrize("layer", Network._fields)
def test_the_gradient_is_the_slope_of_the_loss(task, layer):
    random = np.random.default_rng(0)
    lesson, gradient, loss = task(dealt(8, 2, False, random), random)
    network = Network(*(weights.astype(float) for weights in untrained(lesson.features, (9, 8, 7), random)))
    nudge = random.normal(0, 1e-7, getattr(network, layer).shape)
    nudged = network._replace(**{layer: getattr(network, layer) + nudge})
    change = loss(nudged.run(lesson.features).log_odds) - loss(network.run(lesson.features).log_odds)
    slope = getattr(gradient(network, lesson), layer)
    assert change == pytest.approx((slope * nudge).sum(), rel=1e-3, abs=1e-14)
