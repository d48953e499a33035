"""Which of a table's screens is up."""

from collections.abc import Callable

from cardtable.net.client import Session
from cardtable.net.protocol.messages import TableView
from cardtable.net.protocol.nights import NightView
from cardtable.tui.destinations import announcement
from cardtable.tui.screens.page import Page
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.words import _, notices


class TableStack:
    def __init__(self, app: ThemedApp) -> None:
        self._app = app
        self._shown: tuple[str, str | None] | None = None  # a table's code, and the game on its board
        self._draft = Draft()
        self._draft_for: tuple[str, Draft] = "", Draft()  # one that waits for its table to be shown

    def draft_at(self, code: str) -> Draft:
        """The unsent line at that table, which may be yet to come."""
        if self._shown and self._shown[0] == code:
            return self._draft
        if self._draft_for[0] != code:
            self._draft_for = code, Draft()
        return self._draft_for[1]

    async def follow(self, session: Session, depth: int, why_left: str = "") -> None:
        """Show the table that the host says we are at, or else our night, over the first `depth` screens."""
        from cardtable.tui.screens.dialogs import Dialog

        app, table, night = self._app, session.table, session.nights.followed
        wanted = (table.code, None if table.status == "waiting" else table.game_id) if table else None
        wanted = wanted or ((night.night.id, None) if night else None)
        if wanted == self._shown or (table and self._result_stays(table)):
            return
        if table and not self._shown:
            self._draft, self._draft_for = self.draft_at(table.code), ("", Draft())
        self._shown = wanted
        app.want_attention(None)
        carried_over = [screen.again() for screen in app.screen_stack if isinstance(screen, Dialog)]
        async with app.in_one_frame():
            screen = self._screen(session, table) if table else night and self._night_screen(session, night)
            while len(app.screen_stack) > depth:
                await app.pop_screen()
            if screen:
                await app.push_screen(screen)
            else:
                self._drop_draft(why_left)
            for dialog in filter(None, carried_over):
                await app.push_screen(dialog)

    def forget(self) -> None:
        """Starts afresh after the app has closed the table's screens itself."""
        self._shown, self._draft = None, Draft()
        self._app.want_attention(None)

    def leave(self, go: Callable[[], object], unasked: bool = True) -> None:
        """Calls `go`, after a question if a game is in progress. If none can be shown, only if `unasked`."""
        from cardtable.tui.screens.table.dialogs import LeaveDialog
        from cardtable.tui.screens.table.live import LiveScreen

        app = self._app
        game = next((screen for screen in app.screen_stack if isinstance(screen, LiveScreen)), None)
        if game and not app.cramped and not isinstance(app.screen, LeaveDialog):
            game.leave(go)
        elif unasked or not game:
            go()

    def _result_stays(self, table: TableView) -> bool:
        """Whether the last game's result stays up, as it does while the next is arranged."""
        from cardtable.tui.screens.table.live import LiveScreen

        games = (screen for screen in self._app.screen_stack if isinstance(screen, LiveScreen))
        return table.status == "waiting" and any(
            game.over and game.table.code == table.code for game in games
        )

    def _screen(self, session: Session, table: TableView) -> Page:
        from cardtable.tui.screens.table.live import LiveScreen
        from cardtable.tui.screens.table.waiting import WaitingScreen

        return (WaitingScreen if table.status == "waiting" else LiveScreen)(session, table, self._draft)

    def _night_screen(self, session: Session, night: NightView) -> Page:
        """It shares the tables' unsent line, so that a round that starts in mid-sentence takes no keys."""
        from cardtable.tui.screens.club.night import NightScreen

        return NightScreen(session, night, self._draft)

    def _drop_draft(self, why_left: str) -> None:
        """Forgets an unsent line. A dialog catches the rest, which the lobby would take as keys."""
        if self._draft.typing:
            self._app.push_screen(announcement(_("Chat"), why_left or notices.departure("closed")))
        self._draft = Draft()
