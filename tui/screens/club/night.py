"""A club night between games: what comes next, the standings, the talk, and at the end the podium."""

import time
from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.timer import Timer

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.nights import NightLine, NightView
from cardtable.net.text import plain
from cardtable.tui.screens import routes
from cardtable.tui.screens.club.podium import Podium, Step
from cardtable.tui.screens.club.sheets import PageShower, items_of
from cardtable.tui.screens.page import Page
from cardtable.tui.sheets.night import NightSheet
from cardtable.tui.widgets.bars import Prompt, TitleBar
from cardtable.tui.widgets.chat import Chat
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.text import StyledText, set_title
from cardtable.tui.words import N_, _, evening, pgettext
from cardtable.tui.words import nights as words
from cardtable.tui.words.spans import Span
from cardtable.tui.words.table import MINUTE, title_line, trouble

WIDEST = 124


class _Standings(Menu):
    """Nothing in it is chosen, so its rows need no room for a finger."""

    @property
    def _wants_tall_rows(self) -> bool:
        return False


def _columns(points: object, wins: object) -> str:
    return f"{points:>6}{wins:>7}"


class NightScreen(Page):
    AUTO_FOCUS = "#doings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right", "other_list", N_("standings"), key_display="←→", priority=True),
        Binding("t", "chat", N_("chat"), id="chat"),
        Binding("o", "settings", show=False, id="settings"),
        Binding("q", "leave", N_("lobby"), id="leave", group=PINNED),
        Binding("escape", "leave", show=False),
    ]

    def __init__(self, session: Session, view: NightView, draft: Draft) -> None:
        super().__init__(session)
        self._view, self.draft, self.shared_code = view, draft, view.night.code
        self._sheet = NightSheet(session)
        self._sheet.shower = PageShower(self)
        self._title, self._stage, self._prompt = TitleBar(), StyledText(id="stage", surface="card"), Prompt()
        self._podium, self._header, self._standings = Podium(), TitleBar(), _Standings()
        self._board = Vertical(self._podium, self._header, self._standings, id="standings", classes="framed")
        self._menu, self._chat = Menu(id="doings", classes="framed"), Chat(session, draft, in_lobby=True)
        self._scoring = StyledText(id="scoring", surface="table")
        self._hall = Container(self._board, Vertical(self._menu, self._chat, id="aside"), id="hall")
        self._ticker: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._stage, self._hall, self._scoring, self._prompt, Footer())

    def fit(self, width: int, height: int) -> None:
        self._hall.styles.margin = (int(height >= 32 and not self.app.narrow), max(0, (width - WIDEST) // 2))
        self._podium.styles.height = 13 if height >= 36 and width >= 100 else 10
        self.redraw()

    def hear(self, news: News) -> None:
        super().hear(news)
        self._chat.hear(news)

    def draw(self) -> None:
        if (view := self.session.nights.followed) and view.night.id == self._view.night.id:
            self._view = view
        view, night, typing = self._view, self._view.night, self.focused is self._chat.box
        self._title.show(title_line(plain(night.name), words.terms(night)))
        stage = Span(words.stage(self.session, night) + " ", bold=True)
        self._stage.show([[stage, Span(words.own_part(view))]])
        self._draw_standings(view)
        had, items = [item.key for item in self._menu.items], self._items()
        self._menu.show(items, _("What next?"))
        if items[0].key in ("own", "join") and items[0].key not in had:
            self._menu.move_to(items[0].key)
        self._chat.redraw()
        self._board.display = self._menu.display = self._scoring.display = not (self.app.narrow and typing)
        self._scoring.show([[Span(words.scoring(), "dim")]])
        self._prompt.show([], problem := trouble(self.session) or self.notice)
        self._prompt.display = bool(problem)
        self._keep_time(self.session.nights.stage_ends(night))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "other_list":
            return self.focused is not self._chat.box and bool(self._standings.items)
        return super().check_action(action, parameters)

    def action_other_list(self) -> None:
        self.set_focus(self._menu if self.focused is self._standings else self._standings)

    def action_chat(self) -> None:
        self._chat.open()

    def action_leave(self) -> None:
        self.post_message(routes.LeaveNight())

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_chat_closed(self) -> None:
        self._menu.display = True
        self.set_focus(self._menu)

    def on_chat_muting(self) -> None:
        self.post_message(routes.OpenMutes())

    def _draw_standings(self, view: NightView) -> None:
        night, steps = view.night, words.on_the_podium(view)
        set_title(self._board, _("Podium") if steps else _("Standings") if night.round else _("Who is in"))
        self._podium.show([Step(line.place, line.name, _("{n} pts").format(n=line.points)) for line in steps])
        self.set_class(bool(steps), "-podium")
        self._podium.display, self._header.display = bool(steps), bool(night.round)
        self._header.show(
            [], [Span(_columns(pgettext("column", "points"), pgettext("column", "won")), "dim")]
        )
        width, first_time = len(str(night.players)), not self._standings.items
        self._standings.show([self._row(line, width, bool(night.round)) for line in view.standings])
        if first_time and (own := next((line for line in view.standings if line.yours), None)):
            self._standings.move_to(str(own.entrant))

    def _row(self, line: NightLine, width: int, begun: bool) -> Item:
        ink = "accent" if line.yours else "dim" if line.doing in ("away", "resting", "removed") else None
        label = f"{line.place:>{width}} {line.name}" if begun else line.name
        value = _columns(line.points, line.wins) * begun
        return Item(
            label, None, value, key=str(line.entrant), detail=words.doing(line), ink=ink, value_ink=ink
        )

    def _items(self) -> Sequence[Item]:
        return [*items_of(self._sheet.contents()), Item(_("Back to the lobby"), self.action_leave)]

    def _keep_time(self, ends: float | None) -> None:
        if self._ticker:
            self._ticker.stop()
        if ends and (left := ends - time.monotonic()) > 0:
            step = 1 if left < evening.SECONDS_SHOWN_FROM + MINUTE else MINUTE
            self._ticker = self.set_timer(left % step + 0.01, self.redraw)
