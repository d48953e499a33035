import numpy as np
import pytest

from cardtable.bots.cubirds.search.features import describe
from cardtable.bots.cubirds.search.tables import CARDS, SPECIES, heap, total
from cardtable.bots.cubirds.search.worlds import imagine
from cardtable.rules.cubirds import view_of
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.events import Drew, Laid
from tests.bots.cubirds.positions import cards, decisions, position


def worlds(state, history, number, casual=()):
    return imagine(view_of(state, state.turn), history, number, np.random.default_rng(0), casual)


def test_a_rival_holds_what_it_captured_and_only_new_cards_of_what_it_laid():
    history = [Laid(1, Species.ROBIN, 2, 0, "left", cards("OO")), Drew(1, 1)]
    rival = worlds(position("F OOWWWWWW", lay="all"), history, 300).hands[1]
    assert (total(rival) == 8).all()
    assert rival[SPECIES.index(Species.OWL)].min() == 2
    assert rival[SPECIES.index(Species.ROBIN)].max() == 1
    assert rival[SPECIES.index(Species.WARBLER)].max() > 1


def test_a_casual_rival_who_left_a_rich_capture_seldom_holds_the_bird_that_makes_it():
    state = position("F RRRRRRRR", rows="OOOD WWP WPM WPM", lay="all")
    history = [Laid(1, Species.WARBLER, 1, 1, "left", cards("R"))]
    unread, casual = (
        (worlds(state, history, 300, beliefs).hands[1, SPECIES.index(Species.DUCK)] > 0).mean()
        for beliefs in ((), (0, 1))
    )
    assert casual < 0.35 and unread > 0.6


def test_a_careful_rival_seldom_holds_a_flock_that_would_have_won():
    state = position("D RRRRRRRR", rows="DPM WWP WPM WPM", collections="W RRRFF")
    history = [Laid(1, Species.WARBLER, 1, 1, "left", cards("R"))]
    unread, careful = (
        (worlds(state, history, 1000, beliefs).hands[1, SPECIES.index(Species.FLAMINGO)] >= 2).mean()
        for beliefs in ((), (0, 0))
    )
    assert careful < unread / 3


def test_a_careful_rivals_play_brings_the_worlds_nearer_to_its_true_hand():
    unread, careful = np.mean(
        [
            [
                ((worlds(state, history, 100, beliefs).hands[1].mean(axis=1) - truth) ** 2).sum()
                for beliefs in ((), (0, 0))
            ]
            for seed in range(8)
            for state, history, _, _ in decisions(["hard"] * 2, ("one", "all")[seed % 2], seed)
            for truth in [heap(state.hands[1 - state.turn])[:, 0]]
            if state.phase == "lay"
        ],
        axis=0,
    )
    assert careful < 0.98 * unread


@pytest.mark.parametrize("lay", ["one", "all"])
def test_worlds_differ_only_in_what_the_network_is_not_told(lay):
    varied = 0
    for state, history, _, _ in decisions(["normal"] * 3, lay, seed=4):
        tables = worlds(state, history, 4, casual=(0, 0.9, 0.1))
        heaps = [tables.deck, tables.discard, *tables.rows, *tables.hands, *tables.collections]
        assert (sum(heaps) == CARDS).all()
        assert (tables.hands[0] == heap(state.hands[state.turn])).all()
        varied += (tables.hands != tables.hands[..., :1]).any()
        for features in describe(tables, np.zeros(4, bool)):
            assert np.allclose(features, features[..., :1])
    assert varied > 20
