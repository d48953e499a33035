"""After a game: your chance of winning turn by turn, and the moves on which it turned."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message

from cardtable.net.client import Session
from cardtable.net.client.news import News, Position, Recorded
from cardtable.net.client.study import TURNING_POINTS, Moment, Study, costliest
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import Refused, Review, SeatView, Welcome
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.table.game import GameScreen
from cardtable.tui.widgets.bars import Prompt, TitleBar
from cardtable.tui.widgets.board import BoardContext
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import N_, _, coach, notices
from cardtable.tui.words.coach import percent
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.spans import Line, Span, button, shortened
from cardtable.tui.words.table import title_line

_TURN = Binding.Group(N_("turn"))
AXIS_WIDTH = 7
WIDEST_STEP = 14
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MOVE = Binding.Group(N_("move"))


class Column(NamedTuple):
    chance: float
    mark: str = ""  # of a turning point
    could_have: float = 0  # the chance after the better move there


class ChartModel(NamedTuple):
    columns: Sequence[Column]
    expected: int  # how many there will be
    cursor: int | None = None


class Chart(Painted[ChartModel]):
    @dataclass
    class Clicked(Message):
        column: int

    def paint(self, canvas: Canvas, model: ChartModel) -> None:
        plot, step = _layout(canvas.width, canvas.height, model)
        canvas.write(1, 0, Span(_("Your chance of winning"), bold=True))
        for share in (0, 0.5, 1):
            y = plot.bottom - 1 - round(share * plot.height)
            canvas.write(0, y, Span(percent(share), "dim"), AXIS_WIDTH - 1, "right")
            canvas.fill(Region(plot.x, y, plot.width, 1), self.surface, "_", "frame")
        width = max(1, int(step) - (step >= 2))
        # Those that matter are drawn last, so that they show even where several turns share a column.
        for place, column in sorted(
            enumerate(model.columns), key=lambda n: (n[0] == model.cursor, n[1].mark)
        ):
            area = Region(plot.x + int(place * step), plot.y, width, plot.height)
            self._bar(
                canvas, area, column, "accent" if place == model.cursor else "bad" if column.mark else "dim"
            )
        for place in range(0, len(model.columns), math.ceil(4 / step)):
            if model.cursor is None or abs(place - model.cursor) * step >= 4:
                canvas.write(
                    plot.x + int(place * step) + (width - 1) // 2, plot.bottom, Span(str(place + 1), "dim")
                )
        if model.cursor is not None:
            label = Span(f"▶{model.cursor + 1}", surface="select", bold=True)
            x = plot.x + int(model.cursor * step) + (width - 1) // 2 - 1
            canvas.write(min(x, canvas.width - len(label.text)), plot.bottom, label)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self.model:
            plot, step = _layout(*self.size, self.model)
            if 0 <= (column := math.floor((event.x - plot.x) / step)) < len(self.model.columns):
                self.post_message(self.Clicked(column))

    def _bar(self, canvas: Canvas, area: Region, column: Column, ink: str) -> None:
        def band(bottom: int, top: int, character: str, ink: str) -> None:
            canvas.fill(
                Region(area.x, area.bottom - top, area.width, top - bottom), self.surface, character, ink
            )

        full, part = divmod(max(1, round(column.chance * area.height * 8)), 8)
        top = full + bool(part)
        band(0, full, "█", ink)
        band(full, top, _EIGHTHS[part], ink)
        if column.mark:
            lost = max(top, round(column.could_have * area.height))
            band(top, lost, "░", "bad")
            mark = f" {column.mark} " if area.width >= 3 else column.mark
            canvas.write(
                area.x, area.bottom - lost - 1, Span(mark, surface="alert", bold=True), area.width, "centre"
            )


def _layout(width: int, height: int, model: ChartModel) -> tuple[Region, float]:
    """Where the bars go, and how far apart."""
    plot = Region(AXIS_WIDTH, 2, width - AXIS_WIDTH - 2, max(2, (height - 3) // 2 * 2))
    return plot, min(plot.width // max(model.expected, 1), WIDEST_STEP) or plot.width / model.expected


def _steppers(step: Callable[[int], None]) -> list[TouchButton]:
    return [
        TouchButton(_("previous"), "previous", partial(step, -1), "step"),
        TouchButton(_("next"), "next", partial(step, 1), "step"),
    ]


class ReviewScreen(Page):
    opens_practice = "over"
    DEFAULT_CSS = """
    ReviewScreen Chart { height: 1fr; }
    ReviewScreen #lesson { height: 2; padding: 0 1; background: $ct-card; }
    ReviewScreen #verdict { height: 7; padding: 0 1; }
    ReviewScreen.-narrow #lesson { height: 3; }
    ReviewScreen.-narrow #verdict { height: 12; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", N_("turn"), group=_TURN),
        Binding("right", "step(1)", N_("turn"), group=_TURN),
        Binding("enter,space", "look", N_("see it"), id="look"),
        *(Binding(str(n), f"look_at({n})", show=False, id=f"look_{n}") for n in range(1, TURNING_POINTS + 1)),
        Binding("r", "try_again", N_("try again")),
        Binding("q", "close", show=False, id="leave"),
        Binding("escape", "close", N_("close"), group=PINNED),
    ]

    def __init__(self, session: Session, game_id: str, players: Sequence[str]) -> None:
        super().__init__(session)
        self._game_id, self._players = game_id, players
        self._study: Study | None = None
        self._cursor: int | None = None  # among the turns, once all are judged
        self._failure: str | None = None
        self._title, self._chart, self._prompt = TitleBar(), Chart(), Prompt()
        self._verdict = StyledText(id="verdict", classes="framed")
        self._lesson = StyledText(id="lesson", surface="card")

    def compose(self) -> ComposeResult:
        return self._title, self._lesson, self._chart, self._verdict, self._prompt, Footer()

    def on_mount(self) -> None:
        self.session.ask_record(self._game_id)

    def fit(self, width: int, height: int) -> None:
        self._prompt.styles.height = 2 if self.app.narrow else 1

    def hear(self, news: News) -> None:
        super().hear(news)
        if self._cursor is not None:
            return
        try:
            match news:
                case Recorded(self._game_id, record):
                    opens_turn = coach.coach_words(record.game).opens_turn
                    self._study = self._study or Study(self._game_id, record, opens_turn)
                    self.session.ask_review(self._game_id)
                case Review(self._game_id) if self._study:
                    self._study.note(news)
                    if self._study.complete and self._study.moments:
                        self._cursor = (self._study.turning_points or self._study.moments)[0].turn - 1
                case Welcome():
                    self.session.ask_record(self._game_id)
                case Refused(reason, detail):
                    self._failure = notices.refusal(reason, detail)
        except ValueError as error:
            self._failure = notices.refusal("damaged_game", str(error))

    def draw(self) -> None:
        self._title.show(title_line(_("Review"), [shortened(", ".join(self._players), 56)]))
        study = self._study
        self._chart.show(_chart(study, self._cursor) if study else ChartModel((), 0))
        lesson = coach.lesson(study) if study and study.complete else ""
        self._lesson.show([[Span(lesson, bold=True)]])
        self._lesson.display = bool(lesson)
        if study and self._cursor is not None:
            moment = self._moment
            viewer = Viewer([*map(coach.shown_name, study.record.players)], study.seat, self.app.key_cap)
            reason = coach.why(study.record.game, moment.verdict, study.view(moment), viewer)
            lines = [*coach.comparison(study.record.game, moment.verdict), [Span(reason)]]
            self._verdict.show(lines, coach.turn_name(moment))
        else:
            self._verdict.show([[Span(_("Each move is judged on what you could know at the time."), "dim")]])
        prompts = [self.mentioned] if self.mentioned else self._prompts(study)
        self._prompt.show(prompts, self.notice or self._failure)

    def touch_buttons(self) -> Sequence[TouchButton]:
        return () if self._cursor is None else _steppers(self.action_step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._study is None or self._cursor is None:
            return action == "close"
        if action == "look_at":
            return parameters[0] in range(1, len(self._study.turning_points) + 1)
        return True

    def action_step(self, by: int) -> None:
        assert self._study and self._cursor is not None
        self._cursor = max(0, min(self._cursor + by, len(self._study.turns) - 1))
        self.redraw()

    def action_look(self) -> None:
        assert self._study
        self.post_message(routes.OpenMoment(self._study, self._moment))

    def action_look_at(self, rank: int) -> None:
        assert self._study
        self._cursor = self._study.turning_points[rank - 1].turn - 1
        self.action_look()

    def action_try_again(self) -> None:
        self.session.coaching.try_again(self._game_id, self._moment.number)

    def action_close(self) -> None:
        self.session.coaching.end()
        super().action_close()

    def on_chart_clicked(self, event: Chart.Clicked) -> None:
        if event.column == self._cursor:
            self.action_look()
        elif self._cursor is not None:
            self.action_step(event.column - self._cursor)

    @property
    def _moment(self) -> Moment:
        assert self._study and self._cursor is not None
        return costliest(self._study.turns[self._cursor])

    def _prompts(self, study: Study | None) -> Sequence[Line]:
        if not (study and study.complete):
            done, total = (len(study.moments), study.total or 0) if study else (0, 0)
            return [[*coach.meter(done, total), Span(" " + coach.judging(done, total) if total else "")]]
        buttons: list[Span] = []
        for rank, moment in enumerate(study.turning_points, 1):
            label = f"{coach.turn_name(moment)} {coach.loss(moment.verdict)}"
            buttons += [*button(str(rank), label, f"look_{rank}"), Span("  ")]
        if not buttons:
            return [[Span(coach.praise(study), "good")]]
        return [[Span(_("Turning points:") + " ", bold=True), *buttons], buttons]


def _chart(study: Study, cursor: int | None) -> ChartModel:
    columns = [Column(turn[-1].verdict.played_chance) for turn in study.turns]
    for rank, (_number, turn, verdict) in enumerate(study.turning_points, 1):
        columns[turn - 1] = Column(verdict.played_chance, str(rank), verdict.best_chance)
    return ChartModel(columns, round(len(columns) * (study.total or 0) / max(len(study.moments), 1)), cursor)


class MomentScreen(GameScreen):
    opens_practice = "over"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", N_("move"), group=_MOVE),
        Binding("right", "step(1)", N_("move"), group=_MOVE),
        Binding("enter,space", "next_turning_point", N_("turning point")),
        *(Binding(str(n + 1), f"turning_point({n})", show=False) for n in range(TURNING_POINTS)),
        Binding("r", "try_again", N_("try again")),
        Binding("escape", "close", N_("close"), group=PINNED),
    ]

    def __init__(self, session: Session, study: Study, moment: Moment) -> None:
        super().__init__(session)
        self._study, self._moment, record = study, moment, study.record
        self._seats = [SeatView(coach.shown_name(name)) for name in record.players]
        self.set_up(Setup(record.game, len(self._seats), dict(record.options)))

    def board_context(self) -> BoardContext:
        return BoardContext(self._seats, self._study.seat)

    def on_mount(self) -> None:
        self._go(self._moment)

    def restyle(self) -> None:
        self._mark()
        super().restyle()

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        return [_("review"), *options]

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        turn = Span(coach.turn_name(self._moment), "accent", bold=True)
        return [[turn, Span(f" · {chances}")] for chances in coach.chances(self._moment.verdict)]

    def touch_buttons(self) -> Sequence[TouchButton]:
        return _steppers(self.action_step)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        points = self._study.turning_points
        match action:
            case "next_turning_point":
                return any(point != self._moment for point in points)
            case "turning_point":
                return parameters[0] in range(len(points))
        return True

    def action_step(self, by: int) -> None:
        moments = self._study.moments
        self._go(moments[max(0, min(moments.index(self._moment) + by, len(moments) - 1))])

    def action_turning_point(self, place: int) -> None:
        self._go(self._study.turning_points[place])

    def action_next_turning_point(self) -> None:
        now = self._moment.number
        self._go(min(self._study.turning_points, key=lambda point: (point.number <= now, point.number)))

    def action_try_again(self) -> None:
        self.session.coaching.try_again(self._study.game_id, self._moment.number)

    def _go(self, moment: Moment) -> None:
        self._moment = moment
        self.present(self._study.position(moment))
        self._mark()
        self.redraw()

    def _mark(self) -> None:
        verdict, view = self._moment.verdict, self._study.view(self._moment)
        note = [Span(coach.why(self.setup.game, verdict, view, self.board.viewer))]
        if verdict.better is None:
            self.board.mark(verdict.played, None, note)
        else:
            self.board.mark(verdict.better, verdict.played, note)
