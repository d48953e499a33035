"""The end of a game: who won and why, and what next."""

import random
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.widget import Widget

from cardtable.net.protocol.intents import AskRecord, LeaveTable, Rematch
from cardtable.tui.games import kit
from cardtable.tui.pages.dialogs import MenuDialog
from cardtable.tui.play.screen import GamePage
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.prose import Prose
from cardtable.tui.widgets.spans import Span, shortened
from cardtable.tui.words import _, listed

CONFETTI = 36
CONFETTI_SECONDS = 1.6


class Podium(Painted[str]):
    surface = "panel"

    def on_mount(self) -> None:
        self.play(CONFETTI_SECONDS)

    def paint(self, canvas: Canvas, model: str) -> None:
        if self.progress is not None:
            scatter = random.Random(0)
            for _piece in range(CONFETTI):
                x, start = scatter.randrange(canvas.width), scatter.random()
                piece = Span(
                    scatter.choice("★◆●▲■"), scatter.choice(("accent", "good", "bad", "duck", "flamingo"))
                )
                y = int((self.progress * 3 - start * 2) * canvas.height)
                if 0 <= y < canvas.height:
                    canvas.write(x, y, piece)
        x = max(0, (canvas.width - cell_len(model) - 10) // 2)
        canvas.picture(x, 0, canvas.look.picture("trophy", "small", self.surface))
        canvas.write(x + 10, 1, Span(model, "accent", bold=True))


class ResultDialog(MenuDialog):
    box_classes = "wide"

    def __init__(self, game: GamePage[Any, Any]) -> None:
        super().__init__()
        self._game = game
        self._podium, self._standings = Podium(), Prose()

    def heading(self) -> str:
        return _("Game over")

    def contents(self) -> Iterable[Widget]:
        return self._podium, self._standings, self.menu

    def draw(self) -> None:
        super().draw()
        if (frame := self._game.frame) and frame.outcome:
            self._podium.show(self._game.verdict(frame.outcome))
            self._standings.show([*self._game.explain(frame.view, frame.outcome), []])

    def items(self) -> Sequence[Item]:
        table, send = self.session.table, self.session.send
        if table is None:
            return []
        items = []
        if table.you is not None:
            seats = self._game.feed.seats
            keen = listed([seat.name for seat in seats if seat.wants_rematch])
            label = _("Waiting for the others…") if seats[table.you].wants_rematch else _("Rematch")
            ready = _("ready: {names}").format(names=shortened(keen, 30)) if keen else ""
            items.append(Item(label, partial(send, Rematch()), ready))
            if review := kit(table.setup.game).review:
                names = [seat.name for seat in seats]
                items.append(Item(_("Review my moves"), lambda: self.open(review(table.game_id, names))))
        return [
            *items,
            Item(_("Watch the replay"), partial(send, AskRecord(table.game_id))),
            Item(_("Leave the table"), partial(send, LeaveTable())),
        ]
