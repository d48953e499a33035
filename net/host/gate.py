"""Who may come in, through any door, and who has."""

import hmac
import logging
import secrets
import time
import unicodedata
from collections import Counter, deque
from collections.abc import Callable, Mapping
from math import inf
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from msgspec import Struct, field

from cardtable.net.clock import Clock
from cardtable.net.club.identities import guests_at
from cardtable.net.host.addresses import is_nearby
from cardtable.net.limits import Limits
from cardtable.net.link import Peer
from cardtable.net.protocol.messages import Farewell
from cardtable.net.rate_limit import RateLimit

USUAL_CROWD = 64

log = logging.getLogger("cardtable")
MAX_NAMES = 16
MAX_DEPARTED = 1000


class VisitorRecord(Struct, gc=False):  # only words, which a sweep for garbage need not look at
    door: str
    address: str
    identity: str | None
    computer: str | None
    names: tuple[str, ...] = ()
    tag: str = field(default_factory=lambda: f"connection:{secrets.token_hex(8)}")  # longer than any name


class VisitorHistory:
    """Who has been here lately, and under which names, so that renaming or leaving dodges no ban."""

    def __init__(self) -> None:
        self.departed: deque[VisitorRecord] = deque(maxlen=MAX_DEPARTED)
        self._of: WeakKeyDictionary[Peer, VisitorRecord] = WeakKeyDictionary()

    def of(self, peer: Peer) -> VisitorRecord:
        return self._of[peer]

    def computer_of(self, peer: Peer) -> str | None:
        return seen.computer if (seen := self._of.get(peer)) else None

    def came(self, peer: Peer, computer: str | None) -> None:
        self._of[peer] = VisitorRecord(peer.door, peer.address, peer.identity, computer)

    def named(self, peer: Peer, name: str) -> None:
        if name not in (seen := self._of[peer]).names:
            seen.names = (*seen.names, name)[-MAX_NAMES:]

    def left(self, peer: Peer, device: str | None) -> None:
        """Records a departure. `device` may be the return code of someone with no key."""
        self._of[peer].identity = peer.identity or device
        self.departed.append(self._of[peer])


class Gate:
    def __init__(self, limits: Limits, clock: Clock, descriptors: int, password: str | None = None) -> None:
        """`descriptors` is how many open files the visitors may have between them."""
        self.limits = limits
        # The dates on which bans end: on identities, computers, addresses, and guests at addresses.
        self.banned: Mapping[str, float] = {}
        self.ssh_url = self.web_url = ""  # for invitations
        self.history = VisitorHistory()
        self.stopping = False
        self.present = self.departures = 0  # of connections
        self.free_descriptors: Callable[[], bool] = lambda: False  # gives some back, if any can be spared
        self.admits_bots = True
        self.allows_cleartext = False  # from anywhere
        self.bots: set[object] = set()  # the connections of the visiting ones
        crowd = max(limits.connections_per_address, USUAL_CROWD)  # whoever raises it expects more arrivals
        self._arrivals = RateLimit.per_second(crowd, 4, clock.time)
        self._app_starts = RateLimit.per_second(crowd / 16, 8, clock.time)
        self._password = password
        self._guesses = RateLimit(limits.password_guesses, 60, clock.time)
        self._logged = RateLimit(1, 60, clock.time)
        self._inside: Counter[str | None] = Counter()
        self._descriptors = descriptors

    @property
    def has_password(self) -> bool:
        return self._password is not None

    def enter(self, address: str | None) -> Farewell | None:
        """Counts a new connection, or says why it may not stay. None is a proxy, which brings many."""
        if self.stopping:
            return "stopping"
        if address in self.banned:
            return "address_banned"
        if address and self._inside[address] >= self.limits.connections_per_address:
            return "address_full"
        if self.present >= self.limits.connections or not self.take_descriptors(1):
            return "host_full"
        self._inside[address] += 1
        self.present += 1
        return None

    @property
    def ssh_port(self) -> int:
        """As friends know it."""
        return urlsplit(self.ssh_url).port or 22

    def takes_cleartext_from(self, ip: str) -> bool:
        return self.allows_cleartext or is_nearby(ip)

    def arrival_delay(self, address: str) -> float:
        """Seconds that a new connection waits, so that connecting in a loop cannot take the processor."""
        return self._arrivals.reserve(address, longest=1)

    def app_start_delay(self, address: str) -> float:
        """Seconds that a visitor waits before their app is started, for the same reason."""
        return self._app_starts.reserve(address, longest=16)

    def leave(self, address: str | None) -> None:
        self.present -= 1
        self.departures += 1
        self.return_descriptors(1)
        self._inside[address] -= 1
        if not self._inside[address]:
            del self._inside[address]

    def admit_bot(self, connection: object) -> Farewell | None:
        if not self.admits_bots:
            return "no_bots"
        if len(self.bots) >= self.limits.visiting_bots:
            return "host_full"
        self.bots.add(connection)
        return None

    def check_bans(self, address: str, identity: str | None, computer: str | None) -> Farewell | None:
        """Only someone whom a ban names is told that they are banned."""
        if identity in self.banned or computer in self.banned:
            return "banned"
        if address in self.banned:
            return "address_banned"
        return "no_guests" if not identity and guests_at(address) in self.banned else None

    def ban_left(self, *names: str | None) -> str:
        """The seconds, as a Goodbye's detail: empty unless it ends."""
        end = max((self.banned[name] for name in names if name and name in self.banned), default=inf)
        return "" if end == inf else str(max(1, round(end - time.time())))

    def take_descriptors(self, count: int) -> bool:
        while count > self._descriptors:
            if not self.free_descriptors():
                return False
        self._descriptors -= count
        return True

    def return_descriptors(self, count: int) -> None:
        self._descriptors += count

    def check_password(self, address: str, offered: str | None) -> Farewell | None:
        if self._password is None:
            return None
        if self._guesses.wait(address):
            return "too_many_guesses"
        if offered is None:  # a client finding out that it needs one
            return "password"
        if hmac.compare_digest(_normal(offered), _normal(self._password)):
            return None
        self._guesses.charge(address)
        return "password"

    def note_refusal(self, door: str, address: str, reason: str) -> None:
        """Logs a refusal, once a minute for each address and reason, so that a flood cannot fill the disk."""
        if self._logged.take((address, reason)):
            log.warning("refused %s at the %s door: %s", address, door, reason)


def _normal(password: str) -> bytes:
    # One keyboard sends é as a letter, and another as a letter and an accent.
    return unicodedata.normalize("NFKC", password).encode()
