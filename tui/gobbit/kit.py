"""Gobb'It's widgets, as the rest of the app knows them."""

from cardtable.tui.games import Kit
from cardtable.tui.gobbit.board import GobbitBoard

KIT = Kit(GobbitBoard, takes_turns=False)
