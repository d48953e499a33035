"""After a game: your winning chances turn by turn, and your three costliest moves."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from textual.geometry import Region
from textual.widget import Widget

from cardtable.net.protocol.intents import AskRecord, AskReview
from cardtable.net.protocol.messages import Message, Review, ReviewedMove
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Lay
from cardtable.rules.record import Record
from cardtable.tui.cubirds.screen import CuBirdsPage
from cardtable.tui.cubirds.words import describe
from cardtable.tui.pages.page import Page
from cardtable.tui.play.replay import ReplayFeed
from cardtable.tui.widgets.bars import Action, Header, Prompt
from cardtable.tui.widgets.canvas import Canvas
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.widgets.prose import Prose
from cardtable.tui.widgets.spans import Line, Span, button, shortened
from cardtable.tui.words import _

COSTLIEST = 3
SMALLEST_COST = 0.01
AXIS_WIDTH = 7
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Bar(NamedTuple):
    chance: float
    mark: str = ""


class Chart(Painted[tuple[Sequence[Bar], int]]):
    """A bar for each turn so far, and how many turns there will be."""

    def paint(self, canvas: Canvas, model: tuple[Sequence[Bar], int]) -> None:
        bars, turns = model
        plot = Region(AXIS_WIDTH, 2, canvas.width - AXIS_WIDTH - 2, (canvas.height - 4) // 2 * 2)
        canvas.write(1, 0, Span(_("Your chance of winning, turn by turn"), bold=True))
        for y, label in (
            (plot.y - 1, "100%"),
            (plot.y - 1 + plot.height // 2, "50%"),
            (plot.bottom - 1, "0%"),
        ):
            canvas.write(0, y, Span(label, "dim"), AXIS_WIDTH - 2, "right")
            canvas.fill(Region(plot.x, y, plot.width, 1), self.surface, "_", "frame")
        step = min(plot.width // max(turns, 1), 12) or plot.width / turns
        # A marked bar is drawn last, so that it shows even where several turns share a column.
        for turn, bar in sorted(enumerate(bars), key=lambda numbered: bool(numbered[1].mark)):
            x, width = plot.x + int(turn * step), max(1, int(step) - (step >= 2))
            full, part = divmod(max(1, round(bar.chance * plot.height * 8)), 8)
            ink = "bad" if bar.mark else "good"
            canvas.fill(Region(x, plot.bottom - full, width, full), self.surface, "█", ink)
            if part:
                canvas.fill(Region(x, plot.bottom - full - 1, width, 1), self.surface, _EIGHTHS[part], ink)
            if bar.mark:
                y = plot.bottom - full - 1 - bool(part)
                canvas.write(x, y, Span(bar.mark, surface="alert", bold=True), width, "centre")
        every = math.ceil(4 / step)
        for turn in range(0, len(bars), every):
            x = plot.x + int(turn * step) + max(0, int(step) - 2) // 2
            canvas.write(x, plot.bottom, Span(str(turn + 1), "dim"))


class ReviewPage(Page):
    def __init__(self, game_id: str, players: Sequence[str]) -> None:
        super().__init__()
        self._game_id, self._players = game_id, players
        self._record: Record | None = None
        self._review: Review | None = None
        self._header, self._chart, self._prompt = Header(), Chart(), Prompt()
        self._lessons = Prose(classes="costliest", surface="table")

    def body(self) -> Iterable[Widget]:
        return self._header, self._chart, self._lessons, self._prompt

    def on_mount(self) -> None:
        self.session.send(AskRecord(self._game_id))

    def take_record(self, record: Record) -> bool:
        self._record = record
        self.session.send(AskReview(self._game_id))
        return True

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, Review) and message.game_id == self._game_id and self._record:
            self._review = message

    def actions(self) -> list[Action]:
        looks = [
            Action((str(rank),), partial(self._look_at, judged), _("see it"), str(rank))
            for rank, judged in enumerate(self._costliest(), 1)
        ]
        return [*looks, self.bound("leave", self.close), self.escape(self.close, _("close"))]

    def draw(self) -> None:
        players = Span(f" · {shortened(', '.join(self._players), 56)}", "dim")
        self._header.show(([Span(_("Review"), "accent", bold=True), players], []))
        review = self._review
        done, total = (len(review.moves), review.total) if review else (0, 1)
        turns, costliest = self._turns(), self._costliest()
        marks = {turns[judged.number]: str(rank) for rank, judged in reversed(list(enumerate(costliest, 1)))}
        chances = (
            {turns[judged.number]: judged.judgement.played_chance for judged in review.moves}
            if review
            else {}
        )
        bars = [Bar(chance, marks.get(turn, "")) for turn, chance in chances.items()]
        self._chart.show((bars, round(len(bars) * total / max(done, 1))))
        lines = [
            line for rank, judged in enumerate(costliest, 1) for line in self._lesson(rank, judged, turns)
        ]
        if done < total:
            filled = 20 * done // total
            progress = [Span("█" * filled, "accent"), Span("░" * (20 - filled), "frame")]
            line = [
                *progress,
                Span(" " + _("Judging your moves: {n} of {total}").format(n=done, total=total)),
            ]
        else:
            line = [Span(_("Judged on what you could know at the time."))]
            if len(costliest) < COSTLIEST:
                praise = (
                    _("Your other moves cost under 1% each.")
                    if lines
                    else _("No move of yours cost even 1%.")
                )
                lines.append([Span(praise, "good")])
        self._lessons.show([[Span(_("Your costliest moves"), bold=True)], *lines])
        self._prompt.show(self.notice or [line])

    def _turns(self) -> dict[int, int]:
        """For each judged move, which of your turns it was in."""
        if not (self._review and self._record):
            return {}
        numbers = [judged.number for judged in self._review.moves]
        lays = (int(isinstance(CUBIRDS.read_move(self._record.moves[number]), Lay)) for number in numbers)
        return dict(zip(numbers, accumulate(lays), strict=True))

    def _costliest(self) -> list[ReviewedMove]:
        if self._review is None or len(self._review.moves) < self._review.total:
            return []
        costly = (judged for judged in self._review.moves if _cost(judged) >= SMALLEST_COST)
        return sorted(costly, key=_cost, reverse=True)[:COSTLIEST]

    def _lesson(self, rank: int, judged: ReviewedMove, turns: dict[int, int]) -> list[Line]:
        assert self._record
        played, verdict = CUBIRDS.read_move(self._record.moves[judged.number]), judged.judgement
        turn = _("Turn {n}").format(n=turns[judged.number])
        better = CUBIRDS.read_move(verdict.best_move)
        yours, best = _("played"), _("better")
        return [
            [
                *button(str(rank), f"{turn:<9}", partial(self._look_at, judged)),
                Span(f"{yours:<7}{verdict.played_chance:4.0%}  {describe(played)}", "bad"),
            ],
            [Span(f"{'':13}{best:<7}{verdict.best_chance:4.0%}  {describe(better)}", "good")],
        ]

    def _look_at(self, judged: ReviewedMove) -> None:
        assert self._record
        self.open(CuBirdsPage(ReplayFeed(self._record, at=judged.number)))


def _cost(judged: ReviewedMove) -> float:
    return judged.judgement.best_chance - judged.judgement.played_chance
