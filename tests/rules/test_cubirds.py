from random import Random

import pytest
from msgspec import to_builtins

from cardtable.rules.cubirds import CUBIRDS, Draw, Flock, Lay, Options
from cardtable.rules.cubirds.cards import BIRDS, DECK, size
from cardtable.rules.cubirds.events import Drew
from cardtable.rules.cubirds.view import guess_state
from cardtable.rules.cubirds.winning import winning_species
from cardtable.rules.game import IllegalMoveError, Outcome
from tests.support.positions import birds_table


def play(state, *moves):
    for move in moves:
        state, _ = CUBIRDS.apply(state, move)
    return state


def first_row(state):
    return " ".join(state.rows[0])


def test_a_guessed_state_is_a_whole_game_that_looks_like_the_view():
    state, chance = CUBIRDS.deal(Options("all"), 3, seed=3), Random(1)
    while state.phase != "over":
        state = play(state, chance.choice(CUBIRDS.legal_moves(state)))
        for seat in (state.turn, None):
            guess = guess_state(view := CUBIRDS.view(state, seat), seed=1)
            assert CUBIRDS.view(guess, seat) == view and guess.winners == state.winners
        known = guess_state(CUBIRDS.view(state, state.turn), seed=2)
        assert (
            CUBIRDS.from_position(to_builtins(CUBIRDS.position(known)), state.options, 3, 0).deck
            == known.deck
        )


def test_the_deal():
    state = CUBIRDS.deal(Options(), 5, seed=3)
    assert len(DECK) == 110
    assert [len(set(row)) for row in state.rows] == [len(row) for row in state.rows] == [3] * 4
    assert [size(hand) for hand in state.hands] == [8] * 5
    assert [size(collection) for collection in state.collections] == [1] * 5
    assert (state.turn, state.phase) == (0, "lay")


@pytest.mark.parametrize(
    ("side", "hand", "row"),
    [
        ("left", {"duck": 2, "toucan": 1}, "owl owl robin parrot"),
        ("right", {"duck": 1, "parrot": 1, "robin": 1}, "duck toucan owl owl"),
    ],
)
def test_a_lay_captures_up_to_the_nearest_of_its_kind(side, hand, row):
    after = play(birds_table("duck toucan owl robin parrot"), Lay("owl", 0, side))
    assert (after.hands[0], first_row(after), after.turn) == (hand, row, 1)


@pytest.mark.parametrize(("lay", "left", "row"), [("one", 1, "owl robin"), ("all", 0, "owl owl robin")])
def test_the_lay_option_says_how_many_cards_go_down(lay, left, row):
    after = play(birds_table(hands=("owl owl duck", "parrot"), lay=lay), Lay("owl", 0, "left"))
    assert after.hands[0].get("owl", 0) == left
    assert first_row(after) == f"{row} warbler magpie"


def test_a_row_of_one_species_is_refilled_at_the_right_until_it_has_two():
    after = play(birds_table("duck robin owl", deck="owl owl parrot duck"), Lay("owl", 0, "left"))
    assert first_row(after) == "owl owl owl owl parrot"


@pytest.mark.parametrize("row", ["robin warbler magpie", "owl robin magpie"])
def test_with_no_capture_you_may_draw_two_or_none(row):
    laid = play(birds_table(row, deck="toucan parrot"), Lay("owl", 0, "left"))
    assert laid.phase == "draw"
    assert play(laid, Draw(True)).hands[0] == {"toucan": 1, "duck": 1, "parrot": 1}
    assert play(laid, Draw(False)).hands[0] == {"duck": 1}


def test_others_learn_only_how_many_cards_were_drawn():
    assert CUBIRDS.apply(birds_table(phase="draw"), Draw(True))[1] == [Drew(0, 2)]


def test_the_discards_become_the_deck_when_a_card_is_needed():
    after = play(birds_table(deck="flamingo", phase="draw", rest="discard"), Draw(True))
    assert (size(after.hands[0]), after.discard) == (4, {})
    assert "flamingo" in after.hands[0]


def test_with_nothing_left_a_draw_takes_what_there_is_and_is_then_skipped():
    after = play(birds_table(deck="toucan", phase="draw", rest="row"), Draw(True))
    assert size(after.hands[0]) == 3
    assert play(birds_table(rest="row"), Lay("owl", 0, "left")).turn == 1


@pytest.mark.parametrize("species", BIRDS)
def test_a_flock_shows_every_card_and_collects_one_or_two(species):
    for held, kept in ((BIRDS[species].small_flock, 1), (BIRDS[species].big_flock, 2)):
        other = "owl" if species != "owl" else "duck"
        after = play(birds_table(hands=(f"{species} " * held + other, other), phase="flock"), Flock(species))
        assert after.collections[0] == {species: kept}
        assert (after.hands[0], after.discard) == ({other: 1}, {species: held - kept})


def test_a_flock_is_optional():
    after = play(birds_table(hands=("flamingo flamingo", "owl"), phase="flock"), Flock(None))
    assert (after.hands[0], after.turn) == ({"flamingo": 2}, 1)


def test_an_empty_hand_ends_the_round_and_you_are_dealt_first_and_play_again():
    table = birds_table(hands=("owl", "parrot parrot"), deck="duck " * 8 + "toucan " * 8)
    after = play(table, Lay("owl", 0, "left"), Draw(False))
    assert after.hands == ({"duck": 8}, {"toucan": 8})
    assert (after.discard, after.turn, after.phase) == ({"parrot": 2}, 0, "lay")


def test_drawing_after_your_last_card_keeps_the_round_going():
    after = play(birds_table(hands=("owl", "parrot"), deck="duck toucan"), Lay("owl", 0, "left"), Draw(True))
    assert (after.hands[1], after.turn) == ({"parrot": 1}, 1)


@pytest.mark.parametrize(
    ("collection", "reason"),
    [
        ("owl toucan duck parrot magpie robin", "seven_species"),
        ("owl owl owl flamingo flamingo", "two_triples"),
    ],
)
def test_the_two_wins(collection, reason):
    table = birds_table(hands=("flamingo flamingo duck", "duck"), collections=(collection,), phase="flock")
    assert "flamingo" in winning_species(table.collections[0])
    assert CUBIRDS.outcome(play(table, Flock("flamingo"))) == Outcome((0,), reason)


@pytest.mark.parametrize(("second", "winners"), [("duck duck", (0, 1)), ("duck duck owl", (1,))])
def test_a_short_deal_goes_to_the_largest_collection(second, winners):
    table = birds_table(hands=("owl", "parrot"), collections=("owl toucan", second), rest="row")
    assert CUBIRDS.outcome(play(table, Lay("owl", 0, "left"))) == Outcome(winners, "largest_collection")


@pytest.mark.parametrize(
    ("phase", "move", "code"),
    [
        ("lay", Lay("robin", 0, "left"), "not_in_hand"),
        ("lay", Lay("owl", 4, "left"), "no_such_row"),
        ("lay", Lay("owl", -1, "left"), "no_such_row"),
        ("lay", Draw(True), "wrong_phase"),
        ("flock", Flock("owl"), "no_flock"),
    ],
)
def test_illegal_moves(phase, move, code):
    with pytest.raises(IllegalMoveError) as raised:
        play(birds_table(hands=("owl flamingo flamingo", "duck"), phase=phase), move)
    assert raised.value.code == code
