"""A player's games, to continue, replay or review."""

import time
from collections.abc import Sequence
from functools import partial

from cardtable.net.protocol.intents import AskHistory, AskRecord, ResumeGame
from cardtable.net.protocol.messages import PastGame
from cardtable.tui.games import TITLES, kit
from cardtable.tui.pages.dialogs import Choose, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.spans import shortened
from cardtable.tui.words import _


def describe(past: PastGame, width: int) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(past.started))
    return shortened(f"{when}  {TITLES.get(past.game, past.game)}  {', '.join(past.players)}", width)


class HistoryDialog(MenuDialog):
    box_classes = "wide"

    def on_mount(self) -> None:
        self.session.send(AskHistory())

    def heading(self) -> str:
        return _("Past games")

    def items(self) -> Sequence[Item]:
        self.menu.when_empty = _("No games yet.")
        return [
            Item(describe(past, 70), partial(self._choose, past), _result(past), loose=True)
            for past in self.session.history or ()
        ]

    def _choose(self, past: PastGame) -> None:
        replay = partial(self.session.send, AskRecord(past.id))
        if not past.finished:
            self.session.send(ResumeGame(past.id))
        elif review := kit(past.game).review:
            choices = [
                Item(_("Watch the replay"), replay),
                Item(_("Review my moves"), lambda: self.open(review(past.id, past.players))),
            ]
            self.open(Choose(TITLES[past.game], describe(past, 200), choices))
        else:
            replay()


def _result(past: PastGame) -> str:
    if not past.finished:
        return _("continue")
    return _("won") if past.seat in past.winners else _("lost")
