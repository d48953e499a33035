"""What the other player at the host does, so that the tourist has something to see."""

import re

from cardtable.net.protocol import club_intents, intents, messages, nights
from tests.support.lan import LanPlayer


async def talks(partner: LanPlayer, screen: str) -> None:
    partner.send(club_intents.SayInLobby("Anyone for a game?"))


async def sits_down(partner: LanPlayer, screen: str) -> None:
    """At the table whose code is on the screen."""
    code = re.search(r"(?:Table|code is) ([A-Z][A-Z ]+)", screen)
    assert code, screen
    await partner.enter(code[1].replace(" ", ""))


async def moves(partner: LanPlayer, screen: str) -> None:
    """Only from now on, so that the deal is timed alone."""
    partner.play_cubirds()


async def leaves(partner: LanPlayer, screen: str) -> None:
    partner.send(intents.LeaveTable())
    await partner.expect(messages.LeftTable)


async def plays_a_bot(partner: LanPlayer, screen: str) -> None:
    """They never move, so the game stands still."""
    partner.on_update = lambda: None
    await partner.open(intents.Setup("cubirds", 2, bots=1, rated=False))
    partner.send(intents.StartGame(fill=False))
    await partner.expect(messages.Update)


async def opens_a_night(partner: LanPlayer, screen: str) -> None:
    partner.send(nights.OpenNight("Friday", ("cubirds",), 1, 3600))
