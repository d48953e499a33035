"""`cardtable history`"""

import argparse
import json
from contextlib import suppress
from datetime import datetime

from cardtable.commands.open_store import opened_store
from cardtable.errors import CommandError
from cardtable.net.store import DamagedError, Store, blocking
from cardtable.net.table.result import may_move_ratings
from cardtable.rules.record import RecordError, game_of, last_state, write_record


def run(args: argparse.Namespace) -> int:
    with opened_store() as store:
        if args.export is not None:
            _export(store, args.export)
        else:
            _list(store, args.json)
    return 0


def _export(store: Store, game_id: str) -> None:
    stored = blocking(store.game(game_id.strip().lower())) if game_id.isascii() else None
    if stored is None or stored.header.started is None:
        raise CommandError(f"there is no game {game_id!r}; `cardtable history` lists them")
    if not stored.finished and may_move_ratings(stored):
        raise CommandError(f"game {game_id} is rated and still in play; its record would show every hand")
    # Escaped, so that names survive whatever encoding the shell redirects in.
    print(json.dumps(json.loads(write_record(stored.record()))))


def _replayed_scores(store: Store, game_id: str) -> list[int] | None:
    """For a game that is unfinished, or is from before scores were kept. None if it is damaged."""
    with suppress(DamagedError, RecordError):
        if (stored := blocking(store.game(game_id))) and (
            scores := game_of(record := stored.record()).scores
        ):
            return list(scores(last_state(record)))
    return None


def _list(store: Store, as_json: bool) -> None:
    listings = blocking(store.all_games())
    results = blocking(store.result_summaries()) if as_json else {}
    if not as_json:
        print(f"{'ID':<14}{'STARTED':<18}{'GAME':<9}{'MOVES':>5}  PLAYERS" if listings else "No games yet.")
    for header, moves, winners in listings:
        started = datetime.fromtimestamp(header.started or 0).astimezone()
        if as_json:
            entry = {
                "id": header.id,
                "game": header.setup.game,
                "options": header.setup.options,
                "place": header.place,
            }
            entry |= {"started": started.isoformat()}
            kept = results.get(header.id)
            outcome = {
                "players": header.names,
                "moves": moves,
                "finished": winners is not None,
                "winners": winners or [],
                "scores": (kept and kept.scores) or _replayed_scores(store, header.id),
                "rated": kept.rated if kept else winners is None and not header.unrated,
            }
            print(json.dumps(entry | outcome))
        else:
            result = (
                "won by " + " and ".join(header.names[seat] for seat in winners)
                if winners
                else "unfinished"
                if winners is None
                else "no winner"
            )
            players = ", ".join(header.names)
            when = f"{started:%Y-%m-%d %H:%M}"
            print(f"{header.id:<14}{when:<18}{header.setup.game:<9}{moves:>5}  {players}: {result}")
