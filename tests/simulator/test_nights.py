"""Nights of every size pass every check, with enough going wrong to mean something."""

import pytest

from cardtable.net.lobby.nights.director import Director
from cardtable.net.store import nights
from tests.simulator.club_night import run_night
from tests.simulator.tally import Tally


def test_small_nights():
    tally = Tally()
    for seed, people in enumerate((2, 3, 5, 6, 7, 11)):
        evening = run_night(seed, people)
        assert not evening.failure, (seed, people, *evening.failure)
        tally.add(evening.tally)
    assert tally.events["nights finished"] == 6
    assert all(tally.events[event] for event in ("latecomers", "walk-outs", "kills"))
    assert (
        tally.events["games finished: cubirds, played out"]
        and tally.events["games finished: cubirds, timed out"]
    )


@pytest.mark.parametrize(("seed", "people"), [(20, 24), (21, 60)])
def test_large_nights(seed, people):
    evening = run_night(seed, people)
    assert not evening.failure, evening.failure
    assert evening.tally.events["games dealt: by a night"] > people // 4


def test_the_checks_find_wrong_standings(monkeypatch):
    def backwards(connection, game_id, finish=nights._finish):
        return (found := finish(connection, game_id)) and found._replace(places=found.places[::-1])

    monkeypatch.setattr(nights, "_finish", backwards)
    assert run_night(2, 5).failure[0] == "nights"


def test_the_checks_find_someone_in_two_seats(monkeypatch):
    monkeypatch.setattr(Director, "ready", lambda self, ready=Director.ready: ready(self) + ready(self)[:1])
    assert run_night(4, 7).failure[0] == "nights"
