"""A trophy beside the verdict, under a moment of confetti."""

from rich.cells import cell_len

from cardtable.tui.widgets.paint.canvas import Canvas
from cardtable.tui.widgets.paint.painted import Painted
from cardtable.tui.widgets.paint.sky import CONFETTI_SECONDS, confetti
from cardtable.tui.words.spans import Span


class Podium(Painted[str]):
    surface = "panel"

    def on_mount(self) -> None:
        self.play(CONFETTI_SECONDS)

    def paint(self, canvas: Canvas, model: str) -> None:
        if self.progress is not None:
            for piece in confetti(canvas.width, canvas.height, self.progress):
                canvas.speckle(*piece)
        x = max(0, (canvas.width - cell_len(model) - 10) // 2)
        canvas.picture(x, 0, canvas.look.picture("trophy", "small", self.surface))
        canvas.write(x + 10, 1, Span(model, "accent", bold=True))
