"""A player's past games: the list, a record, and the coach's review."""

from cardtable.bots import ROSTERS
from cardtable.net.protocol.messages import History, PastGame, RecordGiven, Review, ReviewedMove
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import games
from cardtable.net.table.player import Player
from cardtable.net.table.services import Services
from cardtable.rules.record import RecordError, game_of, replay, write_record

MAX_LISTED = 200


async def send_history(services: Services, player: Player) -> None:
    past = []
    for header, moves, winners in await services.store.run(games.list_played_by, player.identity, MAX_LISTED):
        seat = next(
            (n for n, seat in enumerate(header.seats) if seat and seat.identity == player.identity), None
        )
        players, started = tuple(header.names), header.started or 0
        past.append(
            PastGame(
                header.id, header.setup.game, players, started, moves, bool(winners), winners or (), seat
            )
        )
    player.peer.send(History(tuple(past)))


async def send_record(services: Services, player: Player, game_id: str) -> None:
    stored, _ = await _finished_game(services, player, game_id)
    player.peer.send(RecordGiven(game_id, write_record(stored.record())))


async def send_review(services: Services, player: Player, game_id: str) -> None:
    stored, seat = await _finished_game(services, player, game_id)
    record = stored.record()
    game = game_of(record)
    if seat is None or not ROSTERS[game.name].coach:
        raise RefusalError("not_now")
    try:
        steps = list(replay(record))
    except RecordError as error:
        raise RefusalError("damaged_game", str(error)) from None
    own = [number for number, step in enumerate(steps[:-1]) if game.to_move(step.state) == seat]
    judged: list[ReviewedMove] = []
    player.peer.send(Review(game_id, seat, len(own), ()))
    for number in own:
        history = [event for step in steps[: number + 1] for event in step.events]
        view, move = game.view(steps[number].state, seat), steps[number + 1].move
        judged.append(
            ReviewedMove(number, await services.bot_pool.judge(game.name, view, history, move, number))
        )
        player.peer.send(Review(game_id, seat, len(own), tuple(judged)))


async def _finished_game(
    services: Services, player: Player, game_id: str
) -> tuple[games.StoredGame, int | None]:
    """A record holds the seed, and so every hand: nobody gets one while the game can go on."""
    at_the_table = player.table is not None and player.table.header.id == game_id
    seat = player.table.seating.seat_of(player) if player.table and at_the_table else None
    if seat is None:
        seat = await services.store.run(games.seat_of, game_id, player.identity)
    stored = await services.store.run(games.load, game_id) if at_the_table or seat is not None else None
    if stored is None:
        raise RefusalError("no_such_game")
    refuse_unless(stored.finished, "still_in_play")
    return stored, seat
