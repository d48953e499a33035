import pytest

from cardtable.rules.cubirds import Draw, Flock, Lay
from cardtable.rules.cubirds.cards import Species
from tests.bots.cubirds.positions import choice, position

ROBINS_OR_A_FLAMINGO = position("DPF W", rows="DRRRR PFW MWT MWT")


def test_greedy_captures_the_most_cards():
    assert choice("greedy", ROBINS_OR_A_FLAMINGO) == Lay(Species.DUCK, 0, "right")


def test_tempo_goes_for_the_flock():
    assert choice("tempo", ROBINS_OR_A_FLAMINGO) == Lay(Species.PARROT, 1, "right")


@pytest.mark.parametrize(
    ("name", "hand", "draws"), [("greedy", "", True), ("tempo", "RW", False), ("tempo", "RWO", True)]
)
def test_who_draws(name, hand, draws):
    assert choice(name, position(f"{hand} W", phase="draw")) == Draw(draws)


@pytest.mark.parametrize("name", ["greedy", "tempo"])
def test_a_big_flock_goes_before_a_small_one(name):
    assert choice(name, position("FFOOOO W", phase="flock")) == Flock(Species.OWL)


@pytest.mark.parametrize("name", ["greedy", "tempo"])
def test_ties_are_broken_at_random(name):
    state = position("FFOOO W", phase="flock")
    assert {choice(name, state, seed=seed).species for seed in range(20)} == {Species.FLAMINGO, Species.OWL}
