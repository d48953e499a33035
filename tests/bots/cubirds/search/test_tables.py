"""The fast rules are held to the real ones."""

from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

from cardtable.bots.cubirds.search.tables import MOST_UNSURE, NO_FLOCK, SPECIES, heap, random_dealer
from cardtable.bots.cubirds.search.worlds import imagine
from cardtable.rules.cubirds import Draw, Flock, Lay, apply, view_of
from cardtable.rules.cubirds.cards import counted, spread
from cardtable.rules.cubirds.events import Refilled, RoundEnded
from tests.bots.cubirds.positions import TABLES, decisions, position


def fast_copy(state, history):
    tables = imagine(view_of(state, state.turn), history, 1, np.random.default_rng(0))
    for place in range(tables.seats):
        tables.hands[place] = heap(state.hands[(state.turn + place) % tables.seats])
    tables.deck[:] = heap(Counter(state.deck))
    tables.seat += state.turn
    return tables


def scripted_dealer(state, after, events, move):
    """Deals the cards that the real rules dealt; a hand's, from the old deck first."""
    script = [card for event in events if isinstance(event, Refilled) for card in event.cards]
    hands = []
    if move == Draw(False):
        script += SPECIES[:2]  # the dealer is asked, but the cards are not taken
    if move == Draw(True):
        hands = [Counter(after.hands[state.turn]) - Counter(state.hands[state.turn])]
    elif any(isinstance(event, RoundEnded) for event in events):
        hands = [after.hands[(state.turn + place) % len(state.hands)] for place in range(len(state.hands))]
    for hand in hands:
        old = Counter(state.deck[len(script) :]) & Counter(hand)
        script += spread(old) + spread(Counter(hand) - old)
    return lambda deck, world: np.array([SPECIES.index(script.pop(0)) if script else len(SPECIES)])


def check_move(state, history, move):
    after, events = apply(state, move)
    tables = fast_copy(state, history)
    tables.dealer = scripted_dealer(state, after, events, move)
    if isinstance(move, Lay):
        row = np.array([move.row])
        may_draw = tables.lay(np.array([SPECIES.index(move.species)]), row, np.array([move.side == "right"]))
        tables.refill(row)
        assert may_draw[0] == (after.phase == "draw")
    elif isinstance(move, Draw):
        tables.draw(np.array([move.wanted]))
    else:
        tables.flock(np.array([SPECIES.index(move.species) if move.species else NO_FLOCK]))
    if after.phase in ("lay", "over"):
        shares = [(seat in after.winners) / max(1, len(after.winners)) for seat in range(tables.seats)]
        assert tables.end_turn()[:, 0].tolist() == pytest.approx(shares)
    if after.phase != "over":
        expected = fast_copy(after, (*history, *events))
        for copy in tables, expected:
            np.minimum(copy.unsure, MOST_UNSURE, out=copy.unsure)
        assert (tables.heaps.tolist(), tables.seat[0]) == (expected.heaps.tolist(), after.turn)
    return after


@pytest.mark.parametrize(("seats", "lay"), TABLES)
def test_every_move_of_a_game_has_the_same_effect(seats, lay):
    for state, history, move, after in decisions(["normal"] + ["random"] * (seats - 1), lay, seed=3):
        assert check_move(state, history, move) == after


@pytest.mark.parametrize("left", [0, 1])
@pytest.mark.parametrize("move", [Lay(SPECIES[3], 0, "right"), Lay(SPECIES[0], 0, "left")])
def test_the_last_cards(left, move):
    state = position("DFRRW W")
    hoard = counted(state.deck[left:] + spread(state.hands[1]))
    after = check_move(replace(state, deck=state.deck[:left], hands=(state.hands[0], hoard)), (), move)
    if after.phase == "draw":
        after = check_move(after, (), Draw(True))
    assert after.deck == ()


@pytest.mark.parametrize(("collections", "winners"), [("W RR", (0, 1)), ("W RRR", (1,))])
def test_a_short_deal_goes_to_the_largest_collection(collections, winners):
    state = position("FF W", collections=collections, phase="flock")
    long_row = tuple(sorted(state.rows[0] + state.deck[5:]))
    state = replace(state, rows=(long_row, *state.rows[1:]), deck=state.deck[:5])
    assert check_move(state, (), Flock(SPECIES[0])).winners == winners


def test_the_dealer_is_fair_and_games_of_one_world_share_their_luck():
    deck = np.tile(heap({SPECIES[0]: 1, SPECIES[7]: 3}), 8000)
    dealt = random_dealer(np.random.default_rng(1))(deck, np.tile(np.arange(4000), 2))
    assert (dealt[:4000] == dealt[4000:]).all()
    assert set(dealt.tolist()) == {0, 7}
    assert (dealt == 0).mean() == pytest.approx(0.25, abs=0.02)
