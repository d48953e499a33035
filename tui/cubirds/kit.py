"""CuBirds' widgets, as the rest of the app knows them."""

from cardtable.tui.cubirds.board import CuBirdsBoard
from cardtable.tui.games import Kit

KIT = Kit(CuBirdsBoard)
