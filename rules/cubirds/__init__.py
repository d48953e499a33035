"""CuBirds, by Stefan Alexander."""

from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Draw, Flock, Lay, Move, Options
from cardtable.rules.cubirds.play import apply, deal
from cardtable.rules.cubirds.state import State, from_position, position
from cardtable.rules.cubirds.view import View, legal_moves, view_of
from cardtable.rules.cubirds.winning import outcome
from cardtable.rules.game import Game

CUBIRDS: Game[State, Options, Move, View, Event] = Game(
    name="cubirds",
    title="CuBirds",
    scores=lambda state: [sum(birds.values()) for birds in state.collections],
    hidden_hands=True,
    seats=range(2, 6),
    options_type=Options,
    view_type=View,
    event_types=Event,
    move_types={"lay": Lay, "draw": Draw, "flock": Flock},
    deal=deal,
    to_move=lambda state: state.turn,
    legal_moves=legal_moves,
    apply=apply,
    view=view_of,
    outcome=outcome,
    position=position,
    from_position=from_position,
)
