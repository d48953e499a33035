"""Checks that a wheel left nothing out, and plays the program installed from it, away from the checkout."""

import asyncio
import contextlib
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.support.browser import chromium, tab
from tests.support.host import LiveHost
from tests.support.terminal import Terminal, ssh_command

FOLDERS = ("cardtable", "rules", "bots", "net", "tui", "themes")


def check_contents(wheel: str) -> None:
    tracked = subprocess.check_output(["git", "ls-files", *FOLDERS], text=True).splitlines()
    files = (name for name in tracked if Path(name).is_file() and not name.endswith(".po"))
    wanted = {"cardtable/" + name.removeprefix("cardtable/") for name in files}
    with zipfile.ZipFile(wheel) as archive:
        if absent := wanted - set(archive.namelist()):
            sys.exit(f"the wheel lacks {sorted(absent)}")


async def play(program: str, home: Path) -> None:
    env = {"CARDTABLE_HOME": str(home)}
    with Terminal([program, "solo", "--game", "cubirds", "--level", "hard"], env=env) as terminal:
        await terminal.shows("choose a bird")
        terminal.type("h")
        await terminal.shows("play the hint")
    with Terminal([program, "solo", "--game", "gobbit", "--lang", "fr"], env=env) as terminal:
        await terminal.shows("Cimetière")
    with LiveHost(home / "host", program=[program], web=True) as host:
        with Terminal(ssh_command(host.ssh_port)) as terminal:
            await terminal.shows("Your name")
        async with chromium() as browser, tab(browser, host.web_url) as page:
            await page.shows("Your name")


def main(program: str, wheel: str) -> None:
    check_contents(wheel)
    with tempfile.TemporaryDirectory() as home, contextlib.chdir(home):
        asyncio.run(play(program, Path(home)))
    print("The installed wheel plays both games and hosts.")


if __name__ == "__main__":
    main(*sys.argv[1:])
