"""What the solo menu and a host's lobby have in common."""

from collections.abc import Callable
from functools import partial

from cardtable.net.protocol.messages import LeftTable, Message
from cardtable.tui.games import TITLES, kit
from cardtable.tui.pages.dialogs import Choose, Read
from cardtable.tui.pages.history import HistoryDialog
from cardtable.tui.pages.page import Page
from cardtable.tui.pages.settings import SettingsDialog
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import _, notices


def blurb(game: str) -> str:
    return {
        "cubirds": _("Turns and tactics: capture birds, and gather them into flocks."),
        "gobbit": _("A race of reflexes: slap your prey before it gets away."),
    }.get(game, "")


def rules_of(game: str, page: Page) -> Read:
    return Read(_("Rules of {game}").format(game=TITLES[game]), kit(game).rules(page.key_cap))


def start_lesson(game: str, page: Page) -> None:
    from cardtable.tui.play.lesson import LessonFeed

    page.open(kit(game).page(LessonFeed(kit(game).lesson(page.key_cap))))


class HomePage(Page):
    def common_items(self) -> list[Item]:
        return [
            Item(_("Learn to play"), self._learn, note=_("Three minutes for each game, on the real table.")),
            Item(
                _("Past games"),
                lambda: self.open(HistoryDialog()),
                note=_("Continue, replay or review a game."),
            ),
            Item(_("Settings"), self._settings, note=_("Name, theme, language, keys and more.")),
        ]

    def common_actions(self, leave_label: str) -> list[Action]:
        return [
            self.bound("settings", self._settings),
            self.bound("rules", self._rules, _("rules"), pinned=True),
            self.bound("leave", self.quit, leave_label, pinned=True),
        ]

    def quit(self) -> None:
        self.app.exit()

    def offer_lessons(self) -> None:
        if not self.cardtable.settings.welcomed:
            self.open(_Offer(self._lessons()))

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, LeftTable) and (why := notices.departure(message.reason)):
            self.tell(why)

    def _for_each_game(self, label: str, deed: Callable[[str], object]) -> list[Item]:
        return [Item(label.format(game=title), partial(deed, game)) for game, title in TITLES.items()]

    def _lessons(self) -> list[Item]:
        return self._for_each_game(_("Learn {game}"), lambda game: start_lesson(game, self))

    def _learn(self) -> None:
        self.open(Choose(_("Learn to play"), "", [*self._lessons(), *self._rulebooks()]))

    def _rulebooks(self) -> list[Item]:
        return self._for_each_game(_("Rules of {game}"), lambda game: self.open(rules_of(game, self)))

    def _rules(self) -> None:
        self.open(Choose(_("Rules"), "", self._rulebooks()))

    def _settings(self) -> None:
        self.open(SettingsDialog())


class _Offer(Choose):
    def __init__(self, lessons: list[Item]) -> None:
        text = _("First time here? Each game has a three-minute tutorial, played on the real table.")
        super().__init__(_("Welcome"), text, [Item(_("Not now: let me play")), *lessons])

    def close(self) -> None:
        self.cardtable.change_settings(quietly=True, welcomed=True)
        super().close()
