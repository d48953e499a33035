"""Whether hints and reviews tell the truth, give a plan, and have reasons that set the best move apart.

It shares nothing with the code that finds a reason. A certain fact is checked by the readable rules.
A chance is checked by playing both moves out again, in new worlds, and counting.
"""

import argparse
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from bench.coach import statements
from bench.coach.statements import NAMES, turn_ends
from cardtable.bots.cubirds import ROSTER, coach
from cardtable.bots.cubirds.hint import Contrast, Hint
from cardtable.bots.cubirds.search.network import trained
from cardtable.bots.cubirds.search.policy import Policy
from cardtable.bots.cubirds.search.tables import NO_FLOCK, SPECIES, Array, Tables
from cardtable.bots.cubirds.search.worlds import imagine
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.cards import BIRDS, flock_worth, size
from cardtable.rules.cubirds.events import Event, Laid, RoundEnded
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Options
from cardtable.rules.cubirds.play import apply, deal
from cardtable.rules.cubirds.state import State
from cardtable.rules.cubirds.view import legal_moves, view_of
from cardtable.tui.words.cubirds.hints import reason_for
from cardtable.tui.words.cubirds.mistakes import why_better
from cardtable.tui.words.game_words import Viewer

TABLES = [(seats, Options(lay)) for seats in (2, 3, 2, 4, 2, 5) for lay in ("all", "one")]
CERTAIN = {
    "wins",
    "ends_round",
    "flock",
    "big_flock",
    "new_flock",
    "collects",
    "sheds",
    "new_species",
    "triple",
}
MOST_ERRORS = 4.5  # standard errors between a stated chance and its recount
SHARED = 0.05  # a chance that is no better than the other move's by more than this holds for both
MOST_SHARED = 0.1
LEAST_PLANNED = 0.9  # of the hints, that name a species and what to do about it

Story = set[Hashable]  # what happened in one playout, and to which seat


class Audit(NamedTuple):
    hint: Hint
    point: str
    true: bool
    shared: bool  # the reason holds for the other move too
    errors: tuple[float, ...] = ()  # of the stated chances


class Reading(NamedTuple):
    """Of the words that a player gets."""

    text: str
    false: list[str]  # its sentences
    planned: bool = False
    near_win: bool = False  # someone is one flock from winning
    warned: bool = True  # of each of them


def positions(seed: int) -> Iterator[tuple[State, Sequence[Event]]]:
    """The first seat's decisions, in games of `normal` bots at every kind of table."""
    for number in count(seed):
        seats, options = TABLES[number % len(TABLES)]
        state, history = deal(options, seats, number), tuple[Event, ...]()
        while state.phase != "over":
            if state.turn == number % seats:
                yield state, history
            move = ROSTER.bots["normal"](len(history), 1.0).choose(view_of(state, state.turn), history)
            state, events = apply(state, move)
            history += tuple(events)


def audits(hints: int, effort: float, worlds: int, seed: int) -> Iterator[tuple[Audit, Reading]]:
    for number, (state, history) in enumerate(islice(positions(seed), hints)):
        hint = coach.hint(view_of(state, state.turn), history, number, effort)
        yield audit(hint, state, history, worlds), read_hint(hint, state)


def read_hint(hint: Hint, state: State) -> Reading:
    plan, *rest = reason_for(hint, view_of(state, state.turn), Viewer(NAMES, state.turn, str))
    text, other = " ".join([plan, *rest]), hint.contrast.other
    moves = CUBIRDS.read_move(hint.move), CUBIRDS.read_move(other) if other else None
    return Reading(
        text,
        statements.false_statements(text, state, *moves),
        statements.names_a_species_and_a_deed(plan),  # the rest is left out of a small window
        bool(statements.winners_in_one(state)),
        statements.tells_every_near_win(state, plan),
    )


def reviews(decisions: int, effort: float, seed: int) -> Iterator[Reading]:
    """What the coach says of each of so many random moves that it finds fault with."""
    for number, (state, history) in enumerate(islice(positions(seed), decisions)):
        view, played = view_of(state, state.turn), Random(number).choice(legal_moves(state))
        if isinstance(reason := coach.judge(view, history, played, number, effort).reason, Hint):
            better = CUBIRDS.read_move(reason.move)
            text = why_better(view, played, better, reason, Viewer(NAMES, state.turn, str))
            yield Reading(text, statements.false_statements(text, state, better, played))


def audit(hint: Hint, state: State, history: Sequence[Event], worlds: int) -> Audit:
    said, move = hint.contrast, CUBIRDS.read_move(hint.move)
    assert said
    other = CUBIRDS.read_move(said.other) if said.other else None
    if said.point == "only":
        captures = any(_laid(state, lay).captured for lay in legal_moves(state))
        return Audit(
            hint, said.point, list(state.hands[state.turn]) == [said.species] and not captures, False
        )
    caused = move != other and _cause_is_true(said, state, move, other)
    if said.point in CERTAIN:
        true = _holds(said, state, move) and (not other or _against_is_true(said, state, other))
        return Audit(hint, said.point, caused and true, bool(other and _holds(said, state, other)))
    assert other
    if said.point == "even":
        return Audit(hint, said.point, caused, False)
    stories, chances = _play_again(state, history, (move, other), worlds)
    if said.point != "edge":
        chances = np.array([_happened(said, story, state.turn) for story in stories], float)
    shares = chances.reshape(2, worlds).mean(axis=1).tolist()
    pairs = list(zip((said.count / 100, said.against / 100), shares, strict=True))
    lead = (shares[0] - shares[1]) * (-1 if said.point.startswith("rival") else 1)
    true = caused and all(_agree(*pair, worlds) for pair in pairs)
    # To say only that a move is better is to give no reason at all.
    shared = said.point == "edge" or lead <= SHARED
    return Audit(hint, said.point, true, shared, tuple(abs(stated - found) for stated, found in pairs))


def _agree(stated: float, found: float, worlds: int) -> bool:
    middle = min(max((stated + found) / 2, 0.05), 0.95)
    error = (middle * (1 - middle) * (1 / coach.FEWEST_WORLDS + 1 / worlds)) ** 0.5
    return bool(abs(stated - found) <= MOST_ERRORS * error)


def _laid(state: State, move: Move | None) -> Laid:
    assert isinstance(move, Lay)
    event = apply(state, move)[1][0]
    assert isinstance(event, Laid)
    return event


def _cause_is_true(said: Contrast, state: State, move: Move, other: Move | None) -> bool:
    if not said.taken and not said.kept:
        return True
    this, that = _laid(state, move), _laid(state, other)
    if said.taken:
        return said.taken == this.captured.count(said.species) > that.captured.count(said.species)
    return this.species != that.species == said.species and state.hands[state.turn][that.species] == said.kept


def _holds(said: Contrast, state: State, move: Move) -> bool:
    me, bird = state.turn, said.species or SPECIES[0]
    after, _ = apply(state, move)
    hand, collection = after.hands[me], after.collections[me]
    held, had = hand.get(bird, 0), state.collections[me].get(bird, 0)
    ends = [] if move == Draw(True) else list(turn_ends(state, move))
    match said.point:
        case "wins":
            shown = state.hands[me][bird] if isinstance(move, Flock) else held
            return shown == said.count and any(end.winners == (me,) for end, _ in ends)
        case "ends_round":
            sizes = {seat: size(cards) for seat, cards in enumerate(state.hands) if seat != me}
            most = sizes.get(said.seat or 0) == said.count == max(sizes.values())
            return most and any(RoundEnded(me) in last for _, last in ends)
        case "flock" | "big_flock":
            return held == said.count and flock_worth(bird, held) == 1 + (said.point == "big_flock")
        case "new_flock":
            return held == said.count and flock_worth(bird, held) > 0 and not had
        case "collects":
            return held == said.count < BIRDS[bird].small_flock
        case "sheds":
            return size(hand) == said.count
        case "new_species":
            return len(collection) == said.count > len(state.collections[me])
        case _:
            return had < collection.get(bird, 0) == said.count <= 3


def _against_is_true(said: Contrast, state: State, other: Move) -> bool:
    hand = apply(state, other)[0].hands[state.turn]
    if said.point == "collects" and said.species:
        return hand.get(said.species, 0) == said.against
    return said.point != "sheds" or size(hand) == said.against


def _happened(said: Contrast, story: Story, me: int) -> bool:
    birds = [said.species] if said.species else SPECIES
    who = me if said.seat is None else said.seat
    match said.point:
        case "wins_soon" | "rival_wins":
            return ("won", who) in story
        case "flocks_soon" | "flock_at_risk" | "rival_flocks":
            return any(("flocked", who, bird) in story for bird in birds)
        case "big_flock_soon":
            return ("flocked two", who, said.species) in story
        case "flocks_twice":
            return sum(("flocked", who, bird) in story for bird in birds) > 1
        case "captures_soon" | "rival_captures":
            return any(("captured", who, bird) in story for bird in birds)
        case "goes_out_soon":
            return ("went out", me) in story
        case _:
            return any(("went out", seat) in story for seat in range(5) if seat != me)


def _play_again(
    state: State, history: Sequence[Event], moves: Sequence[Move], worlds: int
) -> tuple[list[Story], Array]:
    """Each move in so many worlds, to the end of the player's next turn: the stories, and the chances."""
    policy, random = Policy(trained(), breadth=3), np.random.default_rng([len(history), 1])
    tables = imagine(view_of(state, state.turn), history, len(moves) * worlds, random)
    stories: list[Story] = [set() for _ in range(len(tables))]
    chances = np.zeros(len(tables))

    def note(what: str, seats: Array, happened: Array) -> None:
        for *bird, game in zip(*np.nonzero(happened), strict=True):
            seat = int(state.turn + seats[game]) % tables.seats
            stories[tables.world[game]].add((what, seat, *(SPECIES[number] for number in bird)))

    for number, move in enumerate(moves):
        with tables.only(tables.world // worlds == number) as part:
            _make(move, part, policy)
    last = np.zeros(len(tables), bool)
    while True:
        seats, had = tables.seat, [state.collections[(state.turn + seat) % tables.seats] for seat in range(5)]
        before = np.array([[birds.get(bird, 0) for birds in had] for bird in SPECIES])[:, seats]
        note("flocked", seats, tables.collections[0] > before)
        note("flocked two", seats, tables.collections[0] > before + 1)
        emptied, shares = ~tables.hands[0].any(axis=0), tables.end_turn()
        over = shares.any(axis=0)
        note("went out", seats, emptied & ~over)
        for seat, share in enumerate(shares):
            note("won", np.full(len(tables), seat), share > 0)
        chances[tables.world[over]] = shares[0, over]
        if not len(tables := tables.pick(np.flatnonzero(~over & ~last))):
            return stories, chances
        last, hand, lays = tables.seat == 0, tables.hands[0].copy(), policy.best_lays(tables)
        may_draw = tables.lay(lays.species, lays.row, lays.right)
        note("captured", tables.seat, tables.hands[0] > hand)
        tables.refill(lays.row)
        chances[tables.world] = policy.finish_turn(tables, may_draw)


def _make(move: Move, tables: Tables, policy: Policy) -> None:
    def everywhere(value: Any) -> Array:
        return np.full(len(tables), value)

    if isinstance(move, Lay):
        row = everywhere(move.row)
        may_draw = tables.lay(everywhere(SPECIES.index(move.species)), row, everywhere(move.side == "right"))
        tables.refill(row)
        policy.finish_turn(tables, may_draw)
    elif isinstance(move, Draw):
        tables.draw(everywhere(move.wanted))
        policy.finish_turn(tables, everywhere(False))
    else:
        tables.flock(everywhere(SPECIES.index(move.species) if move.species else NO_FLOCK))


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench reasons", description=__doc__)
    parser.add_argument("--hints", type=int, default=500)
    parser.add_argument("--worlds", type=int, default=200, help="in which each chance is counted again")
    parser.add_argument("--seed", type=int, default=2026)
    args = parser.parse_args()
    done, read = zip(*audits(args.hints, 1.0, args.worlds, args.seed), strict=True)
    reviewed = list(reviews(args.hints, 1.0, args.seed))
    for point, hints in Counter(one.point for one in done).most_common():
        print(f"{point:<16}{hints:>5}")
    false = [
        (one.hint, words.false) for one, words in zip(done, read, strict=True) if words.false or not one.true
    ]
    false_reviews = [words for words in reviewed if words.false]
    shared, planned = sum(one.shared for one in done), sum(words.planned for words in read)
    near = [words.warned for words in read if words.near_win]
    errors = [error for one in done for error in one.errors]
    print(*false, f"{len(false)} of {len(done)} hints state something false", sep="\n")
    print(*false_reviews, f"{len(false_reviews)} of {len(reviewed)} reviewed mistakes do", sep="\n")
    print(f"{planned} hints name a species and what to do about it")
    print(f"{sum(near)} of the {len(near)} positions that are one flock from a win say so")
    print(
        f"{shared} are better for no reason that was found, or for one that holds for the next best move too"
    )
    print(f"a stated chance is off by {100 * fmean(errors):.1f} points on average")
    missed = shared >= MOST_SHARED * len(done) or planned < LEAST_PLANNED * len(done) or not all(near)
    return int(bool(false or false_reviews) or missed)


if __name__ == "__main__":
    raise SystemExit(main())
