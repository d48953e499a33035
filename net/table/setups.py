"""Which setups a host can play."""

import msgspec
from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.protocol.intents import TURN_DAYS, Setup
from cardtable.net.refusal import refuse_unless
from cardtable.net.store.game_header import Place
from cardtable.net.table.play import match_type
from cardtable.rules import GAMES

MIN_TURN_SECONDS = 5


def checked(setup: Setup, place: Place, hosts_own: bool = False) -> Setup:
    """With every option spelled out, so that a later change of default cannot alter a stored game.

    `hosts_own`: no player chose it, so it may be the deal of the day.
    """
    refuse_unless(setup.game in GAMES, "bad_setup", "game")
    game = GAMES[setup.game]
    refuse_unless(setup.seats in game.seats, "bad_setup", "seats")
    refuse_unless(0 <= setup.bots < setup.seats, "bad_setup", "bots")
    refuse_unless(not 0 < setup.turn_seconds < MIN_TURN_SECONDS, "bad_setup", "turn_seconds")
    refuse_unless(not setup.daily or place == "solo" or hosts_own, "bad_setup", "daily")
    if setup.turn_days:
        can_be_slow = place == "host" and not match_type(setup.game).real_time
        refuse_unless(can_be_slow and setup.turn_days in TURN_DAYS, "bad_setup", "turn_days")
        setup = replace(setup, turn_seconds=0)
    level = level_of(setup.game, setup.level, setup.rung)
    options = msgspec.to_builtins(game.read_options(setup.options))
    listening = setup.listening and match_type(setup.game).real_time
    return replace(setup, level=level, options=options, listening=listening)


def level_of(game: str, level: Level, rung: int | None) -> Level:
    """The level that is nearest to the rung, if one is given."""
    if rung is None:
        return level
    refuse_unless(rung in ROSTERS[game].ladder.rungs, "bad_setup", "rung")
    return ROSTERS[game].ladder.nearest_level(rung)
