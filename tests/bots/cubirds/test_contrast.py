"""What a hint says sets its move apart. bench/reasons.py does the checking."""

import pytest
from msgspec.structs import replace

from bench.reasons import LEAST_PLANNED, MOST_SHARED, audit, audits
from cardtable.bots.cubirds.coach import hint
from cardtable.bots.cubirds.hint import Contrast
from cardtable.rules.cubirds import view_of
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.cubirds.events import Laid
from tests.bots.cubirds.positions import cards, position

RICH_ROW = position("OOODR WWRR", rows="OD PM PM PM", collections="W W", lay="all")
THREAT = position("DDTPPM OOMRRW", rows="WOD TW RW RW", collections="FD FDPMWR")
SEEN_TO_TAKE_OWLS = [Laid(1, Species.FLAMINGO, 1, 2, "right", cards("OOM"))]


def hinted(state, history=()):
    return hint(view_of(state, 0), history, 0, 1.0)


@pytest.mark.timeout(600)
def test_over_500_positions_every_hint_is_true_gives_a_plan_and_seldom_holds_for_the_runner_up():
    done, read = zip(*audits(500, effort=0.0, worlds=32, seed=1), strict=True)
    assert [words for words in read if words.false or not words.warned] == []
    assert sum(words.planned for words in read) >= LEAST_PLANNED * 500
    assert sum(words.near_win for words in read) > 50
    assert [one.hint for one in done if not one.true] == []
    assert sum(one.shared for one in done) < MOST_SHARED * 500
    assert sum(one.point == "even" for one in done) < 0.3 * 500
    errors = [error for one in done for error in one.errors]
    assert len(errors) > 300 and sum(errors) / len(errors) < 0.08


def test_what_it_takes():
    said = hinted(RICH_ROW).contrast
    assert (said.point, said.species, said.taken, said.count) == ("big_flock", Species.OWL, 1, 4)


def test_what_it_denies():
    said = hinted(THREAT, SEEN_TO_TAKE_OWLS).contrast
    assert (said.point, said.seat, said.species) == (
        "rival_wins",
        1,
        Species.OWL,
    ) and said.count < said.against


def test_a_hand_with_no_real_choice_is_told_so():
    state = position("R WWDDPPMM", rows="DPM DPM DPM DPM")
    assert hinted(state).contrast == Contrast("only", species=Species.ROBIN)


def test_a_win_needs_no_comparing():
    state = position("OODP W", rows="DOW MWT MWT MWT", collections="FTDPMW R")
    assert hinted(state).contrast == Contrast("wins", species=Species.OWL, count=3)


@pytest.mark.parametrize(
    ("state", "history", "lie"),
    [
        (RICH_ROW, (), {"count": 5}),
        (RICH_ROW, (), {"taken": 2}),
        (RICH_ROW, (), {"point": "flock"}),
        (THREAT, SEEN_TO_TAKE_OWLS, {"against": 0, "count": 100}),
        (THREAT, SEEN_TO_TAKE_OWLS, {"species": Species.DUCK}),
    ],
)
def test_the_check_catches_a_false_fact(state, history, lie):
    given = hinted(state, history)
    assert audit(given, state, history, 48).true
    assert not audit(replace(given, contrast=replace(given.contrast, **lie)), state, history, 48).true


def test_the_check_catches_a_reason_that_holds_for_both_moves():
    given = hinted(RICH_ROW)
    state = position("OOODR WWRR", rows="OD OD PM PM", lay="all")
    twin = replace(given.contrast, other=given.move | {"row": 1})
    assert audit(replace(given, contrast=twin), state, (), 48).shared
