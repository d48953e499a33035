"""The app: it holds the look, the settings and the links, and opens the page that the host calls for."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Literal

from rich.console import Console
from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message

from cardtable.net.protocol import messages
from cardtable.rules.record import RecordError, read_record
from cardtable.tui.games import kit
from cardtable.tui.lenient_toml.document import Mistake
from cardtable.tui.look import DEFAULT_THEME, Depth, Display, Look, ThemeError, load_theme
from cardtable.tui.pages.dialogs import Dialog, announcement
from cardtable.tui.pages.lobby import LobbyPage
from cardtable.tui.pages.page import CursorAnswered, Page
from cardtable.tui.pages.settings import NameDialog
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.session import Session
from cardtable.tui.terminal.guarded_app import GuardedApp
from cardtable.tui.widgets.painted import Painted
from cardtable.tui.words import _, language_of, notices, set_language

MOST_MISTAKES_SHOWN = 4

_COLOUR_SYSTEMS: dict[Depth, Literal["truecolor", "256"]] = {Depth.TRUE: "truecolor", Depth.ANSI256: "256"}


class Incoming(Message):
    def __init__(self, session: Session, message: messages.Message) -> None:
        super().__init__()
        self.session = session
        self.message = message


class CardTableApp(GuardedApp, inherit_bindings=False):
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "interrupt", priority=True)]

    def __init__(
        self,
        first_page: Callable[[], Page],
        profile: Profile,
        env: Mapping[str, str],
        session: Session | None = None,
        *,
        opening: Callable[["CardTableApp"], object] | None = None,
        usual_language: str = "en",
        data_folder: Path | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`env` is that of the player's terminal. `opening` runs once the first page is up."""
        self.profile = profile
        self.sessions = [session] if session else []
        self.data_folder = data_folder
        self._first_page, self._opening = first_page, opening
        self._display_kind = Display.detect(env)
        self._auto_language = language_of(env) or usual_language
        self._table_page: Page | None = None
        self._table_shown: tuple[str, bool] | None = None
        self._theme_trouble = self._apply_settings()
        super().__init__(driver_class=driver_class, ansi_color=True)
        self.console = Console(
            color_system=_COLOUR_SYSTEMS.get(self._display_kind.depth, "standard"),
            file=self.console.file,
            force_terminal=True,
            legacy_windows=False,
            no_color=False,
        )

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def pages(self) -> list[Page]:
        return [page for page in self.screen_stack if isinstance(page, Page)]

    def get_default_screen(self) -> Page:
        return self._first_page()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = self.look.css_variables()
        # With fewer colours, a veil behind a dialog would come out in blotches.
        veil = colours["ct-panel"] + "b0" if self._display_kind.depth is Depth.TRUE else "transparent"
        return colours | {"ct-veil": veil}

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.look.line_filter()]

    def crash_line(self) -> str:
        return _("cardtable stopped on a fault of its own. Every move so far is saved.")

    def on_mount(self) -> None:
        if self.sessions:
            self._listen(self.sessions[0])
        if self._opening:
            self._opening(self)
        self._report(self.profile.mistakes, self._theme_trouble)

    def on_ready(self) -> None:
        self.screen.refresh()  # Textual drops any frame that it drew during a batch, and start-up is one

    def change_settings(self, quietly: bool = False, **values: object) -> None:
        """`quietly`: the player did not ask for this to be saved, so a failure is not worth a dialog."""
        mistakes = self.profile.change(**values)
        theme_trouble = None
        if restyled := bool(values.keys() & {"theme", "language"}):
            theme_trouble = self._apply_settings()
            self.refresh_css(animate=False)
            for page in self.pages:
                for widget in page.query(Painted):
                    widget.restyle()
                page.reword()
                page.refit()
        # A file's mistakes are named once, not at every change.
        known = {mistake[:2] for mistake in self.profile.mistakes}
        fresh = [mistake for mistake in mistakes if mistake[:2] not in known]
        self._report([] if quietly else fresh, theme_trouble, restyled)
        if not quietly:
            self.profile.mistakes = mistakes

    async def enter_host(self, session: Session) -> None:
        await self._unwind_to(self.pages[0])
        self.sessions.append(session)
        lobby = LobbyPage()
        await self.push_screen(lobby)
        self._listen(session)
        lobby.greet()

    def leave_host(self, parting: str | None = None) -> None:
        if len(self.sessions) == 1:
            self.exit(parting, return_code=1 if parting else 0)
        else:
            self.call_later(self._back_to_title, parting)

    def action_interrupt(self) -> None:
        from cardtable.tui.play.live import LeaveDialog, LiveFeed
        from cardtable.tui.play.screen import GamePage

        page = self._table_page
        feed = page.feed if isinstance(page, GamePage) and not page.cramped else None
        if isinstance(feed, LiveFeed) and not isinstance(self.screen, LeaveDialog):
            feed.leave(then=self.exit)
        else:
            self.exit()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        # Through each page's own queue, so that it stays in order with the keys.
        for page in self.pages:
            if page.times_reactions:
                page.post_message(CursorAnswered(event.time))

    async def on_incoming(self, incoming: Incoming) -> None:
        session, message = incoming.session, incoming.message
        if session not in self.sessions:
            return
        session.note(message)
        if session is not self.sessions[-1]:
            return
        match message:
            case messages.Goodbye(reason, detail):
                self.leave_host(notices.farewell(reason, detail))
            case messages.TableView() | messages.LobbyView():
                await self._follow(session)
            case messages.LeftTable():
                session.table = None
                await self._follow(session)
            case messages.RecordGiven(text=text):
                self._replay(text)
        for page in self.pages:
            page.hear(message)
        for page in reversed(self.pages):  # the others are hidden, and redraw when they come back
            page.redraw()
            if not isinstance(page, Dialog):
                break

    async def on_unmount(self) -> None:
        for session in self.sessions[1:]:
            await session.link.close()

    def _listen(self, session: Session) -> None:
        def receive(message: messages.Message) -> None:
            self.post_message(Incoming(session, message))

        session.link.listen(receive)

    async def _follow(self, session: Session) -> None:
        """Show the table that the host says we are at, or none."""
        table = session.table
        wanted = (table.game_id, table.status == "waiting") if table else None
        if wanted == self._table_shown:
            return
        from cardtable.tui.pages.waiting import WaitingPage
        from cardtable.tui.play.live import LiveFeed

        self._table_shown, self._table_page = wanted, None
        was_asked = isinstance(self.screen, NameDialog)
        with self.batch_update():
            await self._unwind_to(self.pages[len(self.sessions) - 1])
            if table:
                waiting = table.status == "waiting"
                self._table_page = (
                    WaitingPage(table) if waiting else kit(table.setup.game).page(LiveFeed(session, table))
                )
                await self.push_screen(self._table_page)
                if waiting and was_asked:  # a code led straight here, past the lobby's question
                    await self.push_screen(NameDialog(session.name))
        self.screen.refresh()

    async def _unwind_to(self, page: Page) -> None:
        while self.screen is not page:
            await self.pop_screen()

    async def _back_to_title(self, parting: str | None) -> None:
        await self._unwind_to(self.pages[0])
        self._table_shown = self._table_page = None
        await self.sessions.pop().link.close()
        self.pages[0].redraw()
        if parting:
            self.push_screen(announcement(_("Disconnected"), parting))

    def _replay(self, text: str) -> None:
        from cardtable.tui.play.replay import ReplayFeed

        try:
            record = read_record(text.encode())
            if not self.pages[-1].take_record(record):
                self.push_screen(kit(record.game).page(ReplayFeed(record)))
        except RecordError as error:
            self.push_screen(announcement(_("Replay"), notices.refusal("damaged_game", str(error))))

    def _apply_settings(self) -> ThemeError | None:
        set_language(self._auto_language if self.settings.language == "auto" else self.settings.language)
        try:
            self.look = Look(load_theme(self.settings.theme, self.profile.themes_folder), self._display_kind)
        except ThemeError as error:
            self.look = Look(load_theme(DEFAULT_THEME, None), self._display_kind)
            return error
        return None

    def _report(self, mistakes: Sequence[Mistake], theme: ThemeError | None, restyled: bool = True) -> None:
        label = self.profile.shelf.label
        lines = [notices.mistake(label, *mistake) for mistake in mistakes[:MOST_MISTAKES_SHOWN]]
        if theme and theme.problem == "missing":
            lines.append(notices.mistake(label, "theme", theme.problem, theme.detail))
        elif theme:
            lines.append(notices.mistake(theme.file, "", theme.problem, theme.detail))
        if restyled:
            used = self.look.theme
            lines += [notices.mistake(used.file, *mistake) for mistake in used.mistakes[:MOST_MISTAKES_SHOWN]]
        if lines:
            closing = _("cardtable carries on with its defaults there, and leaves the file as it is.")
            self.push_screen(announcement(_("A mistake in a file"), "\n".join([*lines, "", closing])))
