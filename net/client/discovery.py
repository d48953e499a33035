"""Finds the hosts that announce themselves on the LAN."""

import asyncio
from dataclasses import dataclass
from ipaddress import ip_address

from cardtable.net.client.interfaces import Interface, interfaces
from cardtable.net.client.line import printable

SERVICE = "_cardtable._tcp.local."
MAX_HOSTS = 50


@dataclass(frozen=True, order=True)
class FoundHost:
    name: str
    address: str  # HOST:PORT


def best_address(offered: list[str], own: list[Interface]) -> str:
    """Of a host on several networks. One that this machine has too leads back here, so it comes last."""

    def remoteness(text: str) -> tuple[bool, int]:
        address = ip_address(text)
        ways = [2 if each.inner else 0 for each in own if address in each.address.network]
        return any(address == each.address.ip for each in own), min(ways, default=1)

    return min(offered, key=remoteness)


async def find_hosts(seconds: float) -> list[FoundHost]:
    """Those heard from in that time: none on a machine with no network."""
    from zeroconf import IPVersion, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    own = interfaces()
    services: dict[str, AsyncServiceInfo] = {}
    requests: list[asyncio.Task[bool]] = []

    def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Added and len(requests) < MAX_HOSTS and name == printable(name):
            services[name] = AsyncServiceInfo(SERVICE, name)
            requests.append(asyncio.create_task(services[name].async_request(mdns.zeroconf, seconds * 1000)))

    try:
        mdns = AsyncZeroconf(ip_version=IPVersion.V4Only)
    except (OSError, RuntimeError):
        return []
    async with mdns, AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[heard]):
        try:
            await asyncio.sleep(seconds)
        finally:
            for request in requests:
                request.cancel()
    return sorted(
        FoundHost(name.removesuffix(f".{SERVICE}"), f"{best_address(addresses, own)}:{service.port}")
        for name, service in services.items()
        if service.port and (addresses := service.parsed_addresses(IPVersion.V4Only))
    )
