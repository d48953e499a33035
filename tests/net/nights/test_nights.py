"""A night at a host, from opening it to its podium."""

import json

import pytest

from cardtable.cli import main
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.protocol import alerts, club_intents, intents, nights, organising
from cardtable.net.protocol.club_messages import Ladder, Profile
from cardtable.net.protocol.messages import RecordGiven, SlowGames, Update
from cardtable.net.protocol.nights import Nights, NightView
from cardtable.rules.record import final_outcome, last_state, read_record
from tests.support.alerts import KeptAlerts
from tests.support.club import Club
from tests.support.nights import director, follow_the_clock, open_night, start_round


async def crowd(club, count):
    return [await club.visit(f"P{n}", address=f"10.0.0.{n + 1}") for n in range(count)]


def at_tables(people):
    return [person for person in people if person.visitor.table and person.table.you is not None]


async def concede_in_turn(club, people):
    """At each table, the last of them wins."""
    for person in at_tables(people):
        if person.table.status == "playing":
            await person.concedes()
    await club.wait(1)


def points_of(person):
    return {line.name: line.points for line in person.last(NightView).standings}


def printed(folder, monkeypatch, capsys, *arguments):
    monkeypatch.setenv("CARDTABLE_HOME", str(folder))
    assert main(arguments) == 0
    return capsys.readouterr().out


async def test_it_runs_by_itself_to_a_podium_that_stays(club, monkeypatch, capsys):
    people = await crowd(club, 7)
    await open_night(club, *people, games=("cubirds", "gobbit"))
    await club.wait(120)
    assert sorted(len(one.table.seats) for one in people) == [3] * 3 + [4] * 4
    assert people[0].table.setup.turn_seconds and people[0].table.rated
    await concede_in_turn(club, people)
    assert people[0].last(NightView).night.stage == "break"
    await club.wait(30)
    assert {one.table.setup.game for one in people} == {"gobbit"}
    await concede_in_turn(club, people)
    await club.wait(11)
    view = people[-1].last(NightView)
    assert view.night.stage == "over" and not at_tables(people)
    assert (view.standings[0].name, view.standings[0].points, view.standings[0].yours) == ("P6", 24, True)
    await people[0].asks(club_intents.AskProfile(people[-1].visitor.speaker))
    assert [(one.night, one.place) for one in people[0].last(Profile).podiums] == [("Friday", 1)]

    night = json.loads(printed(club.folder, monkeypatch, capsys, "nights", "--json"))
    assert {one["name"]: one["points"] for one in night["standings"]} == points_of(people[0])
    assert len(night["tables"]) == 4 and all(one["place"] for one in night["tables"][0]["placings"])
    assert "Friday: a night of cubirds and gobbit" in printed(club.folder, monkeypatch, capsys, "nights")
    games = map(json.loads, printed(club.folder, monkeypatch, capsys, "history", "--json").splitlines())
    assert all(
        game["rated"] and game["scores"] == [game["game"] == "cubirds"] * len(game["players"])
        for game in games
    )


async def test_latecomers_rests_and_absences(club):
    a, b, c, d = people = await crowd(club, 4)
    night = await open_night(club, *people, rounds=4)
    await start_round(club, a)
    late = await club.visit("Late", code=night.code.lower())
    assert (
        next(news for news in late.heard if isinstance(news, NightView)).entering and not late.visitor.table
    )
    await b.asks(nights.RestFromNight(night.id))
    await c.drops()
    await club.wait(31)
    assert a.table.seats[a.names.index("P2")].covered
    await d.asks(intents.LeaveTable())
    await concede_in_turn(club, [a, b])
    while a.last(NightView).night.round < 2:
        await club.wait(5)
    assert sorted(a.names) == ["Late", "P0"]
    c = await club.visit("P2")
    for person in (b, d):
        assert person.last(NightView).night.entry == "resting"
        await person.asks(nights.JoinNight(night.id))
    await concede_in_turn(club, [a])
    await club.wait(31)
    assert len(a.table.seats) == 5 and c.table.code == a.table.code


async def test_whoever_backs_out_before_a_game_is_as_if_they_had_not_joined(club):
    a, b, c = people = await crowd(club, 3)
    night = await open_night(club, *people)
    await a.asks(nights.RestFromNight(night.id))
    await start_round(club, a)
    view = a.last(NightView)
    assert (view.night.entry, view.night.players, list(points_of(a))) == ("", 2, ["P1", "P2"])
    await b.asks(nights.RestFromNight(night.id))
    await a.drops()
    a = await club.visit("P0")
    assert not a.last(NightView) and list(points_of(c)) == ["P1", "P2"]
    await a.asks(nights.JoinNight(night.id))
    await club.wait(1)
    assert list(points_of(c)) == ["P0", "P1", "P2"]


async def test_whoever_joins_is_never_shown_that_they_have_not(club, ada, bob):
    night = await open_night(club, ada)
    await bob.asks(nights.JoinNight(night.id))
    for person in (ada, bob, await club.visit("Cy", code=night.code)):
        first = next(news for news in person.heard if isinstance(news, NightView))
        assert (first.entering, first.night.entry) == (True, "playing")


async def test_a_league_deals_nobody_in_while_they_are_banned(club):
    people = await crowd(club, 3)
    await open_night(club, *people, starts_in=DAY_SECONDS, round_days=2)
    await club.lobby.organisers.do(None, organising.Restrict("ban", "key:P2", 2 * DAY_SECONDS))
    for days, seated in ((1, 2), (2, 3)):
        await club.skip(days=days)
        assert len(director(club).night.played[-1][0].seats) == seated


async def test_nobody_is_taken_from_a_game_but_watchers_are_fetched(club):
    a, b, c, d, e = people = await crowd(club, 5)
    await open_night(club, *people)
    code = await club.table_for(d, e)
    await c.asks(intents.EnterCode(code))
    await start_round(club, a)
    assert sorted(a.names) == ["P0", "P1", "P2"] and c.table.code == b.table.code and d.table.code == code


async def test_time_ends_a_game_as_it_stands(tmp_path):
    async with Club(tmp_path, night_round_seconds=20) as club:
        a, b = people = await crowd(club, 2)
        await open_night(club, *people)
        await start_round(club, a)
        while len({sum(birds.values()) for birds in a.view.collections}) == 1:
            await club.play_rounds(a, b, rounds=1)
        leader = max(people, key=lambda one: sum(a.view.collections[one.table.you].values()))
        await club.wait(20)
        outcome = a.last(Update).outcome
        assert (outcome.reason, outcome.winners) == ("time_up", (leader.table.you,))
        await a.asks(intents.AskRecord(a.table.game_id))
        record = read_record(a.last(RecordGiven).text.encode())
        assert final_outcome(record, last_state(record)) == outcome
        assert points_of(a)[leader.visitor.name] == 12


async def test_its_tables_cannot_be_changed(club):
    a, b = people = await crowd(club, 2)
    await open_night(club, *people)
    await start_round(club, a)
    await club.play_rounds(a, b, rounds=1)
    watcher = await club.visit("W", code=a.table.code)
    game = a.table.game_id
    for intent in (intents.TakeBack(game), intents.Pause(True), intents.CallOff(), intents.SetPace("slow")):
        assert await a.asks(intent) == "night_table"
    await a.concedes()
    assert await a.asks(intents.Rematch()) == "night_table"
    for person in people:
        await person.asks(intents.LeaveTable())
    await watcher.asks(intents.EnterCode(a.table.code))
    assert watcher.table.you is None and await watcher.asks(intents.TakeSeat()) == "no_free_seat"


async def test_only_the_opener_or_an_organiser_manages_it(club):
    a, b, c, org = people = await crowd(club, 4)
    await club.lobby.organisers.name_organiser("key:P3", True)
    night = await open_night(club, *people, rounds=3)
    for intent in (
        nights.StartRound(night.id, 0),
        nights.RemoveFromNight(night.id, 0),
        nights.EndNight(night.id),
    ):
        assert await b.asks(intent) == "not_opener"
    assert await org.asks(nights.RemoveFromNight(night.id, 2)) is None
    assert await c.asks(nights.JoinNight(night.id)) == "removed_from_night"
    await start_round(club, a)
    assert await a.asks(nights.StartRound(night.id, 0)) == "stale"
    await concede_in_turn(club, people)
    first = points_of(a)
    await start_round(club, a)
    await org.asks(nights.EndNight(night.id))
    await club.wait(1)
    assert a.last(NightView).night.stage == "over" and a.table.status == "playing"
    await concede_in_turn(club, people)
    assert points_of(a) == first and "P2" not in first
    await org.asks(organising.AskLog())
    assert [one.deed for one in org.last(organising.Log).entries][:2] == ["ended_night", "removed_from_night"]


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        (nights.OpenNight(" \u200b", ("cubirds",), 1), "name_empty"),
        (nights.OpenNight("x" * 31, ("cubirds",), 1), "name_too_long"),
        (nights.OpenNight("N", ("go",), 1), "bad_setup"),
        (nights.OpenNight("N", ("gobbit",), 1, round_days=7), "bad_setup"),
    ],
)
async def test_bad_wishes(ada, wish, reason):
    assert await ada.asks(wish) == reason


async def test_limits(tmp_path):
    async with Club(tmp_path, night_entrants=2, nights=3) as club:
        a, b, c = await crowd(club, 3)
        wish = nights.OpenNight("N", ("cubirds",), 1)
        assert await (await club.visit("G", identity=None)).asks(wish) == "no_profile"
        assert [await one.asks(wish) for one in (a, a, a, b, c)] == [
            None,
            None,
            "too_many_nights",
            None,
            "too_many_nights",
        ]
        night = a.last(NightView).night
        assert [await one.asks(nights.JoinNight(night.id)) for one in (b, c)] == [None, "night_full"]


async def test_a_night_that_nobody_comes_to_waits_and_is_then_forgotten(club, ada):
    await open_night(club, ada)
    await club.wait(130)
    assert ada.last(NightView).night.left_seconds is None
    await club.skip(hours=1)
    await club.skip(hours=1)
    assert ada.last(Nights).nights == () and club.sql("SELECT * FROM nights") == []


async def test_a_second_player_starts_a_count_down_and_not_a_game(club, ada):
    night = await open_night(club, ada)
    await club.wait(300)
    bob = await club.visit("Bob", code=night.code)
    await club.wait(6)
    assert not bob.visitor.table and 20 < bob.last(NightView).night.left_seconds <= 30
    await club.wait(30)
    assert sorted(bob.names) == ["Ada", "Bob"]


async def test_a_deleted_profile_leaves_no_name_behind(club):
    a, b = people = await crowd(club, 2)
    await open_night(club, *people, rounds=1)
    await start_round(club, a)
    await concede_in_turn(club, people)
    await club.wait(11)
    assert await b.asks(club_intents.DeleteProfile()) is None
    await club.wait(1)
    assert b"P1" not in repr(club.sql("SELECT * FROM nights, night_entrants")).encode()
    assert points_of(a) == {"Incognito": 12, "P0": 0}


async def test_removing_the_leaders_wins_nothing_and_all_who_concede_share_the_last_place(club):
    a, *_ = people = await crowd(club, 3)
    night = await open_night(club, *people, rounds=1)
    await start_round(club, a)
    await concede_in_turn(club, people)
    await a.asks(nights.RemoveFromNight(night.id, 2))
    await club.wait(11)
    assert points_of(a) == {"P2": 12, "P0": 3, "P1": 3}


@pytest.mark.parametrize("back", [0, 2])
async def test_a_restart_costs_no_rating_and_wins_the_absent_nothing(tmp_path, back):
    async with Club(tmp_path) as club:
        people = await crowd(club, 3)
        await open_night(club, *people, rounds=1)
        await start_round(club, people[0])
        await club.play_rounds(*people, rounds=4)
    async with Club(tmp_path) as club:
        people = await crowd(club, back)
        await club.wait(31)
        await (club.play_out(*people) if people else club.wait(200))
        await club.wait(1)
        assert club.sql("SELECT rated FROM results") == [(0,)]
        assert not back or points_of(people[0])["P2"] == 0


async def test_a_guest_is_in_the_night_again_by_their_rejoin_code(club, ada):
    gus = await club.visit("Gus", identity=None)
    await open_night(club, ada, gus)
    await start_round(club, ada)
    await gus.drops()
    again = await club.visit(identity=None, code=gus.table.rejoin_code)
    await club.wait(1)
    assert again.last(NightView).night.entry == "playing"


async def test_a_league_tells_those_who_are_away_and_ends_on_time(tmp_path):
    async with Club(tmp_path) as club:
        club.lobby.start_alerts(servers := KeptAlerts())
        a, b, c = people = await crowd(club, 3)
        night = await open_night(club, *people, starts_in=DAY_SECONDS, round_days=2)
        assert (
            await (await club.visit("G", identity=None)).asks(nights.JoinNight(night.id))
            == "slow_needs_profile"
        )
        await c.asks(alerts.TakeTopic())
        await c.drops()
        await club.skip(days=1)
        (game,) = b.last(SlowGames).games
        assert sorted(game.players) == ["P0", "P1", "P2"] and not b.visitor.table
        assert [alert.table for alert in servers.sent if alert.kind == "round"] == [game.code]
        await club.skip(days=2)
        assert len(director(club).night.played) == 2 and a.last(SlowGames).games[0].id != game.id
        assert sum(alert.kind == "round" for alert in servers.sent) == 2


async def test_the_owner_opens_and_ends_one_while_no_host_runs(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        return printed(tmp_path, monkeypatch, capsys, *arguments)

    async with Club(tmp_path):
        pass
    code = run("admin", "night", "Spring", "--game", "GobbIt", "--rounds", "2", "--at", "in 2 h").split()[-1][
        :-1
    ]
    async with Club(tmp_path) as club:
        night = (await club.visit("Ada", code=code)).last(NightView).night
        assert (night.name, night.games, night.rounds) == (
            "Spring",
            ("gobbit",),
            2,
        ) and night.left_seconds > 7000
    assert "Ada" in run("nights")
    for flags, cause in (("--game go", "not 'go'"), ("--rounds 0", "--rounds"), ("--at 99:00", "--at")):
        assert main(["admin", "night", "N", *flags.split()]) == 1 and cause in capsys.readouterr().err
    assert run("admin", "endnight", code.lower()) == "Ended Spring.\n"


async def test_a_season_goes_by_its_own_wins(club, ada, bob):
    async def game(winner, loser):
        await club.table_for(winner, loser, rated=True)
        await club.play_rounds(winner, loser)
        await loser.concedes()
        for person in (winner, loser):
            await person.asks(intents.LeaveTable())
        return winner.table.game_id

    async def ladder(season):
        await ada.asks(club_intents.AskLadder("cubirds", season))
        return [(one.name, one.rank, one.wins, one.games) for one in ada.last(Ladder).standings]

    follow_the_clock(club)
    await game(ada, bob)
    await game(ada, bob)
    await club.skip(days=40)
    assert await ladder("month") == []
    last = await game(bob, ada)
    assert await ladder("month") == [("Bob", 1, 1, 1), ("Ada", 2, 0, 1)] and ada.last(Ladder).you.rank == 2
    assert await ladder("year") == [("Ada", 1, 2, 3), ("Bob", 2, 1, 3)]
    await club.lobby.organisers.do(None, organising.StrikeResult(last))
    assert await ladder("month") == [] and await ladder("year") == [("Ada", 1, 2, 2), ("Bob", 2, 0, 2)]
    await bob.asks(club_intents.DeleteProfile())
    assert await ladder("year") == [("Ada", 1, 2, 2)]


async def test_whoever_joins_or_sits_out_sees_it_before_any_time_has_passed(club):
    opener, joiner = await crowd(club, 2)
    night = await open_night(club, opener)
    await joiner.asks(nights.JoinNight(night.id))
    assert joiner.last(NightView).night.entry == "playing"
    await joiner.asks(nights.RestFromNight(night.id))
    assert joiner.last(NightView).night.entry == ""
