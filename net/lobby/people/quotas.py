"""How often a visitor may ask for what costs the host, or other people, more than it costs them."""

from cardtable.net.clock import DAY_SECONDS, Clock
from cardtable.net.limits import Limits
from cardtable.net.rate_limit import RateLimit
from cardtable.net.refusal import refuse_unless
from cardtable.net.table.chat import BURST_SECONDS, LINES_EACH
from cardtable.net.table.player import Player

PLAYERS_WORTH_FOR_AN_ADDRESS = 16
INVITATIONS_TO_ONE = (3, 8)  # in a minute, from a player and from an address
REPORTS = (10, 40)  # in a day, from a player and from an address
NIGHTS = (6, 12)  # opened in a day, by a player and from an address
ENTRIES = (20, 128)  # into nights in a day, likewise
ANNOUNCEMENTS = 6  # in a minute
ADDRESS_LINES = 20  # of the lobby's chat, in a burst


class Quota:
    """For each player and, since identities are free to make, for each address. Solo play has none."""

    def __init__(self, for_a_player: int, for_an_address: int, seconds: float, clock: Clock) -> None:
        self._players = RateLimit(for_a_player, seconds, clock.time)
        self._addresses = RateLimit(for_an_address, seconds, clock.time)

    def take(self, player: Player, toward: str = "") -> bool:
        """With `toward`, it is counted apart for each such target."""
        if player.peer.door == "solo":
            return True
        address = player.peer.address, toward
        if self._addresses.wait(address) or not self._players.take((player.identity, toward)):
            return False
        return self._addresses.take(address)

    def spend(self, player: Player, toward: str = "") -> None:
        refuse_unless(self.take(player, toward), "too_often")


class Quotas:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        # An owner who lets more people come from one address lets that address do more.
        crowd = max(1, limits.connections_per_address / Limits.connections_per_address)

        def a_minute(amount: int) -> Quota:
            return Quota(amount, round(amount * PLAYERS_WORTH_FOR_AN_ADDRESS * crowd), 60, clock)

        self.renames = a_minute(limits.renames_per_minute)
        self.changes = a_minute(limits.changes_per_minute)
        self.lookups = a_minute(limits.lookups_per_minute)
        self.pages = a_minute(limits.pages_per_minute)
        self.profile_changes = a_minute(limits.profile_changes_per_minute)
        self.invitations = a_minute(limits.invitations_per_minute)
        self.invitations_to_one = Quota(*INVITATIONS_TO_ONE, 60, clock)
        self.lobby_lines = Quota(LINES_EACH, round(ADDRESS_LINES * crowd), BURST_SECONDS, clock)
        self.invitations_to_the_absent = Quota(*INVITATIONS_TO_ONE, DAY_SECONDS, clock)
        self.reports = Quota(*REPORTS, DAY_SECONDS, clock)
        self.nights = Quota(*NIGHTS, DAY_SECONDS, clock)
        self.entries = Quota(ENTRIES[0], round(ENTRIES[1] * crowd), DAY_SECONDS, clock)
        self.announcements = a_minute(ANNOUNCEMENTS)
        self.deals = Quota(limits.games_per_hour, round(limits.games_per_hour * crowd), 3600, clock)
