"""`cardtable host`, and the banner that it prints when it is ready: the ways in, and who may use them."""

import argparse
import asyncio
import logging
import os
import signal
import socket
import sys
from functools import partial
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from cardtable.commands.host_log import logging_to_stderr
from cardtable.errors import CommandError
from cardtable.folders import data_folder
from cardtable.net.client import DEFAULT_PORT
from cardtable.net.client.invitation import authority, in_half_blocks, qr_modules, ssh_command
from cardtable.net.client.lan import MAX_WORD_CHARS, SSH_PORTS
from cardtable.net.doors.child.forkserver import CHILD_DESCRIPTORS
from cardtable.net.host import HostError
from cardtable.net.host.capacity import default_visitors, raise_descriptor_limit
from cardtable.net.host.public_url import PublicUrls
from cardtable.net.host.stopping import PlannedStop
from cardtable.net.limits import Limits
from cardtable.net.server import WEB_PORT, AlertsConfig, HostAddresses, HostConfig, WebConfig, run_host
from cardtable.net.store import StoreError
from cardtable.net.text import cut
from cardtable.net.text_files import read_text
from cardtable.tui.terminal import LEAVE
from cardtable.tui.words.alerts import worded

# The store's threads wait so long for the interpreter after each row that they read; Python's own is 5 ms.
SWITCH_SECONDS = 0.0005
MAX_CLUB_NAME_CHARS = 40

log = logging.getLogger("cardtable")
QR_BORDER = 2  # modules; with the standard's four, the code and the last lines would not fit in 24
WHITE_ON_BLACK, RESET = "\x1b[97;40m\x1b[38;5;231;48;5;16m", "\x1b[0m"  # the first is for 16 colours


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise CommandError("a host cannot run on Windows; use WSL, or join one with `cardtable join`")
    if args.theme:
        _check_theme(args.theme)
    try:
        limits = Limits(ssh_visitors=default_visitors()).changed(args.limit)
    except ValueError as error:
        raise CommandError(f"--limit: {error}") from None
    try:
        public = PublicUrls.read(args.public_url)
    except ValueError as error:
        raise CommandError(f"--public-url: {error}") from None
    forkserver = [sys.executable, "-P", "-m", "cardtable.commands.host_visitors"]
    config = HostConfig(
        folder=data_folder(),
        name=args.name or socket.gethostname().partition(".")[0],
        forkserver_command=[*forkserver, args.theme or "", args.lang or ""],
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
        web=_web_config(args),
        public=public,
        admits_bots=not args.no_bots,
        allows_cleartext=args.allow_cleartext,
        club_name=cut(args.name or "", MAX_CLUB_NAME_CHARS),
        alerts=AlertsConfig(args.alerts, partial(worded, language=args.lang)) if args.alerts else None,
        owns_process=True,
    )
    try:
        with logging_to_stderr():
            asyncio.run(_serve(config))
    except (HostError, StoreError) as error:
        raise CommandError(str(error)) from None
    return 0


async def _serve(config: HostConfig) -> None:
    signals: asyncio.Queue[None] = asyncio.Queue()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, signals.put_nowait, None)

    async def follow_signals(stop: PlannedStop) -> None:
        while True:
            await signals.get()
            if seconds := stop.signalled():
                log.info("warning the players for %g s; Ctrl+C again stops at once", seconds)

    async with run_host(config) as reach:
        sys.setswitchinterval(SWITCH_SECONDS)
        print(banner(config, reach), flush=True)
        following = asyncio.create_task(follow_signals(reach.stop))
        await reach.stop.due.wait()
        following.cancel()
        log.info("stopping")


def _web_config(args: argparse.Namespace) -> WebConfig | None:
    if bool(args.web_cert) != bool(args.web_key):
        raise CommandError("--web-cert and --web-key go together")
    try:
        named = (each.strip() for text in args.web_proxy for each in text.split(","))
        proxies = tuple(ip_network(each, strict=False) for each in named)
    except ValueError as error:
        raise CommandError(f"--web-proxy: {error}") from None
    config = WebConfig(args.web_port, (args.web_cert, args.web_key) if args.web_cert else None, proxies)
    if args.no_web and config != WebConfig():
        raise CommandError("--no-web closes the web door, so it goes with no --web-... flag")
    return None if args.no_web else config


def _check_theme(theme: str) -> None:
    from cardtable.tui.look import theme_names

    if theme not in (themes := theme_names(None)):
        raise CommandError(f"visitors have no theme {theme!r}; choose from {', '.join(themes)}")


def _read_password(path: Path) -> str:
    try:
        password = read_text(path, 4096).strip().partition("\n")[0].strip()
    except OSError as error:
        raise CommandError(f"cannot read the password file {path}: {error.strerror}") from None
    if not 0 < len(password) <= MAX_WORD_CHARS:
        raise CommandError(f"the first line of {path} must be a password of 1 to {MAX_WORD_CHARS} characters")
    return password


def banner(config: HostConfig, reach: HostAddresses) -> str:
    first = reach.addresses[0]
    alone = ip_address(first).is_loopback and not config.public.name
    who = "Only this machine can reach it, with" if alone else "Friends can type"
    joins = [f"cardtable join {url}" for url in reach.ssh_urls]
    # With no port, `join` tries the usual SSH ports first, and another host may have those.
    port = None if reach.lan_port == DEFAULT_PORT and reach.ssh_port in SSH_PORTS else reach.lan_port
    plain = {each: f"cardtable join {authority(each, port) if port else each}" for each in reach.addresses}
    own_seat = plain[first] if reach.lan_port else ssh_command(f"ssh://{authority(first, reach.ssh_port)}")
    usable = [way for each, way in plain.items() if not port or config.may_advertise(each)]
    lines = [
        *_listed(
            f"cardtable is hosting{f' {config.club_name}' * bool(config.club_name)}. {who}:",
            [ssh_command(url) for url in reach.ssh_urls],
        ),
        *_listed("or, if cardtable is installed:", [*(usable if reach.lan_port else ()), *joins]),
        f"To take a seat yourself, in another terminal: {own_seat}",
        f"Plain mode, for screen readers: {ssh_command(reach.ssh_urls[0], 'plain')}",
        *(f"    or, as a web page: {url}plain" for url in reach.web_urls[:1]),
        f"The host key's fingerprint is {reach.fingerprint} (ED25519).",
        *_privacy(config, reach),
        _room(config),
        *_web_door(config, reach),
        f"Games are saved in {config.folder}. Ctrl+C stops the host.",
    ]
    return "\n".join([*lines, ""])


def _listed(heading: str, ways: list[str]) -> list[str]:
    return [heading, "", *(f"    {way}" for way in ways), ""]


def _web_door(config: HostConfig, reach: HostAddresses) -> list[str]:
    """The banner's lines on the web door. They come last, so that a small window still shows them."""
    if reach.web_trouble:
        return [f"The web door is shut: {reach.web_trouble}."]
    if not reach.web_port:
        return [f"The web door is shut, like the plain port. --web-port {WEB_PORT} opens it."] * bool(
            config.web
        )
    nearby = f"The web door (port {reach.web_port}) is not encrypted, so it admits only nearby networks."
    advice = [nearby, "For browsers elsewhere, give --web-cert, or --web-proxy with an https --public-url."]
    if not reach.web_urls:
        return advice
    url = reach.web_urls[0]
    unnamed = config.public.name and urlsplit(url).hostname not in config.public.names
    elsewhere = f" (served here on port {reach.web_port})" * (urlsplit(url).port != reach.web_port)
    bypassed = bool(config.web and config.web.proxies and not config.public.web)
    warning = ["WARNING: invitations lead past the proxy. Give its address with --public-url."] * bypassed
    return [
        "",
        *(advice if unnamed else ()),
        *warning,
        f"In a browser{elsewhere}: {'  '.join(reach.web_urls)}",
        *_qr_code(url),
    ]


def _qr_code(url: str) -> list[str]:
    modules = qr_modules(url, QR_BORDER)
    if (sys.stdout.encoding or "").lower().replace("-", "") == "utf8":
        lines = in_half_blocks(modules)
    else:
        lines = ["".join("  " if dark else "##" for dark in row) for row in modules]
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return [f"    {line}" for line in lines]
    return [f"    {WHITE_ON_BLACK}{line}{RESET}" for line in lines]


def _privacy(config: HostConfig, reach: HostAddresses) -> list[str]:
    if config.has_only_keys and reach.web_port:
        return ["This host is private: visitors need a listed SSH key, or a browser linked by a member."]
    asked = (("a listed SSH key", config.keys_file), ("the password", config.password))
    needs = " or ".join(need for need, given in asked if given)
    return [f"This host is private: visitors need {needs}."] * bool(needs)


def _room(config: HostConfig) -> str:
    connections = min(config.limits.connections, config.descriptors)
    apps = min(config.limits.ssh_visitors, connections, config.descriptors // (1 + CHILD_DESCRIPTORS))
    cause = " (the system's limit on open files allows no more)" * (connections < config.limits.connections)
    return f"There is room for {connections} visitors{cause}, {apps} of them over SSH or in a browser."
