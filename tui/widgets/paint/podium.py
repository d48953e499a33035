"""A trophy beside the verdict, under a moment of confetti."""

import random

from rich.cells import cell_len

from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.words.spans import Span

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
