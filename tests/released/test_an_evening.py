"""A released client sits through all that a table has learnt since."""

import asyncio
import json
import subprocess
from pathlib import Path

from cardtable.net.client import Session, connect
from cardtable.net.protocol.intents import Setup
from cardtable.rules.cubirds import CUBIRDS
from tests.support.host import LiveHost

OLD_GUEST = Path(__file__).with_name("old_guest.py")


async def concedes(nina):
    def replays():
        return sum(said.text == "replayed" for said in nina.chat.lines)

    before = replays()
    nina.concede()
    await nina.until(lambda: replays() > before)


async def deals(nina, setup):
    nina.change_setup(setup)
    if setup.game == "gobbit":
        await nina.until(lambda: nina.table.status == "waiting")
        nina.set_head_start(1 - nina.seat, 300)
    nina.start_game()
    await nina.until(lambda: nina.table.status == "playing" and nina.position)


async def hosts_the_evening(nina):
    await nina.until(lambda: all(nina.table.seats))
    await deals(nina, Setup("cubirds", 2, turn_days=3))
    start = await nina.until(lambda: nina.position.turn == nina.seat and nina.position_in(CUBIRDS))
    nina.play(start.view.legal_moves()[0])
    await nina.until(lambda: nina.position is not start)
    nina.take_back()
    await nina.until(lambda: nina.position.recap and nina.position.view == start.view)
    await concedes(nina)

    await deals(nina, Setup("gobbit", 2))
    assert nina.table.unready == ()
    nina.pause(True)
    nina.pause(False)
    await concedes(nina)

    await deals(nina, Setup("cubirds", 2))
    assert nina.table.rated
    await concedes(nina)
    nina.say("bye")


async def test_a_released_client_plays_a_whole_evening_and_replays_its_records(released, tmp_path):
    with LiveHost(tmp_path / "host", "--no-announce") as host:
        nina = Session(await connect(host.address, name="Nina", password=None, code=None, folder=tmp_path))
        nina.start()
        nina.open_table(Setup("cubirds", 2, private=True))
        command = [
            *released,
            OLD_GUEST,
            host.address,
            tmp_path / "olga",
            (await nina.until(lambda: nina.table)).code,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as olga:
            try:
                await asyncio.wait_for(hosts_the_evening(nina), 60)
                report = json.loads((await asyncio.to_thread(olga.communicate, timeout=30))[0])
            finally:
                olga.kill()
                await nina.close()
    assert (
        report["ends"] == [["cubirds", True], ["gobbit", True], ["cubirds", True]] and report["records"] == 3
    )
    assert sum("Nina concedes" in text for text in report["said"]) == 3
    assert "ERROR" not in host.log
