"""The limits that a host sets on its visitors, which `--limit` changes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any, Self


@dataclass(frozen=True)
class Limits:
    tables: int = 1000
    code_guesses: int = 10  # wrong ones, for each address and minute
    grace_seconds: float = 30  # before a bot plays for an absent player
    abandon_seconds: float = 1800  # before a table with nobody at it is put away
    empty_tables_per_address: int = 16
    kept_tables: int = 10_000  # put away, with a code that still works
    kept_tables_per_address: int = 32
    slow_games: int = 50_000
    slow_games_per_player: int = 30
    slow_tables_per_day: int = 100  # opened, for each address
    nights: int = 10  # open at once, leagues included; organisers may open as many again
    night_entrants: int = 256
    night_round_seconds: float = 1200
    night_break_seconds: float = 30  # between rounds
    days_off_per_year: int = 21  # from slow games, for each player
    confirmations_per_day: int = 100  # mails to addresses that nobody has confirmed yet
    games_per_hour: int = 600  # dealt, for each address
    moves_per_game: int = 5000
    moves_per_race: int = 50_000  # in a game of real time, where each flip is a move
    players: int = 100_000  # stored
    new_players_per_day: int = 100  # stored, for each address
    renames_per_minute: int = 12  # this and the next five are for each player
    changes_per_minute: int = 120
    lookups_per_minute: int = 30
    pages_per_minute: int = 120
    profile_changes_per_minute: int = 20
    invitations_per_minute: int = 20
    devices_per_player: int = 16
    link_seconds: float = 600  # for which a link code works
    link_guesses: int = 5  # wrong ones, for each address and minute
    lobby_bytes_per_second: int = 200_000
    consent_seconds: float = 30
    probe_seconds: float = 2  # for a window to show that it is alive, when its player connects again
    connections: int = 4000
    connections_per_address: int = 64
    ssh_visitors: int = 100  # each is a process; `cardtable host` sizes this to its machine
    visiting_bots: int = 32  # connected at once
    password_guesses: int = 5  # wrong ones, for each address and minute
    messages_per_second: int = 50
    typed_bytes_per_second: int = 2000
    unsent_bytes: int = 1 << 20
    window_columns: int = 320
    window_lines: int = 100
    greeting_seconds: float = 10
    login_seconds: float = 120  # long enough to check a fingerprint and type a password
    answer_seconds: float = 12  # before an unanswered ping means a dead link
    idle_seconds: float = 3600
    warning_seconds: float = 5  # before a host that is stopped in mid-game does stop
    waiting_seconds: float = 600  # for which a browser's app, a try or a puzzle outlasts its line

    def changed(self, settings: Iterable[str]) -> Self:
        """With each NAME=N applied. Raises ValueError, which names the setting at fault."""
        kinds = {field.name: field.type for field in fields(self)}
        limits = self
        for setting in settings:
            name, _, text = setting.lower().replace(" ", "").partition("=")
            name = name.replace("-", "_")
            if name not in kinds:
                raise ValueError(f"there is no limit {name!r}; the limits are {', '.join(kinds)}")
            whole = kinds[name] is int
            if not re.fullmatch(r"[0-9]{1,10}" if whole else r"[0-9]{1,10}(\.[0-9]+)?", text) or not float(
                text
            ):
                raise ValueError(f"{name} needs a {'whole ' * whole}number above 0, not {text!r}")
            change: dict[str, Any] = {name: int(text) if whole else float(text)}
            limits = replace(limits, **change)
        return limits
