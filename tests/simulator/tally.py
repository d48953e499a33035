"""How much happened, so that a run which never gets far cannot pass for a good one."""

from collections import Counter
from dataclasses import dataclass, field
from zlib import crc32

from cardtable.net.protocol.messages import TableView, Update
from tests.simulator.checks.check import Check

ENDINGS = {"conceded": "conceded", "called_off": "called off", "forfeit": "forfeited", "time_up": "timed out"}


@dataclass
class Tally:
    events: Counter = field(default_factory=Counter)
    steps: Counter = field(default_factory=Counter)  # by kind
    accepted: Counter = field(default_factory=Counter)  # by the intent's name; a refusal may still come later
    refused: Counter = field(default_factory=Counter)
    checksum: int = 0  # of every frame that the host sent

    def count_story(self, story):
        self.events["seeds"] += 1
        self.steps.update(step.kind for step in story)
        cheats = (step.kind for step in story if step.kind.startswith("cheat_"))
        self.events.update(kind.replace("_", ": ", 1).replace("_", " ") for kind in cheats)

    def add(self, other):
        for name in ("events", "steps", "accepted", "refused"):
            getattr(self, name).update(getattr(other, name))
        self.checksum ^= other.checksum

    def summary(self):
        kills = self.steps["kill"] + self.steps["kill_while_writing"]
        totals = {
            "steps": self.steps.total(),
            "kills": kills,
            "clean stops": self.steps["stop"],
        } | self.events
        lines = [f"{'':50}{'accepted':>10}{'refused':>10}"]
        lines += [
            f"{name:50}{self.accepted[name]:10,}{self.refused[name]:10,}"
            for name in sorted(self.accepted | self.refused)
        ]
        return "\n".join([*lines, "", *(f"{name:50}{totals[name]:10,}" for name in sorted(totals))])


class Teller(Check):
    def __init__(self, tally):
        self._tally = tally
        self._counted = set()

    def handled(self, line, intent, refusal):
        name = type(intent).__name__
        (self._tally.refused if refusal else self._tally.accepted)[name] += 1
        if line.window.has_screen:
            self._tally.events[f"intents from {line.window.client}"] += 1

    def sent(self, line, message, data):
        self._tally.checksum = crc32(data, self._tally.checksum)
        if isinstance(message, Update) and message.outcome and line.table:
            how = ENDINGS.get(message.outcome.reason, "played out")
            self._once(message.game_id, f"games finished: {line.table.setup.game}, {how}")
            if line.window.has_screen and line.table.you is not None:
                self._once(message.game_id, f"games finished in {line.window.client}")
        elif isinstance(message, TableView) and message.status == "playing":
            self._once(message.game_id, "games dealt")
            for what, holds in (
                ("at a table used before", message.games_played),
                ("rated", message.rated),
                ("slow", message.setup.turn_days),
            ):
                if holds:
                    self._once(message.game_id, f"games dealt: {what}")

    def _once(self, game_id, event):
        if (game_id, event) not in self._counted:
            self._counted.add((game_id, event))
            self._tally.events[event] += 1
