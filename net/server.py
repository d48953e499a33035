"""A running host: it opens the store, the lobby and the doors, and closes them in the opposite order."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardtable.net.bot_pool import BotPool
from cardtable.net.client import DEFAULT_PORT
from cardtable.net.doors.child.forkserver import Forkserver
from cardtable.net.doors.child.visit import DRAIN_SECONDS, PARTING_SECONDS
from cardtable.net.doors.child.visits import Visits
from cardtable.net.doors.entrance import Entrance, TcpDoor
from cardtable.net.doors.lan import LanDoor
from cardtable.net.doors.ssh.authorized.keys_file import KeysFile
from cardtable.net.doors.ssh.door import SshDoor
from cardtable.net.doors.ssh.host_key import host_key
from cardtable.net.host import HostError
from cardtable.net.host.addresses import listen, own_addresses
from cardtable.net.host.admin import Request, serve_admin
from cardtable.net.host.announce import announce
from cardtable.net.host.gate import Gate
from cardtable.net.host.owner import Owner
from cardtable.net.limits import Limits
from cardtable.net.lobby import Lobby
from cardtable.net.store import Store

SSH_PORTS = (22, 2222)


@dataclass(frozen=True)
class Plan:
    folder: Path
    name: str
    forkserver_command: Sequence[str]
    restore_terminal: bytes  # sent to an SSH visitor whose app could not send it
    limits: Limits
    descriptors: int  # how many open files the visitors may have between them
    bind: str | None
    ssh_port: int | None
    lan_port: int | None
    lan: bool
    announce: bool
    password: str | None
    keys_file: Path | None


@dataclass(frozen=True)
class Reach:
    """How to get to a host."""

    addresses: list[str]
    ssh_port: int
    lan_port: int | None
    fingerprint: str


@contextlib.asynccontextmanager
async def run_host(plan: Plan) -> AsyncIterator[Reach]:
    """Raises HostError or StoreError."""
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as stack:
        keys = KeysFile(plan.keys_file) if plan.keys_file else None
        ssh_socket = stack.enter_context(listen(plan.bind, _choices(plan.ssh_port, SSH_PORTS), "--ssh-port"))
        lan_socket = None
        if plan.lan and (plan.password or not plan.keys_file):  # a key cannot be shown at the LAN door
            lan_socket = stack.enter_context(
                listen(plan.bind, _choices(plan.lan_port, [DEFAULT_PORT]), "--port")
            )
        key = host_key(plan.folder)
        store = stack.enter_context(contextlib.closing(Store(plan.folder)))
        forkserver = Forkserver(plan.forkserver_command)
        stack.push_async_callback(forkserver.close)
        lobby = Lobby(
            store, stack.enter_context(contextlib.closing(BotPool())), clock=loop, limits=plan.limits
        )
        gate = Gate(plan.limits, loop, plan.descriptors, plan.password)
        door = SshDoor(Visits(lobby, gate, forkserver, plan.restore_terminal), key, keys)
        stack.push_async_callback(_see_everyone_out, lobby, gate, door)
        owner = Owner(store, lobby, gate)
        await owner.obey(Request(reload_bans=True))
        await lobby.restore()
        if not await forkserver.warmed():
            raise HostError("cannot start the process that draws SSH visitors' screens")
        await stack.enter_async_context(serve_admin(plan.folder, owner.obey))

        def open_door(listener: socket.socket, tcp_door: TcpDoor) -> int:
            return stack.enter_context(contextlib.closing(Entrance(listener, gate, tcp_door))).port

        addresses = own_addresses(ssh_socket)
        ssh_port = open_door(ssh_socket, door)
        lan_port = open_door(lan_socket, LanDoor(lobby, gate)) if lan_socket else None
        if lan_port and plan.announce:
            announcing = asyncio.create_task(announce(plan.name, addresses, lan_port))
            stack.push_async_callback(asyncio.wait, [announcing])
            stack.callback(announcing.cancel)
        yield Reach(addresses, ssh_port, lan_port, key.get_fingerprint())


def _choices(asked: int | None, usual: Sequence[int]) -> Sequence[int]:
    return usual if asked is None else [asked]


async def _see_everyone_out(lobby: Lobby, gate: Gate, door: SshDoor) -> None:
    gate.stopping = True
    await lobby.close()
    for visitor in lobby.visitors:
        visitor.peer.dismiss("stopping")
    door.refuse_those_waiting("stopping")
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS + DRAIN_SECONDS):
            while not gate.is_empty:
                await asyncio.sleep(0.02)
