"""Whether a game is rated, and its result, which the screen, the score and the ratings all show."""

from collections.abc import Collection, Sequence
from math import inf
from statistics import median
from typing import Literal

from msgspec.structs import replace

from cardtable.net.club.identities import has_profile, is_visiting_bot
from cardtable.net.club.result import GUEST, Placing, Result
from cardtable.net.protocol.messages import PastGame
from cardtable.net.store import StoredGame
from cardtable.net.store.evening import BOT, Evening
from cardtable.net.store.game_header import GameHeader, Seat
from cardtable.net.store.move_log import TakenBack
from cardtable.net.store.table_store import Ending
from cardtable.net.table.progress import Progress

FEWEST_TURNS = 3  # or flips, for each seat, before anybody gains points

Unrated = Literal[
    "",
    "unwanted",  # by the creator
    "hints",  # at a host, allowed; in solo play, taken
    "head_start",
    "seed",  # in solo play, chosen by the player
    "daily",  # the deal of the day
    "too_few_people",
    "same_profile",  # in two seats
    "take_back",
    "called_off",
    "too_short",  # nobody gains, but whoever gave up loses
    # The two excuses for being away.
    "restart",  # the host stopped while they were playing, and they have not come back
    "absent",  # the cards were dealt without them
    # In a rated game, for one player alone.
    "guest",
    "taken_over",  # the seat was dealt to another
]


def unrated_before_deal(header: GameHeader) -> Unrated:
    """At a host, the table decides about hints: or whoever was losing could ask for one."""
    people, at_host = [seat for _, seat in header.people], header.place == "host"
    objections: dict[Unrated, bool] = {
        "unwanted": not header.setup.rated,
        "daily": bool(header.setup.daily),
        "hints": at_host and header.setup.hints,
        "head_start": any(seat.head_start_ms for seat in people),
        "same_profile": len({seat.identity for seat in people}) < len(people),
        "too_few_people": at_host and sum(map(_is_recognised_person, people)) < 2,
    }
    return next((reason for reason, holds in objections.items() if holds), "")


def unrated_for_good(header: GameHeader, progress: Progress) -> str:
    return header.unrated or ("take_back" if progress.taken_back else "")


def may_move_ratings(game: StoredGame) -> bool:
    """Of an unfinished game: a person's, or a visiting bot's."""
    if any(isinstance(entry.deed, TakenBack) for entry in game.entries):
        return False
    return not game.header.unrated or _rates_bots(game.header)


def _rates_bots(header: GameHeader) -> bool:
    visited = any(is_visiting_bot((seat.dealt_to or seat).identity) for _, seat in header.people)
    return visited and header.unrated in ("", "too_few_people")


def unrated_in_play(header: GameHeader, progress: Progress, covered: Collection[int]) -> str:
    """Why the game would not be rated if it ended now."""
    return unrated_for_good(header, progress) or _excuse(header, covered)


def unrated_for_seat(seat: Seat) -> Unrated:
    if seat.dealt_to:
        return "taken_over"
    return "guest" if seat.dealt_as_guest or (seat.identity or GUEST).startswith(GUEST) else ""


def outlasted_by(header: GameHeader, number: int) -> list[int]:
    """The people who were still in the game when this seat's player went."""
    gone = {n: inf if seat.gone_since is None else seat.gone_since for n, seat in header.people}
    return [
        other for other, since in gone.items() if other != number and (since == inf or since > gone[number])
    ]


def ending(
    header: GameHeader,
    progress: Progress,
    covered: Collection[int],
    gone: Collection[int],
    evening: Evening,
    date: int,
) -> Ending:
    """All that is stored with a game's last entry. `gone`: the seats whose players went, and stayed away."""
    assert progress.outcome
    seats, unrated = [seat for seat in header.seats if seat], unrated_in_play(header, progress, covered)
    if progress.called_off:
        winners, result, unrated = tuple[int, ...](), None, "called_off"
    else:
        walked_out = {n for n, _ in header.people if _has_walked_out(header, progress, n, n in gone)}
        winners, short = _winners(progress, len(seats), walked_out), min(progress.turns) < FEWEST_TURNS
        placings = tuple(
            _placing(seat, n in winners, n in walked_out, progress.reactions.get(n, ()))
            for n, seat in enumerate(seats)
        )
        rates_bots = _rates_bots(header) and not (progress.taken_back or _excuse(header, covered))
        result = Result(
            header.id,
            header.setup.game,
            date,
            not unrated,
            _placed(placings, progress, covered),
            rates_bots,
            short,
        )
        unrated = unrated or ("too_short" if short else "")
    game = PastGame(
        header.id,
        header.setup.game,
        tuple(header.names),
        header.started or 0,
        progress.position,
        True,
        winners,
        None,
    )
    identities = tuple(seat.identity or BOT + seat.name for seat in seats)
    return Ending(winners, result, evening.after(game, identities, unrated, played=result is not None))


def _excuse(header: GameHeader, covered: Collection[int]) -> str:
    """Nobody loses by an absence that the host caused. That does not save anyone who had gone before."""
    away = (seat.dealt_to or seat for number, seat in header.people if seat.dealt_to or number in covered)
    excuses = {seat.excuse for seat in away} - {""}
    return (
        max(excuses)
        if excuses and sum(seat.gone_since is None or bool(seat.excuse) for _, seat in header.people) > 1
        else ""
    )


def _has_walked_out(header: GameHeader, progress: Progress, number: int, gone: bool) -> bool:
    """Whoever goes first and stays away does, and the last person to go does not."""
    seat = dict(header.people)[number]
    if gone:
        return bool(outlasted_by(header, number))
    if number in progress.conceded:
        return not (progress.conceded_to and number == progress.conceded[-1])
    left_it_to_a_bot = progress.made[number, "cover"] > progress.made[number, "player"]
    # Not if the others have conceded, or conceding would beat someone who has only just come back.
    return left_it_to_a_bot and not (progress.conceded_to or seat.excuse or seat.dealt_to)


def _winners(progress: Progress, seats: int, walked_out: set[int]) -> tuple[int, ...]:
    """Those by the rules, unless they conceded or walked out. A seat that is left alone then wins."""
    assert progress.outcome
    remaining = tuple(n for n in range(seats) if n not in walked_out and n not in progress.conceded)
    if len(remaining) == 1:
        return remaining
    if not progress.time_up:
        return tuple(n for n in progress.outcome.winners if n in remaining)
    merits = progress.merits()
    ahead = tuple(n for n in remaining if merits[n] == max(merits[other] for other in remaining))
    return () if len(ahead) == seats else ahead


def _placed(placings: Sequence[Placing], progress: Progress, covered: Collection[int]) -> tuple[Placing, ...]:
    """Those who are there come first, then the absent who are excused. All who gave up share the last."""
    keys = [
        ()
        if one.walked_out or n in progress.conceded
        else (n not in covered, one.won, () if one.won else merit)
        for n, (one, merit) in enumerate(zip(placings, progress.merits(), strict=True))
    ]
    return tuple(
        replace(one, score=score, place=1 + sum(other > key for other in keys))
        for one, score, key in zip(placings, progress.scores, keys, strict=True)
    )


def _placing(seat: Seat, won: bool, walked_out: bool, times: Sequence[int]) -> Placing:
    if seat.bot:
        return Placing(seat.name, None, won, bot=seat.bot, rung=seat.rung, auto=seat.auto)
    if (first := seat.dealt_to) and first.identity:  # whoever took the seat over has no result of their own
        return Placing(first.name, first.identity, False, walked_out=not first.excuse)
    best, middle = (min(times), round(median(times))) if times else (None, None)
    return Placing(seat.name, seat.identity, won, walked_out, best_ms=best, median_ms=middle)


def _is_recognised_person(seat: Seat) -> bool:
    return has_profile(seat.identity or "") and not is_visiting_bot(seat.identity)
