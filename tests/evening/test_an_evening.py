"""Four friends' evening through the real ssh, from the first code to the last score."""

import asyncio
import contextlib
import json
import re
import sys
from collections import Counter

from tests.support.host import LiveHost
from tests.support.terminal import Terminal, make_key, needs_ssh, ssh_command

pytestmark = needs_ssh

# The usual host, at a pace that no person could follow, and with games that end sooner.
HURRIED = """
import sys
from cardtable.cli import main
from cardtable.net.race.race import PACES
from cardtable.net.table import result
from cardtable.rules.cubirds import winning
from cardtable.rules.gobbit import play
PACES["normal"], winning.SPECIES_TO_WIN, play.QUIET_LIMIT = 0.05, 3, 12
result.FEWEST_TURNS = 0
sys.exit(main())
"""
ENTER, DOWN, LEFT, RIGHT = "\r", "\x1b[B", "\x1b[D", "\x1b[C"
YOUR_MOVE = re.compile(r"Your turn|Lay .* here|Draw two|Flock .* to collect")


class Friend(Terminal):
    def __init__(self, host, name, code=""):
        key = host.folder.with_name(name)
        super().__init__(ssh_command(host.ssh_port, "-t", user=name, key=key, command=code))
        self.name, self._seen = name, (0, "")

    @property
    def text(self):
        """Reading a screen costs more than drawing it, so it is read only when it has changed."""
        if self._seen[0] != len(self.output):
            self._seen = len(self.output), super().text
        return self._seen[1]

    async def choose(self, words):
        await self.shows(words)
        line = next(number for number, text in enumerate(self.lines) if words in text)
        self.click(self.lines[line].index(words), line)

    @property
    def form_row(self):
        """The one under the cursor, in a dialog."""
        return "".join(re.findall(r"│ ▶ (.*?) *[▼│]", self.text)[:1])

    async def set(self, label, value, key=RIGHT):
        await self.until(lambda: self.form_row)
        for _ in range(30):
            row = self.form_row
            if row.startswith(label) and value in row:
                return
            self.type(key if row.startswith(label) else DOWN)
            await self.until(lambda row=row: self.form_row not in ("", row))
        raise AssertionError(self.text)

    async def press(self, key):
        before = self.text
        self.type(key)
        await self.until(lambda: self.text != before)


async def all_see(friends, words):
    for friend in friends:
        await friend.shows(words)


async def play_cubirds(friends, keys=2000):
    """Enter picks a bird, lays it at its best end, draws and flocks."""
    for _ in range(keys):
        await friends[0].until(
            lambda: any(YOUR_MOVE.search(f.text) or "Game over" in f.text for f in friends)
        )
        if any("Game over" in friend.text for friend in friends):
            return
        for mover in [friend for friend in friends if YOUR_MOVE.search(friend.text)]:
            await mover.press(ENTER)


def wins_on_record(host):
    games = [json.loads(line) for line in host.command("history", "--json").stdout.splitlines()]
    finished = [game for game in games if game["finished"]]
    assert sorted(game["game"] for game in finished) == ["cubirds", "gobbit"]
    return Counter(game["players"][seat] for game in finished for seat in game["winners"])


async def test_three_friends_a_late_fourth_both_games_and_a_restart(tmp_path):
    for name in ("Ada", "Bob", "Cy", "Dee"):
        make_key(tmp_path / name)
    with contextlib.ExitStack() as stack:
        host = stack.enter_context(LiveHost(tmp_path / "host", program=(sys.executable, "-c", HURRIED)))

        def arrive(name, code=""):
            return stack.enter_context(Friend(host, name, code))

        ada = arrive("Ada")
        await ada.shows("Your name")
        ada.type(ENTER)
        await ada.until(lambda: "Your name" not in ada.text)
        await ada.choose("Open a table")
        await ada.set("Seats", "3", LEFT)
        await ada.set("Private", "──●")
        ada.type(ENTER)
        await ada.shows("Fill with bots")
        code = re.search(r"Table (\w+)", ada.text)[1]
        friends = [ada, arrive("Bob", code), arrive("Cy", code)]
        await ada.choose("Start with 3 players")
        await play_cubirds(friends, keys=6)

        host.kill()
        host.start()
        ada, bob, cy = friends = [arrive(friend.name, code) for friend in friends]
        dee = arrive("Dee", code)
        await dee.shows("You are watching")
        dee.type("\r")  # she is asked her name, although the game is on
        await play_cubirds(friends)
        friends.append(dee)
        await all_see(friends, "Game over")
        await dee.until(
            lambda: len(re.findall(r"\d+\? [▲▼]\d+", dee.text)) == 3
        )  # the restart cost no rating

        bob.type("tone more?\r")
        await cy.choose("Review my moves")
        await dee.choose("Take a seat")
        await dee.shows("Play again")
        await ada.choose("Change the game")
        await ada.set("Game", "Gobb'It")
        await ada.set("Length", "one round", LEFT)
        ada.type(ENTER)
        await cy.shows("Will you play on the new terms?")  # still reading the review
        for friend in (ada, bob, dee):
            await friend.shows("Next: Gobb'It" if friend is ada else "New terms: Gobb'It")
            assert "Bob: one more?" in friend.text
            await asyncio.sleep(1.1)  # a choice that is quicker than this was meant for the old terms
            await friend.choose("Play again")
        await ada.choose("Deal now")
        cy.type("\x1b")
        await cy.choose("Play again")

        for friend in (ada, bob, dee):  # Cy's choice dealt the cards
            await friend.shows("I am ready")
            friend.type(" ")
        for friend in friends:
            await friend.shows("defend")
            friend.type("a")  # always flip for me
        await ada.shows("Game over", seconds=120)
        await all_see(friends, "Game over")

        wins = wins_on_record(host)
        for friend in friends:
            score = next(line for line in friend.lines if "─ ★ " in line)
            assert dict(re.findall(r"(\w+) (\d+)", score)) == {f.name: str(wins[f.name]) for f in friends}
            assert code in friend.lines[0]
    assert "ERROR" not in host.log
