"""A player's past games: the list, and a record."""

from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.protocol.messages import History, PastGame, RecordGiven
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import StoredGame
from cardtable.net.store.game_header import GameHeader
from cardtable.net.table.services import Services
from cardtable.rules import GAMES
from cardtable.rules.record import MAX_RECORD_BYTES, write_record

MAX_LISTED = 200
FRAME_ROOM_BYTES = 1024  # for the rest of the message that carries a record


class Archive:
    def __init__(self, services: Services, replayer: Replayer) -> None:
        self._services = services
        self._replayer = replayer

    async def send_history(self, visitor: Visitor) -> None:
        async with self._replayer.queue_of(visitor.peer.address):
            if not visitor.connected:
                return
            listings = await self._services.store.games_played_by(visitor.identity, MAX_LISTED)
        past = []
        for header, moves, winners in listings:
            game, players, started = header.setup.game, tuple(header.names), header.started or 0
            if game in GAMES and game in visitor.games:
                seat = _seat_of(visitor, header)
                past.append(
                    PastGame(
                        header.id, game, players, started, moves, winners is not None, winners or (), seat
                    )
                )
        visitor.peer.send(History(tuple(past)))

    async def send_record(self, visitor: Visitor, game_id: str) -> None:
        async with self._replayer.queue_of(visitor.peer.address):
            stored, _ = await self.finished_game(visitor, game_id)
        text = write_record(stored.record())
        fits = len(text.encode()) <= MAX_RECORD_BYTES - FRAME_ROOM_BYTES
        refuse_unless(fits, "game_too_long", str(len(stored.moves)))
        visitor.peer.send(RecordGiven(game_id, text))

    async def finished_game(self, visitor: Visitor, game_id: str) -> tuple[StoredGame, int | None]:
        """A record holds the seed, and so every hand: nobody gets one while the game can go on."""
        table = visitor.table if visitor.table and visitor.table.header.id == game_id else None
        refuse_unless(not table or table.status == "over", "still_in_play")
        seat = table.seating.seat_of(visitor) if table else None
        previous = visitor.table and visitor.table.books.evening.previous
        watched = table or (previous and previous.id == game_id)
        theirs = visitor.connected and (
            watched or await self._services.store.has_seat(game_id, visitor.identity)
        )
        stored = await self._replayer.load(game_id) if theirs else None
        if stored is None:
            raise RefusalError("no_such_game")
        refuse_unless(stored.finished, "still_in_play")
        return stored, _seat_of(visitor, stored.header) if seat is None else seat


def _seat_of(visitor: Visitor, header: GameHeader) -> int | None:
    return next(
        (n for n, seat in enumerate(header.seats) if seat and seat.identity == visitor.identity), None
    )
