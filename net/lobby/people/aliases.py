"""The speaker ids that a person has gone by, so that linking or unlinking a device sheds no sanction."""

from cardtable.net.lobby.people.visitor import Visitor
from cardtable.net.store.devices import Household
from cardtable.net.table.people.speakers import REMEMBERED, Speakers

MOST_EACH = 32


class Aliases:
    def __init__(self, speakers: Speakers) -> None:
        self._speakers = speakers
        self._inherited: dict[str, tuple[str, ...]] = {}  # by profile, the longest unchanged first

    def inherit(self, profile: str, old: str) -> None:
        earlier = (*self._inherited.pop(profile, ()), *self._inherited.get(old, ()), self._speakers.of(old))
        self._inherited[profile] = tuple(dict.fromkeys(earlier))[-MOST_EACH:]
        if len(self._inherited) > REMEMBERED:
            del self._inherited[next(iter(self._inherited))]

    def give(self, visitor: Visitor, household: Household) -> None:
        """Those of its devices outlast a restart, since each is the id that the device had by itself."""
        devices = {visitor.device, *(device.identity for device in household.devices)} - {visitor.identity}
        inherited = self._inherited.get(visitor.identity, ())
        visitor.aliases |= {*map(self._speakers.of, filter(None, devices)), *inherited}
