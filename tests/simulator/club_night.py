"""A whole night of so many people, with latecomers, walk-outs and kills, under all the checks."""

from dataclasses import replace
from random import Random

from cardtable.net.protocol import intents, nights
from tests.simulator.evening import Evening, simulated_world
from tests.simulator.mix import Mix
from tests.simulator.progress import bring_to_an_end
from tests.simulator.steps import faults, moves
from tests.simulator.tally import Tally, Teller
from tests.simulator.window import Device

TICK_SECONDS = 2
MOST_TICKS = 3000


def run_night(seed, people):
    chance, mix, tally = Random(f"night:{seed}"), Mix(seed, screens=False), Tally()
    mix.place = "host"
    mix.devices = [
        Device(f"P{n}", None if n and chance.random() < 0.1 else f"key:P{n}", "ssh", f"10.0.2.{n}")
        for n in range(people)
    ]
    seconds = chance.choice([30, 90]) if people > 12 else chance.choice([60, 400])
    mix.limits = replace(mix.limits, night_round_seconds=seconds, night_break_seconds=8, moves_per_game=5000)
    with simulated_world(mix, [Teller(tally)]) as world:
        try:
            _play(world, chance)
            bring_to_an_end(world)
        except Exception:
            world.errors.note_exception()
    tally.events.update(world.events)
    return Evening(seed, False, [], world.failure, tally, [])


def _play(world, chance):
    opener = world.windows[0]
    opener.connect()
    world.wait(1)
    games = chance.choice([("cubirds",), ("gobbit",), ("cubirds", "gobbit")])
    opener.session.club.ask(nights.OpenNight("Friday", games, rounds := 3))
    world.wait(1)
    ticks = rounds * world.host.limits.night_round_seconds / TICK_SECONDS
    arrivals = {
        one: chance.uniform(0, ticks) * (one.number > 1 and chance.random() < 0.3) for one in world.windows
    }
    for tick in range(MOST_TICKS):
        if world.failure or not world.host.sql("SELECT 1 FROM nights WHERE finished IS NULL"):
            return
        for window in (one for one in world.windows if tick >= arrivals[one]):
            world.screens_loop.enter()
            _act(window, chance, mishaps=2 / ticks)
        if chance.random() < 2 / ticks:
            world.host.disk.delay = chance.choice([0, 0.4])
            world.wait(0.2)
            faults.kill(opener, chance)
            world.host.disk.delay = 0
            world.note("kills")
        world.wait(TICK_SECONDS)
        world.checks.stepped()
    world.fail("nights", "the night never ends")


def _act(window, chance, mishaps):
    if not window.line:
        if chance.random() < 0.3:
            window.connect()
        return
    if not window.online or not window.session.nights.listed:
        return
    session, table, night = window.session, window.table, window.session.nights.listed[0]
    playing = table and table.status == "playing" and table.you is not None
    if chance.random() < mishaps / 2:
        window.world.note("walk-outs")
        if playing and (way_out := table.offered(chance.choice([intents.LeaveTable, intents.Concede]))):
            window.act(way_out, table)
        elif chance.random() < 0.3:
            session.club.ask(nights.RestFromNight(night.id))
        else:
            window.lose_line()
    elif night.entry != "playing" and (not night.entry or chance.random() < 0.1):
        window.world.note("latecomers" if night.round and not night.entry else "entries")
        session.nights.join(night.id)
    elif playing and (ready := table.offered(intents.Ready)):
        window.act(ready, table)
    elif moves.has_turn(window):
        moves.move(window, chance)
    elif moves.is_racing(window) and chance.random() < 0.2:
        moves.slap(window, chance)
    elif table and table.status == "over" and chance.random() < 0.3:
        session.leave_table()
    elif not table and (view := session.nights.followed) and view.tables and chance.random() < 0.1:
        session.enter_code(chance.choice(view.tables).code)
