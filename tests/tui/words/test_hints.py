"""Hints and reviews as a player reads them."""

from itertools import islice, permutations
from random import Random
from typing import get_args

import pytest
from msgspec import to_builtins

from bench.coach.statements import NAMES, false_statements, tells_every_near_win
from bench.reasons import positions
from cardtable.bots.cubirds.coach import hint as think
from cardtable.bots.cubirds.hint import Contrast, Hint, Point
from cardtable.bots.cubirds.mistakes import Kind, mistake_in
from cardtable.net.protocol.codec import read_payload
from cardtable.rules.cubirds import Draw, Flock, Lay, legal_moves, view_of
from cardtable.rules.cubirds.cards import Species
from cardtable.tui import words
from cardtable.tui.words.cubirds.hints import fits, reason_for
from cardtable.tui.words.cubirds.mistakes import lesson, why_better
from cardtable.tui.words.game_words import Viewer
from tests.bots.cubirds.positions import position

VIEWER = Viewer(NAMES, 0, str.upper)
SPARE_ROBIN, THROWN_MAGPIE = Lay(Species.ROBIN, 0, "left"), Lay(Species.MAGPIE, 0, "left")


def six_magpies(phase="lay", rows="DPO DPO DPW DPW", rival="W"):
    """With three flamingos and a magpie collected, a seventh magpie wins."""
    return position("MMMMMMRT WWRRDDPPOOTFW", rows=rows, collections=f"FFFM {rival}", phase=phase)


def said(state, move, point="edge", other=None, **facts):
    contrast = Contrast(point, to_builtins(other), **facts)
    return " ".join(reason_for(Hint(to_builtins(move), contrast), view_of(state, 0), VIEWER))


def test_the_coach_says_to_wait_for_a_seventh_magpie():
    view = view_of(six_magpies("flock"), 0)
    assert reason_for(think(view, [], 0, 0.0), view, VIEWER) == [
        "Wait for 7 magpies: a big flock wins the game. You hold 6, and flocking them now collects only one."
    ]


@pytest.mark.parametrize(
    ("state", "move", "step"),
    [
        (six_magpies(), SPARE_ROBIN, "You keep your 6 magpies. This takes nothing, so you may draw."),
        (six_magpies(rows="MRD DPO DPW DPW"), SPARE_ROBIN, "This takes 1 magpie, so you can flock now."),
        (six_magpies("draw"), Draw(True), "You hold 6. A draw may bring magpies."),
    ],
)
def test_the_aim_comes_first_and_then_what_the_move_does_for_it(state, move, step):
    assert said(state, move) == f"Gather 7 magpies: a big flock wins the game. {step}"


def test_a_small_flock_that_does_not_win_says_what_then_will():
    assert said(six_magpies("flock"), Flock(Species.MAGPIE)) == (
        "You have 6 magpies: a flock counts toward a triple. Flock them now. "
        "Then a flock of 5 magpies wins the game."
    )


def test_a_rival_who_is_one_flock_from_winning_is_named_with_the_birds_and_chances_come_last():
    state, facts = six_magpies(rival="FOTDPM"), {"count": 5, "against": 60, "seat": 1}
    assert said(state, SPARE_ROBIN, "rival_wins", THROWN_MAGPIE, **facts).endswith(
        "One flock from winning: Bix (warblers or robins). Better than Magpie at the left of row 1: "
        "the risk that Bix wins before you play again is 5%, against 60%."
    )


def test_a_close_call_says_what_the_moves_have_in_common():
    assert said(six_magpies(), SPARE_ROBIN, "even", Lay(Species.TOUCAN, 2, "left")).endswith(
        "About as good as Toucan at the left of row 3: either way you hold at least 6 magpies."
    )


def test_a_review_says_what_a_thrown_magpie_cost():
    view = view_of(six_magpies(), 0)
    assert why_better(view, THROWN_MAGPIE, SPARE_ROBIN, None, VIEWER) == (
        "Gather 7 magpies: a big flock wins the game. You laid magpies, which left you 5 instead of 6."
    )
    assert lesson(view, THROWN_MAGPIE, SPARE_ROBIN, None).startswith("keep the birds that you are gathering")


def test_whichever_moves_are_compared_every_sentence_is_true():
    chance, kinds = Random(1), set()
    for state, _history in islice(positions(3), 400):
        view, viewer = view_of(state, state.turn), VIEWER._replace(you=state.turn)
        pairs = list(permutations(legal_moves(state), 2))
        for move, other in chance.sample(pairs, min(len(pairs), 6)):
            point = chance.choice(["even", "sheds", "edge"])
            hint = Hint(to_builtins(move), Contrast(point, to_builtins(other)))
            plan = " ".join(reason_for(hint, view, viewer))
            review = why_better(view, other, move, hint, viewer)
            assert false_statements(f"{plan} {review}", state, move, other) == [], (state, move, other)
            assert tells_every_near_win(state, plan)
            kinds.add((mistake := mistake_in(view, other, move, hint.contrast)).kind)
            if mistake.kind in ("threw_away", "took_less"):
                assert mistake.species in review.partition(":")[0]
    assert kinds == set(get_args(Kind))


@pytest.mark.parametrize(
    "lie",
    [
        "Gather 5 magpies: a flock wins the game.",
        "Gather 7 magpies: a big flock adds a species that you lack.",
        "You keep your 5 magpies.",
        "This takes 1 duck.",
        "One flock from winning: Bix (owls).",
        "That can empty your hand, and end the round.",
        "A sentence that nobody has checked.",
    ],
)
def test_the_check_catches_a_false_sentence(lie):
    assert false_statements(lie, six_magpies(), SPARE_ROBIN, None) == [lie]


def test_the_check_catches_a_near_win_that_is_not_told():
    state = six_magpies(rival="FOTDPM")
    goal, _, warning = said(state, SPARE_ROBIN).partition("One flock")
    assert not tells_every_near_win(state, goal) and not tells_every_near_win(state, f"One flock{warning}")


@pytest.mark.parametrize("language", words.LANGUAGES)
@pytest.mark.parametrize("point", get_args(Point))
def test_every_point_has_words(point, language):
    words.set_language(language)
    state, facts = position("OODR WW"), {"species": Species.OWL, "count": 2, "seat": 1, "kept": 2}
    text = said(state, SPARE_ROBIN, point, Lay(Species.OWL, 1, "left"), **facts)
    assert text[0].isupper() and text.endswith(".") and "{" not in text


@pytest.mark.parametrize("move", [Lay(Species.OWL, 0, "left"), Lay(Species.ROBIN, 9, "left"), Flock(None)])
def test_a_hint_for_a_move_that_cannot_be_played_is_not_taken(move):
    view, legal = view_of(six_magpies(), 0), to_builtins(SPARE_ROBIN)
    assert fits(Hint(legal, Contrast("even", to_builtins(THROWN_MAGPIE))), view)
    assert not fits(Hint(to_builtins(move), Contrast("even", legal)), view)
    assert not fits(Hint(legal, Contrast("even", to_builtins(move))), view)


def test_a_puzzle_stored_by_an_earlier_release_keeps_its_reason():
    move, denial = to_builtins(SPARE_ROBIN), Contrast("rival_flocks", None, Species.OWL, 5, 60, 1, taken=2)
    stored = {"move": move, "reason": "lay_waits", "species": "owl", "count": 1, "needed": 0, "seat": None}
    assert read_payload(stored | {"contrast": to_builtins(denial)}, Hint) == Hint(move, denial)
