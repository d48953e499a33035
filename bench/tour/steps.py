"""What a tour is made of: the stops that it describes, and the steps that are timed."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tests.support.lan import LanPlayer

ENTER, ESCAPE, TAB, BACKSPACE = "\r", "\x1b", "\t", "\x7f"
UP, DOWN, RIGHT, LEFT, END = (f"\x1b[{letter}" for letter in "ABCDF")

# A "wait" includes a deliberate pause, so only its bytes are judged.
# "work" is a bot's, which may be painted many times as it goes.
Kind = Literal["start", "screen", "dialog", "wait", "work", "command"]
Club = Literal["empty", "stocked"]


@dataclass(frozen=True)
class Pick:
    """Moves the cursor to the line that begins with this pattern, and presses Enter."""

    label: str


@dataclass(frozen=True)
class Await:
    """Waits until this pattern is on the screen."""

    words: str


# What another player does. They are given the text on the tourist's screen.
Cue = Callable[[LanPlayer, str], Awaitable[object]]
Act = str | Pick | Await | Cue  # a string is typed


@dataclass(frozen=True)
class Step:
    name: str
    kind: Kind
    acts: Sequence[Act]  # only the last is timed
    shows: str
    hides: str = ""


@dataclass(frozen=True)
class Stop:
    """A screen, how to reach it from the one around it, and how to go back there."""

    name: str
    kind: Kind
    classes: str  # of the screen and its sheet, by which a test finds those that no tour reaches
    acts: Sequence[Act]
    shows: str  # a pattern that only this screen matches, once its data has come
    inside: Sequence["Stop"] = ()
    leave: Sequence[Act] = (ESCAPE,)  # with none, the tour goes on from here
    only: Club | None = None

    def steps(self, around: str, club: Club) -> Iterator[Step]:
        """`around` is the pattern of the screen that it returns to."""
        if self.only not in (None, club):
            return
        yield Step(self.name, self.kind, self.acts, self.shows)
        shown = self.shows
        for stop in self.inside:
            yield from stop.steps(shown, club)
            if not stop.leave and stop.only in (None, club):
                shown = stop.last_shown
        if self.leave:
            kind: Kind = "dialog" if self.kind == "dialog" else "screen"
            yield Step(f"{self.name}, leaving", kind, self.leave, around, hides=shown)

    @property
    def last_shown(self) -> str:
        onward = [stop for stop in self.inside if not stop.leave]
        return onward[-1].last_shown if onward else self.shows

    def everywhere(self) -> Iterator["Stop"]:
        yield self
        for stop in self.inside:
            yield from stop.everywhere()


@dataclass(frozen=True)
class Tour:
    home: str  # the pattern of the first screen
    classes: str  # of that screen
    chapters: Sequence[Stop]  # each begins and ends at home, and needs no other
