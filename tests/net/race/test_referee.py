import pytest

from cardtable.net.race.lag import Lag
from cardtable.net.race.race import Race
from cardtable.rules.gobbit.moves import CEMETERY, Flip
from tests.net.race.arranged import Arranged, showing

CALL = ("mouchtik:red", "mouchtik:yellow+blue", "snake:red")


def test_one_player_attacks_and_defends_in_one_scramble():
    table = Arranged(showing("snake:red", "chameleon:red", "mouchtik:red"), [0, 300, 100])
    table.slap(1, 1, after=400)
    table.slap(0, 1, after=500)
    table.slap(1, 2, after=690)
    table.slap(2, 2, after=710)
    assert table.next_slaps() == [(1, 1), (0, 1), (1, 2)]
    assert table.next_move() == Flip(0)


def test_a_slap_crossing_a_flip_counts_if_it_is_still_right():
    table = Arranged(showing(None, "snake:red", "chameleon:red", next_flips=["snake:blue"]), [0, 300, 0])
    table.flip(0, after=1000)
    table.slap(1, 2, after=1200)
    assert table.next_move() == Flip(0)
    table.slap(2, 2, after=110, beat=2)
    assert [(slap.seat, slap.ms) for slap in table.next_move().slaps] == [(1, 1200), (2, 1440)]


@pytest.mark.parametrize("round_trip", [0, 300])
def test_a_slap_that_a_flip_spoils_is_no_error_for_near_or_far(round_trip):
    table = Arranged(
        showing("chameleon:red", "snake:red", None, next_flips=["snake:blue"]), [0, round_trip, 300]
    )
    table.flip(0, after=1000)
    table.slap(1, 0, after=1100)
    assert [table.next_move(), table.next_move()] == [Flip(0), Flip(1)]


def test_a_flip_waits_for_a_slap_made_before_it_that_arrives_after():
    table = Arranged(showing("chameleon:red", "snake:red", next_flips=["snake:blue"]), [0, 300])
    table.flip(0, after=1000)
    table.slap(1, 0, after=990)
    assert table.next_slaps() == [(1, 0)]


@pytest.mark.parametrize(("after", "verdicts"), [(290, []), (310, [(1, "not_prey")])])
def test_a_hand_already_on_its_way_is_forgiven_for_300_ms(after, verdicts):
    table = Arranged(showing("chameleon:red", "snake:red", next_flips=["snake:blue"]))
    table.flip(0, after=1000)
    table.next_move()
    table.slap(1, 0, after=after, beat=2)
    table.run(until=2500)
    assert table.verdicts() == verdicts


@pytest.mark.parametrize(
    ("beat", "after", "verdict"), [(1, 1020, "false_start"), (2, 99, "false_start"), (2, 100, "eat")]
)
def test_a_slap_before_anyone_could_have_seen_the_card_is_a_false_start(beat, after, verdict):
    table = Arranged(showing("snake:blue", "snake:red", next_flips=["chameleon:red"]))
    table.flip(0, after=1000)
    if beat == 2:
        table.next_move()
    table.slap(1, 0, after=after, beat=beat)
    table.run(until=2000)
    assert table.verdicts() == [(1, verdict)]


def test_a_slap_that_arrives_while_a_move_is_stored_is_judged_after_it():
    table = Arranged(showing(None, "snake:red", "chameleon:red"), store_ms=50)
    table.flip(0, after=1000)
    table.slap(1, 2, after=1050)
    table.run(until=1060)
    assert table.race.due() is None
    assert table.next_move() == Flip(0)
    assert table.next_slaps() == [(1, 2)]


def test_an_ignored_slap_does_not_hold_up_the_flip():
    table = Arranged(showing("snake:red", None))
    table.slap(0, 1, after=900)
    table.flip(0, after=950)
    assert table.next_move() == Flip(0)
    assert table.now == 1030


def test_an_error_voids_the_seats_right_slaps_and_counts_once():
    table = Arranged(showing("snake:red", "chameleon:red", "mouchtik:red"))
    for place, hit in enumerate([1, 2, 0, CEMETERY]):
        table.slap(0, hit, after=200 + place)
    table.slap(1, 1, after=450)
    table.next_move()
    assert table.verdicts() == [(0, "not_prey"), (1, "defend")]


def test_an_error_freezes_even_a_poltergeist_through_the_next_flip():
    cards = showing("snake:red", "snake:blue", None, next_flips=["snake:blue", "snake:blue"], ghosts=[2])
    table = Arranged(cards)
    table.slap(2, 0, after=400)
    table.next_move()
    assert table.race.view().frozen == (2,)
    assert table.next_move() == Flip(0)
    table.slap(2, 0, after=400, beat=3)
    assert table.next_move() == Flip(1)
    assert table.refusals == ["frozen"]
    assert table.race.view().frozen == ()
    table.slap(2, 0, after=400, beat=4)
    table.next_move()
    assert table.verdicts() == [(2, "no_twin"), (2, "kill")]


def test_frozen_hands_stay_frozen_when_a_game_is_resumed():
    table = Arranged(showing("snake:red", None, None, next_flips=["snake:blue", "snake:yellow"]))
    table.slap(2, 0, after=400)
    frozen = []
    for _ in range(3):
        table.next_move()
        frozen.append(Race(table.state, 0, seed=1, history=table.events).show(table.state, (), 0).frozen)
    assert frozen == [(2,), (2,), ()]


def test_a_held_key_is_one_slap_however_many_beats_it_spans():
    table = Arranged(showing(None, "snake:red", next_flips=["snake:blue"]))
    table.flip(0, after=1000)
    for after in range(200, 1030, 33):
        table.slap(1, 0, after=after)
    table.next_move()
    for after in range(28, 900, 33):
        table.slap(1, 0, after=after, beat=2)
    table.run(until=3000)
    assert (table.verdicts(), table.refusals) == ([], [])


def test_a_seat_slaps_a_pile_once_a_beat():
    table = Arranged(showing("snake:red", "chameleon:red"))
    table.slap(0, 1, after=300)
    table.slap(0, 1, after=450)
    assert table.next_slaps() == [(0, 1)]


@pytest.mark.parametrize(
    ("beat", "hit", "refusal"),
    [(2, 1, "no_such_beat"), (-1, 1, "no_such_beat"), (1, 2, "no_such_pile"), (1, -1, "no_such_pile")],
)
def test_a_slap_for_a_beat_or_pile_that_does_not_exist_changes_nothing(beat, hit, refusal):
    table = Arranged(showing("snake:red", "chameleon:red"))
    table.slap(0, hit, after=300, beat=beat)
    assert table.next_move() == Flip(0)
    assert table.refusals == [refusal]


def test_the_call_closes_when_all_have_called():
    table = Arranged(showing(*CALL, cemetery=1), [0, 300, 0])
    for seat, after in enumerate([500, 400, 1100]):
        table.slap(seat, CEMETERY, after=after)
    assert table.next_slaps() == [(1, CEMETERY), (0, CEMETERY), (2, CEMETERY)]
    assert table.now == 1100 + 330


@pytest.mark.parametrize(("connected", "closes"), [(Lag(), 400 + 1500 + 30), (None, 500 + 30)])
def test_the_call_waits_a_second_and_a_half_but_only_for_those_who_are_there(connected, closes):
    table = Arranged(showing(*CALL, cemetery=1))
    table.race.set_link(2, connected)
    table.slap(0, CEMETERY, after=400)
    table.slap(1, CEMETERY, after=500)
    table.next_move()
    assert (table.now, table.events[-1].last) == (closes, (2,))


def test_a_flip_pressed_early_is_kept_across_a_scramble():
    table = Arranged(showing(None, "snake:red", "chameleon:red"))
    table.flip(0, after=150)
    table.slap(1, 2, after=400)
    table.next_move()
    assert table.next_move() == Flip(0)
    assert table.now == table.sent[2] + 1030


def test_a_flip_out_of_turn_is_refused_once_for_a_held_key():
    table = Arranged(showing(None, None))
    for after in range(200, 500, 33):
        table.flip(1, after=after)
    table.run(until=2000)
    assert (table.moves, table.refusals) == ([], ["not_your_turn"])


def test_a_flip_that_crosses_the_automatic_one_is_not_kept_for_the_next_turn():
    table = Arranged(showing(None, None))
    table.race.set_auto_flip(1, True)
    table.flip(0, after=4100)
    assert [table.next_move() for _ in range(3)] == [Flip(0), Flip(1), Flip(0)]
    assert list(table.sent.values()) == [0, 3030, 4060, 7090]
