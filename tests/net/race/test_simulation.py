from math import nan
from statistics import mean

import pytest

from cardtable.bots.gobbit import Reflex
from cardtable.net.race import simulation
from cardtable.net.race.duration import minutes
from cardtable.net.race.simulation import BotError, EndlessRoundError, Simulation, finish_round, play_game
from cardtable.rules.gobbit.events import RoundWon
from cardtable.rules.gobbit.moves import Options, Slap
from cardtable.rules.gobbit.play import apply, deal

ROUND = Options(target=1)


class Answers:
    def __init__(self, answer):
        self.react = lambda view: answer()


@pytest.mark.parametrize("seats", [2, 5, 8])
@pytest.mark.parametrize("variants", [False, True])
def test_a_simulated_game_replays_to_its_end(seats, variants):
    options = Options(expert=variants, circle=variants, target=1)
    played = play_game(options, (["hard", "easy", "random", "normal"] * 2)[:seats], seed=3)
    state = deal(options, seats, 3)
    for move in played.moves:
        state, _ = apply(state, move)
    assert state == played.state
    assert state.phase == "over"


def test_a_seed_repeats():
    assert play_game(ROUND, ["easy", "hard"], seed=4) == play_game(ROUND, ["easy", "hard"], seed=4)


def test_finishing_a_round_stops_at_its_end():
    state, ends = deal(Options(target=99), 3, 5), []
    for move in finish_round(state, {1: "normal", 2: "normal"}, seed=5):
        state, events = apply(state, move)
        ends.append(isinstance(events[-1], RoundWon))
    assert ends[-1]
    assert sum(ends) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: None, "not iterable"),
        (lambda: ["slap"], "expected a Reflex"),
        (lambda: [Reflex(Slap(0, 0), 400)], "slapped for seat 0"),
        (lambda: [Reflex(Slap(1, 7), 400)], "no pile 7"),
        (lambda: [Reflex(Slap(1, 0, say="cat"), 400)], "cat"),
        (lambda: [Reflex(Slap(1, 0), nan)], "not a reaction time"),
        (lambda: [Reflex(Slap(1, 0), -1)], "not a reaction time"),
        (lambda: iter(lambda: Reflex(Slap(1, 0), 400), None), "more than 32"),
    ],
)
def test_a_faulty_bot_is_named_by_its_seat(answer, cause):
    with pytest.raises(BotError, match=f"seat 1 .*{cause}") as raised:
        play_game(ROUND, ["easy", Answers(answer)], seed=1)
    assert raised.value.seat == 1


def test_a_round_has_a_bounded_length(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_ROUND_MOVES", 10)
    with pytest.raises(EndlessRoundError):
        play_game(ROUND, ["easy", "easy"], seed=1)


@pytest.mark.parametrize(("seats", "target", "level"), [(2, 12, "hard"), (4, 1, "easy"), (3, 12, "normal")])
def test_the_estimated_length_is_near_the_simulated_one(seats, target, level):
    lengths = []
    for seed in range(10):
        game = Simulation(deal(Options(target=target), seats, seed), dict.fromkeys(range(seats), level), seed)
        game.play_game()
        lengths.append(game.now / 60_000)
    assert minutes(seats, target, level) == pytest.approx(mean(lengths), rel=0.35)
