"""Finds out whose device a visitor's is, and tells them who they are."""

from collections.abc import Callable, Collection
from typing import Literal

from cardtable.net.club import codes, identities
from cardtable.net.club.result import GUEST
from cardtable.net.lobby.people.mutes import Mutes
from cardtable.net.lobby.people.names import Names, checked_name
from cardtable.net.lobby.people.quotas import Quotas
from cardtable.net.lobby.people.settings import StoredSettings
from cardtable.net.lobby.people.stored_players import StoredPlayers
from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.intents import Hello
from cardtable.net.protocol.messages import Welcome
from cardtable.net.refusal import RefusalError
from cardtable.net.store import DamagedError, StoredPlayer, StoreError
from cardtable.net.store.devices import Household
from cardtable.net.store.organising import Arrival
from cardtable.net.table.player import REMEMBERED, Muted, Speakers
from cardtable.net.table.services import Services
from cardtable.rules import GAMES

VISIT_SECONDS = 3600  # a device's visits are noted at most this often
MAX_ALIASES = 32  # for each profile

# What a greeting's name is: only a login, the name that a client had before its line dropped, or a choice.
Wish = Literal["suggested", "repeated", "chosen"]


class Aliases:
    """The speaker ids that a person has gone by, so that linking or unlinking a device sheds no sanction."""

    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._inherited: dict[str, tuple[str, ...]] = {}  # by profile, the longest unchanged first

    def inherit(self, profile: str, old: str) -> None:
        earlier = (*self._inherited.pop(profile, ()), *self._inherited.get(old, ()), self._speakers.of(old))
        self._inherited[profile] = tuple(dict.fromkeys(earlier))[-MAX_ALIASES:]
        if len(self._inherited) > REMEMBERED:
            del self._inherited[next(iter(self._inherited))]

    def give(self, visitor: Visitor, household: Household) -> None:
        """Those of its devices outlast a restart, since each is the id that the device had by itself."""
        devices = {visitor.device, *(device.identity for device in household.devices)} - {visitor.identity}
        inherited = self._inherited.get(visitor.identity, ())
        visitor.aliases |= {*map(self._speakers.of, filter(None, devices)), *inherited}


class Greeter:
    def __init__(
        self,
        services: Services,
        players: StoredPlayers,
        settings: StoredSettings,
        mutes: Mutes,
        names: Names,
        quotas: Quotas,
    ) -> None:
        self.note_mute: Callable[[Visitor], object] = lambda _visitor: None  # sets `muted_until`
        self._settings, self._mutes = settings, mutes
        self.aliases = Aliases(services.speakers)
        self._services = services
        self._players = players
        self._names = names
        self._quotas = quotas
        self._settling: set[Visitor] = set()

    async def take_return_code(self, visitor: Visitor, hello: Hello) -> bool:
        """Whether a guest came with one, which makes it their device before they are asked for a name."""
        code = codes.as_typed(hello.code or "")
        if visitor.device or len(code) != codes.RETURN_CODE_CHARS:
            return False
        visitor.device = codes.device_of(code)
        if not (await self._household_of(visitor)).devices:
            visitor.device = None
        return visitor.device is not None

    async def settle(self, visitor: Visitor, wish: str, kind: Wish) -> Welcome | None:
        """Gives them their profile and a name: `wish`, if they have no other. None if they are banned."""
        try:
            while True:
                self._settling.add(visitor)
                household = await self._household_of(visitor)
                if household.banned:
                    return None
                welcome = await self._welcome(visitor, household, wish, kind)
                if visitor in self._settling:
                    return welcome
                self.unsettle(visitor)
        finally:
            self._settling.discard(visitor)

    def unsettle(self, visitor: Visitor) -> None:
        """Until it is settled again, the window is a guest's."""
        self._settings.discard(visitor)
        self._players.forget(visitor)
        self._names.release(visitor)
        visitor.identity, visitor.mutes = identities.new(GUEST), Muted()
        visitor.arrival, visitor.withheld = Arrival(), frozenset()

    def devices_changed(self, devices: Collection[str]) -> None:
        """Whoever is being settled on one of them starts again."""
        self._settling = {visitor for visitor in self._settling if visitor.device not in devices}

    async def _household_of(self, visitor: Visitor) -> Household:
        """A return code that was withdrawn leads nowhere, and neither does a device whose row is damaged."""
        if visitor.device and visitor.peer.door != "solo":
            try:
                household = await self._services.store.club.household_of(visitor.device)
                if household.devices or visitor.device == visitor.peer.identity:
                    return household
            except DamagedError as damage:
                self._services.store.report(damage)
            visitor.device = None
            self.unsettle(visitor)
        return Household(visitor.identity)

    async def _welcome(self, visitor: Visitor, household: Household, wish: str, kind: Wish) -> Welcome:
        visitor.identity, solo = household.profile, visitor.peer.door == "solo"
        self._settings.flush(visitor.identity)
        known = None if solo else await self._players.load(visitor)
        self._services.speakers.meet(visitor, stored=known is not None)
        self.aliases.give(visitor, household)
        self.note_mute(visitor)
        self._note_visit(visitor, household, known)
        if not solo and (known or household.devices):
            visitor.arrival = await self._services.store.organising.arrival(visitor.identity, visitor.device)
            visitor.withheld = visitor.arrival.withheld
        known, taken = known or StoredPlayer(), ""
        self._mutes.give(visitor, known.muted)
        if solo:
            visitor.name, visitor.has_chosen_name = checked_name(wish), True
        else:
            # A linked device still greets with the name that it had by itself.
            alone = len(household.devices) <= 1 and household.profile == visitor.device
            renaming = kind == "chosen" and alone if known.name else kind != "suggested"
            renaming &= wish != known.former_name  # their `join` still greets with it
            renaming &= not (visitor.muted_until and known.name)
            taken = await self._name(visitor, known.name, wish, renaming)
        return Welcome(
            VERSION,
            visitor.name,
            visitor.recognised,
            visitor.has_chosen_name,
            known.settings,
            tuple(GAMES),
            visitor.speaker,
            mutes=self._mutes.list_for(visitor),
            taken=taken,
            has_games=known.has_games,
            has_other_devices=len(household.devices) > 1,
        )

    async def _name(self, visitor: Visitor, stored: str | None, wish: str, renaming: bool) -> str:
        """Returns the wish, if it is someone else's and they have no name of their own."""
        visitor.has_chosen_name, taken = bool(stored), ""
        if renaming and wish and wish != stored and (not stored or self._quotas.renames.take(visitor)):
            try:
                await self._names.take(visitor, wish, keep=True)
                visitor.has_chosen_name = True
                return ""
            except RefusalError as refusal:
                taken = refusal.detail * (refusal.reason == "name_taken")
            except StoreError:
                pass
        if stored:
            self._names.assign(visitor, stored)
            return ""
        await self._names.suggest(visitor, wish)
        return taken

    def _note_visit(self, visitor: Visitor, household: Household, known: StoredPlayer | None) -> None:
        device, now = household.device(visitor.device), int(self._services.date())
        if known and now - known.seen >= VISIT_SECONDS:
            self._players.note_visit(visitor)
        if device and (now - (device.seen or 0) >= VISIT_SECONDS or device.label != visitor.device_label):
            self._services.store.club.note_visit(device.identity, now, visitor.device_label)
