"""Gobb'It's widgets, as the rest of the app knows them."""

from cardtable.tui.games import Kit
from cardtable.tui.gobbit.board import GobbitBoard
from cardtable.tui.gobbit.drill import DrillScreen

KIT = Kit(GobbitBoard, takes_turns=False, drill=DrillScreen)
