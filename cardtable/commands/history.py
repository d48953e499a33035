"""`cardtable history`"""

import argparse
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from cardtable.commands.columns import as_date
from cardtable.commands.open_store import opened_store
from cardtable.errors import CommandError
from cardtable.net.store import DamagedError, Listing, Store, blocking
from cardtable.net.store.results import Summary
from cardtable.net.table.result import may_move_ratings
from cardtable.rules.record import RecordError, game_of, last_state, write_record

GAMES_A_PAGE = 500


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


def _pages(store: Store) -> Iterator[list[str]]:
    """Of ids, so that the first line comes at once and a long history takes little memory."""
    yield (first := blocking(store.latest_game_ids(GAMES_A_PAGE)))
    done = set(first)
    rest = [game_id for game_id in blocking(store.game_ids()) if game_id not in done]
    for start in range(0, len(rest), GAMES_A_PAGE):
        yield rest[start : start + GAMES_A_PAGE]


def _list(store: Store, as_json: bool) -> None:
    listed = False
    for page in _pages(store):
        listings = blocking(store.listings(page))
        results = blocking(store.result_summaries(page)) if as_json else {}
        if listings and not (listed or as_json):
            print(f"{'ID':<14}{'STARTED':<18}{'GAME':<9}{'MOVES':>5}  PLAYERS")
        if as_json:
            for one in listings:
                print(_as_object(store, one, results.get(one.header.id)))
        elif listings:
            print("\n".join(map(_as_text, listings)))
        listed |= bool(listings)
    if not (listed or as_json):
        print("No games yet.")


def _as_object(store: Store, listing: Listing, result: Summary | None) -> str:
    header, moves, winners = listing
    return json.dumps(
        {
            "id": header.id,
            "game": header.setup.game,
            "options": header.setup.options,
            "place": header.place,
            "started": datetime.fromtimestamp(header.started or 0).astimezone().isoformat(),
            "players": header.names,
            "moves": moves,
            "finished": winners is not None,
            "winners": winners or [],
            "scores": (result and result.scores) or _replayed_scores(store, header.id),
            "rated": result.rated if result else winners is None and not header.unrated,
        }
    )


def _as_text(listing: Listing) -> str:
    header, moves, winners = listing
    names, unwon = header.names, "unfinished" if winners is None else "no winner"
    result = "won by " + " and ".join(names[seat] for seat in winners) if winners else unwon
    when = as_date(header.started or 0)
    return f"{header.id:<14}{when:<18}{header.setup.game:<9}{moves:>5}  {', '.join(names)}: {result}"
