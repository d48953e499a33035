"""Finds the hosts that announce themselves on the LAN."""

import asyncio
from dataclasses import dataclass
from ipaddress import ip_address

from cardtable.net.client.interfaces import Interface, interfaces
from cardtable.net.client.line import printable
from cardtable.net.client.route import DEFAULT_PORT

SERVICE = "_cardtable._tcp.local."
SSH_PORT_KEY = b"ssh"  # in its TXT record
MAX_HOSTS = 50


@dataclass(frozen=True, order=True)
class FoundHost:
    name: str
    address: str  # ssh://HOST:PORT, or HOST:PORT if it offers nothing better
    plain_port: int = DEFAULT_PORT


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
        _found(name, best_address(addresses, own), service.port, service.properties.get(SSH_PORT_KEY) or b"")
        for name, service in services.items()
        if service.port and (addresses := service.parsed_addresses(IPVersion.V4Only))
    )


def _found(service: str, host: str, port: int, ssh_port: bytes) -> FoundHost:
    address = f"ssh://{host}:{int(ssh_port)}" if ssh_port.isdigit() else f"{host}:{port}"
    return FoundHost(service.removesuffix(f".{SERVICE}"), address, port)
