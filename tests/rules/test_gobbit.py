from collections import Counter

import pytest

from cardtable.rules.game import IllegalMoveError
from cardtable.rules.gobbit import GOBBIT, Flip, Options, Scramble
from cardtable.rules.gobbit.cards import DECK, back_of
from cardtable.rules.gobbit.judge import judge
from cardtable.rules.gobbit.moves import CEMETERY, Slap
from tests.support.positions import showing

RAINBOW = ("mouchtik:yellow+blue", "mouchtik:red", "snake:red snake:blue")


def scramble(state, *slaps):
    return GOBBIT.apply(state, Scramble(tuple(Slap(*slap) for slap in slaps)))[0]


def faces(pile):
    return [card.rpartition(":")[0] for card in pile]


def gained(before, after, seat):
    return faces(after.draws[seat][len(before.draws[seat]) :])


def verdict(table, *slap, **gestures):
    return judge(GOBBIT.view(table, None), Slap(*slap, **gestures))


def test_the_deck():
    assert Counter(card.split(":")[0] for card in DECK) == {
        "mouchtik": 15,
        "chameleon": 18,
        "snake": 12,
        "gorilla": 3,
    }
    assert set(Counter(map(back_of, DECK)).values()) == {8}


@pytest.mark.parametrize(("seats", "odd"), [(2, 0), (5, 3), (7, 6), (8, 0)])
def test_the_deal_is_equal_and_odd_cards_start_the_cemetery(seats, odd):
    state = GOBBIT.deal(Options(), seats, 1)
    assert ({len(pile) for pile in state.draws}, len(state.cemetery)) == ({48 // seats}, odd)


def test_a_flip_shows_the_top_card_and_skips_players_with_none():
    table = showing("", "", "", empty=[1])
    after, _ = GOBBIT.apply(table, Flip(0))
    assert (after.discards[0], after.turn) == (table.draws[0][:1], 2)


def test_nobody_flips_out_of_turn():
    with pytest.raises(IllegalMoveError, match="seat 0's turn"):
        GOBBIT.apply(showing("", ""), Flip(1))


def test_an_empty_draw_pile_is_remade_by_turning_the_discards_over():
    after, _ = GOBBIT.apply(showing("snake:red gorilla:blue", "", empty=[0]), Flip(0))
    assert (faces(after.discards[0]), faces(after.draws[0])) == (["gorilla:blue"], ["snake:red"])


@pytest.mark.parametrize(
    ("rule", "mine", "theirs", "expected"),
    [
        (None, "snake:red", "chameleon:red", "eat"),
        (None, "chameleon:blue", "mouchtik:yellow+blue", "eat"),
        (None, "snake:red", "chameleon:blue", "wrong_colour"),
        (None, "snake:red", "mouchtik:red", "not_prey"),
        (None, "gorilla:red", "snake:blue", "kill"),
        (None, "gorilla:red", "gorilla:blue", "not_prey"),
        (None, "", "snake:red", "no_animal"),
        (None, "snake:red", "", "ignored"),
        (None, "snake:red", "snake:red", "not_prey"),
        ("reverse", "mouchtik:red", "chameleon:red", "eat"),
        ("reverse", "chameleon:red", "snake:red", "eat"),
        ("reverse", "snake:red", "chameleon:red", "not_prey"),
        ("reverse", "gorilla:red", "snake:blue", "kill"),
        ("strangers", "snake:red", "chameleon:blue", "eat"),
        ("strangers", "chameleon:red", "mouchtik:blue+red", "wrong_colour"),
        ("feast", "snake:red", "mouchtik:red", "eat"),
        ("feast", "snake:red", "mouchtik:blue", "wrong_colour"),
        ("haunt", "snake:red", "snake:red", "kill"),
        ("name", "gorilla:red", "snake:red", "not_named"),
        ("clap", "snake:red", "chameleon:red", "no_clap"),
    ],
)
def test_who_may_slap_whom(rule, mine, theirs, expected):
    table = showing(mine, theirs, cemetery=f"chameleon:yellow:{rule or 'reverse'}", expert=bool(rule))
    assert verdict(table, 0, 1) == expected


def test_a_name_must_be_right_and_a_defence_needs_no_gesture():
    named, clapped = (
        showing("snake:red", "chameleon:red", cemetery=f"chameleon:yellow:{rule}", expert=True)
        for rule in ("name", "clap")
    )
    assert [verdict(named, 0, 1, say=animal) for animal in ("chameleon", "snake")] == ["eat", "not_named"]
    assert verdict(clapped, 0, 1, clap=True) == "eat"
    assert verdict(named, 1, 1) == verdict(clapped, 1, 1) == "defend"


def test_under_haunt_you_eat_a_twin_if_you_can():
    table = showing(
        "snake:red", "chameleon:red", "chameleon:red", "", cemetery="chameleon:yellow:haunt", expert=True
    )
    assert (verdict(table, 0, 1), verdict(table, 3, 1)) == ("eat", "kill")


def test_an_eaten_pile_is_turned_over_under_the_eaters_draw_pile():
    table = showing("snake:red", "chameleon:red gorilla:blue")
    assert gained(table, scramble(table, (0, 1)), 0) == ["gorilla:blue", "chameleon:red"]


def test_a_killed_pile_and_an_offenders_go_onto_the_cemetery_in_order():
    after = scramble(showing("gorilla:red", "snake:red snake:blue", "mouchtik:red"), (0, 1), (2, 0))
    assert faces(after.cemetery) == ["mouchtik:red", "snake:red", "snake:blue"]


def test_a_pile_moves_once_and_coming_second_costs_nothing():
    table = showing("snake:red", "chameleon:red", quiet=9)
    after = scramble(table, (1, 1), (0, 1))
    assert (gained(table, after, 1), faces(after.discards[0])) == (["chameleon:red"], ["snake:red"])
    assert after.quiet == 9


def test_an_eaten_chameleon_still_gets_its_meal():
    table = showing("snake:red", "chameleon:red", "mouchtik:red")
    assert gained(table, scramble(table, (0, 1), (1, 2)), 1) == ["mouchtik:red"]


def test_a_false_start_is_an_error_even_on_prey():
    after = scramble(showing("snake:red", "chameleon:red"), (0, 1, None, False, True))
    assert faces(after.cemetery) == ["snake:red"]


def test_twins_are_in_danger_only_from_a_poltergeist():
    haunted, safe = showing("snake:red", "snake:red", "", empty=[2]), showing("snake:red", "snake:red", "")
    assert (verdict(haunted, 2, 0), verdict(haunted, 0, 0), verdict(safe, 0, 0)) == (
        "kill",
        "defend",
        "no_threat",
    )
    assert verdict(showing("snake:red", "snake:red", "", empty=[2], circle=True), 0, 0) == "no_threat"


def test_the_call_needs_a_cemetery_and_silences_other_slaps():
    assert verdict(showing(*RAINBOW), 0, CEMETERY) == "no_call"
    due = showing(*RAINBOW, "", cemetery="gorilla:red", empty=[3])
    assert [verdict(due, 0, CEMETERY), verdict(due, 2, 1), verdict(due, 3, CEMETERY)] == [
        "call",
        "ignored",
        "ignored",
    ]


def test_the_last_to_call_pays_the_first_and_everyone_takes_back_their_pile():
    table = showing(*RAINBOW, cemetery="gorilla:red")
    after = scramble(table, (1, CEMETERY), (0, CEMETERY), (2, CEMETERY), (0, CEMETERY))
    assert gained(table, after, 1) == ["snake:blue", "snake:red", "mouchtik:red"]
    assert (gained(table, after, 0), after.discards) == (["mouchtik:yellow+blue"], ((), (), ()))


def test_all_who_do_not_call_are_last():
    table = showing(*RAINBOW, cemetery="gorilla:red")
    assert gained(table, scramble(table, (2, CEMETERY)), 2)[:2] == ["mouchtik:yellow+blue", "mouchtik:red"]


def test_in_the_circle_of_life_the_call_wins_the_cemetery_and_revives():
    table = showing(*RAINBOW, "", cemetery="gorilla:red gorilla:blue", empty=[3], circle=True)
    after = scramble(table, *((seat, CEMETERY) for seat in (3, 0, 1, 2)))
    assert (faces(after.draws[3]), faces(after.cemetery)) == (
        ["gorilla:red", "gorilla:blue"],
        ["snake:red", "snake:blue"],
    )


def test_the_last_with_cards_scores_for_each_chameleon_and_later_slaps_are_dropped():
    table = showing("chameleon:red", "snake:red", draws={0: "", 1: "chameleon:blue snake:blue"})
    after = scramble(table, (1, 0), (1, CEMETERY))
    assert (after.scores, after.turn, after.phase) == ((0, 3), 1, "play")
    assert [len(pile) for pile in after.draws] == [24, 24]


def test_reaching_the_target_wins():
    table = showing("chameleon:red", "snake:red", draws={0: "", 1: ""}, scores=[0, 10])
    assert GOBBIT.outcome(scramble(table, (1, 0))).winners == (1,)


@pytest.mark.parametrize(
    ("draws", "scores"),
    [
        (("snake:red", "snake:blue snake:blue"), (0, 1)),
        (("snake:red", "chameleon:blue"), (0, 2)),
        (("snake:red", "snake:blue"), (1, 0)),
    ],
)
def test_sixty_quiet_flips_go_to_most_cards_then_chameleons_then_the_lowest_seat(draws, scores):
    assert GOBBIT.apply(showing("", "", draws=dict(enumerate(draws)), quiet=59), Flip(0))[0].scores == scores
