"""The allowance follows a line's late packets, and only while it has them."""

from statistics import mean

import pytest

from bench.fair.links import JITTER_MS, LinkKind
from cardtable.net.race.lag import SPREAD_PINGS, Lag, LagMeter
from cardtable.rules.gobbit.moves import Flip
from tests.net.race.arranged import Arranged, showing
from tests.net.race.bad_line import faster_wins, judged, slaps

STEADY = [100] * 20
LOSSY = Lag(100, spread=300)


def after(*pings):
    meter = LagMeter()
    return [meter.measure(ms) for ms in pings][-1]


def with_a_lossy_seat(seat=0):
    table = Arranged(
        showing("snake:red", "snake:red", "chameleon:red"), [100 * (n == seat) for n in range(3)]
    )
    table.race.set_link(seat, LOSSY)
    return table


def test_two_late_pings_widen_the_allowance_to_the_quicker_of_them():
    assert after(*STEADY, 400, *STEADY, 3000, *STEADY).allowance == 430


@pytest.mark.parametrize(
    "pings",
    [
        pytest.param([3000, *STEADY], id="a stall on arrival"),
        pytest.param([*STEADY, 3000, *STEADY], id="one stall"),
        pytest.param([*STEADY, *[80, 100, 150] * 20], id="jitter"),
        pytest.param([*STEADY, 400, 400, *[100] * (SPREAD_PINGS - 1)], id="a bad patch long ago"),
        pytest.param([*[300] * 20, *STEADY], id="a line that gets shorter"),
        pytest.param([*[10] * 20, *STEADY], id="a line that gets longer"),
    ],
)
def test_what_leaves_a_line_steady(pings):
    assert after(*pings) == Lag(100, spread=0)


def test_no_spread_takes_the_allowance_past_half_a_second():
    lag = after(*STEADY, 5000, 5000)
    assert (lag.allowance, lag.extra) == (500, 370)


def test_a_slap_that_was_lost_and_sent_again_still_wins():
    table = with_a_lossy_seat()
    table.slap(0, 2, after=400, late=329)
    table.slap(1, 2, after=401)
    assert [(slap.seat, slap.ms) for slap in table.next_move().slaps] == [(0, 400), (1, 401)]


def test_a_late_slap_can_beat_the_last_of_a_scramble():
    table = with_a_lossy_seat()
    table.slap(2, 2, after=400)
    table.slap(1, 2, after=650)
    table.slap(0, 2, after=640, late=329)
    assert table.next_slaps() == [(2, 2), (0, 2), (1, 2)]


@pytest.mark.parametrize(("head_start", "reaction"), [(0, 419), (200, 619)])
def test_a_late_defence_keeps_its_edge_and_its_head_start(head_start, reaction):
    table = with_a_lossy_seat(2)
    table.race.set_head_start(2, head_start)
    table.slap(0, 2, after=400)
    table.slap(2, 2, after=reaction, late=330)
    assert table.next_slaps() == [(2, 2), (0, 2)]


def test_an_unsteady_line_holds_up_no_flip():
    table = with_a_lossy_seat()
    table.flip(0, after=200)
    assert (table.next_move(), table.now) == (Flip(0), 1000 + 130)


def test_a_scramble_waits_only_for_a_slap_that_could_beat_one_in_it():
    table = with_a_lossy_seat()
    table.slap(1, 2, after=400)
    table.next_move()
    assert table.now == 400 + 20 + LOSSY.allowance


@pytest.mark.parametrize("round_trip", [0, 100, 300])
@pytest.mark.parametrize("jitter", [0, JITTER_MS])
def test_on_a_steady_line_a_liar_gains_35_ms_at_most(round_trip, jitter):
    lies = list(slaps(LinkKind("liar", round_trip, jitter), games=5))
    gains = [lie.true - judged(lie, 0, rival_ms=lie.true)[0].ms for lie in lies]
    assert 25 < mean(gains) <= 35
    assert not any(lie.lag.extra for lie in lies)


@pytest.mark.parametrize(
    ("client", "fault", "least"),
    [
        ("lan", "tail", 0.99),
        ("lan", "loss", 0.99),
        ("web", "loss", 0.99),
        ("ssh", "tail", 0.97),
        ("ssh", "loss", 0.98),
    ],
)
def test_the_quicker_hand_wins_on_a_bad_line(client, fault, least):
    assert faster_wins(LinkKind(client, 100, 0, fault), games=100) >= least
