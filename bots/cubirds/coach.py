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

# A move is called worse only by more than this many standard errors, plus the network's own error.
DOUBTS = 2
SLACK = 0.01


def hint(view: View, history: Sequence[Event], seed: int, effort: float) -> Hint:
    return explain(view, Hard(seed, effort).choose(view, history))


def judge(view: View, history: Sequence[Event], move: Move, seed: int, effort: float) -> Judgement:
    """A move that is not clearly worse than another is its own `best_move`."""
    # Here rather than above, since it loads NumPy.
    from cardtable.bots.cubirds.search.lookahead import Lookahead

    lookahead = Lookahead(view, history, seed)
    prospects = lookahead.prospects(list(dict.fromkeys([*lookahead.shortlist(), move])), effort)
    best, played = prospects[0], next(prospect for prospect in prospects if prospect.move == move)
    if best.chance - played.chance <= DOUBTS * played.doubt + SLACK:
        best = played
    return Judgement(played.chance, best.chance, msgspec.to_builtins(best.move))
