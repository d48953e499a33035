"""The first screen on a player's own machine."""

from collections.abc import Iterable, Mapping
from functools import partial

from textual.containers import Center
from textual.widget import Widget

from cardtable.net.protocol.intents import AskHistory, OpenTable, ResumeGame, Setup
from cardtable.net.protocol.messages import LeftTable, Message
from cardtable.tui.games import TITLES
from cardtable.tui.pages.history import describe
from cardtable.tui.pages.home import HomePage, blurb
from cardtable.tui.pages.new_table import NewTableDialog, for_solo
from cardtable.tui.widgets.banner import Banner
from cardtable.tui.widgets.bars import Action, Prompt
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.spans import Span
from cardtable.tui.words import _


class TitlePage(HomePage):
    def __init__(self, presets: Mapping[str, Setup]) -> None:
        """A game with a preset, from the command line, starts without the dialog."""
        super().__init__()
        self._presets = presets
        self._banner, self._menu, self._prompt = Banner(), Menu(), Prompt()

    def body(self) -> Iterable[Widget]:
        return self._banner, Center(self._menu), self._prompt

    def on_mount(self) -> None:
        self.session.send(AskHistory())

    def fit(self, width: int, height: int) -> None:
        self._menu.styles.margin = (0, 0, (height - 22) // 4, 0)

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, LeftTable) and self.session.solo:
            self.session.send(AskHistory())

    def actions(self) -> list[Action]:
        return [*self._menu.actions(), *self.common_actions(_("quit"))]

    def draw(self) -> None:
        self._banner.show(_("Two card games, alone or with friends"))
        self._menu.heading = self.cardtable.sessions[0].name
        self._menu.show(self._items())
        note = self._menu.current.note if self._menu.current else ""
        self._prompt.show(self.notice or [[Span(note)]])

    def _items(self) -> list[Item]:
        items = [
            Item(_("Play {game}").format(game=title), partial(self.play, game), note=blurb(game))
            for game, title in TITLES.items()
        ]
        if last := next(
            (past for past in self.cardtable.sessions[0].history or () if not past.finished), None
        ):
            label = _("Continue {game}").format(game=TITLES[last.game])
            items.append(
                Item(label, partial(self.session.send, ResumeGame(last.id)), note=describe(last, 76))
            )
        join = Item(
            _("Join friends"), self.find_hosts, note=_("Sit down at a table that a friend is hosting.")
        )
        return [*items, join, *self.common_items(), Item(_("Quit"), self.quit)]

    def find_hosts(self) -> None:
        from cardtable.tui.pages.hosts import HostsDialog

        self.open(HostsDialog())

    def play(self, game: str) -> None:
        if game in self._presets:
            self.session.send(OpenTable(for_solo(self._presets[game], self.cardtable.settings.pace)))
        else:
            self.open(NewTableDialog(game))
