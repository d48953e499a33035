"""Gobb'It, by Tournier, Fremaux and Luzurier."""

from cardtable.rules.game import Game
from cardtable.rules.gobbit.events import Event, reactions
from cardtable.rules.gobbit.moves import Flip, Move, Options, Scramble, actors
from cardtable.rules.gobbit.play import apply, deal, legal_moves, outcome
from cardtable.rules.gobbit.state import State, from_position, position
from cardtable.rules.gobbit.view import View, view_of

GOBBIT: Game[State, Options, Move, View, Event] = Game(
    name="gobbit",
    title="Gobb'It",
    short_game={"target": 1},
    scores=lambda state: state.scores,
    cards_held=lambda state: [len(a) + len(b) for a, b in zip(state.draws, state.discards, strict=True)],
    hidden_hands=False,
    take_backs=False,
    actors=actors,
    reactions=reactions,
    seats=range(2, 9),
    options_type=Options,
    view_type=View,
    event_types=Event,
    move_types={"flip": Flip, "slaps": Scramble},
    deal=deal,
    to_move=lambda state: state.turn,
    legal_moves=legal_moves,
    apply=apply,
    view=view_of,
    outcome=outcome,
    position=position,
    from_position=from_position,
)
