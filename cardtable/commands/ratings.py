"""`cardtable ratings`"""

import argparse
import json
import time
from collections.abc import Sequence

from cardtable.bots import ROSTERS
from cardtable.commands.game_flags import check_game
from cardtable.commands.open_store import opened_store
from cardtable.net.club import rating
from cardtable.net.club.identities import SOLO
from cardtable.net.protocol.club_messages import Standing
from cardtable.net.store import blocking
from cardtable.net.text import plain
from cardtable.rules import GAMES


def run(args: argparse.Namespace) -> int:
    if args.game is not None:
        check_game(args.game)
    games = [args.game] if args.game else list(GAMES)
    with opened_store() as store:
        ladders = [
            blocking(
                store.club.season_ladder(game, args.season, int(time.time()), None, SOLO)
                if args.season
                else store.club.ladder(game, None, SOLO)
            )
            for game in games
        ]
    if args.season and not args.json:
        print(f"This {args.season}, by the rated games won.\n")
    for number, ladder in enumerate(ladders):
        rows = [(standing, False) for standing in ladder.standings]
        rows += [(ladder.you, True)] if ladder.you else []
        if args.json:
            for standing, solo in rows:
                print(json.dumps(_as_object(ladder.game, standing, solo)))
            for standing in ladder.visiting_bots:
                print(json.dumps(_as_object(ladder.game, standing, bot=True)))
        else:
            print("\n" * bool(number) + _as_text(ladder.game, rows, ladder.visiting_bots))
    return 0


def _as_object(game: str, standing: Standing, solo: bool = False, bot: bool = False) -> dict[str, object]:
    return {
        "name": standing.name,
        "game": game,
        "rating": standing.rating,
        "provisional": standing.provisional,
        "games": standing.games,
        "wins": standing.wins,
        "rank": None if solo else standing.rank,
        "place": "solo" if solo else "host",
        "bot": bot,
    }


def _as_text(game: str, rows: list[tuple[Standing, bool]], visiting: Sequence[Standing]) -> str:
    if not rows and not visiting:
        return f"{GAMES[game].title}: no rated games yet."
    lines = [GAMES[game].title, f"{'RANK':>5}{'RATING':>8} {'GAMES':>7}{'WINS':>7}  NAME"]
    lines += [_row(standing, solo) for standing, solo in rows]
    if visiting:
        lines += ["Visiting bots, rated apart:", *map(_row, visiting)]
    bots = ", ".join(f"{bot.level} {bot.rating}" for bot in rating.anchors(ROSTERS[game].ladder))
    lines.append(f"The bots stand at: {bots}.")
    if any(standing.provisional for standing in (*(standing for standing, _ in rows), *visiting)):
        lines.append(f"? is provisional: fewer than {rating.PROVISIONAL_GAMES} rated games.")
    return "\n".join(lines)


def _row(standing: Standing, solo: bool = False) -> str:
    """The name goes last, where its width cannot upset the columns."""
    rank, mark = "solo" if solo else standing.rank, "?" if standing.provisional else " "
    figures = f"{rank:>5}{standing.rating:>8}{mark}{standing.games:>7}{standing.wins:>7}"
    return f"{figures}  {plain(standing.name)}"
