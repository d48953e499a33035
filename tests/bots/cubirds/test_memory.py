from collections import Counter

import pytest

from cardtable.bots.cubirds.memory import recall
from cardtable.rules.cubirds import view_of
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.events import Drew, Flocked, Laid, RoundEnded
from tests.bots.cubirds.positions import TABLES, cards, decisions, position

VIEW = view_of(position("R W"), 0)
CAPTURE = Laid(1, Species.DUCK, 1, 0, "left", cards("OOOR"))


def test_captured_cards_are_remembered_until_they_are_laid():
    history = [CAPTURE, Laid(1, Species.OWL, 1, 0, "left", ())]
    assert recall(VIEW, history)[1].known == Counter(cards("OOR"))


def test_after_a_flock_only_new_cards_can_be_of_its_species():
    hand = recall(VIEW, [CAPTURE, Flocked(1, Species.OWL, 3, 1), Drew(1, 2)])[1]
    assert hand == (Counter(cards("R")), {Species.OWL: 2})


def test_a_new_round_wipes_the_memory():
    assert recall(VIEW, [CAPTURE, RoundEnded(0)])[1] == (Counter(), {})


@pytest.mark.parametrize(("seats", "lay"), TABLES)
def test_what_is_remembered_is_true_wherever_the_history_starts(seats, lay):
    for state, history, _, _ in decisions(["random"] * seats, lay, seed=1):
        for start in 0, len(history) // 2, max(0, len(history) - 5):
            memory = recall(view_of(state, state.turn), history[start:])
            for hand, (known, drawn_since) in zip(state.hands, memory, strict=True):
                assert known <= Counter(hand)
                assert all(hand.get(kind, 0) <= known[kind] + drawn for kind, drawn in drawn_since.items())
