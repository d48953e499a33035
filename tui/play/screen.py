"""The frame around any game: header, log, side panel, prompt and the table's menu."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from cardtable.net.protocol.messages import Message, Refused, Said
from cardtable.rules.game import Outcome
from cardtable.tui.games import TITLES, kit
from cardtable.tui.pages.dialogs import Choose
from cardtable.tui.pages.home import rules_of
from cardtable.tui.pages.page import Page
from cardtable.tui.pages.settings import SettingsDialog
from cardtable.tui.play.chat import chat_lines, said_line
from cardtable.tui.play.feed import Feed, Frame
from cardtable.tui.play.seats import rejoin_code
from cardtable.tui.widgets.bars import Action, Header, Prompt
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.prose import Coach, Journal
from cardtable.tui.widgets.spans import Line, Span, shortened, wrapped
from cardtable.tui.words import _, listed, notices

LOG_KEPT = 60
SIDE_PANEL_FROM = 112  # columns
WIDE_BOARD = 93  # columns that the side panel leaves if it can, for large cards
CRIB_FROM = 36  # lines

View = TypeVar("View")
Event = TypeVar("Event")


class GamePage(Page, Generic[View, Event]):
    shortest_log = 2
    coach_lines = 3

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed, feed.page = feed, self
        self.frame: Frame | None = None
        self._happenings: deque[Event | Said | Span] = deque(maxlen=LOG_KEPT)
        self._entries: list[tuple[Line, bool]] = []  # worded, and whether it is chat
        self._header, self._prompt = Header(), Prompt()
        self._strip, self._coach = Journal(), Coach()
        self._side_log, self._side_chat = Journal(surface="panel"), Journal(surface="panel")
        self._crib = Journal(surface="panel")
        self._side = Vertical(self._crib, self._side_log, self._side_chat, classes="side")

    # What a game supplies.

    def board(self) -> Iterable[Widget]:
        raise NotImplementedError

    def fit_board(self, width: int, height: int) -> int:
        """Returns how many of those lines it leaves unused."""
        raise NotImplementedError

    def draw_board(self, view: View) -> None:
        raise NotImplementedError

    def take(self, frame: Frame) -> None:
        """A new position is about to be drawn."""

    def status(self, view: View) -> Line:
        """The right of the header."""
        return []

    def prompts(self, view: View) -> Sequence[Line]:
        raise NotImplementedError

    def play_actions(self, view: View) -> list[Action]:
        """The keys of play, for someone in a seat."""
        return []

    def other_actions(self, view: View) -> list[Action]:
        """Those that are in the table's menu too."""
        return []

    def crib(self) -> Sequence[Line]:
        """The game in a few lines, for the side panel."""
        raise NotImplementedError

    def narrate(self, event: Event) -> Line | None:
        raise NotImplementedError

    def explain(self, view: View, outcome: Outcome) -> Sequence[Line]:
        """Why they won, and how everyone stands."""
        raise NotImplementedError

    # The rest is the same for every game.

    def name_of(self, seat: int, width: int = 20) -> str:
        return shortened(self.feed.seats[seat].name, width)

    def verdict(self, outcome: Outcome) -> str:
        if outcome.winners == (self.feed.you,):
            return _("You win!")
        names = listed([self.name_of(seat, 40 // len(outcome.winners)) for seat in outcome.winners])
        return (_("{name} wins") if len(outcome.winners) == 1 else _("{name} share the win")).format(
            name=names
        )

    def present(self, frame: Frame) -> None:
        if frame.recap:
            self._happenings.clear()
        elif frame.events:  # what was jotted is now old news
            faded = (Span(past.text, "dim") if isinstance(past, Span) else past for past in self._happenings)
            self._happenings = deque(faded, maxlen=LOG_KEPT)
        self._happenings.extend(frame.events)
        self.take(frame)
        self.frame = frame
        self.reword()
        self.redraw()

    def jot(self, text: str) -> None:
        """A line in the log for this player alone."""
        self._happenings.append(Span(text, surface="lit"))
        self.reword()

    def reword(self) -> None:
        worded = ((self._word(happening), isinstance(happening, Said)) for happening in self._happenings)
        self._entries = [(line, is_chat) for line, is_chat in worded if line]

    def body(self) -> Iterable[Widget]:
        yield self._header
        yield Horizontal(Vertical(*self.board(), self._strip, classes="board"), self._side, classes="columns")
        yield self._coach
        yield self._prompt

    def on_mount(self) -> None:
        self.feed.start()

    def on_screen_suspend(self) -> None:
        self.feed.attend()

    def on_screen_resume(self) -> None:
        self.reword()
        self.feed.attend()

    def on_resize(self) -> None:
        self.feed.attend()

    def fit(self, width: int, height: int) -> None:
        side = 0 if width < SIDE_PANEL_FROM else min(width // 4, max(width - WIDE_BOARD, 26), 46)
        coach = self.coach_lines * self.feed.has_coach
        log = 0 if side or coach else self.shortest_log
        self._side.display, self._side.styles.width = bool(side), side
        self._side_chat.display = self.feed.has_chat
        self._crib.display = height >= CRIB_FROM
        self._crib.styles.height = (
            2 + sum(len(wrapped(line, side - 4)) for line in self.crib()) if side else 0
        )
        self._coach.display, self._coach.styles.height = bool(coach), coach
        # A lesson needs its lines more than the header does.
        self._header.display = not coach or height >= 30
        self._strip.display = bool(log)
        self._strip.styles.height = log + self.fit_board(
            width - side, height - 2 - self._header.display - coach - log
        )

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, Said) and self.feed.has_chat:
            self._happenings.append(self.session.chat[-1])
            self.reword()
        elif isinstance(message, Refused) and message.reason == "out_of_time":
            self.jot(notices.refusal(message.reason))
        self.feed.hear(message)

    def actions(self) -> list[Action]:
        frame = self.frame
        playing = (
            self.play_actions(frame.view) if frame and not frame.outcome and self.feed.takes_moves else []
        )
        rules, *others = self._menu_actions()
        menu = self.escape(self._open_menu, _("menu"))
        actions = [*self.feed.actions(), *playing, *others, rules._replace(pinned=True)]
        return actions if any("escape" in action.keys for action in actions) else [*actions, menu]

    def draw(self) -> None:
        if self.frame is None:
            return
        view, feed = self.frame.view, self.feed
        facts = feed.facts(kit(feed.game).options_summary(view.options))
        title = Span(TITLES[feed.game], "accent", bold=True)
        seconds = feed.seconds_left()
        clock = (
            []
            if seconds is None
            else [
                Span("  "),
                Span(" " + _("{n} s").format(n=seconds) + " ", surface="alert" if seconds <= 5 else "select"),
            ]
        )
        self._header.show(
            ([title, *(Span(f" · {fact}", "dim") for fact in facts)], [*self.status(view), *clock])
        )
        self.draw_board(view)
        if self._side.display:
            self._crib.show((_("In short"), self.crib()))
            self._side_log.show((_("Log"), [line for line, is_chat in self._entries if not is_chat]))
            if feed.has_chat:
                invitation = Span(_("Press {key} to talk.").format(key=self.key_cap("chat")), "dim")
                self._side_chat.show((_("Chat"), chat_lines(self.session) or [[invitation]]))
        else:
            self._strip.show(("", [line for line, _is_chat in self._entries]))
        self._coach.show([feed.coaching()])
        ended = (
            [[Span(self.verdict(self.frame.outcome), "accent", bold=True)]] if self.frame.outcome else None
        )
        self._prompt.show(feed.trouble() or self.notice or feed.prompt() or ended or self.prompts(view))

    def _word(self, happening: Event | Said | Span) -> Line | None:
        if isinstance(happening, Span):
            return [happening]
        if isinstance(happening, Said):
            return said_line(happening.name, happening.text) if self.session.hears(happening) else None
        return self.narrate(happening)

    def _menu_actions(self) -> list[Action]:
        return [
            self.bound("rules", lambda: self.open(rules_of(self.feed.game, self)), _("rules")),
            *(self.other_actions(self.frame.view) if self.frame and not self.frame.outcome else ()),
            *self.feed.menu_actions(),
            self.bound("settings", lambda: self.open(SettingsDialog()), _("settings")),
            self.bound("leave", self.feed.leave, _("leave")),
        ]

    def _open_menu(self) -> None:
        code = rejoin_code(self.session) if self.feed.has_chat else None
        text = _("If your link drops, the code {code} gets your seat back.").format(code=code) if code else ""
        labelled = (action for action in self._menu_actions() if action.label)
        items = [
            Item(action.label[0].upper() + action.label[1:], action.run, action.cap) for action in labelled
        ]
        self.open(Choose(TITLES[self.feed.game], text, [Item(_("Back to the game")), *items]))
