"""Each reason is held to its comment in hint.py, by playing the move under the real rules."""

from typing import get_args

from msgspec.structs import replace

from cardtable.bots.cubirds.hint import Hint, Reason
from cardtable.bots.cubirds.reasons import explain
from cardtable.rules.cubirds import CUBIRDS, Draw, Flock, Lay, apply, legal_moves, view_of
from cardtable.rules.cubirds.cards import BIRDS, Species, flock_worth, size
from cardtable.rules.cubirds.events import RoundEnded
from cardtable.rules.cubirds.winning import winning_species
from tests.bots.cubirds.positions import TABLES, decisions, position


def test_a_capture_that_completes_a_flock():
    hint = explain(view_of(position("DFW W", rows="DFR DPM DPM DPM"), 0), Lay(Species.DUCK, 0, "right"))
    assert hint == Hint({"lay": "duck", "row": 0, "side": "right"}, "lay_makes_flock", Species.FLAMINGO, 2)


def test_every_reason_is_used_and_is_true():
    states = [state for seats, lay in TABLES for state, *_ in decisions(["normal"] * seats, lay, seed=2)]
    states += [
        replace(position("RWOTD W"), deck=()),
        position("FFRW W", collections="FFF W", phase="flock"),
    ]
    used = set()
    for state in states:
        for move in legal_moves(state)[:: 3 if state.phase == "lay" else 1]:
            hint = explain(view_of(state, state.turn), move)
            assert CUBIRDS.read_move(hint.move) == move
            assert hint.reason.startswith(_KINDS[type(move)])
            assert _is_true(hint, state, move), (hint, state)
            used.add(hint.reason)
    assert used == set(get_args(Reason))


_KINDS = {Lay: "lay", Draw: ("draw", "pass"), Flock: ("flock", "hold")}


def _turn_ends(state, move):
    """Each way to finish the turn without a new draw: the state, and the last move's events."""
    after, events = apply(state, move)
    if after.phase in ("lay", "over"):
        return [(after, events)]
    return [end for step in legal_moves(after) if step != Draw(True) for end in _turn_ends(after, step)]


def _is_true(hint, state, move):
    me, bird, count = state.turn, hint.species, hint.count
    after, events = apply(state, move)
    before, hand, collection = state.hands[me], after.hands[me], after.collections[me]
    taken = events[0].captured if isinstance(move, Lay) else ()
    goal = bird and next((goal for goal in BIRDS[bird][1:] if goal > count), None)
    match hint.reason:
        case "lay_wins":
            return hand[bird] == count and any(end.winners == (me,) for end, _ in _turn_ends(state, move))
        case "lay_ends_round" | "pass_ends_round" | "flock_ends_round":
            most = max(size(cards) for seat, cards in enumerate(state.hands) if seat != me)
            ends = any(RoundEnded(me) in last or end.winners for end, last in _turn_ends(state, move))
            return ends and hint.seat != me and size(state.hands[hint.seat]) == count == most
        case "lay_makes_flock" | "lay_makes_big_flock":
            worth = 1 + ("big" in hint.reason)
            return hand[bird] == count and flock_worth(bird, count) == worth > flock_worth(
                bird, before.get(bird, 0)
            )
        case "lay_denies":
            wanted = bird in winning_species(state.collections[hint.seat])
            return wanted and hint.seat != me and taken.count(bird) == count > 0
        case "lay_keeps_flock":
            return bird != move.species and hand[bird] == count and flock_worth(bird, count)
        case "lay_collects":
            return bird in taken and hand[bird] == count and hint.needed == goal
        case "lay_sheds" | "pass_stays_small":
            return size(hand) == count > 0
        case "lay_draws":
            return after.phase == "draw" and bird == move.species
        case "lay_waits":
            return (bird, count) == (events[0].species, events[0].count)
        case "draw_builds":
            return move.wanted and before[bird] == count and hint.needed == goal
        case "draw_plays_on":
            return move.wanted and hand
        case "flock_wins":
            return after.winners == (me,)
        case "flock_new_species":
            return bird not in state.collections[me] and (len(collection), hint.needed) == (count, 7)
        case "flock_builds_triple":
            return state.collections[me][bird] < hint.needed == 3 and collection[bird] == count
        case "flock_sheds":
            return state.collections[me][bird] >= 3 and size(hand) == count
        case "hold_for_big_flock":
            return hand[bird] == count < hint.needed == BIRDS[bird].big_flock and flock_worth(bird, count)
        case "hold_cards":
            return move.species is None and hand[bird] == count
