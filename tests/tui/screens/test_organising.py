"""What the members of a club see of its organisers' work."""

import pytest

from cardtable.net.protocol import club_intents, intents, organising
from cardtable.net.protocol.club_messages import PeopleFound
from tests.support import plain
from tests.support.app import visiting

NOTICE = ("We meet on Friday at eight, in the usual place; bring a friend. " * 3)[:175] + " Bye."


@pytest.mark.parametrize("size", [(80, 23), (80, 30), (44, 36), (120, 40)], ids=str)
async def test_a_long_notice_takes_its_room_from_the_logo(tmp_path, size):
    async with visiting(tmp_path, size) as user:
        user.club.lobby.news.name = "Les Amis"
        await user.club.person("Bob")
        await user.club.lobby.organisers.name_organiser(user.me.visitor.identity, True)
        await user.club.does("Ada", organising.SetNotice(NOTICE))
        await user.club.passes()
        others = "Nothing said yet." if user.app.narrow else "Bob"
        menu = "Past games" if user.app.narrow else "Settings"  # a phone's scrolls, with or without a notice
        for words in ("Les Amis", "Welcome, Ada", "Bye.", menu, others):
            assert words in user.text


async def test_an_announcement_has_a_phones_whole_top_line(tmp_path):
    async with visiting(tmp_path, (44, 36)) as user:
        await user.club.lobby.organisers.do(None, organising.Announce("Last orders at ten, all"))
        await user.settle()
        assert "Announcement: Last orders at ten, all" in user.text.split("\n")[0]


async def test_a_recovered_member_keeps_the_slow_invitation_that_waited(tmp_path):
    async with plain.visiting(tmp_path) as user:
        club = user.club
        await club.person("Eve")
        await club.drops("Eve")
        await club.does("Bob", intents.OpenTable(intents.Setup("cubirds", 2, turn_days=3)))
        await club.does("Bob", club_intents.AskPeople("Eve"))
        await club.does("Bob", club_intents.Invite(club["Bob"].last(PeopleFound).absent[0].speaker))
        recovery = await club.lobby.organisers.do(None, organising.AskRecoveryCode("key:Eve"))
        user.session.club.link(recovery.code)
        await user.hears("Bob invites you to a slow game of CuBirds")
        await user.says("accept")
        assert user.me.table.code == club["Bob"].table.code


@pytest.mark.parametrize(("answer", "reports"), [("yes", 1), ("no", 0)])
async def test_plain_mode_takes_a_yes_or_a_no_to_confirm(tmp_path, answer, reports):
    async with plain.visiting(tmp_path) as user:
        await user.club.does("Bob", club_intents.SayInLobby("rude"))
        await user.club.passes()
        await user.says("report")
        await user.chooses("rude")
        assert "Nothing is waiting" not in await user.says(answer)
        assert len(user.club.sql("SELECT 1 FROM reports")) == reports
