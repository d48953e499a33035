import shutil

import pytest

from cardtable.net.protocol import intents, messages
from tests.support.club import Club


def clock_ms(person):
    return person.last(messages.Update).clock_ms


@pytest.mark.parametrize("on_purpose", [False, True])
async def test_the_clock_runs_on_while_its_player_is_away(club, ada, bob, on_purpose):
    code = await club.table_for(ada, bob, turn_seconds=30)
    await club.wait(4)
    if on_purpose:
        await ada.asks(intents.LeaveTable())
    await ada.drops()
    await club.wait(1)
    assert clock_ms(await club.visit("Ada", code=code)) == 25_000


@pytest.mark.parametrize("on_purpose", [False, True])
async def test_a_table_that_holds_still_or_is_put_away_keeps_the_time(club, ada, on_purpose):
    await club.table_for(ada, bots=1, turn_seconds=30)
    await club.wait(4)
    if on_purpose:
        await ada.asks(intents.LeaveTable())
    await ada.drops()
    await club.wait(100)
    back = await club.visit("Ada", code=ada.table.rejoin_code)
    assert clock_ms(back) == 26_000
    await club.wait(26)
    assert back.last(messages.Refused).reason == "out_of_time"


async def test_a_pause_holds_the_clock_and_the_next_decision_has_it_whole(tmp_path):
    async with Club(tmp_path, "solo") as club:
        ada = await club.visit("Ada")
        await club.table_for(ada, bots=1, turn_seconds=30)
        await club.wait(12)
        await ada.asks(intents.Pause(True))
        await club.wait(100)
        await ada.asks(intents.Pause(False))
        assert clock_ms(ada) == 18_000
        await ada.asks(ada.a_move())
        while not ada.view.legal_moves():
            await club.wait(1)
        assert clock_ms(ada) == 30_000


@pytest.mark.parametrize(("folder", "left_ms"), [("stopped", 18_000), ("killed", 20_000)])
async def test_a_restart_keeps_the_time(tmp_path, folder, left_ms):
    (tmp_path / "stopped").mkdir()
    async with Club(tmp_path / "stopped") as club:
        await club.table_for(await club.visit("Ada"), bots=1, turn_seconds=30)
        await club.wait(12)
        shutil.copytree(club.folder, tmp_path / "killed")
    async with Club(tmp_path / folder) as club:
        assert clock_ms(await club.visit("Ada")) == left_ms


async def test_time_that_has_run_out_does_not_come_back(club, ada):
    await club.table_for(ada, bots=1, turn_seconds=30)
    await club.wait(30.1)
    await ada.asks(intents.LeaveTable())
    await ada.asks(intents.ResumeGame(ada.table.game_id))
    await club.wait(2)
    assert ada.position > 0
