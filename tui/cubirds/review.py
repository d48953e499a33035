"""After a game: your winning chances turn by turn, and your three costliest moves."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from cardtable.net.client import Session
from cardtable.net.client.news import News, Recorded
from cardtable.net.protocol.messages import Review, ReviewedMove
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Lay
from cardtable.rules.record import Record
from cardtable.tui.cubirds.chart import Chart, Column
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.bars import Caption, Prompt, TitleBar
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.words import N_, _
from cardtable.tui.words.cubirds.names import describe
from cardtable.tui.words.spans import Line, Span, button, shortened
from cardtable.tui.words.table import title_line

COSTLIEST = 3
SMALLEST_COST = 0.01


class ReviewScreen(Page):
    DEFAULT_CSS = "Chart { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"look({n})", N_("see it"), id=f"look_{n}") for n in range(1, COSTLIEST + 1)),
        Binding("q", "close", show=False, id="leave"),
        Binding("escape", "close", N_("close"), group=PINNED),
    ]

    def __init__(self, session: Session, game_id: str, players: Sequence[str]) -> None:
        super().__init__(session)
        self._session, self._game_id, self._players = session, game_id, players
        self._record: Record | None = None
        self._review: Review | None = None
        self._title, self._chart, self._prompt = TitleBar(), Chart(), Prompt()
        self._captions = [Caption(centred=False) for _line in range(1 + 2 * COSTLIEST)]

    def compose(self) -> ComposeResult:
        return self._title, self._chart, *self._captions, self._prompt, Footer()

    def on_mount(self) -> None:
        self._session.ask_record(self._game_id)

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, Recorded) and news.game_id == self._game_id and not self._record:
            self._record = news.record
            self._session.ask_review(self._game_id)
        elif isinstance(news, Review) and news.game_id == self._game_id and self._record:
            self._review = news

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "look" or parameters[0] in range(1, len(self._costliest()) + 1)

    def action_look(self, rank: int) -> None:
        assert self._record
        self.post_message(routes.OpenReplay(self._record, self._costliest()[rank - 1].number))

    def draw(self) -> None:
        self._title.show(title_line(_("Review"), [shortened(", ".join(self._players), 56)]))
        review = self._review
        done, total = (len(review.moves), review.total) if review else (0, 1)
        turns, costliest = self._turns(), self._costliest()
        marks = {turns[judged.number]: str(rank) for rank, judged in reversed(list(enumerate(costliest, 1)))}
        chances = (
            {turns[judged.number]: judged.judgement.played_chance for judged in review.moves}
            if review
            else {}
        )
        bars = [Column(chance, marks.get(turn, "")) for turn, chance in chances.items()]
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
        lines = [[Span(_("Your costliest moves"), bold=True)], *lines]
        for place, caption in enumerate(self._captions):
            caption.show(lines[place] if place < len(lines) else ())
        self._prompt.show([line], self.notice)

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
                *button(str(rank), f"{turn:<9}", f"look_{rank}"),
                Span(f"{yours:<7}{verdict.played_chance:4.0%}  {describe(played)}", "bad"),
            ],
            [Span(f"{'':13}{best:<7}{verdict.best_chance:4.0%}  {describe(better)}", "good")],
        ]


def _cost(judged: ReviewedMove) -> float:
    return judged.judgement.best_chance - judged.judgement.played_chance
