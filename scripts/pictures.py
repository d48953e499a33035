"""Saves the README's pictures from the real program: `.venv/bin/python -m scripts.pictures`.

The film keeps the program's own timing, so make it on a quiet machine.
"""

import asyncio
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

from scripts.svg import Cell, Screen, to_animated_svg, to_svg
from tests.support.terminal import Terminal

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SETTINGS = 'welcomed = true\nauto_flip = true\nname = "Ada"\n'
SIZE = (120, 40)
TURNS_BEFORE = 3  # so that there are collections to see
LOOK_SECONDS = 0.04
READ_SECONDS = 1.1
LONGEST_STILL_SECONDS = 1.6
GOBBIT_SECONDS = 6
RUNS_SHOWING = 11  # in CuBirds' rows
CARDS_SHOWING = 3  # on Gobb'It's piles

_FRAME_END = re.compile(rb"\x1b\[0m(\x1b\[[\d;?]*[A-Za-z])*$")

Film = list[tuple[Screen, float]]  # each screen, and how long it stays


def start(home: str, *arguments: str) -> Terminal:
    Path(home, "settings.toml").write_text(SETTINGS)
    command = [sys.executable, "-m", "cardtable", "solo", *arguments]
    return Terminal(command, SIZE, {"CARDTABLE_HOME": home, "COLORTERM": "truecolor"})


async def still(terminal: Terminal) -> Screen:
    """Between two of the program's frames."""
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        with terminal.lock:
            if _FRAME_END.search(terminal.output[-64:]):
                lines = [[terminal.screen.buffer[y][x] for x in range(SIZE[0])] for y in range(SIZE[1])]
                break
    return [[Cell(c.data, f"#{c.fg}", f"#{c.bg}", c.bold) for c in line] for line in lines]


@asynccontextmanager
async def filming(terminal: Terminal, film: Film) -> AsyncIterator[None]:
    shots = [(await still(terminal), time.monotonic())]

    async def shoot() -> None:
        while True:
            if (screen := await still(terminal)) != shots[-1][0]:
                shots.append((screen, time.monotonic()))

    camera = asyncio.create_task(shoot())
    try:
        yield
    finally:
        camera.cancel()
    for (screen, shown), (_next, gone) in pairwise([*shots, (shots[0][0], time.monotonic())]):
        film.append((screen, min(gone - shown, LONGEST_STILL_SECONDS)))


async def follow_a_hint(terminal: Terminal, seconds: float = 0) -> Screen:
    """Returns the screen that showed it."""
    await terminal.shows("H  hint")
    await asyncio.sleep(seconds)
    terminal.type("h")
    await terminal.shows("play the hint")
    await asyncio.sleep(2 * seconds)
    screen = await still(terminal)
    terminal.type("\r")
    await terminal.until(lambda: "play the hint" not in terminal.text)
    await terminal.shows("H  hint")
    return screen


async def cubirds(home: str, film: Film) -> Screen:
    def full_table() -> bool:
        runs = sum(line[:57].count("╭") for line in terminal.lines[:29])
        return runs >= RUNS_SHOWING and "choose a bird" in terminal.text

    with start(home, "--game", "cubirds", "--bots", "2", "--level", "normal", "--seed", "5") as terminal:
        turns = 0
        while turns < TURNS_BEFORE or not full_table():
            await follow_a_hint(terminal)
            turns += "choose a bird" in terminal.text
        await asyncio.sleep(READ_SECONDS)
        async with filming(terminal, film):
            hinted = await follow_a_hint(terminal, READ_SECONDS)
            while "choose a bird" not in terminal.text:
                await follow_a_hint(terminal, READ_SECONDS / 2)
            await asyncio.sleep(READ_SECONDS)
        return hinted


async def gobbit(home: str, film: Film) -> Screen:
    def photo_finish() -> bool:
        table = "\n".join(line[:93] for line in terminal.lines)
        return len(re.findall(r"\d ms", table)) >= 2 and table.count("↑") >= CARDS_SHOWING

    with start(home, "--game", "gobbit", "--bots", "5", "--level", "normal", "--seed", "3") as terminal:
        await terminal.shows("↑")
        async with filming(terminal, film):
            await terminal.until(photo_finish, seconds=300)
            finish = await still(terminal)
            await asyncio.sleep(LONGEST_STILL_SECONDS)
        return finish


def ending(film: Film, seconds: float) -> Film:
    while sum(shown for _screen, shown in film[1:]) >= seconds:
        film = film[1:]
    return film


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    films: dict[str, Film] = {}
    for scene in (cubirds, gobbit):
        with tempfile.TemporaryDirectory() as home:
            screen = await scene(home, films.setdefault(scene.__name__, []))
        (FOLDER / f"{scene.__name__}.svg").write_text(to_svg(screen), encoding="utf-8")
    film = [*films["cubirds"], *ending(films["gobbit"], GOBBIT_SECONDS)]
    (FOLDER / "play.svg").write_text(to_animated_svg(film), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
