"""What the solo menu and a host's lobby have in common."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.news import News
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import LeftTable
from cardtable.tui.screens import routes
from cardtable.tui.screens.page import Page
from cardtable.tui.widgets.footer import PINNED
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words.games import WORDS, title_of, variant_title

LAST_MOVE_SECONDS = 1.0  # to see it in; the table's own result comes just after, and so waits its turn


class HomeScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "settings", show=False, id="settings"),
        Binding("question_mark", "rules", N_("rules"), id="rules", group=PINNED),
    ]

    def common_items(self) -> list[Item]:
        """The menu's lines for both solo play and a lobby. A newcomer's include the tutorials and drills."""
        past_games = partial(self.post_route, routes.OpenPastGames)
        learn = Item(
            _("Learn to play"),
            self._learn,
            note=_("Tutorials, drills, puzzles from your own games, and the rules."),
        )
        return [
            *([learn] if self.app.settings.welcomed else [*self.lessons(), *self.drills()]),
            *self.club_items(),
            Item(_("Past games"), past_games, note=_("Continue, replay or review a game.")),
            Item(_("Settings"), self.action_settings, note=_("Name, theme, language, keys and more.")),
        ]

    def club_items(self) -> list[Item]:
        profile = partial(self.post_route, routes.OpenProfile)
        return [Item(_("Your profile"), profile, note=_("Your ratings, wins, rivals and times."))]

    def lessons(self) -> list[Item]:
        return [
            Item(
                _("Learn {game}").format(game=title_of(game)),
                partial(self.post_route, routes.OpenLesson, game),
                _("{n} min").format(n=3),
                _("A tutorial, played on the real table."),
            )
            for game in WORDS
            if WORDS[game].lesson
        ]

    def drills(self) -> list[Item]:
        return [
            Item(
                _("{game} drill").format(game=title_of(game)),
                partial(self.post_route, routes.OpenDrill, game),
                _("{n} min").format(n=1),
                blurb(),
            )
            for game in WORDS
            if (blurb := WORDS[game].drill)
        ]

    def puzzles(self) -> list[Item]:
        return [
            Item(
                _("{game} puzzles").format(game=title_of(game)),
                partial(self.post_route, routes.OpenPuzzles, game),
                note=_("Your own mistakes, to play better."),
                key=f"puzzles of {game}",
            )
            for game in self.session.games
            if WORDS[game].coach
        ]

    def ready_table(self, game: str | None) -> Setup | None:
        """A setup with which that game can start without a dialog, if there is one."""
        return None

    def post_route(self, route: Callable[..., Message], *details: object) -> None:
        self.post_message(route(*details))

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, LeftTable) and (why := notices.departure(news.reason)):
            self.tell(why)

    def show_daily_ending(self, ending: DailyEnding | None, at_once: bool = False) -> None:
        if ending:
            from cardtable.tui.screens.coach.daily import DailyEndingDialog

            def show() -> None:
                self.app.push_screen(DailyEndingDialog(self.session, ending))

            show() if at_once else self.set_timer(LAST_MOVE_SECONDS, show)

    def action_rules(self) -> None:
        from cardtable.tui.screens.dialogs import Choose

        self.app.push_screen(Choose(_("Rules"), "", self._rulebooks()))

    def _learn(self) -> None:
        from cardtable.tui.screens.dialogs import Choose

        variants = [
            Item(
                variant_title(game),
                partial(self.post_route, routes.OpenLesson, game, True),
                _("{n} min").format(n=1),
            )
            for game in WORDS
            if WORDS[game].variant
        ]
        choices = [*self.lessons(), *variants, *self.drills(), *self.puzzles(), *self._rulebooks()]
        self.app.push_screen(Choose(_("Learn to play"), "", choices))

    def _rulebooks(self) -> list[Item]:
        return [
            Item(
                _("Rules of {game}").format(game=title_of(game)),
                partial(self.post_route, routes.OpenRules, game),
            )
            for game in WORDS
        ]
