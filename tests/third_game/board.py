"""Pairs on screen."""

from typing import ClassVar

from textual.binding import Binding
from textual.widgets import Static

from cardtable.tui.games import Kit
from cardtable.tui.widgets.board import Board


class PairsBoard(Board):
    BINDINGS: ClassVar = [Binding("s", "shed", "shed", id="shed")]

    def compose(self):
        yield Static(markup=False)

    def draw(self, view):
        self.query_one(Static).update(f"Hand {view.hand}, scores {view.scores}")

    def check_action(self, action, parameters):
        return self.in_play and bool(self.position.view.legal_moves())

    def action_shed(self):
        self.play(max(self.position.view.legal_moves(), key=lambda move: len(move.cards)))


KIT = Kit(PairsBoard)
