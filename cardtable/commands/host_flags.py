"""The flags of `cardtable host`."""

import argparse
from pathlib import Path


def add_host_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="listen on this address only (default: all)")
    parser.add_argument(
        "--ssh-port", type=_port, metavar="N", help="for ssh (default: 22 if it can, else 2222; 0: any)"
    )
    parser.add_argument("--port", type=_port, metavar="N", help="for cardtable join (default: 7447; 0: any)")
    parser.add_argument("--no-lan", action="store_true", help="close the unencrypted cardtable join port")
    parser.add_argument(
        "--allow-cleartext", action="store_true", help="take unencrypted visitors from the internet too"
    )
    parser.add_argument("--web-port", type=_port, metavar="N", help="for browsers (default: 7448; 0: any)")
    parser.add_argument("--no-web", action="store_true", help="close the port for browsers")
    parser.add_argument(
        "--web-cert", type=Path, metavar="FILE", help="serve https, with this PEM certificate"
    )
    parser.add_argument("--web-key", type=Path, metavar="FILE", help="that certificate's key")
    parser.add_argument(
        "--web-proxy",
        action="append",
        default=[],
        metavar="ADDRESS",
        help="believe X-Forwarded-For from this address or network; may be repeated",
    )
    parser.add_argument(
        "--public-url",
        action="append",
        default=[],
        metavar="URL",
        help="for invitations: a name, https://NAME[:PORT] or ssh://NAME[:PORT]; may be repeated",
    )
    parser.add_argument("--no-bots", action="store_true", help="keep out the bots of cardtable bot")
    parser.add_argument("--no-announce", action="store_true", help="stay out of cardtable join's list")
    parser.add_argument(
        "--password-file", type=Path, metavar="FILE", help="admit those who know the password in this file"
    )
    parser.add_argument(
        "--authorized-keys", type=Path, metavar="FILE", help="admit the holders of the SSH keys in this file"
    )
    parser.add_argument(
        "--alerts",
        type=Path,
        metavar="FILE",
        help="send alerts through the servers in this file of Apprise URLs",
    )
    parser.add_argument(
        "--limit",
        action="append",
        default=[],
        metavar="NAME=N",
        help="change a limit, such as connections=100; may be repeated",
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)
