"""A profile's devices: listing, linking and unlinking them, claiming a profile and deleting one."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

from cardtable.net.clock import Clock, Timer
from cardtable.net.club import codes, identities
from cardtable.net.lobby.chat import LobbyChat
from cardtable.net.lobby.people.greeter import Greeter
from cardtable.net.lobby.people.mutes import Mutes
from cardtable.net.lobby.people.presence import Presence
from cardtable.net.lobby.people.probation import is_on_probation
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.lobby.tables import Tables
from cardtable.net.protocol import club_intents as intents
from cardtable.net.protocol import club_messages as messages
from cardtable.net.protocol.club_messages import Change, ProfileChanged
from cardtable.net.protocol.intents import LeaveTable, Whereabouts
from cardtable.net.protocol.messages import Named
from cardtable.net.rate_limit import RateLimit
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.devices import Household, StoredDevice
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.profiles import Detached
from cardtable.net.table.services import Services
from cardtable.net.table.table import Table

log = logging.getLogger("cardtable")


class Windows:
    def __init__(
        self,
        services: Services,
        presence: Presence,
        greeter: Greeter,
        withdraw: Callable[[Visitor], None],
        introduce: Callable[[Visitor, str], Awaitable[bool]],
        lead_back: Callable[[Visitor, Whereabouts], Awaitable[None]],
    ) -> None:
        """`withdraw` takes a window out of the lobby. `introduce` greets it afresh, if it may stay."""
        self.lead_back = lead_back  # to that table, or else to a game of its new profile's
        self._services = services
        self._presence = presence
        self._greeter = greeter
        self._withdraw = withdraw
        self._introduce = introduce

    def of(self, profile: str) -> list[Visitor]:
        return self._presence.windows(self._services.speakers.of(profile))

    def refreshed(self, household: Household) -> list[Visitor]:
        """Its windows, each now under the sanctions of all its devices."""
        windows = self.of(household.profile)
        for window in windows:
            self._greeter.aliases.give(window, household)
        return windows

    def suspend(self, old: str, moved: Mapping[str, str], asker: Visitor | None = None) -> list[Visitor]:
        """At once, the asker and the windows on the devices that moved do nothing more as `old`."""
        self._greeter.devices_changed(moved)
        for profile in moved.values():
            self._greeter.aliases.inherit(profile, old)
        windows = [window for window in self.of(old) if window.device in moved and window is not asker]
        windows += [asker] if asker and asker.connected else []
        for window in windows:
            window.aliases |= {window.speaker}  # also if it becomes a guest's
            self._withdraw(window)
            self._greeter.unsettle(window)
        return windows

    async def resume(self, windows: list[Visitor], change: Change) -> None:
        for window in windows:
            # Someone who starts afresh is offered a name that has nothing to do with the old one.
            if await self._introduce(window, window.name if change in ("linked", "claimed") else ""):
                window.peer.send(Named(window.name))
                window.peer.send(ProfileChanged(change))


def leads_to_profile(visitor: Visitor, typed: str) -> bool:
    """Whether it has the form of a link code or a return code, which no table's or seat's code has."""
    lengths = (codes.LINK_CODE_CHARS, codes.RETURN_CODE_CHARS)
    return visitor.peer.door != "solo" and len(codes.as_typed(typed)) in lengths


def _give_up_place(visitor: Visitor) -> Whereabouts:
    """Returns where they were. A seat with no game is freed, since their profile may have one there."""
    if not (table := visitor.table):
        return Whereabouts()
    was = Whereabouts(table.code, watching=table.seating.seat_of(visitor) is None)
    if was.watching or table.state.header.started is None:
        table.do(Table.receive, visitor, LeaveTable())
    return was


def _new_codes(profile: str) -> ProfileChange:
    """A device that leaves a profile may have seen its rejoin codes."""
    return ProfileChange(profile, profile, secret=secrets.token_hex(16))


class LinkCodes:
    """Those that are out, one for each profile. They last only as long as this host."""

    def __init__(self, seconds: float, clock: Clock) -> None:
        self._seconds = seconds
        self._clock = clock
        self._profiles: dict[str, str] = {}  # by code
        self._offers: dict[str, tuple[str, Timer]] = {}  # by profile, its code and that code's end

    def issue(self, profile: str) -> str:
        self.withdraw(profile)
        code = codes.random_code(codes.LINK_CODE_CHARS)
        self._profiles[code] = profile
        self._offers[profile] = code, self._clock.call_later(self._seconds, lambda: self.withdraw(profile))
        return code

    def withdraw(self, profile: str) -> None:
        if profile in self._offers:
            code, expiry = self._offers.pop(profile)
            expiry.cancel()
            del self._profiles[code]

    def profile_of(self, code: str) -> str | None:
        return self._profiles.get(code)


class Profiles:
    def __init__(
        self,
        services: Services,
        players: StoredPlayers,
        mutes: Mutes,
        windows: Windows,
        tables: Tables,
        chat: LobbyChat,
        on_change: Callable[[ProfileChange], None],
        on_link: Callable[[str], Awaitable[None]],
    ) -> None:
        """`on_link` is given a profile that has gained a device."""
        self._on_change, self._on_link = on_change, on_link
        self._mutes = mutes
        self._services = services
        self._store = services.store.club
        self._players = players
        self._windows = windows
        self._tables = tables
        self._chat = chat
        self.link_codes = LinkCodes(services.limits.link_seconds, services.clock)
        self._guesses = RateLimit(services.limits.link_guesses, 60, services.clock.time)
        self._one_at_a_time = asyncio.Lock()  # each change reads who is who, and then alters it

    async def attend(self, visitor: Visitor, intent: intents.DeviceIntent) -> None:
        refuse_unless(visitor.peer.door != "solo", "not_now")
        if isinstance(intent, intents.AskDevices):
            await self._send_devices(visitor.identity)
            return
        async with self._turn_of(visitor):
            if not isinstance(intent, intents.AskLinkCode):  # the others take a device or a rejoin code away
                refuse_unless(not await is_on_probation(visitor, self._services.store), "on_probation")
            match intent:
                case intents.AskLinkCode():
                    await self._keep(visitor)
                    code = codes.in_groups(self.link_codes.issue(visitor.identity))
                    visitor.peer.send(messages.LinkCode(code, round(self._services.limits.link_seconds)))
                case intents.LinkDevice(code, confirmed):
                    await self._link(visitor, code, confirmed)
                case intents.UnlinkDevice(device):
                    await self._unlink(visitor, device)
                case intents.ClaimProfile():
                    await self._claim(visitor)
                case intents.DeleteProfile():
                    await self._delete(visitor)
        await self._store.finish_changes(self._tables.is_idle())
        if visitor.device and visitor.device_label:  # it may only now have a row
            self._store.note_visit(visitor.device, self._now(), visitor.device_label)

    async def is_code(self, visitor: Visitor, name: str) -> bool:
        """Whether what was given as a name is a link code or a return code, which nobody else may see."""
        if visitor.peer.door == "solo":
            return False
        if codes.is_written_as_a_code(name):
            return True
        return codes.could_open_a_profile(name) and bool(
            await self._household_with(codes.as_typed(name), visitor.peer.address)
        )

    @asynccontextmanager
    async def _turn_of(self, visitor: Visitor) -> AsyncIterator[None]:
        asker = visitor.identity
        async with self._one_at_a_time:
            # It was meant for the profile that they had then. A window that has closed is told of no change.
            now = (await self._store.household_of(visitor.device)).profile if visitor.device else asker
            refuse_unless(asker == now == visitor.identity, "stale")
            try:
                yield
            finally:
                await self._players.recount()

    async def _keep(self, visitor: Visitor) -> None:
        """Before it is shared, a profile is stored with the name that it goes by."""
        if not visitor.device:
            raise RefusalError("no_profile")
        refuse_unless(self._players.make_room(visitor), "not_kept")
        await self._store.enrol(visitor.device, visitor.identity, visitor.name, self._now())

    async def _link(self, visitor: Visitor, typed: str, confirmed: bool) -> None:
        code, old = codes.as_typed(typed), visitor.identity
        if not (target := await self._household_with(code, visitor.peer.address)):
            raise RefusalError("no_such_code")
        refuse_unless(target.profile != old, "already_linked")
        if target.banned:
            visitor.peer.dismiss("banned")
            return
        # With no key or token, a return code stands for the device: the one typed, or else a new one.
        is_link_code = len(code) == codes.LINK_CODE_CHARS
        secret = codes.random_code(codes.RETURN_CODE_CHARS) if is_link_code else code
        device = visitor.peer.identity or codes.device_of(secret)
        from_own_device = self.link_codes.profile_of(code) is not None
        displaced = (
            None if target.device(device) else await self._make_room(target, may_displace=not from_own_device)
        )
        games, others = await self._store.belongings(old, device)
        if (games or others) and not confirmed:
            name = await self._players.name_of(target.profile)
            visitor.peer.send(messages.LinkQuestion(codes.in_groups(code), name, games, not others))
            return
        change = _new_codes(old) if others else ProfileChange(old, target.profile)
        moved = await self._change(
            change, self._store.link, device, target.profile, self._now(), displaced, code
        )
        if is_link_code:
            self.link_codes.withdraw(target.profile)
        self.link_codes.withdraw(old)
        log.info("%s links a device to %s", visitor.name, target.profile)
        was = _give_up_place(visitor)
        windows = self._windows.suspend(old, moved, visitor)
        visitor.device = device
        await self._windows.resume(windows, "linked")
        await self._windows.lead_back(visitor, was)
        if is_link_code and not visitor.peer.identity:
            visitor.peer.send(messages.ReturnCode(codes.in_groups(secret)))
        await self._on_link(target.profile)
        await self._send_devices(target.profile)
        await self._send_devices(old)

    async def _make_room(self, household: Household, may_displace: bool) -> str | None:
        """The browser that gives up its place, if need be: each that loses its storage leaves one behind."""
        keepers = await self._services.store.organising.keepers(household.profile)
        needed = {window.device for window in self._windows.of(household.profile)}.union(*keepers.values())
        browsers = (one for one in household.devices if identities.device_kind(one.identity) == "browser")
        spare = [one for one in browsers if may_displace and one.identity not in needed]
        if spare and len(household.devices) >= self._services.limits.devices_per_player:
            return min(spare, key=lambda one: one.seen or 0).identity
        self._check_room(len(household.devices))
        return None

    async def _household_with(self, code: str, address: str) -> Household | None:
        refuse_unless(not self._guesses.wait(address), "too_many_guesses")
        recoveries = self._services.store.organising
        if profile := self.link_codes.profile_of(code) or await recoveries.recovered_by(code, self._now()):
            household = await self._store.household(profile)
        else:
            household = await self._store.household_of(codes.device_of(code))
        if not household.devices:
            self._guesses.take(address)
        return household if household.devices else None

    async def _unlink(self, visitor: Visitor, device_id: str) -> None:
        profile = visitor.identity
        devices = self._listed(visitor, await self._store.household(profile))
        if device := next((device for device in devices if self._id_of(device) == device_id), None):
            refuse_unless(len(devices) > 1, "last_device")
            log.info("%s unlinks a device", visitor.name)
            await self._shut_out(
                profile, await self._change(_new_codes(profile), self._store.unlink, device.identity)
            )
        await self._send_devices(profile)

    async def _claim(self, visitor: Visitor) -> None:
        secret, old = codes.random_code(codes.RETURN_CODE_CHARS), visitor.identity
        device, name, now = codes.device_of(secret), visitor.name, self._now()
        if visitor.device:
            devices = self._listed(visitor, await self._store.household(old))
            keys = sum(identities.device_kind(each.identity) != "code" for each in devices)
            self._check_room(keys)
            refuse_unless(self._players.make_room(visitor), "not_kept")
            change = _new_codes(old) if keys < len(devices) else ProfileChange(old, old)
            replaced = await self._change(change, self._store.claim, device, visitor.device, name, now)
            if visitor.device in replaced:
                visitor.device = device
            await self._shut_out(old, replaced)
        else:
            refuse_unless(visitor.table is None, "at_a_table")
            refuse_unless(self._players.take_room(visitor.peer.address), "not_kept")
            profile = identities.new(identities.PROFILE)
            await self._change(ProfileChange(old, profile), self._store.claim, device, None, name, now)
            windows = self._windows.suspend(old, {device: profile}, visitor)
            visitor.device = device
            await self._windows.resume(windows, "claimed")
        visitor.peer.send(messages.ReturnCode(codes.in_groups(secret)))
        await self._send_devices(visitor.identity)

    async def _delete(self, visitor: Visitor) -> None:
        refuse_unless(visitor.table is None, "at_a_table")
        profile, former = visitor.identity, identities.new(identities.FORMER)
        change = ProfileChange(profile, former, messages.NEUTRAL_NAME, secrets.token_hex(16))
        speakers = {visitor.speaker, *visitor.aliases}
        detached = await self._change(change, self._store.delete, speakers)
        self._mutes.rename(speakers, messages.NEUTRAL_NAME)
        log.info("%s deletes their profile", visitor.name)
        self.link_codes.withdraw(profile)
        self._chat.forget(profile)
        if visitor.device:  # one that has no row
            detached.setdefault(visitor.device, visitor.device)
        await self._windows.resume(self._windows.suspend(profile, detached, visitor), "deleted")

    async def _change(
        self, change: ProfileChange, write: Callable[..., Awaitable[Detached]], *arguments: object
    ) -> Detached:
        """Nothing in memory changes until the store has made all of it."""
        detached = await write(change, *arguments)
        self._tables.reassign(change)
        self._mutes.reassign(change)
        self._on_change(change)
        return detached

    async def _shut_out(self, profile: str, detached: dict[str, str]) -> None:
        if detached:
            self.link_codes.withdraw(profile)
            await self._windows.resume(self._windows.suspend(profile, detached), "unlinked")

    async def _send_devices(self, profile: str) -> None:
        household = await self._store.household(profile)
        windows = self._windows.refreshed(household)
        online = {window.device: window.device_label for window in windows}
        for window in windows:
            shown = (self._shown(device, window, online) for device in self._listed(window, household))
            window.peer.send(messages.Devices(tuple(shown)))

    def _listed(self, window: Visitor, household: Household) -> tuple[StoredDevice, ...]:
        return household.devices or ((StoredDevice(window.device, None, None),) if window.device else ())

    def _shown(
        self, device: StoredDevice, window: Visitor, online: Mapping[str | None, str]
    ) -> messages.Device:
        kind, here = identities.device_kind(device.identity), device.identity in online
        label = {"ssh": device.identity, "code": ""}.get(kind, online.get(device.identity, device.label))
        seen = self._now() if here else device.seen
        current = device.identity == window.device
        return messages.Device(self._id_of(device), kind, label, device.linked, seen, current, here)

    def _id_of(self, device: StoredDevice) -> str:
        return self._services.speakers.of(device.identity)

    def _check_room(self, devices: int) -> None:
        most = self._services.limits.devices_per_player
        refuse_unless(devices < most, "too_many_devices", str(most))

    def _now(self) -> int:
        return int(self._services.date())
