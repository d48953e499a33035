import numpy as np
import pytest

from cardtable.bots.cubirds.search.features import describe
from cardtable.bots.cubirds.search.tables import CARDS, SPECIES, total
from cardtable.bots.cubirds.search.worlds import heap, imagine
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
    careful, casual = (
        (worlds(state, history, 300, (0, belief)).hands[1, SPECIES.index(Species.DUCK)] > 0).mean()
        for belief in (0, 1)
    )
    assert casual < 0.35 and careful > 0.6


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
