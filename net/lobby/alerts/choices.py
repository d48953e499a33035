"""What a player chooses for when they are away: where their alerts go, and their days off."""

import asyncio
import re
import secrets
import time

from msgspec.structs import replace

from cardtable.net.club import codes, days_off
from cardtable.net.lobby.alerts.outbox import AlertOutbox
from cardtable.net.lobby.people.probation import is_on_probation
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol import alerts as protocol
from cardtable.net.protocol.club_messages import DaysOff
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.alerts import MailCap, Subscription
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table

# One address, with nothing that a header or a URL could take for something else.
_EMAIL = re.compile(
    r"[A-Za-z0-9_]([\w+'-]|\.(?=[\w+'-])){0,63}@([A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z][A-Za-z0-9-]+", re.ASCII
)
CODE_DIGITS = 6
TOPIC_CHARS = 20  # whoever knows a topic can read it
# Confirmation mails: so many in so many days.
TO_ONE_MAILBOX, FOR_ONE_PLAYER, FROM_ONE_ADDRESS = (3, 7), (3, 1), (20, 1)


class AlertChoices:
    def __init__(
        self, services: Services, players: StoredPlayers, tables: Tables, outbox: AlertOutbox
    ) -> None:
        self._services, self._store = services, services.store.alerts
        self._players, self._tables, self._outbox = players, tables, outbox
        self._one_leave_at_a_time = asyncio.Lock()

    async def restore(self) -> None:
        self._services.days_off.update(await self._store.days_off(self._year - 1))

    def days_off_of(self, profile: str) -> DaysOff:
        allowance, leaves = self._services.limits.days_off_per_year, self._services.days_off.get(profile, ())
        left = max(0, allowance - days_off.days_used(leaves, self._year))
        return DaysOff(left, allowance, self._services.seconds_off(profile))

    def reassign(self, change: ProfileChange) -> None:
        taken = self._services.days_off
        if change.old != change.new and (leaves := taken.pop(change.old, ())) and not change.name:
            taken[change.new] = tuple(sorted((*leaves, *taken.get(change.new, ()))))
            self._reset_clocks(change.new)

    async def attend(self, visitor: Visitor, intent: protocol.AlertIntent) -> None:
        profile = visitor.identity
        refuse_unless(visitor.recognised and not visitor.is_bot, "no_profile")
        on_probation = await is_on_probation(visitor, self._services.store)
        refuse_unless(not on_probation or isinstance(intent, protocol.AskAlerts), "on_probation")
        refuse_unless(visitor.identity == profile, "stale")
        match intent:
            case protocol.SetEmail(address, language):
                await self._set_email(visitor, address.strip(), language)
            case protocol.ConfirmEmail(code):
                confirmed = await self._store.confirm(profile, codes.as_typed(code), self._now)
                refuse_unless(confirmed, "no_such_code")
            case protocol.TakeTopic(language):
                await self._subscribe(
                    visitor, "ntfy", _wish(codes.random_code(TOPIC_CHARS).lower(), language), []
                )
            case protocol.StopAlerts(way):
                await self._store.unsubscribe(profile, way)
            case protocol.TakeDaysOff(days):
                await self._take_days_off(visitor, days)
        self._outbox.look()
        if (state := await self._state(profile)) and visitor.identity == profile:
            # Whoever can read a topic has the code that stops it.
            visitor.peer.send(replace(state, topic_url="") if on_probation else state)

    async def stop_by_code(self, visitor: Visitor, code: str) -> None:
        if not (found := await self._store.with_stop_code(code)):
            raise RefusalError("no_such_code")
        await self._store.unsubscribe(*found)
        visitor.peer.send(protocol.AlertsStopped())

    async def _state(self, profile: str) -> protocol.Alerts:
        chosen, servers = await self._store.subscriptions(profile), self._outbox.servers
        mail, ntfy = (
            chosen.get(way) if servers and way in servers.ways else None for way in ("mail", "ntfy")
        )
        url = servers.topic_url(ntfy.target) if servers and ntfy else ""
        return protocol.Alerts(
            self.days_off_of(profile), mail.target if mail else "", bool(mail and mail.confirmed), url
        )

    async def _set_email(self, visitor: Visitor, address: str, language: str) -> None:
        refuse_unless(_EMAIL.fullmatch(address), "bad_email")
        hashed, code = (
            self._services.speakers.of,
            "".join(secrets.choice("0123456789") for _ in range(CODE_DIGITS)),
        )
        caps = [
            MailCap(hashed(f"mailbox:{_mailbox(address)}"), *TO_ONE_MAILBOX),
            MailCap(hashed(f"player:{visitor.identity}"), *FOR_ONE_PLAYER),
            MailCap(hashed(f"address:{visitor.peer.address}"), *FROM_ONE_ADDRESS),
            MailCap("", self._services.limits.confirmations_per_day, 1),
        ]
        await self._subscribe(
            visitor, "mail", _wish(address, language)._replace(code=code, confirmed=False), caps
        )

    async def _subscribe(self, visitor: Visitor, way: str, wish: Subscription, caps: list[MailCap]) -> None:
        refuse_unless(self._outbox.servers and way in self._outbox.servers.ways, "no_alerts")
        self._keep_profile(visitor)
        refuse_unless(
            await self._store.subscribe(visitor.identity, way, wish, caps, self._now), "too_many_mails"
        )

    async def _take_days_off(self, visitor: Visitor, days: int) -> None:
        profile, taken = visitor.identity, self._services.days_off
        async with self._one_leave_at_a_time:
            refuse_unless(visitor.identity == profile, "stale")
            self._keep_profile(visitor)
            left, now = self.days_off_of(profile).left, self._services.uptime.now()
            refuse_unless(days <= left, "no_days_off", str(left))
            leaves = taken.get(profile, ())
            leaves = (
                days_off.with_more(leaves, days, now, self._year) if days else days_off.ended(leaves, now)
            )
            refuse_unless(await self._store.keep_days_off(profile, leaves), "stale")
            taken[profile] = leaves
        self._reset_clocks(profile)
        self._tables.slow.deadlines_changed(visitor.slow_tables)

    def _reset_clocks(self, profile: str) -> None:
        for table in self._tables.index.holding(profile):
            table.do(Table.days_off_changed)

    def _keep_profile(self, visitor: Visitor) -> None:
        """So that what is stored counts against the limits on stored players."""
        refuse_unless(self._players.make_room(visitor), "not_kept")
        writing = self._services.store.keep_settings(visitor.identity, None, {})
        writing.add_done_callback(lambda done: done.exception())  # the next write fails too, and says so

    @property
    def _now(self) -> int:
        return int(self._services.date())

    @property
    def _year(self) -> int:
        return time.gmtime(self._services.date()).tm_year


def _wish(target: str, language: str) -> Subscription:
    return Subscription(target, language[:2], codes.random_code(codes.STOP_CODE_CHARS))


def _mailbox(address: str) -> str:
    """The same for the spellings that most servers deliver to one person."""
    name, _, domain = address.lower().partition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"
