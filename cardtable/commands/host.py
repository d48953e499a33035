"""`cardtable host`"""

import argparse
import asyncio
import gc
import logging
import signal
import socket
import sys
from pathlib import Path

from cardtable.commands.host_log import logging_to_stderr
from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.client import DEFAULT_PORT
from cardtable.net.client.lan import MAX_WORD_CHARS
from cardtable.net.doors.child.forkserver import CHILD_DESCRIPTORS
from cardtable.net.host import HostError
from cardtable.net.host.addresses import is_loopback
from cardtable.net.host.capacity import default_visitors, raise_descriptor_limit
from cardtable.net.limits import Limits
from cardtable.net.server import Plan, Reach, run_host
from cardtable.net.store import StoreError
from cardtable.rules.lenient_text import decode_text
from cardtable.tui.terminal import LEAVE

log = logging.getLogger("cardtable")


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise CommandError("a host cannot run on Windows; use WSL, or join one with `cardtable join`")
    if args.theme:
        _check_theme(args.theme)
    try:
        limits = Limits(ssh_visitors=default_visitors()).changed(args.limit)
    except ValueError as error:
        raise CommandError(f"--limit: {error}") from None
    visitors = [
        sys.executable,
        "-P",
        "-m",
        "cardtable.commands.host_visitors",
        args.theme or "",
        args.lang or "",
    ]
    plan = Plan(
        folder=data_folder(),
        name=args.name or socket.gethostname().partition(".")[0],
        forkserver_command=visitors,
        restore_terminal=LEAVE.encode(),
        limits=limits,
        descriptors=raise_descriptor_limit(),
        bind=args.bind,
        ssh_port=args.ssh_port,
        lan_port=args.port,
        lan=not args.no_lan,
        announce=not args.no_announce,
        password=_read_password(args.password_file) if args.password_file else None,
        keys_file=args.authorized_keys,
    )
    try:
        with logging_to_stderr():
            asyncio.run(_serve(plan))
    except (HostError, StoreError) as error:
        raise CommandError(str(error)) from None
    return 0


async def _serve(plan: Plan) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with run_host(plan) as reach:
        gc.collect()
        gc.freeze()  # a full collection stops every table, so it should not have the modules to look at
        print(banner(plan, reach), flush=True)
        await stop.wait()
        log.info("stopping")


def banner(plan: Plan, reach: Reach) -> str:
    def ssh(address: str) -> str:
        return f"ssh play@{address}" if reach.ssh_port == 22 else f"ssh -p {reach.ssh_port} play@{address}"

    def join(address: str) -> str:
        if reach.lan_port == DEFAULT_PORT:
            return f"cardtable join {address}"
        return f"cardtable join {f'[{address}]' if ':' in address else address}:{reach.lan_port}"

    first = reach.addresses[0]
    who = "Only this machine can reach it, with" if is_loopback(first) else "Friends can type"
    lines = [f"cardtable is hosting. {who}:", "", *(f"    {ssh(address)}" for address in reach.addresses)]
    if reach.lan_port:
        lines += [
            "",
            "or, if cardtable is installed:",
            "",
            *(f"    {join(address)}" for address in reach.addresses),
        ]
    lines += [
        "",
        f"To take a seat yourself, in another terminal: {join(first) if reach.lan_port else ssh(first)}",
        f"The host key's fingerprint is {reach.fingerprint} (ED25519).",
    ]
    needs = [
        need
        for need, asked in (("a listed SSH key", plan.keys_file), ("the password", plan.password))
        if asked
    ]
    if needs:
        lines.append(f"This host is private: visitors need {' or '.join(needs)}.")
    lines.append(_room(plan))
    return "\n".join([*lines, f"Games are saved in {plan.folder}. Ctrl+C stops the host.", ""])


def _room(plan: Plan) -> str:
    connections = min(plan.limits.connections, plan.descriptors)
    over_ssh = min(plan.limits.ssh_visitors, connections, plan.descriptors // (1 + CHILD_DESCRIPTORS))
    cause = " (the system's limit on open files allows no more)" * (connections < plan.limits.connections)
    return f"There is room for {connections} visitors{cause}, {over_ssh} of them over SSH."


def _check_theme(theme: str) -> None:
    from cardtable.tui.look import theme_names

    if theme not in (themes := theme_names(None)):
        raise CommandError(f"visitors have no theme {theme!r}; choose from {', '.join(themes)}")


def _read_password(path: Path) -> str:
    try:
        with path.open("rb") as file:
            password = decode_text(file.read(4096)).strip().partition("\n")[0].strip()
    except OSError as error:
        raise CommandError(f"cannot read the password file {path}: {error.strerror}") from None
    if not 0 < len(password) <= MAX_WORD_CHARS:
        raise CommandError(f"the first line of {path} must be a password of 1 to {MAX_WORD_CHARS} characters")
    return password
