"""Hints and reviews."""

from collections.abc import Sequence

import msgspec

from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.cubirds.reasons import explain
from cardtable.bots.cubirds.yardsticks import Tempo
from cardtable.bots.kinds import Judgement
from cardtable.rules.cubirds.cards import size
from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Move
from cardtable.rules.cubirds.view import View


def hint(view: View, history: Sequence[Event], seed: int, effort: float) -> Hint:
    return explain(view, Tempo(seed).choose(view, history))


def judge(view: View, history: Sequence[Event], move: Move, seed: int, effort: float) -> Judgement:
    """Provisional: the player's share of the birds collected."""
    share = size(view.collections[view.turn]) / max(1, sum(map(size, view.collections)))
    best = Tempo(seed).choose(view, history)
    return Judgement(share if move == best else share * 0.9, share, msgspec.to_builtins(best))
