"""The fixed terms of a night's games."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club import codes
from cardtable.net.club.night import Night
from cardtable.net.club.pairing import SIZES
from cardtable.net.club.result import GUEST
from cardtable.net.protocol.intents import Setup
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader
from cardtable.net.store.nights import Deal
from cardtable.net.store.slow_games import Turn
from cardtable.net.table import result, setups
from cardtable.net.table.play import match_type
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services
from cardtable.rules import GAMES

TURN_SECONDS = 30
TURN_DAYS = 1


def can_be_played(game: str, league: bool) -> bool:
    fits = game in GAMES and all(size in GAMES[game].seats for size in (2, *SIZES))
    return fits and not (league and match_type(game).real_time)


def deal(night: Night, seats: Sequence[int], services: Services) -> Deal:
    """For its next round. It takes a table's code."""
    game = night.game_in(len(night.played))
    clock = 0 if match_type(game).real_time else TURN_SECONDS
    setup = Setup(game, len(seats), dict(GAMES[game].short_game), turn_seconds=clock)
    setup = setups.checked(replace(setup, turn_days=TURN_DAYS if night.round_days else 0), "host")
    services.table_codes.add(code := codes.table_code(False, services.table_codes))
    empty = GameHeader(codes.game_id(), "host", code, setup, str(services.new_seed()), (None,) * len(seats))
    seating = Seating(empty, Evening())
    for number, entrant in enumerate(seats):
        seating.reserve(number, night.entrants[entrant].identity, night.entrants[entrant].name)
    header = replace(
        seating.header,
        seats=tuple(
            replace(seat, dealt_as_guest=(seat.identity or "").startswith(GUEST))
            for _, seat in seating.header.people
        ),
        started=int(services.date()),
        counted_from=0,
        unrated=result.unrated_before_deal(seating.header) or ("seed" if services.seeds_known else ""),
        night=night.id,
    )
    return Deal(
        header, Turn(0, services.uptime.now() + TURN_DAYS * DAY_SECONDS) if night.round_days else None
    )
