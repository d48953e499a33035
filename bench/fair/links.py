"""The kinds of link, and which of them meet."""

from dataclasses import dataclass
from itertools import combinations
from math import log
from random import Random
from typing import Literal

ROUND_TRIPS_MS = (0, 100, 300)
JITTER_MS = 10
TAIL_MEDIAN_MS, TAIL_SIGMA = 5, 1.2  # one packet in ten is 23 ms late, and one in a hundred 82 ms
LOSS = 0.02
RESEND_MS = 200  # Linux's least time-out, beyond the round trip; a game sends too little to notice sooner
THIN_BITS_PER_SECOND = 1_000_000
HEADER_BYTES = 52  # of IP and TCP, in each packet

# The real ssh or `cardtable join` on a terminal; real Chromium; a script on the LAN client, honest or not.
Client = Literal["ssh", "ssh-C", "join", "join-ssh", "web", "lan", "liar"]
Fault = Literal["", "tail", "loss", "thin"]


@dataclass(frozen=True, order=True)
class LinkKind:
    client: Client
    round_trip_ms: int
    jitter_ms: int = 0
    fault: Fault = ""

    def __str__(self) -> str:
        jitter = f" ±{self.jitter_ms}" if self.jitter_ms else ""
        return f"{self.client} {self.round_trip_ms}{jitter} {self.fault}".rstrip()

    @property
    def window(self) -> tuple[int, int]:
        """Columns and lines. A large one is the harder for a thin line."""
        return (120, 40) if self.fault == "thin" else (80, 24)

    def sending_ms(self, size: int) -> float:
        """For which a packet of so many bytes fills the line."""
        return 8000 * (size + HEADER_BYTES) / THIN_BITS_PER_SECOND if self.fault == "thin" else 0

    def delay_ms(self, random: Random) -> float:
        """Of one packet, one way."""
        delay = self.round_trip_ms / 2 + random.uniform(-1, 1) * self.jitter_ms
        if self.fault == "tail":
            delay += random.lognormvariate(log(TAIL_MEDIAN_MS), TAIL_SIGMA)
        time_out = self.round_trip_ms + RESEND_MS
        while self.fault == "loss" and random.random() < LOSS:
            delay += time_out
            time_out *= 2
        return delay


Pairing = tuple[LinkKind, LinkKind]
_HONEST: tuple[Client, ...] = ("ssh", "lan")


def good_pairings() -> list[Pairing]:
    """Every two of ssh and LAN at each round trip, steady and jittery; then `join` and the liars."""
    found: list[Pairing] = []
    for jitter in (0, JITTER_MS):
        links = [LinkKind(client, trip, jitter) for client in _HONEST for trip in ROUND_TRIPS_MS]
        found += combinations(links, 2)
        found += [(LinkKind("liar", trip, jitter), LinkKind("lan", 0, jitter)) for trip in ROUND_TRIPS_MS]
    for trip in ROUND_TRIPS_MS:
        found.append((LinkKind("join", trip, JITTER_MS), LinkKind("lan", 0 if trip else 300, JITTER_MS)))
    return [*found, (LinkKind("join-ssh", 100, JITTER_MS), LinkKind("lan", 0, JITTER_MS))]


def web_pairings() -> list[Pairing]:
    """A browser at each round trip, against both other ways in."""
    rivals = (LinkKind("ssh", 300, JITTER_MS), LinkKind("lan", 0, JITTER_MS), LinkKind("ssh", 0, JITTER_MS))
    return [
        (LinkKind("web", trip, JITTER_MS), rival) for trip, rival in zip(ROUND_TRIPS_MS, rivals, strict=True)
    ]


def door_pairings() -> list[Pairing]:
    """Each way in, near against far."""
    ssh, lan = ([LinkKind(client, trip) for trip in ROUND_TRIPS_MS] for client in _HONEST)
    return [(ssh[0], ssh[2]), (ssh[1], lan[0]), (lan[0], lan[2]), (LinkKind("join", 100), lan[0])]


def bad_pairings() -> list[Pairing]:
    faults: tuple[Fault, ...] = ("tail", "loss", "thin")
    clients: tuple[Client, ...] = ("ssh", "web", "join")
    links = [LinkKind(client, 100, 0, fault) for fault in faults for client in clients]
    return [(link, LinkKind("lan", 0)) for link in (*links, LinkKind("ssh-C", 100, 0, "thin"))]
