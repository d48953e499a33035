"""The tour of the command line."""

import asyncio
import re
import signal
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, closing
from typing import NamedTuple

from bench.load.rig import MB
from bench.tour.tourist import Cost, WrongScreenError
from bench.tour.ways import PARTNER
from cardtable.net.protocol import club_intents, club_messages, organising
from cardtable.net.store.store import FILE_NAME
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

PATIENCE_SECONDS = 120
KEPT_BYTES = 1 << 16  # of the output's start, in which its words are sought

# The usual command, which at its end also gives its peak memory. `wait4` would count its parent's.
_WEIGHED = """
import sys
from cardtable.cli import main
try:
    sys.exit(main())
finally:
    print(*(line for line in open("/proc/self/status") if "VmHWM" in line), file=sys.stderr)
"""


class Command(NamedTuple):
    name: str  # its first words
    rest: str  # with a {word} for each value that is known only then
    says: str  # a pattern in its output
    given: str = ""  # on its standard input
    endless: bool = False  # it is stopped once it has said that
    needs_games: bool = False
    after: str = ""  # the command that prepares for it, which runs even if it was not chosen

    @property
    def needs_a_host(self) -> bool:
        return self.name.split()[0] in ("admin", "join", "bot")


COMMANDS = [
    Command("--version", "", r"cardtable \d"),
    Command("--help", "", "COMMAND"),
    Command("solo --plain", "--game cubirds --seed 1", "wins?", given="concede\nyes\n"),
    Command("history", "", "PLAYERS", after="solo --plain"),
    Command("history --json", "", '"winners"', endless=True, after="solo --plain"),
    Command("history --export", "{game}", '"moves"', after="solo --plain"),
    Command("replay --json", "{record}", '"rows"', after="solo --plain"),
    Command("ratings", "", "CuBirds"),
    Command("ratings --season", "year", "This year"),
    Command("arena", "--game cubirds --bots tempo,tempo --games 20 --seed 1 --jobs 1", "interval"),
    Command(
        "host", "--bind 127.0.0.1 --ssh-port 0 --port 0 --web-port 0 --no-announce", r"Ctrl\+C", endless=True
    ),
    Command("join --plain", "{address} --name Cy", r"The lobby\."),
    Command("bot", "tempo {address} --game cubirds", "[A-Z]{4}", endless=True),
    Command("admin who", "", PARTNER),
    Command("admin members", "", "LAST VISIT"),
    Command("admin organiser", PARTNER, "an organiser"),
    Command("admin link", PARTNER, "works once"),
    Command("admin say", "Hello", "Hello"),
    Command("admin notice", "Hello", "Hello"),
    Command("admin night", "Friday --days 1 --game cubirds", "is open"),
    Command("nights", "", "Friday", after="admin night"),
    Command("admin endnight", "{night}", "Ended", after="admin night"),
    Command("admin reports", "", "closes one"),
    Command("admin close", "{report}", "Closed"),
    Command("admin mute", "Dee", "Muted"),
    Command("admin mutes", "", "Dee", after="admin mute"),
    Command("admin unmute", "Dee", "Dee", after="admin mute"),
    Command("admin remove", "Dee", "Removed"),
    Command("admin ban", "Dee", "Banned"),
    Command("admin bans", "", "Dee", after="admin ban"),
    Command("admin unban", "Dee", "Dee", after="admin ban"),
    Command("admin rename", "Dee Di", "Di"),
    Command("admin free", PARTNER, PARTNER),
    Command("admin log", "", "WHEN|Nothing has"),
    Command("backup", "{backup}", "Backed up"),  # before the strike, whose work goes on after its answer
    Command("admin strike", "{rated}", "Struck", needs_games=True),
    Command("admin stop", "--in 1h", "stop"),
    Command("restore", "--yes {backup}", "Restored", after="backup"),
]
_SOUGHT = {
    "game": "SELECT id FROM games WHERE place = 'solo'",
    "rated": "SELECT game_id FROM results WHERE game_id NOT IN (SELECT id FROM games WHERE place = 'solo')"
    " ORDER BY number DESC",
    "night": "SELECT sheet ->> 'code' FROM nights",
    "report": "SELECT id FROM reports",
}


async def run(
    host: LiveHost, stocked: bool, wants: Callable[[str], bool]
) -> AsyncIterator[tuple[str, Cost | WrongScreenError]]:
    """Yields each command's name and cost. The host runs from the first that needs it until a restore."""
    chosen = [command for command in COMMANDS if wants(command.name) and (stocked or not command.needs_games)]
    needed = {command.after for command in chosen}
    async with AsyncExitStack() as hosting:
        is_up = False
        for command in (each for each in COMMANDS if each in chosen or each.name in needed):
            if command.needs_a_host and not is_up:
                is_up = True
                await _open_the_club(hosting, host)
            elif command.name == "restore":
                await hosting.aclose()
            try:
                yield command.name, await _time(command, host)
            except WrongScreenError as error:
                yield command.name, error


async def _open_the_club(stack: AsyncExitStack, host: LiveHost) -> None:
    """With two players, of whom one has reported the other."""
    stack.enter_context(host)
    bob, dee = [
        await stack.enter_async_context(await LanPlayer.join(host.address, name, host.folder.parent))
        for name in (PARTNER, "Dee")
    ]
    dee.send(club_intents.SayInLobby("Boo"))
    heard = await bob.expect(club_messages.LobbySaid, lambda said: said.lines)
    bob.send(organising.ReportLine(heard.lines[0].speaker, "Boo"))
    await bob.expect(organising.LineReported)


def _arguments(command: Command, host: LiveHost) -> list[str]:
    def value(name: str) -> str:
        if name == "record":
            record = host.folder.parent / "record.json"
            record.write_text(host.command("history", "--export", value("game")).stdout)
            return str(record)
        if name in _SOUGHT:
            with closing(sqlite3.connect(host.folder / FILE_NAME)) as connection:
                return str((connection.execute(_SOUGHT[name]).fetchone() or ["none"])[0])
        return {"address": host.address, "backup": str(host.folder.parent / "club.zip")}[name]

    return [
        re.sub(r"{(\w+)}", lambda name: value(name[1]), word)
        for word in f"{command.name} {command.rest}".split()
    ]


async def _time(command: Command, host: LiveHost) -> Cost:
    arguments, pipe = _arguments(command, host), asyncio.subprocess.PIPE
    began = first = last = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", _WEIGHED, *arguments, env=host.env, stdin=pipe, stdout=pipe, stderr=pipe
    )
    assert process.stdin and process.stdout and process.stderr
    process.stdin.write(command.given.encode())
    process.stdin.close()
    start, sent, complaints = "", 0, asyncio.create_task(process.stderr.read())
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while data := await process.stdout.read(1 << 16):
                last = time.perf_counter()
                first, sent = first if sent else last, sent + len(data)
                start += data.decode(errors="replace") if len(start) < KEPT_BYTES else ""
                if command.endless and re.search(command.says, start):
                    process.send_signal(signal.SIGINT)
                    await process.stdout.read()
            await process.wait()
    except TimeoutError:
        process.kill()
        await process.wait()
    errors = (await complaints).decode(errors="replace")
    peak = re.search(r"VmHWM:\s*(\d+) kB", errors)
    if not (peak and re.search(command.says, start)) or (process.returncode and not command.endless):
        raise WrongScreenError(
            f"status {process.returncode}, wanted {command.says!r}:\n{start[:2000]}{errors}"
        )
    return Cost(1000 * (last - began), sent, None, 1000 * (first - began), int(peak[1]) * 1024 / MB)
