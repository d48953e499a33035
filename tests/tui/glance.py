"""Pictures of ten late games, to show to fresh eyes: `.venv/bin/python -m tests.tui.glance FOLDER ANSWERS`.

The questions are who is one flock from winning, by which road, and which birds they lack. It needs Chromium.
"""

import argparse
import asyncio
import subprocess
import tempfile
from pathlib import Path

from rich.cells import cell_len
from rich.color import Color
from textual.strip import Strip

from cardtable.bots.cubirds import ROSTER
from cardtable.rules.cubirds import Options, State, apply, deal, view_of
from cardtable.rules.cubirds.cards import Species, plus
from cardtable.rules.cubirds.winning import winning_reason
from scripts.svg import HEIGHT, MARGIN, WIDTH, Cell, to_svg
from tests.support.app import ENV, visiting

NAMES = ("Ada", "Bruno", "Cleo", "Dimitri", "Eve")
USUAL, PHONE, LARGE, HUGE = (80, 24), (44, 36), (120, 40), (200, 60)
# Each picture's window, its players, and how many of them are one flock from winning.
SCENES = (
    *((USUAL, 5, 1), (USUAL, 5, 2), (USUAL, 5, 3), (USUAL, 4, 1), (USUAL, 2, 1)),
    *((PHONE, 5, 2), (PHONE, 4, 1), (LARGE, 5, 2), (LARGE, 3, 1), (HUGE, 5, 2)),
)
ROADS = {"seven_species": "seven species", "two_triples": "two triples"}


def near_wins(state: State) -> dict[int, list[str]]:
    """By seat, each way to win with one flock."""
    found: dict[int, list[str]] = {}
    for seat, collection in enumerate(state.collections):
        for species in Species:
            for more in (1, 2):
                if road := winning_reason(plus(collection, [species] * more)):
                    found.setdefault(seat, []).append(f"{more} {species} ({ROADS[road]})")
                    break
    return found


def late_position(seats: int, near: int, seed: int) -> State:
    """The first seat's last turn with so many near a win, in the first game of bots that has one."""
    while True:
        state, found = deal(Options("all"), seats, seed), None
        bot = ROSTER.bots["easy" if seed % 2 else "normal"](seed, 1.0)
        while state.phase != "over":
            if (state.turn, state.phase, len(near_wins(state))) == (0, "lay", near):
                found = state
            state = apply(state, bot.choose(view_of(state, state.turn), ()))[0]
        if found:
            return found
        seed += 1


def cells_of(strip: Strip) -> list[Cell]:
    def css(colour: Color | None) -> str:
        return colour.get_truecolor().hex if colour else "#000"

    cells: list[Cell] = []
    for text, style, _control in strip:
        assert style
        for character in text:
            cell = Cell(character, css(style.color), css(style.bgcolor), bool(style.bold))
            cells += [cell, cell._replace(character=" ")][: cell_len(character)]
    return cells


def save_png(strips: list[Strip], path: Path) -> None:
    width, height = WIDTH * strips[0].cell_length + 2 * MARGIN, HEIGHT * len(strips) + 2 * MARGIN
    with tempfile.TemporaryDirectory() as folder:
        (page := Path(folder, "screen.svg")).write_text(to_svg([*map(cells_of, strips)]), encoding="utf-8")
        flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--user-data-dir={folder}"]
        shot = [f"--window-size={width},{height + 150}", f"--screenshot={path.absolute()}"]
        subprocess.run(
            ["chromium", *flags, *shot, page.as_uri()], check=True, capture_output=True, timeout=60
        )


async def main(folder: Path, answers: Path, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    lines = []
    for number, (size, seats, near) in enumerate(SCENES, 1):
        state = late_position(seats, near, seed + 101 * number)
        env = {"TERM": "xterm-256color"} if size == USUAL else ENV
        with tempfile.TemporaryDirectory() as home:
            async with visiting(Path(home), size, env=env) as user:
                await user.club.play(state, *NAMES[:seats])
                strips = user.strips
        save_png(strips, folder / f"{number:02}.png")
        ways = (f"{NAMES[seat]} lacks {' or '.join(birds)}" for seat, birds in near_wins(state).items())
        lines.append(f"{number:02}: {'; '.join(ways)}\n")
    answers.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the pictures")
    parser.add_argument("answers", type=Path, help="a file for the true answers")
    parser.add_argument("--seed", type=int, default=0)
    asyncio.run(main(**vars(parser.parse_args())))
