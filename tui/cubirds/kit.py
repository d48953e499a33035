"""CuBirds' widgets, as the rest of the app knows them."""

from cardtable.tui.cubirds.board import CuBirdsBoard
from cardtable.tui.cubirds.review import ReviewScreen
from cardtable.tui.games import Kit

KIT = Kit(CuBirdsBoard, ReviewScreen)
