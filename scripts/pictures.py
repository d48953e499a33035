"""Saves the README's pictures from the real program: `.venv/bin/python -m scripts.pictures`."""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

from scripts.svg import Cell, to_svg
from tests.support.terminal import Terminal

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
SETTINGS = 'welcomed = true\nanimation = false\nauto_flip = true\npace = "fast"\nname = "Ada"\n'
SIZE = (120, 40)
TURNS_PLAYED = 7
FRAME_SECONDS = 0.15


def start(home: str, *arguments: str) -> Terminal:
    Path(home, "settings.toml").write_text(SETTINGS)
    command = [sys.executable, "-m", "cardtable", "solo", *arguments]
    return Terminal(command, SIZE, {"CARDTABLE_HOME": home, "COLORTERM": "truecolor"})


async def save(terminal: Terminal, name: str) -> None:
    await asyncio.sleep(FRAME_SECONDS)
    screen = terminal.screen
    cells = ([screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines))
    lines = [[Cell(cell.data, f"#{cell.fg}", f"#{cell.bg}", cell.bold) for cell in line] for line in cells]
    (FOLDER / f"{name}.svg").write_text(to_svg(lines), encoding="utf-8")


async def cubirds(home: str) -> None:
    with start(home, "--game", "cubirds", "--seed", "5") as terminal:
        turns = 0
        while True:
            await terminal.shows("H  hint")
            turns += "choose a bird" in terminal.text
            if turns > TURNS_PLAYED:
                break
            terminal.type("h")
            await terminal.shows("play the hint")
            terminal.type("\r")
            await terminal.until(lambda: "play the hint" not in terminal.text)
        while "→ take" not in terminal.text:
            terminal.type("\x7f\t\r")  # put the bird back and try the next
            await asyncio.sleep(FRAME_SECONDS)
        await save(terminal, "cubirds")


async def gobbit(home: str) -> None:
    def is_lively() -> bool:
        table = "\n".join(line[:93] for line in terminal.lines)
        return table.count("↑") >= 4 and len(re.findall(r"\d ms", table)) >= 2 and " ate " in table

    with start(home, "--game", "gobbit", "--bots", "5", "--expert", "--seed", "3") as terminal:
        await terminal.until(is_lively, seconds=300)
        await save(terminal, "gobbit")


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for scene in (cubirds, gobbit):
        with tempfile.TemporaryDirectory() as home:
            await scene(home)


if __name__ == "__main__":
    asyncio.run(main())
