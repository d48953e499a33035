"""A running host: it opens the store, the lobby and the doors, and closes them in the opposite order."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from cardtable.net.bot_pool import BotPool
from cardtable.net.client import DEFAULT_PORT
from cardtable.net.client.discovery import announce
from cardtable.net.client.invitation import authority
from cardtable.net.client.lan import SSH_PORTS
from cardtable.net.club.alert import Alert
from cardtable.net.doors.child.forkserver import Forkserver
from cardtable.net.doors.child.visit import DRAIN_SECONDS, PARTING_SECONDS, Visits
from cardtable.net.doors.lan import LanDoor
from cardtable.net.doors.listener import DoorListener, TcpDoor
from cardtable.net.doors.ssh.authorized.keys_file import KeysFile
from cardtable.net.doors.ssh.door import SshDoor, as_signing_key, host_key
from cardtable.net.doors.ssh.members import Members
from cardtable.net.doors.web.door import WebDoor
from cardtable.net.doors.web.site import Network, Site
from cardtable.net.doors.web.tls import TlsCertificate
from cardtable.net.host import HostError
from cardtable.net.host.addresses import PortError, is_private, listen, own_addresses
from cardtable.net.host.admin import serve_admin
from cardtable.net.host.admin_handler import AdminHandler
from cardtable.net.host.folder_lock import locked_folder
from cardtable.net.host.garbage_collection import Turnover, collecting_garbage
from cardtable.net.host.gate import Gate
from cardtable.net.host.public_url import PublicUrls
from cardtable.net.host.stopping import PlannedStop
from cardtable.net.limits import Limits
from cardtable.net.lobby import Lobby
from cardtable.net.lobby.alerts.outbox import AlertServers
from cardtable.net.store import Store

WEB_PORT = 7448
LOCK_SECONDS = 1  # for one of the owner's commands to finish with the folder


@dataclass(frozen=True)
class WebConfig:
    """The web door's settings. Giving any opens that door at a host that would otherwise leave it shut."""

    port: int | None = None
    certificate: tuple[Path, Path] | None = None  # the chain and its key
    proxies: tuple[Network, ...] = ()


@dataclass(frozen=True)
class AlertsConfig:
    file: Path
    words: Callable[[Alert, str, str, str], tuple[str, str]]  # with the club's name, its page and its ssh URL


@dataclass(frozen=True)
class HostConfig:
    folder: Path
    name: str
    forkserver_command: Sequence[str]
    restore_terminal: bytes  # sent to a visitor whose app could not send it
    limits: Limits
    descriptors: int  # how many open files the visitors may have between them
    bind: str | None
    ssh_port: int | None
    lan_port: int | None
    lan: bool
    announce: bool
    password: str | None
    keys_file: Path | None
    web: WebConfig | None = None
    public: PublicUrls = field(default_factory=PublicUrls)
    admits_bots: bool = True
    allows_cleartext: bool = False  # from beyond its own and private networks
    club_name: str = ""  # the name, if the owner gave it
    alerts: AlertsConfig | None = None
    owns_process: bool = False  # and so may say when its garbage is collected

    @property
    def has_only_keys(self) -> bool:
        return bool(self.keys_file and not self.password)

    def may_advertise(self, host: str) -> bool:
        """Whether an unencrypted door admits all who can reach it by that name or address."""
        return self.allows_cleartext or is_private(host)

    @property
    def opens_plain_port(self) -> bool:
        return self.lan and not self.has_only_keys  # no key can be shown there

    @property
    def opens_web_door(self) -> bool:
        """Whether it opens: if asked for, or if the plain port already admits the same people unencrypted."""
        return self.web is not None and (self.opens_plain_port or self.web != WebConfig())


@dataclass(frozen=True)
class HostAddresses:
    """How to get to a host, and how to stop it."""

    addresses: list[str]
    ssh_port: int
    lan_port: int | None
    fingerprint: str
    web_port: int | None
    ssh_urls: list[str]  # the first of each is the one in invitations
    web_urls: list[str]
    web_trouble: str  # why the web door could not have its usual port
    stop: PlannedStop


@contextlib.asynccontextmanager
async def run_host(config: HostConfig) -> AsyncIterator[HostAddresses]:
    """Runs a host while the block lasts. Raises HostError or StoreError."""
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(locked_folder(config.folder, LOCK_SECONDS))
        alert_servers = _alert_servers(config, lambda: gate)
        keys = KeysFile(config.keys_file) if config.keys_file else None

        def open_port(asked: int | None, usual: Sequence[int], flag: str) -> socket.socket:
            return stack.enter_context(listen(config.bind, usual if asked is None else [asked], flag))

        ssh_socket = open_port(config.ssh_port, SSH_PORTS, "--ssh-port")
        lan_socket = open_port(config.lan_port, [DEFAULT_PORT], "--port") if config.opens_plain_port else None
        web = config.web or WebConfig()
        certificate = TlsCertificate(*web.certificate) if web.certificate else None
        web_socket, web_trouble = None, ""
        try:
            if config.opens_web_door:
                web_socket = open_port(web.port, [WEB_PORT], "--web-port")
        except PortError as error:
            if web.port is not None:
                raise
            web_trouble = str(error)
        key = host_key(config.folder)
        forkserver = Forkserver(config.forkserver_command)  # it warms up while the store opens
        stack.push_async_callback(forkserver.close)
        store = stack.enter_context(contextlib.closing(Store(config.folder)))
        bot_pool = stack.enter_context(contextlib.closing(BotPool()))
        lobby = Lobby(store, bot_pool, clock=loop, limits=config.limits, name=config.club_name)
        gate = Gate(config.limits, loop, config.descriptors, config.password)
        gate.admits_bots, gate.allows_cleartext = config.admits_bots, config.allows_cleartext
        visits = Visits(lobby, gate, forkserver, config.restore_terminal)
        members = None
        if keys and config.has_only_keys and web_socket:
            members = Members(keys, lobby, gate)
        ssh_door = SshDoor(visits, key, keys, members)
        site = Site(_own_names(config, certificate), config.public.web, web.proxies)
        web_door = WebDoor(visits, site, certificate, members)
        stack.callback(visits.end_those_waiting)
        stack.push_async_callback(_see_everyone_out, lobby, gate, ssh_door, web_door)
        admin = AdminHandler(lobby, gate, stop := PlannedStop(lobby))
        await lobby.restore()
        await store.club.warm_up()
        if config.owns_process:
            stack.enter_context(collecting_garbage(loop, lambda: _turnover(lobby, gate)))
        if not await forkserver.warmed():
            raise HostError("cannot start the process that draws visitors' screens")
        await stack.enter_async_context(serve_admin(config.folder, admin.handle))

        def open_door(listener: socket.socket, tcp_door: TcpDoor) -> int:
            return stack.enter_context(contextlib.closing(DoorListener(listener, gate, tcp_door))).port

        addresses = own_addresses(ssh_socket)
        ssh_port = open_door(ssh_socket, ssh_door)
        lan_port = open_door(lan_socket, LanDoor(lobby, gate, as_signing_key(key))) if lan_socket else None
        web_port = open_door(web_socket, web_door) if web_socket else None
        hosts = [config.public.name] if config.public.name else addresses
        ssh_urls = [f"ssh://{authority(host, ssh_port)}" for host in hosts]
        ssh_urls = [config.public.ssh] if config.public.ssh else ssh_urls
        web_urls = _web_urls(config, addresses, web_port, certificate) if web_port else []
        gate.ssh_url, gate.web_url = ssh_urls[0], next(iter(web_urls), "")
        if alert_servers:
            lobby.start_alerts(alert_servers)
        if lan_port and config.announce:
            announcing = asyncio.create_task(announce(config.name, addresses, lan_port, ssh_port))
            stack.push_async_callback(asyncio.wait, [announcing])
            stack.callback(announcing.cancel)
        yield HostAddresses(
            addresses,
            ssh_port,
            lan_port,
            key.get_fingerprint(),
            web_port,
            ssh_urls,
            web_urls,
            web_trouble,
            stop,
        )


def _alert_servers(config: HostConfig, gate: Callable[[], Gate]) -> AlertServers | None:
    """The gate knows the host's addresses by the time that an alert is sent."""
    if not (alerts := config.alerts):
        return None
    from cardtable.net.host.alert_servers import AppriseServers

    return AppriseServers(
        alerts.file, lambda alert: alerts.words(alert, config.club_name, gate().web_url, gate().ssh_url)
    )


def _turnover(lobby: Lobby, gate: Gate) -> Turnover:
    tables = lobby.tables.index
    return Turnover(gate.present + len(tables), gate.departures + tables.endings)


def _own_names(config: HostConfig, certificate: TlsCertificate | None) -> set[str]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    names = {"localhost", machine, short, f"{short}.local", (config.bind or "localhost").lower()}
    return names | config.public.names | set(certificate.names if certificate else ())


def _web_urls(
    config: HostConfig, addresses: list[str], port: int, certificate: TlsCertificate | None
) -> list[str]:
    """The page's addresses, without any at which a friend might be refused for want of encryption."""
    public = config.public
    if public.web.startswith("https:") or (
        public.web and config.may_advertise(urlsplit(public.web).hostname or "")
    ):
        return [public.web]
    named = [public.name] * bool(public.name)
    if certificate:  # a browser would refuse any other name
        hosts = named or [name for name in certificate.names if "*" not in name][:1] or addresses
    else:
        hosts = [*filter(config.may_advertise, named)] or [*filter(config.may_advertise, addresses)]
    scheme, usual_port = ("https", 443) if certificate else ("http", 80)
    return [f"{scheme}://{authority(host, None if port == usual_port else port)}/" for host in hosts]


async def _see_everyone_out(lobby: Lobby, gate: Gate, *doors: SshDoor | WebDoor) -> None:
    gate.stopping = True
    await lobby.close()
    for visitor in lobby.visitors:
        visitor.peer.dismiss("stopping")
    for door in doors:
        door.refuse_those_waiting("stopping")
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS + DRAIN_SECONDS):
            while gate.present:
                await asyncio.sleep(0.02)
