"""`cardtable nights`"""

import argparse
import json
from datetime import datetime

from cardtable.commands.columns import as_date, print_table
from cardtable.commands.open_store import opened_store
from cardtable.net.club.night import Night, NightTable, points, standings
from cardtable.net.store import blocking
from cardtable.net.text import plain


def run(args: argparse.Namespace) -> int:
    with opened_store() as store:
        nights = blocking(store.nights.listed())
    if not nights and not args.json:
        print("No club nights yet. Open one in the lobby, or with `cardtable admin night`.")
    for number, night in enumerate(nights):
        if args.json:
            print(json.dumps(_as_object(night)))
        else:
            print("\n" * bool(number) + _heading(night))
            rows = [
                (
                    *map(str, (row.place, row.points, row.wins, row.played)),
                    plain(night.entrants[row.entrant].name),
                )
                for row in standings(night)
            ]
            print_table(("PLACE", "POINTS", "WINS", "GAMES", "NAME"), rows, "Nobody has joined yet.")
    return 0


def _heading(night: Night) -> str:
    rounds = f"round {len(night.played)} of {night.rounds}"
    stage = {
        "open": f"not started, code {night.code}",
        "playing": f"in {rounds}, code {night.code}",
        "break": f"after {rounds}, code {night.code}",
        "over": f"over after {night.rounds} round{'s' * (night.rounds != 1)}",
    }[night.stage]
    kind = "league" if night.round_days else "night"
    return f"{plain(night.name)}: a {kind} of {' and '.join(night.games)}, {as_date(night.starts)}, {stage}"


def _as_object(night: Night) -> dict[str, object]:
    def date(seconds: int | None) -> str | None:
        return None if seconds is None else datetime.fromtimestamp(seconds).astimezone().isoformat()

    def table(round_number: int, one: NightTable) -> dict[str, object]:
        counts = bool(one.places) and round_number < night.rounds
        placings = [
            {
                "name": night.entrants[entrant].name,
                "place": one.places[seat] if one.places else None,
                "points": points(one.places, seat) if one.places and counts else None,
            }
            for seat, entrant in enumerate(one.seats)
        ]
        return {
            "round": round_number + 1,
            "id": one.game_id,
            "game": night.game_in(round_number),
            "placings": placings,
        }

    return {
        "id": night.id,
        "name": night.name,
        "code": None if night.stage == "over" else night.code,
        "games": night.games,
        "rounds": night.rounds,
        "round_days": night.round_days,
        "stage": night.stage,
        "starts": date(night.starts),
        "finished": date(night.finished),
        "standings": [
            {
                "place": place,
                "name": night.entrants[entrant].name,
                "points": scored,
                "wins": wins,
                "games": games,
            }
            for entrant, place, scored, wins, games in standings(night)
        ],
        "tables": [table(number, one) for number, tables in enumerate(night.played) for one in tables],
    }
