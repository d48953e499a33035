"""The frame around any game's board: title, log, prompt and the table's menu."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.dom import DOMNode
from textual.geometry import Region

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import GameIntent, Setup
from cardtable.net.protocol.messages import Said
from cardtable.tui.games import kit
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import SCROLL, Announcement, Choose
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.bars import Prompt, TitleBar
from cardtable.tui.widgets.board import Board, BoardContext
from cardtable.tui.widgets.footer import MINOR, PINNED, Footer
from cardtable.tui.widgets.log import LogView
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import is_good_news, title_line, verdict

SIDE_PANEL_FROM = 112  # columns
WIDE_BOARD = 93  # columns that the side panel leaves if it can, for large cards
CRIB_FROM = 36  # lines

_KEYLESS_IF_NEED_BE = ("call_clock", "take_back", "invite", "next_game")
_IN_MENU = ("rules", "log", "pause", "chat", *_KEYLESS_IF_NEED_BE)
_LAST_IN_MENU = ("settings", "leave")
ENTRIES_KEPT = 2000


class Note(NamedTuple):
    text: str
    fresh: bool = True


class Journal:
    """Everything that has happened in a game, in words: its events, the chat, and notes for this player."""

    def __init__(self, word: Callable[[object], Line | None]) -> None:
        """`word` takes an event or a line of chat, and may have nothing to say of it."""
        self._word = word
        self._entries: list[tuple[object, Line | None]] = []

    def lines(self, with_chat: bool) -> list[Line]:
        return [line for past, line in self._entries if line and (with_chat or not isinstance(past, Said))]

    def add(self, happenings: Iterable[object]) -> None:
        entries = (self._entry(happening) for happening in happenings)
        self._entries += (entry for entry in entries if entry[1] or isinstance(entry[0], Said))
        if len(self._entries) > ENTRIES_KEPT:  # many at once, since the log must then be written again
            del self._entries[: -ENTRIES_KEPT * 3 // 4]

    def clear(self) -> None:
        self._entries.clear()

    def fade_notes(self) -> None:
        for place, (past, _line) in enumerate(self._entries):
            if isinstance(past, Note) and past.fresh:
                self._entries[place] = self._entry(Note(past.text, fresh=False))

    def reword(self) -> None:
        self._entries = [self._entry(past) for past, _line in self._entries]

    def _entry(self, happening: object) -> tuple[object, Line | None]:
        if isinstance(happening, Note):
            return happening, [
                Span(happening.text, surface="lit") if happening.fresh else Span(happening.text, "dim")
            ]
        return happening, self._word(happening)


class _Log(LogView):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "scroll_up", N_("scroll"), group=SCROLL),
        Binding("down", "scroll_down", N_("scroll"), group=SCROLL),
        Binding("escape,l", "screen.read_log(False)", N_("back to the game"), group=PINNED),
    ]


class GameScreen(Page):
    """The base of each screen with a board. A subclass calls `set_up`, then `present`s positions."""

    AUTO_FOCUS = "Board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("l", "read_log(True)", N_("log"), id="log", group=MINOR),
        Binding("pageup", "scroll_log(-1)", show=False),
        Binding("pagedown", "scroll_log(1)", show=False),
        Binding("o", "settings", N_("settings"), id="settings", group=MINOR),
        Binding("q", "leave", N_("leave"), id="leave", group=MINOR),
        Binding("question_mark", "rules", N_("rules"), id="rules", group=PINNED),
        Binding("escape", "menu", N_("menu"), group=PINNED),
    ]

    board_area = Region()

    def set_up(self, setup: Setup) -> None:
        self.setup, self.words = setup, WORDS[setup.game]
        self.board = kit(setup.game).board(self.words, self.board_context())
        self.board.show_prompt = self._show_prompt
        self.journal = Journal(self.word)
        self.title_bar, self._prompt = TitleBar(), Prompt()
        self._side, self._log = Container(id="side"), _Log(id="log")
        self._crib = StyledText(id="crib", classes="framed")

    def board_context(self) -> BoardContext:
        raise NotImplementedError

    def act(self, intent: GameIntent) -> None:
        """Handles what the player has done on the board."""

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        """The facts for the title bar, the most useful first."""
        return options

    def title_sides(self, position: Position[object, object]) -> tuple[Line, Line]:
        facts = self.facts(self.words.summary(self.setup))
        return title_line(title_of(self.setup.game), facts), self.words.status(position.view)

    def prompt(self, position: Position[object, object]) -> Sequence[Line]:
        if position.outcome:
            return [[Span(verdict(position.outcome, self.board.viewer), "accent", bold=True)]]
        return self.board.prompt(position)

    def alert(self) -> str | None:
        return self.notice

    def word(self, happening: object) -> Line | None:
        return self.words.narrate(happening, self.board.viewer)

    def menu_text(self) -> str:
        return ""

    def menu_items(self) -> Sequence[Item]:
        """This screen's own lines of the menu, besides those that stand for a key."""
        return ()

    def beside_the_log(self) -> ComposeResult:
        return ()

    def under_the_board(self) -> ComposeResult:
        return ()

    @property
    def reading(self) -> bool:
        """Whether the log has the board's place."""
        return self.has_class("-reading")

    @property
    def prompt_lines(self) -> int:
        return 2 if self.app.narrow else 1

    def compose(self) -> ComposeResult:
        yield self.title_bar
        with Container(id="table"):
            yield self.board
            with self._side:
                yield self._crib
                yield self._log
                yield from self.beside_the_log()
        yield from self.under_the_board()
        yield self._prompt
        yield Footer()

    def present(self, position: Position[object, object]) -> None:
        self.board.context = self.board_context()
        if position.events or position.recap:
            self.board.sky.clear()
        self.board.present(position)  # first, for a race is timed from its paint
        fresh = position.events and not position.recap
        if position.outcome and fresh and is_good_news(position.outcome, self.board.context.you):
            self.board.sky.celebrate()
        if position.recap:
            self.journal.clear()
        elif position.events:
            self.journal.fade_notes()
        self.journal.add(position.events)

    def fit(self, width: int, height: int) -> None:
        self.fit_table(width, height - 2 - self.prompt_lines, self.board.LOG_LINES)

    def fit_table(self, width: int, height: int, log_lines: int) -> None:
        """Shares out the room. In a small window the log is a strip of `log_lines` or more."""
        self._prompt.styles.height = self.prompt_lines
        self.board.sky.clear()
        side = 0 if width < SIDE_PANEL_FROM else min(width // 4, max(width - WIDE_BOARD, 26), 46)
        spare = self.board.fit(width - side, height - (0 if side else log_lines))
        strip = not (side or self.reading)
        self.set_class(strip, "-strip")
        self._side.styles.width = "1fr" if strip or self.reading else side
        self._side.styles.height = log_lines + spare if strip else "1fr"
        self.board_area = Region(0, 1, width - side, height - (log_lines + spare if strip else 0))
        self._side.display = not strip or log_lines > 0
        self._crib.display = bool(side) and not self.reading and self.app.size.height >= CRIB_FROM
        if self._log.surface != (surface := "table" if strip else "panel"):
            self._log.surface = surface
            self._log.restyle()
        self.redraw()

    def draw(self) -> None:
        if (position := self.board.position) is None:
            return
        if self.notice and self.notice in self._no_longer_true(position):
            self.notice = None
        if (context := self.board_context()) != self.board.context:
            self.board.context = context
            self.board.draw(position.view)
        self.title_bar.show(*self.title_sides(position))
        self._crib.show(self.words.crib(), _("In short"))
        self._log.show(self.journal.lines(with_chat=self.has_class("-strip")), _("Log"))
        self._show_prompt(position)

    def restyle(self) -> None:
        self.journal.reword()
        self.board.changed()
        super().restyle()

    def slap_areas(self) -> Sequence[Region]:
        return () if self.reading else self.board.slap_areas()

    def touch_buttons(self) -> Sequence[TouchButton]:
        return self.board.touch_buttons() if self.focused is self.board else ()

    def binding_owners(self) -> Sequence[DOMNode]:
        return [self.board, self]

    def action_read_log(self, on: bool) -> None:
        self.app.hold_frame()
        self.set_class(on, "-reading")
        self.refit()
        self._log.follow()
        self.set_focus(self._log if on else self.board)

    def action_scroll_log(self, pages: int) -> None:
        if not self.has_class("-strip"):
            self._log.scroll_relative(y=pages * self._log.scrollable_content_region.height, animate=False)
        elif pages < 0:
            self.action_read_log(True)

    def action_rules(self) -> None:
        self.post_message(routes.OpenRules(self.setup.game))

    def action_leave(self) -> None:
        self.action_close()

    def action_menu(self) -> None:
        offered = {active.binding.id: active.binding for active in self.active_bindings.values()}
        # The player may have another use for the key of one of these.
        offered.setdefault("log", Binding("pageup", "", N_("log")))
        for binding in self.bindings_of(self):
            _namespace, action, parameters = parse(binding.action)
            if binding.id in _KEYLESS_IF_NEED_BE and binding.show and self.check_action(action, parameters):
                offered.setdefault(binding.id, replace(binding, key_display=" "))

        keys: dict[str, Callable[[], object]] = {}

        def standing_for(*names: str) -> Iterator[Item]:
            for name in names:
                if (binding := offered.get(name)) and binding.show:
                    label, run = _(binding.description), partial(self.call_later, self.press, name)
                    if binding.key_display != " ":
                        keys[binding.key] = run
                    yield Item(label[0].upper() + label[1:], run, self.app.get_key_display(binding))

        items = [
            Item(_("Back to the game")),
            *standing_for(_IN_MENU[0], *self.board.IN_MENU, *_IN_MENU[1:]),
            *self.menu_items(),
            *standing_for(*_LAST_IN_MENU),
        ]
        self.app.push_screen(Choose(title_of(self.setup.game), self.menu_text(), items, keys))

    def on_board_acted(self, event: Board.Acted) -> None:
        event.stop()
        self.act(event.intent)

    def on_board_objected(self, event: Board.Objected) -> None:
        self.tell(event.text)

    def on_board_announced(self, event: Board.Announced) -> None:
        self.app.push_screen(Announcement(event.heading, event.text))

    def _no_longer_true(self, position: Position[object, object]) -> list[str]:
        """The refusals that this position has overtaken."""
        you = self.board.context.you
        overtaken = {
            "not_your_turn": position.turn == you,
            "not_seated": you is not None,
            "frozen": not (position.race and you in position.race.frozen),
        }
        return [notices.refusal(reason) for reason, is_overtaken in overtaken.items() if is_overtaken]

    def _show_prompt(self, position: Position[object, object]) -> None:
        self._prompt.show([self.mentioned] if self.mentioned else self.prompt(position), self.alert())
