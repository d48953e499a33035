import asyncio

import pytest
from msgspec.structs import replace

from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol.club_messages import Devices, LinkQuestion, ProfileChanged, ReturnCode
from cardtable.net.protocol.intents import AskHistory, EnterCode, LeaveTable, Rename, SaveSettings
from cardtable.net.protocol.messages import Goodbye, History, LeftTable, Named, Refused, Welcome
from tests.net.club.helpers import devices, ladder, link, link_code, page, ratings_agree, record, result
from tests.support.club import Club

PHONE, LAPTOP = "browser:1", "token:2"


@pytest.fixture
async def phone(club, ada):
    return await link(await club.visit("Phone", identity=PHONE, door="web"), ada)


async def unlink(person, kind):
    (device,) = (device for device in await devices(person) if device.kind == kind)
    return await person.asks(intents.UnlinkDevice(device.id))


async def test_a_linked_device_has_the_name_the_settings_and_the_seat_for_good(tmp_path):
    async with Club(tmp_path) as club:
        ada = await club.visit("Ada")
        await ada.asks(SaveSettings("bell = true"))
        await club.table_for(ada, bots=1)
        laptop = await club.visit("Login", identity=LAPTOP)
        assert await laptop.asks(EnterCode(f" {(await link_code(ada)).lower()}")) is None
        grown = {"settings": "bell = true", "has_games": True, "has_other_devices": True}
        assert laptop.last(Welcome) == replace(ada.last(Welcome), **grown)
        assert laptop.last(ProfileChanged).change == "linked"
        assert laptop.last(Devices).devices[1].kind == "join"
    async with Club(tmp_path) as club:
        laptop = await club.visit("Login", identity=LAPTOP)
        assert (laptop.last(Welcome).name, laptop.view) == ("Ada", ada.view)
        assert {(device.kind, device.current, device.online) for device in await devices(laptop)} == {
            ("ssh", False, False),
            ("join", True, True),
        }
        assert (await club.visit("Login")).last(Welcome).name == "Login"


async def test_a_new_name_reaches_every_window(ada, phone):
    await phone.asks(Rename("Adèle"))
    assert ada.last(Named) == phone.last(Named) == Named("Adèle")


async def test_a_code_works_once_for_ten_minutes_and_gives_way_to_the_next(club, ada, bob):
    replaced, expired = await link_code(ada), await link_code(ada)
    assert await bob.asks(intents.LinkDevice(replaced)) == "no_such_code"
    assert await ada.asks(intents.LinkDevice(expired)) == "already_linked"
    await club.wait(600)
    assert await bob.asks(intents.LinkDevice(expired)) == "no_such_code"
    code, cy = await link_code(ada), await club.visit("Cy")
    await club.wait(599)
    answers = await asyncio.gather(*(club.arrive(name, code=code) for name in ("Di", "Ed")))
    await club.settle()
    assert sorted(person.visitor.name == "Ada" for person in answers) == [False, True]
    assert await cy.asks(intents.LinkDevice(code)) == "no_such_code"


async def test_wrong_guesses_shut_out_their_address_for_a_minute(club, ada):
    code = await link_code(ada)
    for typed in ("", "é" * 128, "222-222-222", "2222-2222-2222-2222", "'; --"):
        assert await (await club.visit(identity=None)).asks(intents.LinkDevice(typed)) == "no_such_code"
    guesser = await club.visit("Cy")
    assert await guesser.asks(intents.LinkDevice(code)) == "too_many_guesses"
    await link(await club.visit("Di", address="10.0.0.2"), ada)
    await club.wait(60)
    await link(guesser, ada)


async def test_a_profile_has_only_so_many_devices(tmp_path):
    async with Club(tmp_path, devices_per_player=2) as club:
        ada, cy = await club.visit("Ada"), await club.visit("Cy")
        await link(await club.visit("Bob"), ada)
        assert await cy.asks(intents.LinkDevice(await link_code(ada))) == "too_many_devices"
        assert await ada.asks(intents.ClaimProfile()) == "too_many_devices"


async def test_a_device_with_games_is_asked_first_and_brings_them_along(club, ada, bob):
    await record(club, result("Ada", "Cy"), result("Bob", "Cy"), result("Bob", "Cy"))
    kept = (await ladder(bob)).you.rating
    table = await club.table_for(bob, await club.visit("Cy"))
    code = await link_code(ada)
    await bob.asks(LeaveTable())
    await bob.asks(intents.LinkDevice(code))
    assert (bob.last(LinkQuestion), bob.visitor.name) == (LinkQuestion(code, "Ada", 1, merges=True), "Bob")
    await bob.asks(intents.LinkDevice(code, confirmed=True))
    (stats,) = (await page(ada)).games
    assert (stats.games, stats.standing.rating, stats.rivals[0].wins) == (3, kept, 3)
    assert [standing.name for standing in (await ladder(ada)).standings] == ["Ada", "Cy"]
    await record(club, result("Cy", "Ada"))
    assert await ratings_agree(club)
    await ada.asks(EnterCode(table))
    assert ada.table.you is not None


async def test_a_device_that_joins_another_profile_leaves_the_first_to_its_other_devices(
    club, ada, bob, phone
):
    await record(club, result("Ada", "Cy"))
    await link(ada, bob)
    assert (ada.visitor.name, (await page(ada)).games) == ("Bob", ())
    assert [device.kind for device in phone.last(Devices).devices] == ["browser"]
    assert (await page(phone)).games[0].wins == 1


@pytest.mark.parametrize("lost", ["ssh", "browser"])
async def test_an_unlinked_device_loses_the_seat_and_every_code_at_once(club, ada, bob, phone, lost):
    thief, owner = (ada, phone) if lost == "ssh" else (phone, ada)
    await club.table_for(thief, bob)
    seen = [thief.table.rejoin_code, await link_code(thief)]
    assert await unlink(owner, lost) is None
    assert thief.last(LeftTable) and thief.last(ProfileChanged).change == "unlinked"
    again = await club.visit("Ada", identity=thief.identity)
    for window in (thief, again):
        await window.asks(AskHistory())
        assert window.last(Welcome).name != "Ada" and window.last(History).games == ()
    assert [await again.asks(EnterCode(code)) for code in seen] == ["no_such_table", "no_such_code"]
    await owner.asks(EnterCode(bob.table.code))
    assert (owner.table.you, owner.visitor.name) == (thief.table.you, "Ada")
    assert await unlink(owner, (await devices(owner))[0].kind) == "last_device"


async def test_what_an_unlinked_device_asked_for_as_it_hung_up_is_not_done(club, ada, phone):
    await record(club, result("Ada", "Bob"))
    (device,) = (device for device in await devices(ada) if not device.current)
    ada.visitor.receive(intents.UnlinkDevice(device.id))
    phone.visitor.receive(intents.DeleteProfile())
    await phone.drops()
    assert (await page(ada)).games


async def test_nobody_unlinks_another_profile_s_device(ada, bob, phone):
    for device in await devices(ada):
        await bob.asks(intents.UnlinkDevice(device.id))
    assert len(await devices(ada)) == 2


async def test_a_device_that_is_unlinked_while_it_arrives_stays_out(club, ada, phone, monkeypatch):
    await phone.drops()
    read_player, unlinked = club.store.player, asyncio.Event()

    async def slowly(identity):
        await unlinked.wait()
        return await read_player(identity)

    (device,) = (device for device in await devices(ada) if not device.current)
    monkeypatch.setattr(club.store, "player", slowly)
    arriving = asyncio.create_task(club.arrive(identity=PHONE))
    await club.store.count_players()
    ada.on_send = lambda message: isinstance(message, Devices) and unlinked.set()
    await ada.asks(intents.UnlinkDevice(device.id))
    assert [message.name for message in (await arriving).heard if isinstance(message, Welcome)] != ["Ada"]


async def test_a_guest_claims_a_profile_and_returns_by_its_code(tmp_path):
    async with Club(tmp_path) as club:
        guest = await club.visit("Zoé", identity=None, door="ssh")
        await club.table_for(guest, await club.visit("Bob"))
        await guest.asks(LeaveTable())
        assert await guest.asks(intents.AskLinkCode()) == "no_profile"
        assert await guest.asks(intents.ClaimProfile()) is None
        assert guest.last(Welcome).recognised
        first = guest.last(ReturnCode).code
        await guest.asks(intents.ClaimProfile())
        second = guest.last(ReturnCode).code
        assert guest.visitor.name == "Zoé"
    assert second.replace("-", "").encode() not in (tmp_path / "cardtable.db").read_bytes()
    async with Club(tmp_path) as club:
        assert (await club.visit(identity=None, code=first)).last(Refused).reason == "no_such_code"
        back = await club.visit("play", identity=None, door="ssh", code=second)
        assert (back.heard[0].name, back.heard[0].returning) == ("Zoé", True)
        await back.asks(AskHistory())
        assert len(back.last(History).games) == 1
        await club.visit(identity=LAPTOP, code=second)
        laptop = await club.visit(identity=LAPTOP)
        assert await unlink(laptop, "code") is None
        assert (laptop.visitor.name, back.last(Welcome).recognised) == ("Zoé", False)


async def test_a_guest_with_a_link_code_is_given_a_way_back(club, ada):
    guest = await link(await club.visit(identity=None), ada)
    assert (await club.visit(identity=None, code=guest.last(ReturnCode).code)).visitor.name == "Ada"


async def test_a_ban_on_one_device_holds_against_the_others_and_their_codes(club, ada, bob, phone):
    await ada.asks(intents.ClaimProfile())
    code = await link_code(ada)
    await club.lobby.organisers.ban("Ada", [PHONE], None)
    by_return_code = await club.visit(identity=None, code=ada.last(ReturnCode).code)
    assert (await club.visit("Ada")).heard == by_return_code.heard == [Goodbye("banned")]
    await bob.asks(intents.LinkDevice(code))
    assert bob.last(Goodbye) == Goodbye("banned")
    club.sql("DELETE FROM bans")
    assert (await club.visit("Ada")).last(Welcome)


async def test_a_linked_device_plays_as_the_profile_whatever_name_it_gives(club, phone):
    other = await club.visit("Other", identity=PHONE)
    assert other.last(Welcome).name == "Ada"
