import pytest

from cardtable.net.doors.heartbeat import Heartbeat
from tests.support.clock import FakeClock

ROUND_TRIP = 0.1


class Visitor:
    def __init__(self):
        self.clock = FakeClock()
        self.racing = False
        self.answering = True
        self.samples = []
        self.deaths = []
        self.heartbeat = Heartbeat(
            self.clock, self, self.ping, lambda: self.deaths.append(self.clock.time()), 12
        )

    def ping(self):
        if self.answering:
            self.clock.call_later(ROUND_TRIP, lambda: self.heartbeat.answered(self.clock.time()))

    def note_round_trip(self, ms):
        self.samples.append(ms)

    def samples_in(self, seconds):
        self.samples.clear()
        self.clock.advance(seconds)
        return len(self.samples)


def test_pings_are_quick_on_arrival_then_seldom():
    visitor = Visitor()
    assert visitor.samples_in(1) == 5
    assert visitor.samples_in(62) == 10
    assert visitor.samples == pytest.approx([100] * 10)


def test_a_race_is_measured_at_once_and_about_twice_a_second():
    visitor = Visitor()
    visitor.samples_in(1)
    visitor.racing = True
    visitor.heartbeat.reconsider()
    assert visitor.samples_in(2.9) == 5


def test_news_of_a_calm_table_brings_no_ping():
    visitor = Visitor()
    visitor.samples_in(1)
    for _ in range(20):
        visitor.heartbeat.reconsider()
        assert visitor.samples_in(0.2) == 0


def test_a_silent_link_is_dead_within_twenty_seconds():
    visitor = Visitor()
    visitor.samples_in(1)
    visitor.answering = False
    visitor.samples_in(19)
    assert len(visitor.deaths) == 1
