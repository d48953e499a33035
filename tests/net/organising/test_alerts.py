"""Who is told what and when, and days off, on the fake clock."""

import pytest

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.days_off import Leave, deadline
from cardtable.net.protocol import alerts as a
from cardtable.net.protocol import club_intents, intents
from cardtable.net.protocol import club_messages as messages
from cardtable.net.protocol.messages import SlowGames, Update, Welcome
from cardtable.net.protocol.organising import Announce, AskRecoveryCode, RecoveryCode
from tests.support.alerts import KeptAlerts
from tests.support.club import Club


async def with_alerts(club):
    club.lobby.start_alerts(servers := KeptAlerts())
    await club.wait(5)
    return servers


@pytest.fixture
async def servers(club):
    return await with_alerts(club)


async def bobs_turn(club, ada, bob, days=3, **setup):
    """Bob has a topic, and is away when his turn comes."""
    await bob.asks(a.TakeTopic("fr"))
    code = await club.table_for(ada, bob, turn_days=days, **setup)
    await bob.drops()
    await ada.plays_turn()
    return code


async def test_a_host_with_no_servers_offers_nothing(ada):
    assert ada.last(Welcome).club.alerts == ()
    assert await ada.asks(a.TakeTopic()) == await ada.asks(a.SetEmail("ada@example.org")) == "no_alerts"


async def test_a_turn_brings_one_alert_and_then_one_for_its_deadline(club, servers, ada, bob):
    code = await bobs_turn(club, ada, bob)
    (alert,) = servers.take()
    assert (alert.kind, alert.language, alert.table, alert.names) == ("move", "fr", code, ("Ada",))
    await club.skip(days=2, hours=15)
    assert servers.kinds() == []
    await club.skip(hours=2)
    assert servers.kinds() == ["deadline"]


async def test_none_comes_while_the_player_is_looking(club, servers, ada, bob):
    await bob.asks(a.TakeTopic())
    await club.table_for(ada, bob, turn_days=1)
    await ada.plays_turn()
    await bob.plays_turn()
    await bob.asks(intents.LeaveTable())
    await ada.plays_turn()
    await club.wait(120)
    assert servers.kinds() == []
    await bob.drops()
    await club.wait(15)
    assert servers.kinds() == ["move"]


async def test_a_question_and_the_end_are_told_once(club, servers, ada, bob):
    await bobs_turn(club, ada, bob)
    assert await ada.takes_back() is None
    await ada.asks(intents.Say("please"))
    await ada.asks(intents.SetPace("fast"))
    assert servers.kinds() == ["move", "question"]
    await ada.asks(intents.Concede(ada.table.game_id))
    (alert,) = servers.take()
    assert alert.kind == "end" and alert.won
    await club.skip(days=5)
    assert servers.kinds() == []


async def test_a_server_that_is_down_loses_nothing_over_a_restart(tmp_path):
    async with Club(tmp_path) as club:
        (await with_alerts(club)).up = False
        await bobs_turn(club, await club.visit("Ada"), await club.visit("Bob"))
        await club.wait(2000)
    async with Club(tmp_path) as club:
        assert (await with_alerts(club)).kinds() == ["move"]


async def test_the_code_in_an_alert_stops_them_and_opens_nothing(club, servers, ada, bob):
    await bobs_turn(club, ada, bob)
    stranger = await club.visit("Cyd", code=servers.take()[0].stop_code)
    assert stranger.last(a.AlertsStopped) and stranger.visitor.name == "Cyd"
    await ada.concedes()
    assert servers.kinds() == []


async def test_an_address_gets_only_its_code_until_it_is_confirmed(club, servers, ada, bob):
    assert await bob.asks(a.SetEmail(" Bob+cards@example.org ")) is None
    (mail,) = servers.take()
    await club.table_for(ada, bob, turn_days=1)
    await bob.drops()
    await ada.plays_turn()
    assert (mail.kind, mail.names, servers.kinds()) == ("confirmation", (), [])
    bob = await club.visit("Bob")
    assert await bob.asks(a.ConfirmEmail("x")) == "no_such_code"
    assert await bob.asks(a.ConfirmEmail(mail.text)) is None
    assert bob.last(a.Alerts).confirmed


async def test_a_code_cannot_be_guessed(servers, ada):
    await ada.asks(a.SetEmail("ada@example.org"))
    for _ in range(5):
        await ada.asks(a.ConfirmEmail("wrong"))
    assert await ada.asks(a.ConfirmEmail(servers.take()[0].text)) == "no_such_code"


@pytest.mark.parametrize(
    "address",
    [
        "a@b.org,c@d.org",
        "a@b.org\nBcc: c@d.org",
        "A <a@b.org>",
        "a@b.org?cc=c",
        "a%40c@b.org",
        "mailto://h/a@b.org",
        "a@b",
        "",
    ],
)
async def test_only_one_plain_address_is_taken(servers, ada, address):
    assert await ada.asks(a.SetEmail(address)) == "bad_email"


async def test_a_stranger_is_not_pestered_by_other_spellings_profiles_or_a_restart(tmp_path):
    answers = []
    for number, address in enumerate(("vic@x.org", "VIC@X.org", "v.ic+1@x.org", "vic+2@x.org")):
        async with Club(tmp_path) as club:
            await with_alerts(club)
            person = await club.visit(f"P{number}", address=f"10.0.{number}.1")
            answers.append(await person.asks(a.SetEmail(address)))
    assert answers == [None, None, None, "too_many_mails"]


async def test_the_channel_gets_announcements(servers, org):
    await org.asks(Announce("Friday at 8"))
    assert [(alert.kind, alert.text) for alert in servers.take()] == [("announcement", "Friday at 8")]


async def invite_bob(club, ada, bob):
    await bob.drops()
    code = await club.table_for(ada, seats=2, start=False, turn_days=1, private=True)
    await ada.asks(club_intents.AskPeople("bo"))
    (found,) = ada.last(messages.PeopleFound).absent
    assert await ada.asks(club_intents.Invite(found.speaker)) is None
    return code


async def test_a_member_who_is_away_is_invited_to_a_slow_game(club, servers, ada, bob):
    await bob.asks(a.TakeTopic())
    code = await invite_bob(club, ada, bob)
    assert [(alert.kind, alert.table) for alert in servers.take()] == [("invitation", code)]
    await ada.drops()
    bob = await club.visit("Bob")
    invitation = bob.last(messages.Invitation)
    assert await bob.asks(club_intents.AcceptInvitation(invitation.speaker, invitation.code)) is None
    assert bob.table.status == "playing" and sorted(bob.names) == ["Ada", "Bob"]


async def test_such_an_invitation_is_withdrawn_with_the_last_seat(club, ada, bob):
    code = await invite_bob(club, ada, bob)
    bob = await club.visit("Bob")
    await club.visit("Cyd", code=code)
    assert bob.last(messages.InvitationWithdrawn).code == code
    assert not (await club.visit("Bob")).last(messages.Invitation)


async def test_someone_muted_sends_no_such_invitation(club, servers, ada, bob):
    await bob.asks(a.TakeTopic())
    await bob.asks(intents.Mute(ada.visitor.speaker, True))
    await invite_bob(club, ada, bob)
    assert servers.kinds() == [] and not (await club.visit("Bob")).last(messages.Invitation)


@pytest.mark.parametrize(
    ("leaves", "days"),
    [
        ([], 13),
        ([(5, 9)], 13),
        ([(8, 12)], 15),
        ([(11, 15)], 17),
        ([(13, 20)], 13),
        ([(11, 15), (16, 18)], 19),
        ([(11, 15), (12, 16)], 18),
    ],
)
def test_the_clock_of_a_turn_from_day_10_stands_still_on_days_off(leaves, days):
    taken = tuple(Leave(began * DAY_SECONDS, ends * DAY_SECONDS, 2027) for began, ends in leaves)
    assert deadline(taken, 13 * DAY_SECONDS, 3) == days * DAY_SECONDS


@pytest.mark.parametrize("watched", [False, True])
async def test_days_off_keep_the_bot_away_and_the_others_see_them(club, servers, ada, bob, watched):
    code = await bobs_turn(club, ada, bob, days=1)
    position, bob = ada.position, await club.visit("Bob")
    assert await bob.asks(a.TakeDaysOff(22)) == "no_days_off"
    assert await bob.asks(a.TakeDaysOff(7)) is None
    (listed,) = ada.last(SlowGames).games
    assert listed.days_off and listed.left_seconds == 8 * DAY_SECONDS == ada.last(Update).clock_ms / 1000
    await ada.asks(club_intents.AskProfile(bob.visitor.speaker))
    assert ada.last(messages.Profile).days_off == messages.DaysOff(14, 21, 7 * DAY_SECONDS)
    for person in (bob,) if watched else (ada, bob):
        await person.drops()
    servers.take()
    await club.skip(days=7)
    assert club.sql("SELECT count(*) FROM moves") == [(position,)] and servers.kinds() == []
    await club.skip(hours=20)
    assert servers.kinds() == ["deadline"]
    await club.skip(hours=5)
    assert (await club.visit("Ada", code=code)).position > position


async def test_days_that_are_not_used_go_back_and_outlast_a_restart(tmp_path):
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        await ada.asks(a.TakeDaysOff(14))
        await club.skip(days=2, hours=1)
        await ada.asks(a.TakeDaysOff(0))
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        await ada.asks(a.AskAlerts())
        assert ada.last(a.Alerts).days_off == messages.DaysOff(18, 21, 0)


async def test_an_organisers_code_is_told_of_when_it_is_given_and_when_it_is_used(club, servers, org, ada):
    await ada.asks(a.TakeTopic())
    await ada.drops()
    await org.asks(AskRecoveryCode("key:Ada"))
    assert servers.kinds() == ["recovery"]
    await club.visit("", identity="key:new", code=org.last(RecoveryCode).code)
    assert servers.kinds() == ["recovered"]


async def test_days_off_that_come_with_a_linked_device_stop_the_clocks_at_once(club, ada, bob):
    phone = await club.visit("Phone")
    await phone.asks(a.TakeDaysOff(7))
    await club.table_for(ada, bob, turn_days=1)
    await ada.asks(club_intents.AskLinkCode())
    assert await phone.asks(club_intents.LinkDevice(ada.last(messages.LinkCode).code, True)) is None
    await club.skip(days=2)
    assert bob.position == 0
