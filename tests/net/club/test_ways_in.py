"""Codes and invitations lead to a table only for as long as they should."""

from msgspec.structs import replace

from cardtable.net.protocol.club_intents import AcceptInvitation, Follow, Invite
from cardtable.net.protocol.club_messages import Invitation, InvitationWithdrawn
from cardtable.net.protocol.intents import ChangeSetup, EnterCode, LeaveTable, Rename, ResumeGame
from cardtable.net.protocol.messages import LeftTable
from tests.support.club import Club


async def invited(sender, receiver):
    assert await sender.asks(Invite(receiver.visitor.speaker)) is None
    return AcceptInvitation(sender.visitor.speaker, receiver.last(Invitation).code)


async def test_a_private_code_or_a_rejoin_code_never_becomes_a_name(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob = [await club.visit(name) for name in ("Ada", "Bob")]
        code = await club.table_for(ada, seats=2, private=True, start=False)
        for typed in (code, code.title(), ada.table.rejoin_code):
            assert await bob.asks(Rename(typed)) == "name_is_code"
        assert await bob.asks(Rename("Marina")) is None


async def test_a_code_given_as_a_login_leads_to_its_table_and_is_shown_to_nobody(club, ada, bob):
    code = await club.table_for(ada, seats=3, private=True, start=False)
    cy = await club.visit(code.lower(), identity="key:Cy", door="ssh")
    rejoin = cy.table.rejoin_code
    assert cy.table.code == code
    await cy.drops()
    again = await club.visit(rejoin, identity=None)
    await club.wait(1)
    assert again.table.you == cy.table.you
    assert not [secret for secret in (code, rejoin) if secret in repr(bob.heard).upper()]
    assert (await club.visit("Marina")).visitor.name == "Marina"


async def test_a_seat_that_only_the_disk_still_has_leads_to_no_private_table(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob = [await club.visit(name) for name in ("Ada", "Bob")]
        await club.table_for(ada, bob, private=True, start=False)
        await bob.asks(LeaveTable())
        game_id = ada.table.game_id
        club.sql("UPDATE seats SET identity = ?", bob.visitor.identity)
        assert await bob.asks(ResumeGame(game_id)) == "no_such_game"


async def test_a_table_that_is_made_private_gets_a_new_code_and_keeps_its_score(tmp_path):
    async with Club(tmp_path) as club:
        ada, bob, eve = [await club.visit(name) for name in ("Ada", "Bob", "Eve")]
        old = await club.table_for(ada, bob)
        await bob.concedes()
        acceptance = await invited(ada, eve)
        assert await ada.asks(ChangeSetup(replace(ada.table.setup, private=True, seats=3))) is None
        await club.wait(1)
        new, score = ada.table.code, ada.table.score
        assert (bob.table.code, len(new), len(score)) == (new, 6, 2)
        assert await eve.asks(EnterCode(old)) == "no_such_table"
        assert await eve.asks(Follow(ada.visitor.speaker)) == "private_table"
        assert await eve.asks(acceptance) == "invitation_withdrawn"
        assert eve.last(InvitationWithdrawn).code == old and new not in repr(eve.heard)
    async with Club(tmp_path) as club:
        eve = await club.visit("Eve")
        assert await eve.asks(EnterCode(old)) == "no_such_table"
        assert await eve.asks(EnterCode(new)) is None
        assert {line.name: line.played for line in eve.table.score}["Ada"] == 1


async def test_an_invitation_that_is_stale_or_has_no_seat_leaves_the_player_in_their_game(club, ada, bob):
    cy, dan = await club.visit("Cy"), await club.visit("Dan")
    rated = await club.table_for(ada, bob, rated=True)
    for leave in (lambda: cy.asks(LeaveTable()), cy.drops):
        code = await club.table_for(cy, seats=2, start=False)
        acceptance = await invited(cy, ada)
        await leave()
        assert ada.last(InvitationWithdrawn) == InvitationWithdrawn(cy.visitor.speaker, code)
        assert await ada.asks(acceptance) == "invitation_withdrawn"
    code, eve = await club.table_for(dan, seats=2, start=False), await club.visit("Eve")
    acceptance = await invited(dan, ada)
    await eve.asks(EnterCode(code))
    assert await ada.asks(acceptance) == "no_free_seat"
    assert (ada.visitor.table.code, ada.last(LeftTable)) == (rated, None)
    await eve.asks(LeaveTable())
    assert await ada.asks(acceptance) is None
    assert (ada.table.code, ada.names) == (code, ["Dan", "Ada"])


async def test_names_that_only_share_a_key_are_both_kept(tmp_path):
    async with Club(tmp_path) as club:
        ian, lan = await club.visit("Ian"), await club.visit("Lan")
        await club.table_for(ian, lan)
        assert ian.names == ["Ian", "Lan"]
    async with Club(tmp_path) as club:
        kim = await club.visit("Kim")
        assert [await kim.asks(Rename(name)) for name in ("lan", "IAN", "LAN")] == ["name_taken"] * 3
