"""The first screen on a player's own machine."""

import time
from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import LeftTable
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.screens import routes
from cardtable.tui.screens.home.home import HomeScreen
from cardtable.tui.widgets.bars import Prompt
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.banner import Banner
from cardtable.tui.words import N_, _
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Span
from cardtable.tui.words.table import past_game


class TitleScreen(HomeScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q", "app.quit", N_("quit"), id="leave", group=PINNED)]

    def __init__(self, session: Session, presets: Mapping[str, Setup]) -> None:
        """A game with a preset, from the command line, starts without the dialog."""
        super().__init__(session)
        self._presets = presets
        self._banner, self._menu, self._prompt = Banner(), Menu(classes="framed"), Prompt()

    def compose(self) -> ComposeResult:
        yield self._banner
        yield Center(self._menu)
        yield self._prompt
        yield Footer()

    def on_mount(self) -> None:
        self.session.ask_past_games()

    def fit(self, width: int, height: int) -> None:
        self._menu.styles.margin = (0, 0, (height - 22) // 4, 0)

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, LeftTable):
            self.session.ask_past_games()

    def draw(self) -> None:
        self._banner.show(_("Two card games, alone or with friends"))
        self._menu.show(self._items(), self.session.name)
        self._prompt.show([[Span(self._menu.current.note if self._menu.current else "")]], self.notice)

    def play(self, game: str) -> None:
        if game in self._presets:
            self.session.open_table(for_solo(self._presets[game], self.app.settings.pace))
        else:
            self.post_message(routes.OpenNewTable(game))

    def _items(self) -> list[Item]:
        games = self.session.games
        items = [
            Item(
                _("Play {game}").format(game=title_of(game)),
                partial(self.play, game),
                note=WORDS[game].blurb(),
            )
            for game in games
        ]
        unfinished = (
            past for past in self.session.past_games or () if not past.finished and past.game in games
        )
        if last := next(unfinished, None):
            label = _("Continue {game}").format(game=title_of(last.game))
            items.append(
                Item(label, partial(self.session.resume, last.id), note=past_game(last, time.time()))
            )
        join = partial(self.post_route, routes.OpenHosts)
        return [
            *items,
            Item(_("Join friends"), join, note=_("Sit down at a table that a friend is hosting.")),
            *self.common_items(),
            Item(_("Quit"), self.app.exit),
        ]
