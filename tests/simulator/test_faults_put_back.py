"""The simulator can fail: with each of these faults put into the source, a fixed seed finds it."""

import inspect
import shlex
import textwrap
from functools import partial
from random import Random

import pytest

from cardtable.net.client import Session
from cardtable.net.lobby.people.presence import as_person
from cardtable.net.store import results
from cardtable.net.table import permissions, result, view, votes
from cardtable.net.table.play.match import Match
from cardtable.net.table.play.racing import RaceMatch
from cardtable.net.table.play.turns import TurnMatch
from cardtable.net.table.seating import Seating
from cardtable.net.table.table import Table
from cardtable.tui import actions
from tests.simulator.evening import run
from tests.simulator.shrink import report, shortest
from tests.simulator.steps import Step

SEEDS = 30


@pytest.fixture
def put_back(monkeypatch):
    def edit(function, right, wrong):
        """Changes the function in place, so that whatever holds it has the fault too."""
        source = textwrap.dedent(inspect.getsource(function))
        assert right in source, f"{function.__qualname__} has changed; put its fault back another way"
        made = {}
        exec(source.replace(right, wrong), function.__globals__, made)
        monkeypatch.setattr(function, "__code__", made[function.__name__].__code__)

    return edit


def found(check, finding, first=0, steps=1000, screens=False):
    """The first evening that fails, which must be for that reason. `first` only saves time."""
    seeds = range(first, first + SEEDS)
    evenings = (run(seed, steps(seed) if callable(steps) else steps, screens) for seed in seeds)
    evening = next((evening for evening in evenings if evening.failure), None)
    assert evening, "no seed finds the fault"
    assert evening.failure[0] == check and finding in evening.failure[1], evening.failure
    return evening


def test_lags_that_outlive_their_game(put_back):
    for function in (Table._effects, Table.wake):
        put_back(function, "self.state.live_match", "self.state.match")
    found("leftovers", "Lags")


def test_a_session_that_keeps_the_last_games_lags(put_back):
    put_back(Session._forget_game, "self.position, self.lags,", "self.position, _,")
    found("leftovers", "keeps Lags")


def test_an_extra_allowance_that_the_seat_does_not_show(put_back):
    put_back(RaceMatch._report_lags, "round(lag.extra)", "0")
    found("allowances", "and shows")


def test_an_action_that_falls_on_whoever_has_the_seat_now(put_back):
    put_back(permissions.check, "intent.who in (None, table.occupant(intent.seat))", "True")
    found("offers", "and yet it was accepted")


def test_actions_that_name_nobody(put_back):
    put_back(permissions._about, "table.occupant(number)", "None")
    found("offers", "and it fell on")


@pytest.mark.parametrize(
    ("offered", "passed_over"),
    [
        (
            "ClearSeat",
            "not _objection(asker, rule) or (rule is RULES[intents.ClearSeat] and asker.seat == 0)",
        ),
        ("Pause", "isinstance(one, intents.Pause) and table.slow"),
        ("GiveSeat", "isinstance(one, intents.GiveSeat) and one.seat in table.seating.awaited()"),
    ],
    ids=["remove in mid-game", "pause in a slow game", "a just-dropped player's seat"],
)
def test_an_action_that_is_offered_and_refused(put_back, offered, passed_over):
    if offered == "ClearSeat":
        put_back(permissions.actions, "not _objection(asker, rule)", passed_over)
    else:
        put_back(permissions.actions, "if _passes(", f"if ({passed_over}) or _passes(")
    assert offered in found("offers", "and refused").failure[1]


def test_a_client_that_offers_what_the_host_does_not(put_back):
    own_rule = (
        "    if self is PAUSE:\n        return intents.Pause(True, game_id=table.game_id)\n    kinds = "
    )
    put_back(actions.Action.offered, "    kinds = ", own_rule)
    found("clients", "in no list that it was given", steps=300, screens=True)


def test_a_bot_that_is_added_to_another_seat(put_back):
    right = "seating.free()[0] if number is None else number"
    put_back(Table._act, right, "[*seating.free(), number][0]")
    found("offers", "sent AddBot")


def test_a_reload_that_counts_as_ready(put_back):
    put_back(Table._run_or_halt, "update(seating.covered(),", "update(seating.covered(), seating.awaited(),")
    found("readiness", "count as ready")


def test_a_hand_that_is_shown_to_spectators(put_back):
    put_back(Match._update, "self.progress.state, seat)", "self.progress.state, seat or 0)")
    found("secrets", "was sent the view of seat 0")


def test_a_rejoin_code_that_is_sent_to_everyone(put_back):
    put_back(view.public, "unrated=unrated,", "unrated=str(header.seats),")
    found("secrets", "the rejoin code of")


def test_a_private_code_in_the_lobby(put_back):
    put_back(as_person, "if setup.private", "if False")
    found("secrets", "the code of the private table")


def test_seats_that_are_announced_before_they_are_stored(put_back):
    put_back(Table._may_announce, "self._on_disk is self._saved and self._header() == self._on_disk", "True")
    found("memory", "while the store has")


def test_a_move_that_is_announced_before_it_is_stored(put_back):
    write = "self.outbox.writes.append(Append(self.id, self.progress.position, entries, turn, ending))"
    put_back(Match._append, write, f"{write}; self.progress = after; self.announce(())")
    found("memory", "which is not in the store")


def test_an_arrival_who_is_never_shown_the_game(put_back):
    put_back(Match.recap, "    history = ", "    if seat is None:\n        return\n    history = ")
    found("news", "is never sent position")


def test_a_timer_that_a_closed_table_leaves_behind(put_back):
    put_back(Table._effects, "due is None or due <", "due is not None and due <")
    found("leftovers", "a closed table has left")


def test_a_game_that_waits_for_ever_for_someone_who_has_gone(put_back):
    put_back(Match.bot_at, "(SeatState.PRESENT, SeatState.AWAY)", "SeatState")
    found("progress", "cannot bring this table to an end", first=74, steps=300)


# The step that tries it, the fault that lets it work, and what the simulator then finds.
WAYS_TO_CHEAT = [
    (
        "stall_until_they_give_up",
        (TurnMatch._note_stalled, "self.seating.note_gone(", "(lambda *_, **__: None)("),
        "first, and is not ranked below",
    ),
    (
        "stall_against_the_clock",
        (permissions._call_clock, "asker.match.slow_mover not in (None, asker.seat)", "False"),
        "cannot call the clock",
    ),
    (
        "stall_against_the_clock",
        (TurnMatch._time_is_up, "self._has_missed_too_many(mover)", "False"),
        "three turns run out",
    ),
    (
        "ask_while_they_are_out",
        (votes.voters, "if table.rated_game_in_play:", "if False:"),
        "without every other player's yes",
    ),
    (
        "pause_and_leave",
        (Table._depart, "if state.phase not in BETWEEN_GAMES:", "if state.phase is Phase.PLAYING:"),
        "never gets a result",
    ),
    (
        "give_their_seat_to_a_spare",
        (permissions.check_givable, "is_rated and table", "False and table"),
        "gave away a rated player's seat",
    ),
    (
        "give_a_bots_seat_to_a_spare",
        (permissions.needs_seat_vote, "giver is None or bool(", "giver is None and bool("),
        "`seat` came about",
    ),
    (
        "change_the_terms_behind_their_back",
        (Seating.fit, "new_terms=number != by", "new_terms=False"),
        "never agreed",
    ),
    ("link_in_mid_game", (results._entrants, "people = people or ", "people = "), "rating"),
    ("have_them_concede_at_once", (result.ending, "< FEWEST_TURNS", "< 0"), "too short"),
    ("concede_and_let_the_bot_win", (result._winners, "if n in remaining)", "if True)"), "conceded has won"),
    ("ask_while_they_are_out", (votes.Votes._waits, "self._table.slow and", "False and"), "lapsed"),
]


@pytest.mark.parametrize(("cheat", "fault", "finding"), WAYS_TO_CHEAT, ids=[way[2] for way in WAYS_TO_CHEAT])
def test_a_way_to_cheat(put_back, cheat, fault, finding):
    put_back(*fault)
    found("results", finding, steps=partial(evening_of, f"cheat_{cheat}"))


def evening_of(cheat, seed):
    """Nothing but rated games, some of which are conceded, and that way to cheat."""
    chance = Random(seed)
    kinds = [cheat, "play_rated_game", "Concede", "play_rated_game", cheat, "Concede"] * 3
    story = [Step("connect", window, 0) for window in range(9)]
    return story + [Step(kind, 0, chance.randrange(10_000)) for kind in kinds]


def test_a_failure_comes_with_a_short_story_and_the_command_that_replays_it(put_back):
    put_back(Match._update, "self.progress.state, seat)", "self.progress.state, seat or 0)")
    evening = found("secrets", "was sent the view of seat 0")
    short = shortest(evening, seconds=150)
    assert len(short.story) <= 10 and len(short.story) < len(evening.story)
    *_, seed, _, story = shlex.split(report(short).splitlines()[-1])
    assert run(int(seed), [Step.read(word) for word in story.split()]).failure == short.failure
