"""A player's past games: the list, and a record."""

from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.protocol.messages import RecordGiven
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import StoredGame
from cardtable.net.store.store import history_of
from cardtable.net.table.services import Services
from cardtable.rules.record import MAX_RECORD_BYTES, write_record

FRAME_ROOM_BYTES = 1024  # for the rest of the message that carries a record


class PastGames:
    def __init__(self, services: Services, replayer: Replayer) -> None:
        self._services = services
        self._replayer = replayer

    async def send_history(self, visitor: Visitor) -> None:
        async with self._replayer.queue_of(visitor.peer.address):
            if not visitor.connected:
                return
            history = await history_of(self._services.store, visitor.identity, visitor.games)
        visitor.peer.send(history)

    async def send_record(self, visitor: Visitor, game_id: str) -> None:
        async with self._replayer.queue_of(visitor.peer.address):
            stored, _ = await self.finished_game(visitor, game_id)
        text = write_record(stored.record())
        fits = len(text.encode()) <= MAX_RECORD_BYTES - FRAME_ROOM_BYTES
        refuse_unless(fits, "game_too_long", str(len(stored.moves)))
        visitor.peer.send(RecordGiven(game_id, text))

    async def finished_game(self, visitor: Visitor, game_id: str) -> tuple[StoredGame, int | None]:
        """A record holds the seed, and so every hand: nobody gets one while the game can go on."""
        table = visitor.table if visitor.table and visitor.table.state.header.id == game_id else None
        refuse_unless(not table or table.state.status == "over", "still_in_play")
        seat = table.seating.seat_of(visitor) if table else None
        previous = visitor.table and visitor.table.seating.evening.previous
        watched = table or (previous and previous.id == game_id)
        theirs = visitor.connected and (
            watched or await self._services.store.has_seat(game_id, visitor.identity)
        )
        stored = await self._replayer.load(game_id) if theirs else None
        if stored is None:
            raise RefusalError("no_such_game")
        refuse_unless(stored.finished, "still_in_play")
        own = stored.header.seat_of(visitor.identity)
        refuse_unless(own is not None or not stored.header.setup.daily, "daily_alone")
        return stored, own if seat is None else seat
