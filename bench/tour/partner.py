"""What the other player at the host does, so that the tourist has something to see."""

import asyncio
import re

from bench.tour.clubs import TOURIST
from cardtable.net.protocol import club_intents, club_messages, intents, messages, nights, organising
from tests.support.lan import LanPlayer

NEWS_SECONDS = 0.3  # for what they did to cross a thin line, or it would count towards the next key


async def talks(partner: LanPlayer, screen: str) -> None:
    partner.send(club_intents.SayInLobby("Anyone for a game?"))


async def sits_down(partner: LanPlayer, screen: str) -> None:
    """At the table whose code is on the screen."""
    code = re.search(r"(?:Table|code is) ((?:[A-Z][ ,]*){4,})", screen)
    assert code, screen
    await partner.enter(re.sub("[ ,]", "", code[1]))


async def moves(partner: LanPlayer, screen: str) -> None:
    """Only from now on, so that the deal is timed alone."""
    partner.play_cubirds()


async def leaves(partner: LanPlayer, screen: str) -> None:
    partner.send(intents.LeaveTable())
    await partner.expect(messages.LeftTable)
    await asyncio.sleep(NEWS_SECONDS)


async def plays_a_bot(partner: LanPlayer, screen: str) -> None:
    """They never move, so the game stands still."""
    partner.on_update = lambda: None
    partner.send(intents.OpenTable(intents.Setup("cubirds", 2, bots=1, rated=False)))
    await partner.expect(messages.TableView, lambda table: table.setup.bots)
    partner.send(intents.StartGame(fill=False))
    await partner.expect(messages.Update)


async def invites(partner: LanPlayer, screen: str) -> None:
    await partner.open(intents.Setup("cubirds", 2, private=True))
    partner.send(club_intents.AskPeople(TOURIST))
    found = await partner.expect(club_messages.PeopleFound)
    partner.send(club_intents.Invite(found.people[0].speaker))


async def reports(partner: LanPlayer, screen: str) -> None:
    """The tourist's line of chat."""
    heard = await partner.expect(club_messages.LobbySaid, lambda it: any(s.name == TOURIST for s in it.lines))
    partner.send(organising.ReportLine(heard.lines[-1].speaker, heard.lines[-1].text))
    await partner.expect(organising.LineReported)


async def opens_a_night(partner: LanPlayer, screen: str) -> None:
    partner.send(nights.OpenNight("Friday", ("cubirds",), 1, 3600))
