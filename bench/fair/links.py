"""The kinds of link, and which of them meet."""

from dataclasses import dataclass
from itertools import combinations
from typing import Literal

ROUND_TRIPS_MS = (0, 100, 300)
JITTER_MS = 10

# The real ssh or `cardtable join` on a terminal; a script on the LAN client, honest or not.
Client = Literal["ssh", "join", "lan", "liar"]


@dataclass(frozen=True, order=True)
class LinkKind:
    client: Client
    round_trip_ms: int
    jitter_ms: int

    def __str__(self) -> str:
        return f"{self.client} {self.round_trip_ms}" + (f" ±{self.jitter_ms}" if self.jitter_ms else "")


Pairing = tuple[LinkKind, LinkKind]


def pairings() -> list[Pairing]:
    """Every two of ssh and LAN at each round trip, steady and jittery; then `join` and the liars."""
    found: list[Pairing] = []
    clients: tuple[Client, ...] = ("ssh", "lan")
    for jitter in (0, JITTER_MS):
        links = [LinkKind(client, trip, jitter) for client in clients for trip in ROUND_TRIPS_MS]
        found += combinations(links, 2)
        found += [(LinkKind("liar", trip, jitter), LinkKind("lan", 0, jitter)) for trip in ROUND_TRIPS_MS]
    for trip in ROUND_TRIPS_MS:
        found.append((LinkKind("join", trip, JITTER_MS), LinkKind("lan", 0 if trip else 300, JITTER_MS)))
    return found
