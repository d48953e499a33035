"""Greets each visitor and sends each of their intents where it belongs."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cardtable.net.bot_pool import BotPool
from cardtable.net.clock import Clock
from cardtable.net.club import codes
from cardtable.net.limits import Limits
from cardtable.net.link import Peer
from cardtable.net.lobby.alerts.choices import AlertChoices
from cardtable.net.lobby.alerts.outbox import AlertOutbox, AlertServers
from cardtable.net.lobby.chat import LobbyChat
from cardtable.net.lobby.coaching.requests import CoachingRequests
from cardtable.net.lobby.daily_deals import DailyDeals
from cardtable.net.lobby.invitations import Invitations
from cardtable.net.lobby.joining import Joining
from cardtable.net.lobby.lobby_view import LobbyViews
from cardtable.net.lobby.nights.nights import Nights
from cardtable.net.lobby.organising.club_news import ClubNews
from cardtable.net.lobby.organising.organisers import Organisers
from cardtable.net.lobby.organising.restrictions import Restrictions
from cardtable.net.lobby.past_games import PastGames
from cardtable.net.lobby.people.greeter import Greeter, Wish
from cardtable.net.lobby.people.intent_queue import IntentQueue
from cardtable.net.lobby.people.mutes import Mutes
from cardtable.net.lobby.people.names import Names, checked_name
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.settings import StoredSettings
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.profile_pages import ProfilePages
from cardtable.net.lobby.profiles import Profiles, Windows, leads_to_profile
from cardtable.net.lobby.replayer import Replayer
from cardtable.net.lobby.slow_invitations import SlowInvitations
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol import club_intents, intents, organising
from cardtable.net.protocol.coaching import CoachingIntent
from cardtable.net.protocol.messages import Named
from cardtable.net.protocol.nights import NightIntent
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store import Store, StoreError
from cardtable.net.store.game_header import Place
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table import permissions
from cardtable.net.table.life_cycle import BETWEEN_GAMES
from cardtable.net.table.player import Speakers
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services, secret_seed
from cardtable.net.table.table import Table
from cardtable.net.text import MAX_CHAT_CHARS, fits

log = logging.getLogger("cardtable")


class Lobby:
    def __init__(
        self,
        store: Store,
        bot_pool: BotPool,
        clock: Clock,
        limits: Limits,
        place: Place = "host",
        new_seed: Callable[[], int] = secret_seed,
        seeds_known: bool = False,
        name: str = "",
    ) -> None:
        speakers = Speakers(store.folder if place == "host" else None)
        self.services = services = Services(
            store, bot_pool, clock, limits, place, new_seed, speakers, seeds_known
        )
        self._visitors: dict[Visitor, None] = {}  # a set that keeps the order of arrival
        self._presence = presence = Presence()
        replayer = Replayer(store)
        self.tables: Tables = Tables(services, replayer, self._changed, self._moved)
        self.chat = LobbyChat(clock, limits.lobby_bytes_per_second)
        self._views = LobbyViews(self.tables.index, presence, clock, limits.lobby_bytes_per_second)
        self._quotas = quotas = Quotas(limits, clock)
        self._joining = Joining(services, self.tables, quotas)
        self._daily = DailyDeals(services, self.tables, self._joining, quotas)
        self._past_games = PastGames(services, replayer)
        self._coaching = CoachingRequests(services, self._past_games, replayer, quotas)
        self._players = StoredPlayers(services)
        self._names = Names(store, self._players)
        self._settings = StoredSettings(services, self._players, presence)
        self._mutes = mutes = Mutes(services, self._players, presence)
        self._greeter = Greeter(services, self._players, self._settings, mutes, self._names, quotas)
        windows = Windows(
            services, presence, self._greeter, self._withdraw, self._introduce_again, self._lead_after_link
        )
        self._profiles = Profiles(
            services, self._players, mutes, windows, self.tables, self.chat, self._reassign, self._tell_member
        )
        self.link_codes = self._profiles.link_codes
        self.news, self._outbox = ClubNews(services, presence, name), AlertOutbox(services, presence)
        self.restrictions = Restrictions(services, presence, self.chat)
        self._greeter.note_mute = self.restrictions.note_mute
        self.organisers = Organisers(
            services, presence, self._names, self.news, self.restrictions, self._outbox, self._tell_member
        )
        self._choices = AlertChoices(services, self._players, self.tables, self._outbox)
        self._pages = ProfilePages(
            store, presence, replayer, self._choices.days_off_of, lambda: services.date()
        )
        self.nights = Nights(
            services,
            self.tables,
            presence,
            quotas,
            self.organisers.note_by,
            self._outbox.look,
            self.restrictions.keeps_out,
        )
        self._slow_invitations = SlowInvitations(services, presence, quotas, self._outbox)
        self._invitations = Invitations(presence, self._joining, quotas, self._slow_invitations)
        self.tables.slow.on_saved = self._slow_table_saved
        self._intents = IntentQueue(self._route, clock.time)
        self._closed = False

    @property
    def visitors(self) -> list[Visitor]:
        return list(self._visitors)

    async def restore(self) -> None:
        await self.restore_club()
        await self._choices.restore()
        await self.tables.restore()
        self.nights.start()
        self.organisers.rebuild_ratings()

    async def restore_club(self) -> None:
        """Enough for the owner's commands while no host runs. It opens no table."""
        await self._players.restore()
        await self.news.refresh()
        await self.restrictions.reload()
        await self.nights.load()

    def start_alerts(self, servers: AlertServers) -> None:
        self.news.alert_ways = tuple(servers.ways)
        self._outbox.start(servers)

    async def close(self) -> None:
        """Stop play and finish writing. The tables stay open in the store, for the next start."""
        self._closed = self._joining.closed = True
        self._settings.flush_all()
        self._views.stop()
        self.chat.stop()
        self.restrictions.stop()
        self.organisers.stop()
        await self.nights.stop()
        await self._outbox.stop()
        await self.tables.halt()

    async def admit(self, peer: Peer, hello: intents.Hello) -> Visitor:
        visitor = Visitor(peer, hello, self._intents.receive, self._gone)
        try:
            hello = await self._with_no_code_as_name(visitor, hello)
            code = None if await self._greeter.take_return_code(visitor, hello) else hello.code
            # Over ssh the name is only a login name; on the LAN it is one that the player chose.
            wish: Wish = "suggested" if peer.door != "lan" else "repeated" if hello.was else "chosen"
            if await self._introduce(visitor, hello.name, wish):
                await (
                    self._lead_back(visitor, code, hello.was) if hello.was else self._lead_in(visitor, code)
                )
        except BaseException:
            visitor.gone()
            raise
        self._moved(visitor)
        self._invitations.remind(visitor)
        return visitor

    async def _with_no_code_as_name(self, visitor: Visitor, hello: intents.Hello) -> intents.Hello:
        try:
            is_code = await self._profiles.is_code(visitor, hello.name)
        except RefusalError:  # it could not be checked
            return replace(hello, name="")
        # A client that comes back repeats a name that has passed, and should not spend a guess on it.
        is_code = is_code or (not hello.was and self._joining.is_secret_code(visitor, hello.name))
        return replace(hello, name="", code=hello.name) if is_code else hello

    async def _introduce(self, visitor: Visitor, name: str, wish: Wish) -> bool:
        """Whether they are in."""
        welcome = await self._greeter.settle(visitor, name, wish)
        if not welcome:
            visitor.peer.dismiss("banned")
        if not welcome or not visitor.connected:
            self._greeter.unsettle(visitor)
            return False
        visitor.peer.send(replace(welcome, club=self.news.info_for(visitor)))
        self._visitors[visitor] = None
        self._presence.add(visitor)
        self._mutes.notice(visitor)
        self._changed()
        self.news.warn_of_stop(visitor)
        self._tell_untold(visitor, visitor.arrival.untold)
        for invitation in visitor.arrival.invitations:
            self._slow_invitations.show(visitor, invitation)
        self.nights.greet(visitor)
        await self.tables.slow.greet(visitor)
        return True

    async def _introduce_again(self, visitor: Visitor, wish: str) -> bool:
        try:
            admitted = await self._introduce(visitor, wish, "suggested")
        except StoreError as error:
            log.error("%s", error)
            visitor.peer.dismiss("fault")
            return False
        self._moved(visitor)
        return admitted

    async def _lead_in(self, visitor: Visitor, code: str | None) -> None:
        go_back = True
        with visitor.refusing():
            try:
                if code:
                    await self._enter_code(visitor, code, watch=False)
            except RefusalError as refusal:
                # Perhaps one player at another's computer, who must not be shown that one's hand instead.
                go_back = refusal.reason != "second_hand"
                raise
        if go_back and visitor.table is None:
            await self._joining.come_back(visitor)

    async def _lead_back(self, visitor: Visitor, rejoin_code: str | None, was: intents.Whereabouts) -> None:
        """To where they were when their line dropped, also if their seat has been freed meanwhile."""
        with visitor.refusing(), suppress(RefusalError):
            if rejoin_code:
                await self._enter_code(visitor, rejoin_code, watch=False)
        if was.table and visitor.table is None:
            with visitor.refusing():
                await self._joining.enter_code(visitor, was.table, was.watching)

    async def _lead_after_link(self, visitor: Visitor, was: intents.Whereabouts) -> None:
        if visitor in self._presence:
            await self._lead_back(visitor, None, was)
            await self._joining.come_back(visitor, displacing=False)

    def _route(self, visitor: Visitor, intent: intents.Intent) -> None:
        refuse_unless(not self._closed, "not_now")
        refuse_unless(visitor in self._presence, "busy")  # between two profiles
        if isinstance(intent, intents.GameIntent):
            _table_of(visitor).ask(Table.receive, visitor, intent)
        elif isinstance(intent, intents.TableIntent):
            self._at_table(visitor, _table_of(visitor), intent)
        elif isinstance(intent, intents.LobbyIntent):
            refuse_unless(visitor.table is None, "at_a_table")
            self._quotas.changes.spend(visitor)
            self._find_table(visitor, intent)
        elif isinstance(intent, intents.PersonalIntent):
            self._personal(visitor, intent)
        elif isinstance(intent, club_intents.ClubIntent):
            self._in_club(visitor, intent)
        elif isinstance(intent, CoachingIntent):
            self._coaching.receive(visitor, intent)
        elif isinstance(intent, intents.MembershipIntent) and visitor.peer.door != "solo":
            visitor.start_task(self._as_a_member(visitor, intent))
        else:
            raise RefusalError("not_now")

    def _at_table(self, visitor: Visitor, table: TableRunner, intent: intents.TableIntent) -> None:
        # Chat has a limit of its own; leaving and answering must always be possible.
        if not isinstance(intent, intents.Say | intents.LeaveTable | intents.Answer):
            self._quotas.changes.spend(visitor)
        if isinstance(intent, intents.StartGame | intents.Rematch) and table.state.phase in BETWEEN_GAMES:
            self._quotas.deals.spend(visitor)
        if isinstance(intent, intents.ChangeSetup) and intent.setup.turn_days and not table.state.slow:
            permissions.check(table.state, visitor, intent)
            self.tables.slow.allow_table(visitor)
        table.ask(Table.receive, visitor, intent)

    async def _as_a_member(self, visitor: Visitor, intent: intents.MembershipIntent) -> None:
        self._quotas.pages.spend(visitor)
        if isinstance(intent, organising.ReportLine):
            await self._report(visitor, intent.speaker, intent.text)
        elif isinstance(intent, NightIntent):
            await self.nights.attend(visitor, intent)
        elif isinstance(intent, organising.OrganiserIntent):
            if isinstance(intent, organising.Announce | organising.SetNotice):
                self._quotas.announcements.spend(visitor)
            visitor.peer.send(await self.organisers.do(visitor, intent))
        else:
            await self._choices.attend(visitor, intent)

    async def _report(self, visitor: Visitor, speaker: str, text: str) -> None:
        table, store, now = visitor.table, self.services.store.organising, int(self.services.date())
        if not (
            said := table.reported(visitor, speaker, text) if table else self.chat.excerpt(speaker, text)
        ):
            raise RefusalError("no_such_line")
        self._quotas.reports.spend(visitor)
        game = table.state.header.setup.game if table else ""
        refuse_unless(await store.add_report(visitor.identity, visitor.name, game, said, now), "too_often")
        visitor.peer.send(organising.LineReported())
        await self.news.refresh()

    def _in_club(self, visitor: Visitor, intent: club_intents.ClubIntent) -> None:
        if isinstance(intent, club_intents.Invite | club_intents.SayInLobby):
            permissions.check_not_muted(visitor, self.services.date())
        match intent:
            case club_intents.AskLadder() | club_intents.AskProfile():
                self._quotas.pages.spend(visitor)
                visitor.start_task(self._pages.send(visitor, intent))
            case club_intents.AskPeople(name):
                self._quotas.pages.spend(visitor)
                self._invitations.find(visitor, name)
            case club_intents.Invite(speaker):
                self._invitations.invite(visitor, speaker)
            case club_intents.AcceptInvitation(speaker, code):
                self._quotas.changes.spend(visitor)
                self._invitations.accept(visitor, speaker, code)
            case club_intents.DeclineInvitation(code):
                self._invitations.decline(visitor, code)
            case club_intents.Follow(speaker):
                self._quotas.changes.spend(visitor)
                self._invitations.follow(visitor, speaker)
            case club_intents.SayInLobby(text):
                refuse_unless(visitor.table is None, "at_a_table")
                refuse_unless(fits(text, MAX_CHAT_CHARS), "chat_too_long", str(MAX_CHAT_CHARS))
                refuse_unless(self._quotas.lobby_lines.take(visitor), "too_much_chat")
                self.chat.say(visitor, text)
            case _:
                refuse_unless(not visitor.is_bot, "not_now")  # a link would mix its games with a person's
                listing = isinstance(intent, club_intents.AskDevices)
                (self._quotas.pages if listing else self._quotas.profile_changes).spend(visitor)
                visitor.start_task(self._profiles.attend(visitor, intent))

    def _find_table(self, visitor: Visitor, intent: intents.LobbyIntent) -> None:
        match intent:
            case intents.OpenTable(setup):
                self.tables.open(visitor, setup)
            case intents.QuickPlay(game):
                self._joining.quick_play(visitor, game)
            case intents.EnterCode(code, watch):
                visitor.start_task(self._enter_code(visitor, code, watch))
            case intents.PlayDaily(pace):
                visitor.start_task(self._daily.play(visitor, pace))
            case intents.ResumeGame(game_id):
                visitor.start_task(self._joining.resume(visitor, game_id))

    def _personal(self, visitor: Visitor, intent: intents.PersonalIntent) -> None:
        if isinstance(intent, intents.AskHistory | intents.AskRecord | intents.AskReview):
            self._quotas.lookups.spend(visitor)
        match intent:
            case intents.Rename(name):
                self._quotas.renames.spend(visitor)
                visitor.start_task(self._rename_or_link(visitor, name))
            case intents.SaveSettings() | intents.ChangeSettings():
                self._settings.keep(visitor, intent)
            case intents.Mute():
                self._quotas.changes.spend(visitor)
                self._mutes.change(visitor, intent)
            case intents.AskDaily():
                visitor.start_task(self._daily.send_boards(visitor))
            case intents.AskHistory():
                visitor.start_task(self._past_games.send_history(visitor))
            case intents.AskRecord(game_id):
                visitor.start_task(self._past_games.send_record(visitor, game_id))
            case intents.AskReview(game_id):
                self._coaching.review(visitor, game_id)

    async def _enter_code(self, visitor: Visitor, typed: str, watch: bool) -> None:
        if leads_to_profile(visitor, typed):
            self._in_club(visitor, club_intents.LinkDevice(typed))
            return
        if visitor.peer.door != "solo" and len(code := codes.as_typed(typed)) == codes.STOP_CODE_CHARS:
            await self._choices.stop_by_code(visitor, code)
            return
        if night := self.nights.with_code(typed):
            self.nights.enter(visitor, night, watch)
            return
        name = await self._joining.enter_code(visitor, typed, watch)
        if name and not visitor.recognised:
            self.nights.greet(visitor)  # they are that guest again
            with suppress(RefusalError):
                await self._rename(visitor, name)

    async def _rename_or_link(self, visitor: Visitor, typed: str) -> None:
        if await self._profiles.is_code(visitor, typed):
            self._in_club(visitor, club_intents.LinkDevice(typed))
        else:
            refuse_unless(not self._joining.is_secret_code(visitor, typed), "name_is_code")
            if typed != visitor.name:  # a name is seen by everyone too
                permissions.check_not_muted(visitor, self.services.date())
            await self._rename(visitor, typed)

    async def _rename(self, visitor: Visitor, typed: str) -> None:
        before = visitor.name
        if visitor.peer.door == "solo":
            visitor.name = checked_name(typed)
        else:
            await self._names.take(visitor, typed, keep=True)
        if not visitor.connected:
            self._names.release(visitor)
            return
        if visitor.name == before and visitor.has_chosen_name:
            visitor.peer.send(Named(visitor.name))
            return
        log.info("%s is now %s", before, visitor.name)
        self._take_name(visitor, visitor.name)

    def _take_name(self, visitor: Visitor, name: str) -> None:
        """In all their windows."""
        self.nights.refresh_for(visitor)
        self._changed()
        for window in self._presence.windows(visitor.speaker):
            self._names.assign(window, name)
            window.has_chosen_name = True
            window.peer.send(Named(window.name))
            if table := window.table:
                table.do(Table.renamed, window)
        self._mutes.notice(visitor)

    async def _tell_member(self, profile: str, new_name: str | None = None) -> None:
        """What an organiser has done to their profile."""
        self._outbox.look()
        windows = self._presence.windows(self.services.speakers.of(profile))
        if windows and new_name:
            self._take_name(windows[0], new_name)
        for window in windows:
            arrival = await self.services.store.organising.arrival(profile, window.device)
            if window.identity == profile:
                self._tell_untold(window, arrival.untold)

    def _tell_untold(self, visitor: Visitor, entries: Sequence[organising.LogEntry]) -> None:
        for entry in entries:
            visitor.peer.send(organising.OrganiserActed(entry))
        if entries:
            self.services.store.organising.note_told(visitor.identity, visitor.device, entries)

    def _reassign(self, change: ProfileChange) -> None:
        self.news.reassign(change)
        self._choices.reassign(change)
        self.nights.reassign(change)

    def _slow_table_saved(self, table: TableRunner) -> None:
        self._slow_invitations.review(table)
        self._outbox.look()

    def _changed(self) -> None:
        if not self._closed:
            self._views.changed()

    def _moved(self, visitor: Visitor) -> None:
        self._invitations.review(visitor)
        if here := visitor.connected and visitor in self._presence:
            self._presence.add(visitor)  # a rejoin code makes a guest who they were before
            self._changed()
        if here and visitor.table is None:
            self._views.show(visitor)
            self.chat.join(visitor)
        else:
            self._views.hide(visitor)
            self.chat.leave(visitor)

    def _withdraw(self, visitor: Visitor) -> None:
        """A seat that they were in waits for its owner."""
        self._presence.remove(visitor)
        self._coaching.end(visitor)
        self.tables.slow.forget(visitor)
        self._slow_invitations.forget(visitor)
        self.nights.forget(visitor)
        self._moved(visitor)
        if table := visitor.table:
            table.do(Table.drop, visitor, "moved" if visitor.connected else None)
        self._changed()

    def _gone(self, visitor: Visitor) -> None:
        self._intents.finish(visitor)
        self._visitors.pop(visitor, None)
        self._names.release(visitor)
        self._settings.flush(visitor.identity)
        self._players.forget(visitor)
        self._coaching.set_aside(visitor)
        self._withdraw(visitor)


def _table_of(visitor: Visitor) -> TableRunner:
    if visitor.table is None:
        raise RefusalError("not_at_a_table")
    return visitor.table
