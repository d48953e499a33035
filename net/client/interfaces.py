"""This machine's own addresses. They are read from its interfaces: nothing is sent."""

from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from typing import NamedTuple

# Networks that lead only to this machine's containers and virtual machines. Many machines have the same ones.
_INNER = (
    "docker",
    "br-",
    "virbr",
    "lxcbr",
    "lxdbr",
    "incusbr",
    "podman",
    "cni",
    "vmnet",
    "vboxnet",
    "vEthernet",
)


class Interface(NamedTuple):
    address: IPv4Interface | IPv6Interface
    inner: bool


def interfaces() -> list[Interface]:
    """Those that lead out of the machine come first."""
    import ifaddr

    found = [
        Interface(
            ip_interface(f"{ip.ip if isinstance(ip.ip, str) else ip.ip[0]}/{ip.network_prefix}"),
            inner=str(ip.nice_name).startswith(_INNER),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    return sorted(found, key=lambda interface: interface.inner)
