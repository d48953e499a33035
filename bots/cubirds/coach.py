"""Hints and reviews, from the search that `hard` plays by. They take every rival to be a careful player."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from cardtable.bots.cubirds.hint import Contrast, Hint
from cardtable.bots.cubirds.lays import preview, winning_flock
from cardtable.bots.kinds import Judgement
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Lay, Move
from cardtable.rules.cubirds.view import View

FEWEST_WORLDS, MOST_WORLDS = 48, 96  # in which two moves meet
LONE_WORLDS = 64  # for the chance of a move that has no rival
# Of a hint's effort. A review looks only for a clearly better move, and needs no close call settled.
REVIEW_SEARCH = 0.4
EVEN = 0.05  # in log odds, which is 1.25 points in an even game


def hint(view: View, history: Sequence[Event], seed: int, effort: float) -> Hint:
    # Here rather than above, since they load NumPy.
    from cardtable.bots.cubirds.contrast import contrast
    from cardtable.bots.cubirds.search.lookahead import Lookahead

    lookahead = Lookahead(view, history, seed)
    move, *others = lookahead.ranking(effort)
    if won := _win(view, move):
        return _hint(move, None, won)
    unlike = [other for other in others if _effect(view, other) != _effect(view, move)]
    other = (unlike or others)[0]
    comparison, playouts = lookahead.compare([move, other], _worlds(effort))
    if comparison.clearly_worse()[0]:
        move, other = other, move
        comparison, playouts = lookahead.compare([move, other], _worlds(effort))
    chances = comparison.chances.tolist()
    if found := contrast(view, move, other, playouts):
        return _hint(move, other, replace(found, close=_about_even(*chances)))
    if comparison.clearly_worse()[1]:
        return _hint(move, other, _edge(*chances))
    if not unlike and isinstance(move, Lay) and not preview(view, move).taken:
        return _hint(move, None, Contrast("only", species=move.species))
    return _hint(move, other, Contrast("even"))


def judge(view: View, history: Sequence[Event], move: Move, seed: int, effort: float) -> Judgement:
    """A move that is not clearly worse than another is its own `best_move`."""
    from cardtable.bots.cubirds.contrast import contrast
    from cardtable.bots.cubirds.search.lookahead import Lookahead

    lookahead = Lookahead(view, history, seed)
    better = lookahead.ranking(REVIEW_SEARCH * effort)[0]
    if better == move:
        return _sound(move, lookahead.chance_of(move, LONE_WORLDS))
    comparison, playouts = lookahead.compare([better, move], _worlds(effort))
    chances = comparison.chances.tolist()
    if not comparison.clearly_worse()[1]:
        return _sound(move, chances[1])
    found = _win(view, better) or contrast(view, better, move, playouts) or _edge(*chances)
    reason = _hint(better, move, found)
    return Judgement(chances[1], chances[0], reason.move, reason)


def _sound(move: Move, chance: float) -> Judgement:
    return Judgement(chance, chance, msgspec.to_builtins(move))


def _hint(move: Move, other: Move | None, found: Contrast) -> Hint:
    return Hint(msgspec.to_builtins(move), replace(found, other=msgspec.to_builtins(other)))


def _win(view: View, move: Move) -> Contrast | None:
    bird = winning_flock(view, move)
    hand = preview(view, move).hand if isinstance(move, Lay) else view.hand
    return Contrast("wins", species=bird, count=hand[bird]) if bird else None


def _effect(view: View, move: Move) -> object:
    """To a player, lays that leave the same hand are one move."""
    return preview(view, move).hand if isinstance(move, Lay) else move


def _worlds(effort: float) -> int:
    return max(FEWEST_WORLDS, int(MOST_WORLDS * effort))


def _about_even(chance: float, against: float) -> bool:
    middle = (chance + against) / 2
    return chance - against <= EVEN * middle * (1 - middle)


def _edge(chance: float, against: float) -> Contrast:
    return Contrast("edge", count=round(100 * chance), against=round(100 * against))
