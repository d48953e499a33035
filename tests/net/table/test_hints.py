"""Who may take a hint at a host, and what it does to `auto`."""

import pytest

from cardtable.bots import ROSTERS
from cardtable.net.protocol import intents, messages
from tests.support.evening import NEARLY_WON, WINNING_MOVE
from tests.support.linked_club import BOT, LinkedClub

FIRST_RUNG = ROSTERS["cubirds"].ladder.first


@pytest.mark.parametrize(("rival", "refusal"), [(BOT, None), ("Bob", "no_hints")])
async def test_a_table_without_hints_has_them_for_one_person_among_bots(tmp_path, rival, refusal):
    async with LinkedClub(tmp_path) as club:
        await club.play(NEARLY_WON, "Ada", rival, BOT)
        assert await club["Ada"].asks(intents.AskHint(0)) == refusal
        assert bool(club["Ada"].last(messages.HintGiven)) == (refusal is None)


async def test_a_game_won_with_hints_does_not_raise_auto_and_the_next_won_without_does(tmp_path):
    async with LinkedClub(tmp_path) as club:
        await club.open("cubirds", "Ada", None, None, bots=2, auto=True)
        await club.deal("Ada", NEARLY_WON)
        await club.does("Ada", intents.AskHint(0), WINNING_MOVE)
        assert club["Ada"].table.next_rung == FIRST_RUNG
        await club.open("cubirds", "Ada", None, None, bots=2, auto=True)
        await club.deal("Ada", NEARLY_WON)
        await club.does("Ada", WINNING_MOVE)
        assert club["Ada"].table.next_rung > FIRST_RUNG
