"""Machines made of network namespaces, for what must never be tried on a real network."""

import contextlib
import shutil
import subprocess

import pytest


class Machine:
    def __init__(self, holder, kinds):
        self.pid = holder.pid
        self.enter = ["nsenter", f"--target={holder.pid}", *kinds, "--preserve-credentials"]

    def run(self, *command, **options):
        return subprocess.run(
            [*self.enter, *command], check=True, capture_output=True, text=True, **options
        ).stdout


@contextlib.contextmanager
def machine(*kinds, inside=None):
    """`kinds` are flags of unshare, beside the network's."""
    if not all(map(shutil.which, ("unshare", "nsenter", "ip"))):
        pytest.skip("network namespaces need Linux, util-linux and iproute2")
    command = [
        *(inside.enter if inside else ()),
        "unshare",
        "--net",
        *kinds,
        "sh",
        "-c",
        "ip link set lo up && echo ready && exec cat",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not make network namespaces")
        has_user = inside or "--map-root-user" in kinds
        yield Machine(holder, ["--net", *(["--user"] if has_user else kinds)])


@contextlib.contextmanager
def two_machines():
    """192.0.2.1 and 192.0.2.2, joined by a cable and to nothing else."""
    with (
        machine("--map-root-user") as one,
        machine(inside=one) as two,
    ):
        one.run(
            "ip", "link", "add", "cable1", "type", "veth", "peer", "name", "cable2", "netns", str(two.pid)
        )
        for number, each in enumerate((one, two), 1):
            each.run("ip", "address", "add", f"192.0.2.{number}/24", "dev", f"cable{number}")
            each.run("ip", "link", "set", f"cable{number}", "up")
        yield one, two
