"""A scripted player at a real terminal program: it reads the cards off the screen, and presses keys."""

import asyncio
import os
import re
import subprocess
import termios
import time
from pathlib import Path

import pyte

from bench.fair.contests import Hand, Key, Sight
from bench.fair.links import Client
from bench.fair.proxy import LOOPBACK
from cardtable.rules.gobbit.cards import Animal, Face
from cardtable.tui.words.gobbit.names import SHAPES
from tests.support.host import CARDTABLE
from tests.support.terminal import ssh_command

KEYS: dict[Key, str] = {"attack": "1", "defend": " ", "call": "g", "flip": "f", "go": "\r"}

_CARD_TOP = re.compile(r"[╭┌╔][─═]*(Mouchtik|Chameleon|Snake|Gorilla)")
_CARD_BOTTOM = re.compile(r"[╰└╚](.*?)[╯┘╝]")
_MIDDLE = re.compile("Cemetery|G O B B")
_STYLE = re.compile(rb"\x1b\[[0-9;]*m")  # colours are most of pyte's work, and the shapes say the same
_WHOLE_FRAME = re.compile(rb"\x1b\[\d+;\d+H(\x1b\[6n)?$")  # Textual parks the cursor after each frame


def read_table(lines: list[str], name: str) -> Sight | None:
    """The other player's pile is above the cemetery, and one's own below it."""
    middle = next((y for y, line in enumerate(lines) if _MIDDLE.search(line)), None)
    if middle is None:
        return None
    cemetery = not any(" 0 cards" in line for line in lines[middle : middle + 3])
    my_turn = any(f"▶ {name}" in line for line in lines[middle:])
    return Sight(_read_card(lines[middle:]), _read_card(lines[:middle]), cemetery, my_turn)


def _read_card(lines: list[str]) -> Face | None:
    animal, left = None, 0
    for line in lines:
        if top := _CARD_TOP.search(line):
            animal, left = Animal(top[1].lower()), top.start()
        elif animal and (bottom := _CARD_BOTTOM.match(line, left)):
            return Face(animal, tuple(colour for colour, shape in SHAPES.items() if shape in bottom[1]))
    return None


class ScreenPlayer:
    """pyte is its terminal, and answers ESC[6n when it comes to it in the output."""

    def __init__(self, folder: Path, client: Client, window: tuple[int, int]) -> None:
        self._folder = folder
        self._client = client
        self._screen = pyte.Screen(*window)
        self._screen.write_process_input = self._type  # type: ignore[method-assign, assignment]
        self._stream = pyte.ByteStream(self._screen)
        self._lines = [""] * self._screen.lines
        self._named = False

    async def sit(self, port: int, name: str, code: str, hand: Hand) -> None:
        self._name, self._see = name, hand.see
        if self._client in ("ssh", "ssh-C"):
            command = ssh_command(port, "-tC" if self._client == "ssh-C" else "-t", user=name, command=code)
        else:
            address = "ssh://" * (self._client == "join-ssh") + f"{LOOPBACK}:{port}"
            command = [*CARDTABLE, "join", address, "--name", name, "--code", code]
        self._terminal, line = os.openpty()
        termios.tcsetwinsize(line, (self._screen.lines, self._screen.columns))
        env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "CARDTABLE_HOME": str(self._folder)}
        env["PATH"] = os.environ["PATH"]
        # In a session of its own, as in a terminal's window, and so with its own share of the processor.
        self._process = subprocess.Popen(
            command, stdin=line, stdout=line, stderr=line, env=env, start_new_session=True
        )
        os.close(line)
        asyncio.get_running_loop().add_reader(self._terminal, self._read)

    def press(self, key: Key) -> None:
        self._type(KEYS[key])

    async def leave(self) -> None:
        self._process.kill()
        self._process.wait()

    def _shows(self, words: str) -> bool:
        return any(words in line for line in self._lines)

    def _type(self, keys: str) -> None:
        os.write(self._terminal, keys.encode())

    def _read(self) -> None:
        try:
            output = os.read(self._terminal, 1 << 16)
        except OSError:
            asyncio.get_running_loop().remove_reader(self._terminal)
            return
        self._stream.feed(_STYLE.sub(b"", output))
        shown = time.monotonic()
        if _WHOLE_FRAME.search(output[-20:]):
            for y in self._screen.dirty:
                row = self._screen.buffer[y]
                self._lines[y] = "".join(row[x].data for x in range(self._screen.columns))
            self._screen.dirty.clear()
            if sight := read_table(self._lines, self._name):
                self._see(sight, shown)
            if not self._named and self._shows("players call you?"):
                self._named = True
                self._type("\r")
