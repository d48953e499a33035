"""A player's games, to continue, replay or review."""

import time
from collections.abc import Sequence
from functools import partial

from cardtable.net.client.news import News
from cardtable.net.protocol.messages import History, PastGame
from cardtable.tui.screens import routes
from cardtable.tui.screens.dialogs import Choose, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import _, notices
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import ago, own_result, past_game

LOOKUP_SECONDS = 0.2  # for which it waits for its list, so as not to be painted empty first


class PastGamesDialog(MenuDialog):
    DEFAULT_CLASSES = "wide"

    def on_compose(self) -> None:
        self.session.ask_past_games()
        self.app.linger_for_answer(LOOKUP_SECONDS)

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, History) and self.is_active and len(news.games) > len(self.menu.items):
            self.app.hold_frame()  # a long list is laid out again when it gets its scroll bar

    def heading(self) -> str:
        return _("Past games")

    def paragraphs(self) -> Sequence[Line]:
        return [[Span(_("No games yet."), "dim")]] if self.session.past_games == () else []

    def items(self) -> Sequence[Item]:
        return [
            Item(
                f"{ago(time.time() - past.started)} · {title_of(past.game)}",
                partial(self._choose, past),
                own_result(past) if past.finished else _("continue"),
                key=past.id,
                detail=", ".join(past.players),
                value_ink="accent" if not past.finished else "good" if past.seat in past.winners else "dim",
            )
            for past in self.session.past_games or ()
        ]

    def _choose(self, past: PastGame) -> None:
        def replay() -> None:
            self.post_message(routes.FetchReplay(past.id))

        def review() -> None:
            self.post_message(routes.OpenReview(past.game, past.id, past.players))

        def puzzles() -> None:
            self.post_message(routes.OpenPuzzles(past.game))

        if past.game not in self.session.games:
            self.tell(notices.refusal("unknown_game", past.game))
        elif not past.finished:
            self.session.resume(past.id)
        elif WORDS[past.game].coach:
            choices = [
                Item(_("Watch the replay"), replay),
                Item(_("Review my moves"), review),
                Item(_("{game} puzzles").format(game=title_of(past.game)), puzzles),
            ]
            self.app.push_screen(Choose(title_of(past.game), past_game(past, time.time()), choices))
        else:
            replay()
