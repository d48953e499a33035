"""The first screen on a player's own machine."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from cardtable.net.client import Session
from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.daily_tries import DailyTries, TriesError
from cardtable.net.client.news import News
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import LeftTable, PastGame, TableView
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.screens import routes
from cardtable.tui.screens.home.home import HomeScreen
from cardtable.tui.screens.page import STYLESHEETS
from cardtable.tui.widgets.bars import Prompt
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.banner import Banner, BannerWords
from cardtable.tui.words import N_, _, daily
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.lobby import plain_mode
from cardtable.tui.words.spans import Span
from cardtable.tui.words.table import past_game

TIGHT_LINES = 24  # one more item would push the cards out of the banner
LATE_ITEMS = ("continue", "puzzles")
PLAY = Binding.Group(N_("play"))


class TitleScreen(HomeScreen):
    CSS_PATH: ClassVar = []  # the app's own is enough, and the others would delay the first frame
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(n), f"play({n - 1})", N_("play"), group=PLAY) for n in range(1, 10)),
        Binding("escape", "whole_menu", N_("menu")),
        Binding("q", "app.quit", N_("quit"), id="leave", group=PINNED),
    ]

    def __init__(
        self, session: Session, presets: Mapping[str, Setup], tries: DailyTries, asking: bool = False
    ) -> None:
        """A game with a preset, from the command line, needs no dialog. `asking`: only which of those."""
        super().__init__(session)
        self._presets, self._asking = presets, asking
        self._banner, self._menu, self._prompt = Banner(), Menu(classes="framed"), Prompt()
        self._saved_game = ""  # the id of the one that the menu last offered
        self._game_noted = "", ""  # the id and the status of the one at the table
        self._tries, self._todays_try = tries, tries.todays()

    def compose(self) -> ComposeResult:
        yield self._banner
        yield Center(self._menu)
        yield self._prompt
        yield Footer()

    def on_mount(self) -> None:
        self.call_after_refresh(self._load_the_rest)

    def _load_the_rest(self) -> None:
        """While the player reads the menu, so that neither it nor their first key waits."""
        self.session.ask_past_games()  # which opens the store
        import_module("cardtable.tui.screens.dialogs")
        self.app.stylesheet.read_all(STYLESHEETS)
        self.app.stylesheet.parse()

    def fit(self, width: int, height: int) -> None:
        self._prompt.styles.height = 1 + self.app.narrow
        self.redraw()

    def hear(self, news: News) -> None:
        super().hear(news)
        self._follow_daily(partial(self._tries.hear, news), at_once=False)
        if isinstance(news, LeftTable):
            self._asking, self._todays_try = False, self._tries.todays()
            self.session.ask_past_games()
        elif isinstance(news, TableView) and self._game_noted != (noted := (news.game_id, news.status)):
            self._game_noted = noted
            self.session.ask_past_games()  # so that the menu has its right height when the player is back

    def draw(self) -> None:
        usual, first = _("Two card games, alone or with friends"), _("First time here? Try a tutorial.")
        known = self.app.settings.welcomed
        self._banner.show(BannerWords(usual, []) if known else BannerWords(first, plain_mode(self.session)))
        saved = self._latest_unfinished()
        items = self._items(saved)
        self._leave_room_under(items)
        if self.is_active and len(self._menu.items) not in (0, len(items)):
            self.app.hold_frame()  # the banner gives way to the menu in two layouts
        self._menu.show(items, _("Which game?") if self._asking else self.session.name)
        if saved and saved.id != self._saved_game:
            self._menu.move_to("continue")
        self._saved_game = saved.id if saved else ""
        self._prompt.show([[Span(self._menu.current.note if self._menu.current else "")]], self.notice)

    def _leave_room_under(self, items: list[Item]) -> None:
        """The lines that come once the store is open take that room, so that the banner stays still."""
        narrow, late = self.app.narrow, sum(item.key.startswith(LATE_ITEMS) for item in items)
        room = max(0, self.app.size.height - (36 if narrow else 22)) // 4
        self._menu.styles.margin = (0, 0, max(0, room - late * (1 + narrow)), 0)

    def club_items(self) -> list[Item]:
        """A newcomer's profile is empty, and their tutorials need its line."""
        return super().club_items() * (self.app.settings.welcomed or self.app.size.height > TIGHT_LINES)

    def ready_table(self, game: str | None) -> Setup | None:
        preset = self._presets.get(game or "")
        return for_solo(preset, self.app.settings.pace) if preset else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "play":
            return parameters[0] in range(len(self._games))
        return action != "whole_menu" or self._asking

    def action_play(self, place: int) -> None:
        self.post_message(routes.OpenNewTable(self._games[place]))

    def action_daily(self) -> None:
        self._follow_daily(partial(self._tries.begin, self.app.settings.pace), at_once=True)

    def _follow_daily(self, find: Callable[[], DailyEnding | None], at_once: bool) -> None:
        from cardtable.tui.screens.dialogs import LastingAnnouncement

        try:
            ending = find()
        except TriesError as error:
            self.app.push_screen(LastingAnnouncement(daily.title(), daily.trouble(error)))
            return
        self.show_daily_ending(ending, at_once)

    def action_whole_menu(self) -> None:
        self._asking = False
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    @property
    def _games(self) -> list[str]:
        return [game for game in self.session.games if game in self._presets or not self._asking]

    @property
    def _has_a_game_to_study(self) -> bool:
        finished = {past.game for past in self.session.past_games or () if past.finished}
        return any(WORDS[game].coach for game in self.session.games if game in finished)

    def _latest_unfinished(self) -> PastGame | None:
        """The latest saved game, of the size that the command line asks for if it does."""
        unfinished = (
            past
            for past in self.session.past_games or ()
            if not past.finished and past.game in self._games
            if not self._asking or len(past.players) == self._presets[past.game].seats
        )
        return next(unfinished, None)

    def _items(self, saved: PastGame | None) -> list[Item]:
        items = [
            Item(
                _("Play {game}").format(game=title_of(game)),
                partial(self.action_play, place),
                str(place + 1),
                WORDS[game].blurb(),
                key=game,
            )
            for place, game in enumerate(self._games)
        ]
        if saved:
            label, resume = _("Continue {game}").format(game=title_of(saved.game)), self.session.resume
            note = past_game(saved, time.time())
            items.insert(0, Item(label, partial(resume, saved.id), note=note, key="continue"))
        if self._asking:
            return [*items, *self.lessons()]
        join = partial(self.post_route, routes.OpenHosts)
        roomy, tried = (
            self.app.size.height > TIGHT_LINES,
            bool(self._todays_try and self._todays_try.finished),
        )
        return [
            *items,
            Item(daily.title(), self.action_daily, "✓" * tried, daily.blurb()),
            *self.drills() * (roomy and self.app.settings.welcomed),
            *self.puzzles() * (roomy and self._has_a_game_to_study),
            Item(_("Join friends"), join, note=_("Sit down at a table that a friend is hosting.")),
            *self.common_items(),
        ]
