"""Finds the hosts that announce themselves on the LAN."""

import asyncio
from dataclasses import dataclass

from cardtable.net.client.line import printable

SERVICE = "_cardtable._tcp.local."
MAX_HOSTS = 50


@dataclass(frozen=True, order=True)
class FoundHost:
    name: str
    address: str  # HOST:PORT


async def find_hosts(seconds: float) -> list[FoundHost]:
    """Those heard from in that time: none on a machine with no network."""
    import ipaddress

    import ifaddr
    from zeroconf import IPVersion, ServiceStateChange
    from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

    own = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    networks = [ipaddress.ip_network(f"{ip.ip}/{ip.network_prefix}", strict=False) for ip in own]
    services: dict[str, AsyncServiceInfo] = {}
    requests: list[asyncio.Task[bool]] = []

    def heard(name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Added and len(requests) < MAX_HOSTS and name == printable(name):
            services[name] = AsyncServiceInfo(SERVICE, name)
            requests.append(asyncio.create_task(services[name].async_request(mdns.zeroconf, seconds * 1000)))

    def elsewhere(address: str) -> bool:
        return not any(ipaddress.ip_address(address) in network for network in networks)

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
        # A host on several networks is reached on one that this machine shares.
        FoundHost(name.removesuffix(f".{SERVICE}"), f"{min(addresses, key=elsewhere)}:{service.port}")
        for name, service in services.items()
        if service.port and (addresses := service.parsed_addresses(IPVersion.V4Only))
    )
