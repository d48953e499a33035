"""What the solo menu and a host's lobby have in common."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.messages import LeftTable
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Choose
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.games import WORDS, title_of


class HomeScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "settings", show=False, id="settings"),
        Binding("question_mark", "rules", N_("rules"), id="rules", group=PINNED),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session

    def common_items(self) -> list[Item]:
        past_games = partial(self.post_route, routes.OpenPastGames)
        return [
            Item(_("Learn to play"), self._learn, note=_("Three minutes for each game, on the real table.")),
            Item(_("Past games"), past_games, note=_("Continue, replay or review a game.")),
            Item(_("Settings"), self.action_settings, note=_("Name, theme, language, keys and more.")),
        ]

    def post_route(self, route: Callable[..., Message], *details: object) -> None:
        self.post_message(route(*details))

    def offer_lessons(self) -> None:
        if self.is_active and not self.app.settings.welcomed:
            text = _("First time here? Each game has a three-minute tutorial, played on the real table.")
            offer = Choose(_("Welcome"), text, [Item(_("Not now: let me play")), *self._lessons()])
            self.app.push_screen(
                offer, lambda _nothing: self.app.change_settings(quietly=True, welcomed=True)
            )

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, LeftTable) and (why := notices.departure(news.reason)):
            self.tell(why)

    def action_settings(self) -> None:
        self.post_message(routes.OpenSettings())

    def action_rules(self) -> None:
        self.app.push_screen(Choose(_("Rules"), "", self._rulebooks()))

    def on_option_list_option_highlighted(self) -> None:
        self.redraw()

    def _learn(self) -> None:
        self.app.push_screen(Choose(_("Learn to play"), "", [*self._lessons(), *self._rulebooks()]))

    def _lessons(self) -> list[Item]:
        return [
            Item(
                _("Learn {game}").format(game=title_of(game)),
                partial(self.post_route, routes.OpenLesson, game),
            )
            for game in WORDS
            if WORDS[game].lesson
        ]

    def _rulebooks(self) -> list[Item]:
        return [
            Item(
                _("Rules of {game}").format(game=title_of(game)),
                partial(self.post_route, routes.OpenRules, game),
            )
            for game in WORDS
        ]
