"""Hints and reviews, from the search that `hard` plays by."""

from collections.abc import Sequence

import msgspec

from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.cubirds.levels import Hard
from cardtable.bots.cubirds.reasons import explain
from cardtable.bots.kinds import Judgement
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View

FEWEST_WORLDS, MOST_WORLDS = 16, 80  # in which the move played meets the move that `hard` prefers


def hint(view: View, history: Sequence[Event], seed: int, effort: float) -> Hint:
    return explain(view, Hard(seed, effort).choose(view, history))


def judge(view: View, history: Sequence[Event], move: Move, seed: int, effort: float) -> Judgement:
    """A move that is not clearly worse than another is its own `best_move`."""
    # Here rather than above, since it loads NumPy.
    from cardtable.bots.cubirds.search.lookahead import Lookahead

    lookahead = Lookahead(view, history, seed)
    moves = list(dict.fromkeys([move, lookahead.best_move(effort)]))
    comparison = lookahead.compare(moves, max(FEWEST_WORLDS, int(MOST_WORLDS * effort)))
    best = -1 if comparison.clearly_worse()[0] else 0
    chances = comparison.chances.tolist()
    reason = explain(view, moves[best]) if best else None
    return Judgement(chances[0], chances[best], msgspec.to_builtins(moves[best]), reason)
