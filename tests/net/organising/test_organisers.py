"""What an organiser can do, and what nobody else can."""

from random import Random
from typing import get_args

import pytest

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.result import Placing, Result
from cardtable.net.protocol import alerts, club_intents, intents
from cardtable.net.protocol import organising as o
from cardtable.net.protocol.club_messages import Devices, LobbySaid, ProfileChanged
from cardtable.net.protocol.messages import Goodbye, Named, Refused, Said, TableView, Update, Welcome
from cardtable.net.store import results, strikes
from tests.support.alerts import KeptAlerts
from tests.support.club import Club
from tests.support.samples import sample


def follow_the_clock(club):
    start = 1_800_000_000 - club.clock.time()
    object.__setattr__(club.lobby.services, "date", lambda: start + club.clock.time())


async def members(org, name=""):
    assert await org.asks(o.AskMembers(name)) is None
    return [member.name for member in org.last(o.Members).members]


async def log(org):
    await org.asks(o.AskLog())
    return [(entry.by, entry.deed, entry.whom) for entry in org.last(o.Log).entries]


async def code_for(org, name):
    assert await org.asks(o.AskRecoveryCode(f"key:{name}")) is None
    return org.last(o.RecoveryCode).code


@pytest.mark.parametrize("kind", get_args(o.OrganiserIntent))
async def test_nobody_else_may(org, ada, kind):
    assert await ada.asks(sample(kind, Random(1))) == "not_organiser"
    assert not ada.last(Welcome).club.organiser and await log(org) == [("", "organiser", "Org")]


async def test_the_role_is_told_kept_and_taken_away(tmp_path):
    async with Club(tmp_path) as club:
        org = await club.visit("Org")
        await club.lobby.organisers.name_organiser("key:Org", True)
        assert org.last(o.ClubInfoChanged).club.organiser
    async with Club(tmp_path) as club:
        org = await club.visit("Org")
        assert org.last(Welcome).club.organiser
        await club.lobby.organisers.name_organiser("key:Org", False)
        assert await org.asks(o.AskMembers()) == "not_organiser"


@pytest.mark.parametrize(
    ("typed", "found"), [("élo", ["Éloïse"]), ("ÉLOÏ", ["Éloïse"]), ("%", ["100%"]), ("_", []), ("\\", [])]
)
async def test_members_are_found_by_a_part_of_their_name(club, org, typed, found):
    for name in ("Éloïse", "100%", "Bob"):
        await (await club.visit(name)).drops()
    await club.visit("Guest", identity=None)
    assert sorted(await members(org)) == ["100%", "Bob", "Org", "Éloïse"]
    assert all(member.seen for member in org.last(o.Members).members)
    assert await members(org, typed) == found


async def test_a_new_name_holds_against_the_old_greeting(club, org, ada, bob):
    assert await org.asks(o.RenameMember("key:Ada", "BOB")) == "name_taken"
    assert await org.asks(o.RenameMember("key:Ada", "Ann")) is None
    assert ada.last(Named).name == "Ann" and ada.last(o.OrganiserActed).entry.by == "Org"
    await ada.drops()
    back = await club.visit("Ada")
    assert back.last(Welcome).name == "Ann" and not back.last(o.OrganiserActed)
    assert (await log(org))[0] == ("Org", "renamed", "Ada")


async def test_a_freed_name_can_be_taken_and_its_member_is_told_on_return(club, org, ada):
    await ada.drops()
    assert await org.asks(o.FreeName("key:Ada")) is None
    assert (await club.visit("Ada", identity="key:other")).last(Welcome).name == "Ada"
    back = await club.visit("Ada")
    assert back.last(Welcome).name == "Ada 2" and back.last(o.OrganiserActed).entry.deed == "freed_name"


async def test_a_recovery_code_links_one_device_and_the_others_are_told(tmp_path):
    async with Club(tmp_path) as club:
        await (await club.visit("Ada")).drops()
        org = await club.visit("Org")
        await club.lobby.organisers.name_organiser("key:Org", True)
        code = await code_for(org, "Ada")
    async with Club(tmp_path) as club:
        phone = await club.visit("", identity="browser:new", code=code.lower())
        assert phone.last(ProfileChanged) and phone.visitor.name == "Ada" and not phone.last(o.OrganiserActed)
        again = await club.visit("", identity="browser:thief", code=code)
        assert again.last(Refused).reason == "no_such_code"
        old = await club.visit("Ada")
        told = [message.entry.deed for message in old.heard if isinstance(message, o.OrganiserActed)]
        assert told == ["recovery", "recovered"]


async def test_a_recovery_code_lapses(club, org, ada):
    follow_the_clock(club)
    code = await code_for(org, "Ada")
    await club.skip(days=1)
    assert (await club.visit("", identity="key:new", code=code)).last(Refused).reason == "no_such_code"


@pytest.mark.parametrize("slow", [0, 3])
async def test_a_code_gives_no_way_into_the_organisers_own_game(club, org, ada, bob, slow):
    code = await code_for(org, "Ada")  # before the deal, to dodge a check at that time
    table = await club.table_for(org, ada, turn_days=slow)
    game_id, rejoin_code = ada.table.game_id, ada.table.rejoin_code
    await ada.drops()
    spy = await club.visit("", identity="browser:spy", code=code)
    await spy.asks(club_intents.AskLinkCode())
    second = await club.visit("", identity="browser:second", code=spy.heard[-1].code)
    for window in (spy, second, await club.visit("", identity="browser:spy")):
        assert window.visitor.name == "Ada"
        assert await window.asks(intents.EnterCode(table)) == "game_withheld"
        assert await window.asks(intents.ResumeGame(game_id)) == "game_withheld"
        assert not window.last(TableView) and not window.last(Update)
    own = await club.visit("Ada", code=table)
    assert own.table.you is not None
    await own.drops()
    assert await spy.asks(intents.EnterCode(rejoin_code)) is None


async def test_nor_into_one_that_is_dealt_after_it_is_used(club, org, ada):
    table = await club.table_for(org, ada, turn_days=3, start=False)
    await ada.drops()
    spy = await club.visit("", identity="browser:spy", code=await code_for(org, "Ada"))
    assert org.last(o.RecoveryCode).withheld == 1
    assert await spy.asks(intents.EnterCode(table)) == "game_withheld"
    assert await org.asks(intents.StartGame(fill=False)) is None
    assert await spy.asks(intents.EnterCode(table)) == "game_withheld"
    assert not spy.last(TableView) and (await club.visit("Ada", code=table)).view.hand


async def test_a_table_that_is_never_dealt_leaves_nothing_withheld(club, org, ada):
    await club.table_for(org, ada, turn_days=3, seats=3, start=False)
    await ada.drops()
    new = await club.visit("", identity="browser:new", code=await code_for(org, "Ada"))
    assert await new.asks(alerts.TakeDaysOff(1)) == "on_probation"
    await org.drops()
    await club.skip(days=15)
    assert club.sql("SELECT * FROM trusted_devices") == []
    assert await new.asks(alerts.TakeDaysOff(1)) is None


async def test_a_device_that_a_game_is_withheld_from_cannot_shut_out_its_player(club, org, ada, bob):
    club.lobby.start_alerts(KeptAlerts())
    await ada.asks(alerts.TakeTopic())
    await bob.asks(club_intents.AskLinkCode())
    elsewhere = bob.heard[-1].code
    table = await club.table_for(org, ada, turn_days=3)
    await ada.drops()
    spy = await club.visit("", identity="browser:spy", code=await code_for(org, "Ada"))
    unlink = club_intents.UnlinkDevice(next(one.id for one in spy.last(Devices).devices if not one.current))
    for intent in (
        unlink,
        club_intents.ClaimProfile(),
        club_intents.LinkDevice(elsewhere, confirmed=True),
        club_intents.DeleteProfile(),
        alerts.StopAlerts("ntfy"),
        alerts.TakeTopic(),
        alerts.SetEmail("org@example.org"),
        alerts.TakeDaysOff(21),
    ):
        await club.wait(60)  # past the limit on such changes
        assert await spy.asks(intent) == "on_probation"
    assert await spy.asks(alerts.AskAlerts()) is None and not spy.last(alerts.Alerts).topic_url
    assert (await club.visit("Ada", code=table)).view.hand
    await org.concedes()
    assert await spy.asks(unlink) is None


async def test_codes_cannot_crowd_out_the_browser_that_opens_such_a_game(tmp_path):
    async with Club(tmp_path, devices_per_player=2) as club:
        org, ada = await club.visit("Org"), await club.visit("Ada", identity="browser:ada")
        await club.lobby.organisers.name_organiser("key:Org", True)
        table = await club.table_for(org, ada, turn_days=3)
        await ada.drops()
        for spy in ("browser:x", "browser:y", "browser:z"):
            await org.asks(o.AskRecoveryCode("browser:ada"))
            await (await club.visit("", identity=spy, code=org.last(o.RecoveryCode).code)).drops()
        assert (await club.visit("", identity="browser:ada", code=table)).view.hand


@pytest.mark.parametrize("how", ["mute", "ban"])
async def test_a_restriction_is_listed_by_the_members_present_name(org, ada, bob, how):
    for member in ("key:Ada", "key:Bob"):
        await org.asks(o.Restrict(how, member))
    for change, name in ((o.RenameMember("key:Bob", "Rob"), "Rob"), (o.FreeName("key:Bob"), "Rob 2")):
        assert await org.asks(change) is None
        await org.asks(o.AskRestrictions())
        assert sorted(one.name for one in org.last(o.Restrictions).restrictions) == ["Ada", name]


async def test_a_muted_member_gets_no_new_name_by_their_greeting(club, org, ada):
    await org.asks(o.Restrict("mute", "key:Ada"))
    await ada.drops()
    assert (await club.visit("Rude", identity="key:Ada")).last(Welcome).name == "Ada"


async def test_a_code_opens_a_game_with_anyone_else(club, org, ada, bob):
    await club.table_for(ada, bob)
    await ada.drops()
    new = await club.visit("", identity="key:new", code=await code_for(org, "Ada"))
    assert new.table.game_id == bob.table.game_id and new.view.hand


async def test_an_organiser_cannot_take_over_or_shut_out_another(club, org, ada):
    await club.lobby.organisers.name_organiser("key:Ada", True)
    for intent in (o.AskRecoveryCode("key:Ada"), o.Restrict("ban", "key:Ada"), o.Restrict("ban", "key:Org")):
        assert await org.asks(intent) == "owner_only"


async def test_an_announcement_reaches_everyone_and_a_notice_stays(club, org, ada, bob):
    await club.table_for(ada, bots=1)
    await ada.asks(intents.Mute(org.visitor.speaker, True))
    assert await org.asks(o.Announce("Last \x1b[2Jorders")) is None
    assert ada.last(o.Announced) == bob.last(o.Announced) == o.Announced("Org", "Last [2Jorders")
    assert await org.asks(o.Announce(" \u200b")) == "text_empty"
    assert await org.asks(o.SetNotice("x" * 201)) == "chat_too_long"
    assert await org.asks(o.SetNotice("Friday at 8")) is None
    assert bob.last(o.ClubInfoChanged).club.notice == "Friday at 8"
    assert (await club.visit("Cyd")).last(Welcome).club.notice == "Friday at 8"


@pytest.mark.parametrize("at_a_table", [False, True])
async def test_a_report_shows_the_line_among_its_neighbours(club, org, ada, bob, at_a_table):
    if at_a_table:
        await club.table_for(ada, bob, private=True)
    for person, text in ((ada, "hello"), (bob, "rude"), (ada, "oh")):
        await person.asks((intents.Say if at_a_table else club_intents.SayInLobby)(text))
    assert await ada.asks(o.ReportLine(bob.visitor.speaker, "made up")) == "no_such_line"
    for _ in range(2):
        assert await ada.asks(o.ReportLine(bob.visitor.speaker, "rude")) is None
    assert org.last(o.ClubInfoChanged).club.reports == 1 and not bob.last(o.ClubInfoChanged)
    await org.asks(o.AskReports())
    (report,) = org.last(o.Reports).reports
    assert [line.text for line in report.lines] == ["hello", "rude", "oh"]
    assert (report.line, report.reporter, report.author) == (1, "Ada", "key:Bob")
    assert await org.asks(o.CloseReport(report.id)) is None
    assert org.last(o.ClubInfoChanged).club.reports == 0


async def test_a_mute_holds_everywhere_for_its_time(club, org, ada, bob):
    follow_the_clock(club)
    await club.table_for(ada, bob, start=False)
    assert await org.asks(o.Restrict("mute", "key:Bob", 600)) is None
    assert not bob.table.offered(intents.Say)
    other_window, keyless = await club.visit("Bob"), await club.visit("Who", identity=None)
    for person, intent in (
        (bob, intents.Say("x")),
        (bob, club_intents.Invite(org.visitor.speaker)),
        (bob, intents.Rename("Rude")),
        (other_window, club_intents.SayInLobby("x")),
        (keyless, club_intents.SayInLobby("x")),
    ):
        assert await person.asks(intent) == "muted"
    assert bob.last(Refused).detail == "600" and not ada.last(Said) and not org.last(LobbySaid).lines
    await club.wait(601)
    assert bob.table.offered(intents.Say) and await bob.asks(intents.Say("sorry")) is None


async def test_a_ban_ends_by_itself_or_when_it_is_lifted(club, org, ada, bob):
    follow_the_clock(club)
    kept_out = []
    club.lobby.restrictions.on_bans = kept_out.append
    assert await org.asks(o.Restrict("ban", "key:Ada", DAY_SECONDS)) is None
    assert ada.last(Goodbye).reason == "banned" and not bob.last(Goodbye)
    assert await org.asks(o.Restrict("ban", "key:Bob")) is None
    assert set(kept_out[-1]) == {"key:Ada", "key:Bob", "guests:10.0.0.1"}
    await club.skip(days=1)
    assert set(kept_out[-1]) == {"key:Bob", "guests:10.0.0.1"}
    await org.asks(o.AskRestrictions())
    (listed,) = org.last(o.Restrictions).restrictions
    assert await org.asks(o.LiftRestriction(listed.id)) is None
    assert not kept_out[-1] and (await log(org))[0] == ("Org", "unban", "Bob")


async def test_banning_a_guest_spares_the_rest_of_their_address(club, org, ada):
    guest = await club.visit("Gus", identity=None)
    assert await org.asks(o.Restrict("ban", guest.visitor.identity)) is None
    assert guest.last(Goodbye) and not ada.last(Goodbye)


async def rated_game(club, winner, loser):
    await club.table_for(winner, loser, rated=True)
    await club.play_rounds(winner, loser)
    await loser.concedes()
    for person in (winner, loser):
        await person.asks(intents.LeaveTable())
    return winner.table.game_id


async def ratings(club):
    stored, rebuilt = await club.store.club.stored_and_rebuilt_ratings()
    assert stored == rebuilt
    return stored


async def test_a_struck_result_leaves_the_ratings_as_if_it_had_not_been(
    tmp_path_factory, club, org, ada, bob
):
    first = await rated_game(club, org, ada)
    await rated_game(club, ada, bob)
    await org.asks(o.AskResults("key:Org"))
    assert [result.game_id for result in org.last(o.Results).results] == [first]
    assert await org.asks(o.StrikeResult(first)) is None
    players = ", ".join(org.names)
    assert org.last(o.Logged).entry.whom == players and (await log(org))[0] == ("Org", "struck", players)
    assert await org.asks(o.StrikeResult(first)) == "not_rated"
    async with Club(tmp_path_factory.mktemp("other")) as other:
        await rated_game(other, await other.visit("Ada"), await other.visit("Bob"))
        assert await ratings(club) == await ratings(other)
        curves = "SELECT rated_as, mu FROM placings WHERE mu IS NOT NULL ORDER BY rated_as"
        assert club.sql(curves) == other.sql(curves)


async def test_games_that_end_while_the_ratings_are_written_count_once(club, org, monkeypatch):
    def record(*names):
        placings = tuple(Placing(name, f"key:{name}", name == names[0]) for name in names)
        return write(results.record, Result("-".join(names), "cubirds", 0, True, placings))

    def write_amid_play(query, *arguments):
        if query is strikes._keep_ratings and games:
            record(*games.pop())
        return write(query, *arguments)

    games, write = [("Eve", "Ada"), ("Dan", "Cyd"), ("Bob", "Ada")], club.store._database.write
    for names in (("Ada", "Eve", "Fay"), ("Ada", "Bob"), ("Bob", "Cyd")):
        await record(*names)
    monkeypatch.setattr(strikes, "RATINGS_A_WRITE", 1)
    monkeypatch.setattr(club.store._database, "write", write_amid_play)
    assert await org.asks(o.StrikeResult("Ada-Eve-Fay")) is None
    assert not games and len(await ratings(club)) == 5


async def test_a_rebuild_that_was_cut_short_goes_on_at_the_next_start(tmp_path):
    async with Club(tmp_path) as club:
        game_id = await rated_game(club, await club.visit("Ada"), await club.visit("Bob"))
        await club.store._database.write(strikes.strike, game_id)
    async with Club(tmp_path) as club:
        await club.settle()
        assert await ratings(club) == {}


async def test_a_deleted_profile_leaves_no_name_in_reports_or_the_log(club, org, ada):
    secret = await club.visit("Zebulon", identity="key:z")
    await secret.asks(club_intents.SayInLobby("rude"))
    await ada.asks(o.ReportLine(secret.visitor.speaker, "rude"))
    await code_for(org, "z")
    await secret.asks(club_intents.DeleteProfile())
    assert not any(b"Zebulon" in file.read_bytes() for file in club.folder.glob("cardtable.db*"))
