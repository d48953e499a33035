"""The real lobby and store, which can be started, stopped and killed."""

import sqlite3
from functools import partial
from random import Random

from cardtable.net.lobby import Lobby
from cardtable.net.store import Store
from cardtable.net.store.store import FILE_NAME
from tests.simulator.bot_pool import SimulatedBotPool
from tests.simulator.disk import Disk, SimulatedDatabase
from tests.simulator.loop import SimulatedLoop

SEED_MARK = 0x5EED5EED << 32  # every game's seed begins so, and can be looked for in a frame
PATIENCE_SECONDS = 120  # for starting and stopping


class Host:
    def __init__(self, world, folder):
        self.limits, self.disk, self.lines = world.mix.limits, Disk(), []
        self.lobby = self.loop = self.store = None
        self._world, self._folder = world, folder
        self._seeds = Random(f"deals:{world.mix.seed}")
        self._onlooker = None

    @property
    def database(self):
        return self.store._database

    def start(self):
        world = self._world
        self.disk.full = False  # a host does not start on a full disk
        self.loop = SimulatedLoop(world.clock)
        self.loop.enter()
        self.store = Store(self._folder, partial(SimulatedDatabase, disk=self.disk))
        self._onlooker = self._onlooker or sqlite3.connect(self._folder / FILE_NAME, isolation_level=None)
        self.lobby = Lobby(
            self.store, SimulatedBotPool(), self.loop, self.limits, world.mix.place, self._new_seed
        )
        object.__setattr__(self.lobby.services, "date", world.clock.date)
        if world.mix.place == "host":
            self.finish(self.lobby.restore())
            self.loop.enter()
            self.lobby.start_alerts(world.servers)
        world.checks.started()

    def stop(self):
        """In the order that a host keeps: play stops, and then everyone is told."""
        self.finish(self.lobby.close())
        for line in list(self.lines):
            line.dismiss("stopping")
        self.loop.run()
        self.kill(commit=True)

    def kill(self, commit):
        """`commit`: the writes that are under way reach the disk first."""
        if commit:
            self._world.attendance.calm &= not self.database.busy
            self.database.commit()
        for line in list(self.lines):
            line.open = False
        self.lines.clear()
        for window in self._world.windows:
            window.lose_line()
        with self._world.errors.ignored():
            self.store.close()
            self.loop.abandon()
        self._world.deals.look()
        self._world.checks.ended()

    def remove(self):
        self.kill(commit=False)
        self._onlooker.close()

    def sql(self, query, *values):
        """Reads what is committed, which is what a kill would leave."""
        return self._onlooker.execute(query, values).fetchall()

    def finish(self, work):
        """Runs a coroutine of the host's to its end."""
        task = self.loop.create_task(work)
        self._world.wait(PATIENCE_SECONDS, until=task.done)
        return task.result()

    def _new_seed(self):
        return SEED_MARK | self._seeds.getrandbits(32)
