"""A lobby with a real database and a fake clock, and people to send to it."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import count

import msgspec

from cardtable.bots import ROSTERS
from cardtable.net.bot_pool import BotPool
from cardtable.net.limits import Limits
from cardtable.net.lobby import Lobby
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.codec import read_payload
from cardtable.net.protocol.messages import with_changes
from cardtable.net.store import Store, schema
from cardtable.rules import GAMES
from tests.support.clock import FakeClock


def sql(folder, statement, *values, writable_schema=False):
    with closing(sqlite3.connect(folder / "cardtable.db")) as connection, connection:
        connection.text_factory = bytes
        connection.execute(f"PRAGMA writable_schema = {writable_schema}")
        return connection.execute(statement, values).fetchall()


async def all_games(store):
    return await store.listings(await store.game_ids())


def as_version(folder, version):
    """Takes from the database all the tables and columns that later versions added."""
    for steps in reversed(schema.MIGRATIONS[version:]):
        for words in (step.split() for step in reversed(steps) if isinstance(step, str)):
            if words[0] == "CREATE":
                sql(folder, f"DROP {words[1]} {words[2]}")
            elif words[0] == "ALTER":
                sql(folder, f"ALTER TABLE {words[2]} DROP COLUMN {words[5]}")
    sql(folder, "UPDATE schema_version SET version = ?", version)


class Person:
    """A peer that keeps all that it is sent."""

    def __init__(self, club, identity, door, address):
        self.club, self.identity, self.door, self.address = club, identity, door, address
        self.trusted_timings, self.waited = door != "lan", 0.0
        self.heard = []
        self.alive = True
        self.on_send = lambda _: None

    def send(self, message):
        self.on_send(message)
        if isinstance(message, messages.LobbyChanges):
            message = with_changes(self.last(messages.LobbyView), message)
        self.heard.append(message)

    def probe(self):
        if self.alive:
            asyncio.get_running_loop().call_soon(self.visitor.note_round_trip, 0)

    def dismiss(self, reason):
        self.send(messages.Goodbye(reason))

    def last(self, kind):
        return next((message for message in reversed(self.heard) if isinstance(message, kind)), None)

    @property
    def table(self):
        return self.last(messages.TableView)

    @property
    def names(self):
        return [seat and seat.name for seat in self.table.seats]

    @property
    def position(self):
        return self.last(messages.Update).position

    @property
    def view(self):
        return read_payload(self.last(messages.Update).view, GAMES[self.table.setup.game].view_type)

    async def asks(self, intent):
        """Returns the reason if it is refused."""
        before = len(self.heard)
        self.visitor.receive(intent)
        await self.club.settle()
        return next((m.reason for m in self.heard[before:] if isinstance(m, messages.Refused)), None)

    def a_move(self):
        move = ROSTERS["cubirds"].bots["tempo"](self.position, 1.0).choose(self.view, [])
        return intents.Play(self.position, msgspec.to_builtins(move))

    async def plays_turn(self):
        while self.view.legal_moves():
            assert await self.asks(self.a_move()) is None

    async def concedes(self):
        assert await self.asks(intents.Concede(self.table.game_id)) is None

    async def agrees(self, allow=True):
        """To whatever they are being asked."""
        assert await self.asks(self.table.offered(intents.Answer, allow=allow)) is None

    async def takes_back(self):
        return await self.asks(intents.TakeBack(self.table.game_id))

    async def drops(self):
        self.visitor.gone()
        await self.club.settle()


class Club:
    def __init__(self, folder, place="host", **limits):
        self.folder, self._place, self._limits = folder, place, Limits(**limits)
        self.bot_pool = BotPool(workers=1)
        self.clock = FakeClock()

    async def __aenter__(self):
        self.store = Store(self.folder)
        self.lobby = Lobby(
            self.store, self.bot_pool, self.clock, self._limits, self._place, count(1).__next__
        )
        if self._place == "host":
            await self.lobby.restore()
        return self

    async def __aexit__(self, *_):
        await self.lobby.close()
        self.store.close()
        self.bot_pool.close()

    async def visit(self, *who, **how):
        person = await self.arrive(*who, **how)
        await self.settle()
        return person

    async def arrive(self, name="", identity="", code=None, address="10.0.0.1", door="lan"):
        """Recognised by their name, unless `identity` is given; None makes a guest."""
        door = "solo" if self._place == "solo" else door
        person = Person(self, f"key:{name}" if identity == "" else identity, door, address)
        hello = intents.hello(name, code=code)
        person.visitor = await self.lobby.admit(person, hello)
        return person

    async def table_for(self, *people, game="cubirds", bots=0, start=True, seats=None, **setup):
        setup = intents.Setup(
            game, seats or len(people) + bots, bots=bots, **{"level": "easy", "rated": False} | setup
        )
        assert await people[0].asks(intents.OpenTable(setup)) is None
        for person in people[1:]:
            assert await person.asks(intents.EnterCode(people[0].table.code)) is None
        if start and self._place == "host":
            assert await people[0].asks(intents.StartGame(fill=False)) is None
            for person in people:
                if person.table.you in person.table.unready:
                    await person.asks(intents.Ready())
        return people[0].table.code

    async def settle(self):
        """Until the store and every task have nothing left to do."""
        while True:
            await asyncio.sleep(0)
            others = asyncio.all_tasks() - {asyncio.current_task()}
            if not others and not self.lobby.tables.writing:
                await asyncio.sleep(0)
                return
            await asyncio.sleep(0.0005)

    def sql(self, statement, *values):
        """Behind the store's back."""
        return sql(self.folder, statement, *values)

    async def wait(self, seconds):
        until = self.clock.time() + seconds
        while self.clock.ring_next(until):
            await self.settle()

    async def skip(self, days=0, hours=0):
        """A long while at one stroke, and then a few minutes in which the host catches up."""
        self.clock.advance(3600 * (24 * days + hours))
        await self.settle()
        await self.wait(130)

    async def play_rounds(self, *people, rounds=3):
        """Enough turns for a game to count. Any bots get their time too."""
        for _ in range(rounds):
            for person in sorted(people, key=lambda person: person.table.you):
                while not person.view.legal_moves():
                    await self.wait(1)
                await person.plays_turn()

    async def play_out(self, *people):
        while people[0].table.status == "playing":
            for person in people:
                await person.plays_turn()
            await self.wait(2)
