"""A player's games, as their list shows them."""

from collections.abc import Collection

from cardtable.net.protocol.messages import History, PastGame
from cardtable.net.store.store import Store
from cardtable.rules import GAMES

MAX_LISTED = 200


async def history_of(store: Store, identity: str, known_games: Collection[str] = GAMES) -> History:
    past = []
    for header, moves, winners in await store.games_played_by(identity, MAX_LISTED):
        game, players, started = header.setup.game, tuple(header.names), header.started or 0
        if game in GAMES and game in known_games:
            finished, seat = winners is not None, header.seat_of(identity)
            past.append(PastGame(header.id, game, players, started, moves, finished, winners or (), seat))
    return History(tuple(past))
