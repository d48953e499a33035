"""Which screen is up. Screens load when they are first wanted, so that the first one comes soon."""

import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.driver import Driver

from cardtable.net.client import Session
from cardtable.net.client.news import News, Recorded, Unplayable
from cardtable.net.link import Door
from cardtable.net.protocol import messages
from cardtable.net.protocol.alerts import AlertsStopped
from cardtable.net.protocol.club_messages import (
    Invitation,
    InvitationWithdrawn,
    LinkQuestion,
    ProfileChanged,
    ReturnCode,
)
from cardtable.net.protocol.coaching import PracticeBegun
from cardtable.net.protocol.nights import Nights, NightView
from cardtable.net.protocol.organising import Announced, OrganiserActed, StopPlanned
from cardtable.tui.destinations import announcement, destination
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.screens import routes
from cardtable.tui.screens.home.home import HomeScreen
from cardtable.tui.screens.page import Heard, Page
from cardtable.tui.table_stack import TableStack
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.words import _, lobby, notices
from cardtable.tui.words.games import WORDS, title_of


class CardTableApp(ThemedApp):
    DOOR: ClassVar[Door] = "ssh"  # by which a visitor comes to it, when it runs at a host
    CSS_PATH: ClassVar = Path(__file__).with_suffix(".tcss")  # the rest come with `Page`
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "interrupt", show=False, priority=True),
        # No player can have these for anything else, and they work in mid-sentence.
        Binding("ctrl+g", "answer_invitation(True)", show=False, priority=True, id="accept"),
        Binding("ctrl+x", "answer_invitation(False)", show=False, priority=True, id="dismiss"),
    ]

    def __init__(
        self,
        first_screen: Callable[[], Page],
        profile: Profile,
        env: Mapping[str, str],
        session: Session | None = None,
        *,
        opening: Callable[["CardTableApp"], object] | None = None,
        usual_language: str = "en",
        data_folder: Path | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`env` is that of the player's terminal. `opening` runs once the first screen is up."""
        super().__init__(profile, env, usual_language, driver_class)
        self.sessions = [session] if session else []  # each has a home screen, at the same place in the stack
        self._first_screen, self._opening, self._data_folder = first_screen, opening, data_folder
        self.tables = TableStack(self)
        self._invitation_shown: Invitation | None = None
        self._invitation_changed = float("-inf")
        self._replay_wanted: str | None = None
        self._speaker, self._mending = "", False  # as of the last Welcome, and whether the line is down

    @property
    def session(self) -> Session:
        return self.sessions[-1]

    @property
    def invitation(self) -> Invitation | None:
        return lobby.open_invitation(self.session) if self.sessions else None

    @property
    def out_of_sight(self) -> bool:
        return self.cramped or bool(self.sessions and self.session.at_host and self.session.outage)

    def get_default_screen(self) -> Page:
        page = self._first_screen()
        self.stylesheet.read_all(page.css_path)  # Textual reads them only for a screen that is pushed
        return page

    async def on_mount(self) -> None:
        async with self.in_one_frame():
            if self.sessions:
                self._listen(self.session)
            if self._opening:
                self._opening(self)

    async def on_unmount(self) -> None:
        for session in self.sessions[1:]:
            await session.close()

    def greet(self) -> None:
        """Asks a host's newcomer for a name."""
        from cardtable.tui.screens.dialogs import NameDialog

        if not self.session.has_chosen_name:
            self.push_screen(dialog := NameDialog(self.session))
            if taken := self.session.welcome.taken:
                dialog.ask_if_theirs(taken)

    def action_interrupt(self) -> None:
        self.tables.leave(self.exit)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "answer_invitation" or self.invitation is not None

    def action_answer_invitation(self, accept: bool) -> None:
        from cardtable.tui import actions

        def answer(how: Callable[[Invitation], None], invitation: Invitation) -> None:
            how(invitation)
            self._show_calls()

        unread = time.monotonic() < self._invitation_changed + actions.READING_SECONDS
        if accept and unread and isinstance(self.screen, Page):
            self.screen.tell(_(actions.QUESTION_CHANGED))
        elif (invitation := self.invitation) and accept:
            self.tables.leave(partial(answer, self.session.club.accept, invitation), unasked=False)
        elif invitation:
            answer(self.session.club.decline, invitation)

    def as_meant(self, event: events.Event) -> events.Event | None:
        """Any key dismisses a notice, also one that a priority binding keeps from the screen."""
        if isinstance(event, events.Key) and isinstance(self.screen, Page):
            self.screen.forget_notice()
        return super().as_meant(event)

    async def on_heard(self, heard: Heard) -> None:
        if heard.session is not self.session:
            return
        # Solo play goes on when a dialog closes, and the news of that is not what was chosen in it.
        going_on = isinstance(heard.news, messages.TableView) and heard.news.status == "playing"
        if not (going_on and heard.session.solo):
            self.linger_for_answer(0)
        if (profile := self.profile.after(heard.news, heard.session)) is not self.profile:
            self.take_profile(profile)
        match heard.news:
            case messages.Goodbye(reason, detail):
                await self._leave_host(notices.farewell(reason, detail))
            case messages.LeftTable(reason):
                await self._follow_table(notices.departure(reason))
            case messages.TableView() | messages.LobbyView() | NightView() | Nights():
                await self._follow_table()
                self._show_calls()
            case messages.Reconnecting():
                self._mending = True
                self._note_sight()
            case messages.Welcome() as welcome:
                await self._follow_welcome(welcome)
            case Invitation() | InvitationWithdrawn() | messages.SlowGames() | messages.Mutes():
                self._show_calls()
            case ProfileChanged() | LinkQuestion() | ReturnCode():
                await self._follow_profile(heard.news)
            case Unplayable(game):
                await self._follow_table()
                self.push_screen(announcement(title_of(game), notices.refusal("unknown_game", game)))
            case PracticeBegun() if isinstance(self.screen, Page) and (where := self.screen.opens_practice):
                self.open_page(routes.OpenPractice(heard.news, instead=where == "instead"))
            case Recorded(game_id, record) if game_id == self._replay_wanted:
                self._replay_wanted = None
                self.open_page(routes.OpenReplay(record))
            case OrganiserActed() | AlertsStopped() | Announced() | StopPlanned():
                self._tell_of_the_club(heard.news)

    async def on_enter_host(self, route: routes.EnterHost) -> None:
        from cardtable.tui.screens.home.lobby import LobbyScreen

        await self._unwind_to(1)
        self.sessions.append(route.session)
        await self.push_screen(LobbyScreen(route.session))
        self._listen(route.session)
        self.greet()

    async def on_leave_night(self) -> None:
        self.session.nights.step_out()
        await self._follow_table()

    async def on_leave_host(self) -> None:
        await self._leave_host(None)

    @on(routes.Open)
    def open_page(self, route: routes.Open) -> None:
        if page := destination(route, self, self.session if self.sessions else None):
            (self.switch_screen if route.instead else self.push_screen)(page)

    def on_open_hosts(self) -> None:
        from cardtable.tui.screens.home.hosts import HostsDialog

        assert self._data_folder
        self.push_screen(HostsDialog(self._data_folder))

    def on_open_new_table(self, route: routes.OpenNewTable) -> None:
        from cardtable.tui.screens.home.new_table import NewTableDialog

        home = self.screen_stack[len(self.sessions) - 1]
        if isinstance(home, HomeScreen) and (setup := home.ready_table(route.game)):
            self.session.open_table(setup)
        else:
            self.push_screen(NewTableDialog(self.session, self.settings.last_table, route.game, route.guest))

    def on_open_lesson(self, route: routes.OpenLesson) -> None:
        from cardtable.tui.screens.table.lesson import LessonScreen

        words = WORDS[route.game]
        if lesson := words.variant.lesson if route.variant and words.variant else words.lesson:
            self._note_welcomed()
            self.push_screen(LessonScreen(lesson, self.session.name))

    def on_fetch_replay(self, route: routes.FetchReplay) -> None:
        self._replay_wanted = route.game_id
        self.session.ask_record(route.game_id)

    def on_themed_app_mistakes_found(self, found: ThemedApp.MistakesFound) -> None:
        closing = _("cardtable carries on with its defaults there, and leaves the file as it is.")
        self.push_screen(
            announcement(_("A mistake in a file"), "\n".join([*found.lines, "", closing]), lasting=True)
        )

    def _note_welcomed(self) -> None:
        if not self.settings.welcomed:
            self.change_settings(quietly=True, welcomed=True)

    def _listen(self, session: Session) -> None:
        self._speaker = session.welcome.speaker
        session.subscribe(lambda news: self.post_message(Heard(session, news)))
        session.start()

    async def _follow_table(self, why_left: str = "") -> None:
        if table := self.session.table:
            self._note_welcomed()
            for invitation in self.session.club.invitations:
                if invitation.code == table.code:  # they came some other way
                    self.session.club.decline(invitation)
        await self.tables.follow(self.session, len(self.sessions), why_left)

    async def _follow_welcome(self, welcome: messages.Welcome) -> None:
        """While the line was down, another device may have unlinked this one."""
        before, self._speaker, mended, self._mending = self._speaker, welcome.speaker, self._mending, False
        if mended and welcome.recognised and welcome.speaker != before:
            await self._start_afresh()
            self.greet()
        self._note_sight()
        self._show_calls()

    def _tell_of_the_club(self, news: News) -> None:
        from cardtable.tui.words import organising

        if personal := organising.personal_news(news):
            self.push_screen(announcement(*personal, lasting=True))
        elif text := organising.announcement(news):
            for screen in self.screen_stack:
                if isinstance(screen, Page):
                    screen.announce(text)

    def _note_sight(self) -> None:
        if isinstance(self.screen, Page):
            self.screen.hold_still_if_unseen()

    async def _start_afresh(self) -> None:
        """Closes what was open, which was another profile's."""
        await self._unwind_to(len(self.sessions))
        self.tables.forget()
        await self._follow_table()
        self._show_calls()

    async def _follow_profile(self, news: ProfileChanged | LinkQuestion | ReturnCode) -> None:
        from cardtable.tui.screens.club.devices import dialog_about

        if isinstance(news, ProfileChanged) and news.change != "claimed":
            await self._start_afresh()
            if news.change == "deleted":
                self.greet()
        if dialog := dialog_about(news, self.session):
            self.push_screen(dialog)

    def _show_calls(self) -> None:
        """Shows the invitation on every screen, and alerts a player who is in another window."""
        invitation = self.invitation
        self.want_attention(lobby.invitation(invitation) if invitation else None, "invitation")
        self.want_attention(lobby.slow_call(self.session), "slow game")
        if invitation != self._invitation_shown:
            if self._invitation_shown:
                self._invitation_changed = time.monotonic()
            self._invitation_shown = invitation
            for screen in self.screen_stack:
                if isinstance(screen, Page):
                    screen.redraw()

    async def _unwind_to(self, depth: int) -> None:
        while len(self.screen_stack) > depth:
            await self.pop_screen()

    async def _leave_host(self, parting: str | None) -> None:
        if len(self.sessions) == 1:
            self.exit(parting, return_code=1 if parting else 0)
            return
        await self._unwind_to(1)
        self.tables.forget()
        await self.sessions.pop().close()
        self._show_calls()
        if parting:
            self.push_screen(announcement(_("Disconnected"), parting))
