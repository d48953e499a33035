"""A host's nights, and what people ask of them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from cardtable.net.clock import DAY_SECONDS, Alarm
from cardtable.net.club import codes
from cardtable.net.club.night import Entrant, Night
from cardtable.net.lobby.nights import deals
from cardtable.net.lobby.nights.director import Director
from cardtable.net.lobby.nights.views import NightViews
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol import nights as protocol
from cardtable.net.protocol.organising import Deed
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table import permissions
from cardtable.net.table.runner import TableRunner
from cardtable.net.table.services import Services
from cardtable.net.text import fits, plain

GATHERING_BREAKS = 4  # for which a night that starts "now" lets people gather
NIGHTS_PER_OPENER = 2
LISTED_SECONDS = {False: 3600, True: 3 * DAY_SECONDS}  # once it is over, by whether it is a league
TIDY_SECONDS = 600

log = logging.getLogger("cardtable")


class Nights:
    def __init__(
        self,
        services: Services,
        tables: Tables,
        presence: Presence,
        quotas: Quotas,
        note_deed: Callable[[Visitor | None, Deed, str, Entrant | None], Awaitable[object]],
        on_alerts: Callable[[], None],
        is_banned: Callable[[str], bool],
    ) -> None:
        self.dealing, self.league_dealt, self.is_banned = asyncio.Lock(), on_alerts, is_banned
        self.directors: dict[str, Director] = {}  # by night
        self._services, self._tables, self._presence, self._quotas = services, tables, presence, quotas
        self._note_deed = note_deed
        self._views = NightViews(services, presence, self.directors, _may_manage)
        self._opening = asyncio.Lock()
        self._tidying = Alarm(services.clock)
        self._running = False
        tables.on_night_table = self._table_changed

    async def load(self) -> None:
        services = self._services
        for night in await services.store.nights.listed(int(services.date()) - max(LISTED_SECONDS.values())):
            if not self._has_lapsed(night) and all(deals.can_be_played(game, False) for game in night.games):
                self._add(night)

    def start(self) -> None:
        """Once the tables are back."""
        self._running = True
        for director in self.directors.values():
            director.start(restarted=True)
        self.changed()

    async def stop(self) -> None:
        self._running = False
        self._views.stop()
        self._tidying.cancel()
        for director in list(self.directors.values()):
            await director.stop()

    # For the lobby

    def greet(self, visitor: Visitor) -> None:
        """Someone who is back in the middle of their night is led to it."""
        self._views.greet(visitor)
        for director in self._entered_by(visitor):
            night = director.night
            if (
                night.stage in ("playing", "break")
                and not night.round_days
                and self._can_play(visitor, night)
            ):
                self.lead_in(visitor, night.id)
            director.look()
            self.changed()

    def forget(self, visitor: Visitor) -> None:
        self._views.forget(visitor)
        self.refresh_for(visitor)

    def refresh_for(self, visitor: Visitor) -> None:
        """Their name or their presence has changed."""
        if self._entered_by(visitor):
            self.changed()

    def reassign(self, change: ProfileChange) -> None:
        for director in self.directors.values():
            director.reassign(lambda night: night.reassigned(change.old, change.new, change.name))
        self.changed()

    def with_code(self, typed: str) -> Director | None:
        code = codes.as_typed(typed)
        return next((one for one in self.directors.values() if one.night.code == code), None)

    def enter(self, visitor: Visitor, director: Director, watch: bool) -> None:
        """By its code."""
        if watch or len(director.night.played) >= director.night.rounds:
            self._follow(visitor, director.night)
        else:
            self._join(visitor, director)

    async def attend(self, visitor: Visitor, intent: protocol.NightIntent) -> None:
        if isinstance(intent, protocol.OpenNight):
            self._join(visitor, await self.open(intent, visitor))
            return
        if isinstance(intent, protocol.FollowNight) and not intent.night:
            self._views.follow(visitor, "")
            return
        if not (director := self.directors.get(intent.night)):
            raise RefusalError("night_over")
        night = director.night
        if isinstance(intent, protocol.FollowNight):
            self._follow(visitor, night)
            return
        refuse_unless(night.stage != "over", "night_over")
        if isinstance(intent, protocol.JoinNight):
            self._join(visitor, director)
            return
        self._views.expect_change(visitor, director)
        if isinstance(intent, protocol.RestFromNight):
            number = night.number_of(visitor.identity)
            if number is not None and (entrant := night.entrants[number]).entry == "playing":
                director.change(night.with_entrant(number, replace(entrant, entry="resting")))
        else:
            refuse_unless(_may_manage(visitor, night), "not_opener")
            await self._manage(visitor, director, intent)

    async def open(self, wish: protocol.OpenNight, opener: Visitor | None) -> Director:
        """With no `opener` it is the owner's, for whom there is no limit."""
        services, name = self._services, " ".join(plain(wish.name).split())
        refuse_unless(name, "name_empty")
        refuse_unless(
            fits(name, protocol.MAX_NIGHT_NAME_CHARS), "name_too_long", str(protocol.MAX_NIGHT_NAME_CHARS)
        )
        refuse_unless(
            all(deals.can_be_played(game, bool(wish.round_days)) for game in wish.games), "bad_setup", "game"
        )
        async with self._opening:
            if opener:
                self._check_opener(opener, wish)
            if not self._running:
                services.table_codes.update(await services.store.tables.codes())
            while changing := services.store.club.changing:
                await asyncio.shield(changing)
            starts = services.date() + (
                wish.starts_in or GATHERING_BREAKS * services.limits.night_break_seconds
            )
            services.table_codes.add(code := codes.table_code(False, services.table_codes))
            who = opener.identity if opener else ""
            night = Night(
                codes.game_id(), code, name, wish.games, wish.rounds, wish.round_days, who, int(starts)
            )
            try:
                await services.store.nights.save(night)
            except Exception:
                services.table_codes.discard(code)
                raise
            director = self._add(night)
        log.info("night %s is open", code)
        if self._running:
            director.start()
            self.changed()
        return director

    async def end_as_owner(self, code: str) -> Night:
        if not (director := self.with_code(code)) or director.night.stage == "over":
            raise RefusalError("night_over")
        await self._note_deed(None, "ended_night", director.night.name, None)
        await director.end()
        return director.night

    # For the directors

    def taken_from(self, night: Night) -> set[str]:
        """Those in a live night's game. A night that is yet to start also waits for one under way."""
        taken: set[str] = set()
        for other in (one.night for one in self.directors.values() if not one.night.round_days):
            taken.update(other.entrants[number].identity for table in other.in_play for number in table.seats)
            if not night.played and 0 < len(other.played) < other.rounds:
                taken.update(one.identity for one in other.entrants if one.entry == "playing")
        return taken

    def changed(self) -> None:
        if self._running:
            self._views.changed()
            if self.directors and not self._tidying.is_set:
                self._tidying.set(TIDY_SECONDS, self._tidy)

    def lead_in(self, visitor: Visitor, night_id: str) -> None:
        if not self._views.follows(visitor, night_id):
            self._views.follow(visitor, night_id)

    def _add(self, night: Night) -> Director:
        self._services.table_codes.add(night.code)
        director = self.directors[night.id] = Director(
            night, self._services, self._tables, self._presence, self
        )
        return director

    def _check_opener(self, opener: Visitor, wish: protocol.OpenNight) -> None:
        refuse_unless(opener.recognised and not opener.is_bot, "no_profile")
        refuse_unless(opener.games.issuperset(wish.games), "bad_setup", "game")
        permissions.check_not_muted(opener, self._services.date())  # everyone sees its name
        unfinished = [one.night for one in self.directors.values() if one.night.stage != "over"]
        # Leagues and far-off nights are counted apart, or a few of them would leave no room for tonight.
        tomorrow, tonight = (
            self._services.date() + DAY_SECONDS,
            not wish.round_days and wish.starts_in < DAY_SECONDS,
        )
        openers = [
            one.opener for one in unfinished if tonight == (not one.round_days and one.starts < tomorrow)
        ]
        most = self._services.limits.nights * (2 if opener.club_info.organiser else 1)
        refuse_unless(len(openers) < most, "too_many_nights")
        if not opener.club_info.organiser:
            refuse_unless(openers.count(opener.identity) < NIGHTS_PER_OPENER, "too_many_nights")
            self._quotas.nights.spend(opener)

    def _can_play(self, visitor: Visitor, night: Night) -> bool:
        return visitor.games.issuperset(night.games) and not visitor.is_bot

    def _follow(self, visitor: Visitor, night: Night) -> None:
        refuse_unless(self._can_play(visitor, night), "not_now")
        if visitor in self._presence:
            self._views.follow(visitor, night.id)

    def _join(self, visitor: Visitor, director: Director) -> None:
        """Whoever is refused still gets to look."""
        night = director.night
        try:
            number = self._number_for(visitor, night)
            self._views.expect_change(visitor, director)
            director.change(night.with_entrant(number, Entrant(visitor.identity, visitor.name)))
        finally:
            self._follow(visitor, night)

    def _number_for(self, visitor: Visitor, night: Night) -> int:
        most = self._services.limits.night_entrants
        refuse_unless(self._can_play(visitor, night), "not_now")
        refuse_unless(visitor.recognised or not night.round_days, "slow_needs_profile")
        if (number := night.number_of(visitor.identity)) is None:
            refuse_unless((number := len(night.entrants)) < most, "night_full", str(most))
            self._quotas.entries.spend(visitor)
        else:
            refuse_unless(night.entrants[number].entry != "removed", "removed_from_night")
        return number

    async def _manage(
        self,
        visitor: Visitor,
        director: Director,
        intent: protocol.StartRound | protocol.RemoveFromNight | protocol.EndNight,
    ) -> None:
        night, whom = director.night, None
        deed: Deed = "ended_night"
        if isinstance(intent, protocol.StartRound):
            refuse_unless(night.stage != "playing" and intent.round == len(night.played), "stale")
            refuse_unless(len(director.ready()) > 1 or intent.round == night.rounds, "too_few_players")
            director.hurry()
            deed = "started_round"
        elif isinstance(intent, protocol.RemoveFromNight):
            refuse_unless(0 <= intent.entrant < len(night.entrants), "stale")
            entrant = night.entrants[intent.entrant]
            director.change(night.with_entrant(intent.entrant, replace(entrant, entry="removed")))
            deed, whom = "removed_from_night", entrant
        else:
            await director.end()
        if visitor.club_info.organiser:
            await self._note_deed(visitor, deed, night.name, whom)

    def _entered_by(self, visitor: Visitor) -> list[Director]:
        return [
            director
            for director in self.directors.values()
            if (number := director.night.number_of(visitor.identity)) is not None
            and director.night.entrants[number].entry != "removed"
            and number not in director.night.withdrawn()
        ]

    def _table_changed(self, table: TableRunner) -> None:
        director = self.directors.get(table.state.header.night)
        if director and (table.closed or table.state.status == "over"):
            director.look()

    def _has_lapsed(self, night: Night) -> bool:
        seconds = LISTED_SECONDS[bool(night.round_days)] if night.rounds else 0
        return night.finished is not None and self._services.date() >= night.finished + seconds

    def _tidy(self) -> None:
        for night in [one.stored for one in self.directors.values() if self._has_lapsed(one.stored)]:
            del self.directors[night.id]
            self._services.table_codes.discard(night.code)
            self.changed()
        if self.directors:
            self._tidying.set(TIDY_SECONDS, self._tidy)


def _may_manage(visitor: Visitor, night: Night) -> bool:
    return night.stage != "over" and (visitor.identity == night.opener or visitor.club_info.organiser)
