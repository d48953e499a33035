"""A position from a past game, played on the real table: as a try against the bots, or as a puzzle."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.timer import Timer

from cardtable.net.client import Session
from cardtable.net.client.news import News, Position, PracticeHinted
from cardtable.net.client.study import Verdict
from cardtable.net.protocol.coaching import (
    NoPuzzle,
    PracticeBegun,
    PracticeLost,
    PracticeUpdate,
    PuzzleJudged,
    SeekingPuzzles,
)
from cardtable.net.protocol.intents import AskHint, GameIntent, Play, Setup
from cardtable.net.protocol.messages import Refused, SeatView, Welcome
from cardtable.net.table.play.turns import pause_before_bot
from cardtable.rules import GAMES
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Dialog
from cardtable.tui.screens.table.game import GameScreen, Note
from cardtable.tui.widgets.board import BoardContext
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.words import N_, _, coach, ngettext, notices
from cardtable.tui.words.spans import Line, Span, button


class PracticeScreen(GameScreen):
    opens_practice = "instead"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", N_("close"), group=PINNED)]

    def __init__(self, session: Session, begun: PracticeBegun) -> None:
        super().__init__(session)
        self.begun = begun
        self.seats = [SeatView(coach.shown_name(name)) for name in begun.players]
        self._pause: Timer | None = None
        self.set_up(Setup(begun.game, len(self.seats), begun.options))

    def on_mount(self) -> None:
        self._show_next()

    def on_screen_resume(self) -> None:
        self._show_next()

    def hear(self, news: News) -> None:
        super().hear(news)
        position = self.board.position
        if isinstance(news, PracticeUpdate):
            self._show_next()
        elif isinstance(news, PracticeHinted) and position and news.position == position.number:
            self.board.show_hint(news.hint)

    def act(self, intent: GameIntent) -> None:
        if isinstance(intent, Play):
            self.session.coaching.play(intent.position, intent.move)
        elif isinstance(intent, AskHint):
            self.session.coaching.ask_hint(intent.position)

    def action_try_again(self) -> None:
        self.session.coaching.try_again(self.begun.game_id, self.begun.number)

    def action_close(self) -> None:
        self.session.coaching.end()
        super().action_close()

    def _show_next(self) -> None:
        """The bots' moves come at the player's own pace, and wait while the table is covered."""
        coaching, before = self.session.coaching, self.board.position
        if self._pause or not (coaching.unseen and coaching.practice is self.begun and self.is_active):
            return
        self.present(position := coaching.unseen.popleft())
        self.redraw()
        if position.turn != self.begun.seat:
            same_turn = before is not None and before.turn == position.turn
            self._pause = self.set_timer(pause_before_bot(self.app.settings.pace, same_turn), self._go_on)

    def _go_on(self) -> None:
        self._pause = None
        self._show_next()


class TryScreen(PracticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "try_again", N_("once more"), id="once_more"),
    ]

    def board_context(self) -> BoardContext:
        return BoardContext(self.seats, self.begun.seat, takes_moves=True, hints=True)

    def present(self, position: Position[object, object]) -> None:
        super().present(position)
        if position.recap:
            self.journal.add([Note(_("The hidden cards are dealt afresh. This try counts for nothing."))])

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, PracticeLost):
            self.action_try_again()

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        return [_("trying again"), *options]

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        wordings = super().prompt(position)
        if position.outcome:
            return [[*wordings[0], Span("  "), *button(self.app.cap("r"), _("once more"), "once_more")]]
        return wordings


class PuzzlesDialog(Dialog):
    """Shown while the coach looks for a puzzle. It says so if there is none."""

    opens_practice = "instead"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "seek", N_("look further"))]

    def __init__(self, session: Session, game: str) -> None:
        super().__init__(session=session)
        self._game = game
        self._news: SeekingPuzzles | NoPuzzle | Refused | None = None

    def on_mount(self) -> None:
        self.action_seek()

    def hear(self, news: News) -> None:
        if isinstance(news, SeekingPuzzles | NoPuzzle | Refused):
            self._news = news
        elif isinstance(news, Welcome) and not isinstance(self._news, NoPuzzle):
            self.action_seek()
        else:
            super().hear(news)

    def heading(self) -> str:
        return _("Puzzles")

    def paragraphs(self) -> Sequence[Line]:
        match self._news:
            case NoPuzzle() as none:
                return [[Span(text)] for text in coach.no_puzzle(none)]
            case Refused(reason, detail):
                return [[Span(notices.refusal(reason, detail), "bad")]]
        done, total = (self._news.done, self._news.total) if self._news else (0, 0)
        return [[Span(_("Looking through your games for clear mistakes…"))], coach.meter(done, total)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "seek" or (isinstance(self._news, NoPuzzle) and self._news.unreviewed > 0)

    def action_seek(self) -> None:
        self._news = None
        self.session.coaching.ask_puzzle(self._game)
        self.redraw()

    def action_close(self) -> None:
        self.session.coaching.end()
        super().action_close()


class PuzzleScreen(PracticeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "next", N_("next puzzle")),
        Binding("r", "try_again", N_("play it out")),
    ]

    def __init__(self, session: Session, begun: PracticeBegun) -> None:
        self._answer: object = None  # the move that solved it
        self._verdict: Verdict | None = None
        super().__init__(session, begun)

    def board_context(self) -> BoardContext:
        return BoardContext(self.seats, self.begun.seat, takes_moves=self._verdict is None)

    def present(self, position: Position[object, object]) -> None:
        super().present(position)
        self.journal.add([Note(_("You went wrong here. Find a better move."))])

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, PuzzleJudged) and (position := self.board.position):
            try:
                verdict = Verdict.read(GAMES[self.begun.game], news.move, news.judgement)
                verdict.check(position.view)
            except ValueError:
                self.tell(notices.refusal("coach_failed"))
                return
            self._verdict, self._answer = verdict, self.session.coaching.answer if news.solved else None
            self.board.context = self.board_context()
            self.journal.fade_notes()
            if self._answer:
                self.journal.add([Note(coach.solved_with(self.begun.game, self._answer, verdict.played))])
            self._mark()
        elif isinstance(news, PracticeLost):
            self.action_next()

    def restyle(self) -> None:
        self._mark()
        super().restyle()

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        due = self.begun.puzzles_due
        return [ngettext("{n} puzzle", "{n} puzzles", due).format(n=due), *options]

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        if self._verdict is None:
            return super().prompt(position)
        best, worse = (
            coach.percent(chance) for chance in (self._verdict.best_chance, self._verdict.played_chance)
        )
        if self._answer:
            heading = Span(_("Solved!"), "good", bold=True)
            more = _("About {best} to win; your move in the game gave {worse}.")
        else:
            heading = Span(_("Not quite."), "bad", bold=True)
            more = _("{worse} to win instead of {best}. This one will come back.")
        return [[heading, Span(" " + more.format(best=best, worse=worse))], [heading]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("next", "try_again") or self._verdict is not None

    def action_next(self) -> None:
        self.post_message(routes.OpenPuzzles(self.begun.game, instead=True))

    def _mark(self) -> None:
        if not ((verdict := self._verdict) and (position := self.board.position)):
            return
        game, viewer = self.begun.game, self.board.viewer
        if self._answer:
            note = coach.solution(game, self._answer, position.view, viewer)
        else:
            note = coach.why(game, verdict, position.view, viewer)
        self.board.mark(self._answer or verdict.better, verdict.played, [Span(note)])
