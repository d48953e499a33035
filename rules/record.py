"""A game as one JSON document: a start and the moves made from it."""

from collections.abc import Container, Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from cardtable.rules import GAMES
from cardtable.rules.game import (
    CALLED_OFF,
    CONCEDED,
    FORFEIT,
    TIME_UP,
    AnyGame,
    IllegalMoveError,
    MalformedError,
    Outcome,
    convert,
    require,
)

FORMAT = 1
MAX_RECORD_BYTES = 8 * 1024 * 1024


class RecordError(ValueError):
    """Says in one line which part of a record is wrong, and why."""


class Record(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    game: str
    options: dict[str, object] = {}
    players: list[str]
    seed: int
    position: dict[str, object] | None = None
    moves: list[object]  # those that stand: none that was taken back
    conceded: list[int] = []  # seats; a bot played each out
    winners: list[int] = []  # only if a concession ended the game
    result: list[int] | None = None  # a host's winners, who may be none, or not those of the cards


class Step(NamedTuple):
    """The game after one move; the first step of a replay is the start, with no move."""

    state: Any
    move: Any
    events: Sequence[Any]


def read_record(data: bytes) -> Record:
    import json  # a menu reads none

    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(f"larger than {MAX_RECORD_BYTES // 2**20} MB, the limit for a record")
    try:
        document = fold_case(json.loads(data), keep={"players"})
    except RecursionError:
        raise RecordError("nested too deeply to be a record") from None
    except UnicodeDecodeError:
        raise RecordError("it is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise RecordError(f"not JSON: {error}") from None
    found = document.get("format") if isinstance(document, dict) else None
    if isinstance(found, int) and found != FORMAT:
        raise RecordError(f"format {found}, but this cardtable reads format {FORMAT}")
    try:
        return convert(document, Record)
    except MalformedError as error:
        raise RecordError(f"not a record: {error}") from None


def fold_case(value: object, keep: Container[str] = ()) -> object:
    """Every key and word in lower case, except the values under the keys in `keep`."""
    if isinstance(value, str):
        return value.strip().lower()
    if isinstance(value, list):
        return [fold_case(item, keep) for item in value]
    if isinstance(value, dict):
        items = ((str(key).strip().lower(), item) for key, item in value.items())
        return {key: item if key in keep else fold_case(item, keep) for key, item in items}
    return value


def write_record(record: Record) -> str:
    return msgspec.json.encode(record).decode()


def game_of(record: Record) -> AnyGame:
    if record.game not in GAMES:
        raise RecordError(f"unknown game {record.game!r}; the games are {' and '.join(GAMES)}")
    return GAMES[record.game]


def replay(record: Record) -> Iterator[Step]:
    game = game_of(record)
    part = "players"
    try:
        seats = len(record.players)
        require(seats in game.seats, f"{game.name} is for {game.seat_range}, not {seats}")
        require(
            all(0 <= seat < seats for seat in record.conceded + record.winners + (record.result or [])),
            "no such seat concedes or wins",
        )
        part = "options"
        options = game.read_options(record.options)
        part = "position"
        if record.position is None:
            state = game.deal(options, seats, record.seed)
        else:
            state = game.from_position(record.position, options, seats, record.seed)
        yield Step(state, None, ())
        for number, data in enumerate(record.moves, 1):
            part = f"move {number}"
            move = game.read_move(data)
            state, events = game.apply(state, move)
            yield Step(state, move, events)
    except (MalformedError, IllegalMoveError) as error:
        raise RecordError(f"{part}: {error}") from None


def final_outcome(record: Record, state: Any) -> Outcome | None:
    """Of a record whose last move leads to this state."""
    by_concession = Outcome(tuple(record.winners), CONCEDED) if record.winners else None
    if not (outcome := game_of(record).outcome(state) or by_concession):
        if record.result is None:
            return None
        return Outcome(tuple(record.result), TIME_UP if record.result else CALLED_OFF)
    stayed = [seat for seat in outcome.winners if seat not in record.conceded]
    winners = tuple(stayed if record.result is None else record.result)
    return Outcome(winners, outcome.reason if by_concession or winners == outcome.winners else FORFEIT)


def last_state(record: Record) -> Any:
    state = None
    for step in replay(record):
        state = step.state
    return state
