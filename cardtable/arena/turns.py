"""A game of turns in the arena."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from cardtable.arena.play_style import EndlessGameError, Entrant, PlayStyle
from cardtable.rules.game import AnyGame, Outcome

MOST_MOVES = 5000  # a usual game has under 200


def _play(game: AnyGame, options: Any, entrants: Sequence[Entrant], seed: int) -> Outcome:
    state = game.deal(options, len(entrants), seed)
    history: tuple[Any, ...] = ()
    moves = 0
    while not (outcome := game.outcome(state)):
        if (moves := moves + 1) > MOST_MOVES:
            raise EndlessGameError(f"the game was not over after {MOST_MOVES} moves")
        seat = game.to_move(state)
        entrant, view, legal = entrants[seat], game.view(state, seat), game.legal_moves(state)
        with entrant.deciding():
            # A view shares its dictionaries with the game, so a stranger gets a copy to scribble on.
            move = entrant.player.choose(deepcopy(view) if entrant.is_own else view, history)
            if move not in legal:
                raise entrant.illegal(f"it chose {move!r}")
            move = legal[legal.index(move)]
        state, events = game.apply(state, move)
        history += tuple(events)
    return outcome


TURNS = PlayStyle("choose", _play)
