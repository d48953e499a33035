"""What a game brings to the words, and whom they are for."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import GameIntent, Setup
from cardtable.tui.words.spans import Line, Span, button, shortened

View = TypeVar("View")
Event = TypeVar("Event")

KeyCaps = Callable[[str], str]  # how the key of each action is printed


class Step(NamedTuple):
    text: str
    watch: int = 0  # moves of the record that play by themselves first
    yours: bool = False  # then the player makes the next; otherwise they press Enter
    seconds: float | None = None  # to make it in, or the step starts again
    next_record: bool = False
    withheld: Sequence[str] = ()  # the ids of bindings that the board must not offer, as they would mislead
    by_touch: str = ""  # in place of a text that names keys, for a player who has none


class Lesson(NamedTuple):
    records: Path  # a JSON list of them
    steps: Sequence[Step]
    # Given the view, what the player did and the record's move: the move to play, or why not.
    attempt: Callable[[Any, GameIntent, Any], Any]


class VariantLesson(NamedTuple):
    """A short tutorial, for a player who knows the game already."""

    name: str  # of the variant; untranslated
    lesson: Callable[[KeyCaps], Lesson]


class Viewer(NamedTuple):
    names: Sequence[str]  # by seat
    you: int | None
    cap: KeyCaps

    def name(self, seat: int, width: int = 20) -> str:
        return shortened(self.names[seat], width)

    def news_ink(self, gains: int | None = None, loses: int | None = None) -> str | None:
        """Green and red are good and bad news for you. What passes between others has neither."""
        if self.you is None or self.you not in (gains, loses):
            return None
        return "good" if self.you == gains else "bad"

    def button(self, action: str, label: str) -> list[Span]:
        return button(self.cap(action), label, action)


class Key(NamedTuple):
    """One that players can change. Two games that name an action alike share its key."""

    usual: str
    purpose: str  # untranslated; `{n}` stands for the number that ends the action's name
    slot: int | None = None  # its place in a ready-made layout: see `prefs/key_layouts.py`
    placed: str = ""  # its purpose there, if that differs


class OptionWords(NamedTuple):
    label: str
    note: str = ""
    values: Mapping[object, str] = {}


class CoachWords(NamedTuple):
    """Moves and hints are in the game's own types."""

    describe: Callable[[Any], str]  # a move
    plan: Callable[[Any, Any, Viewer], str]  # of a view and a good move
    # Each of these two takes a view, the move played, a better one, and the judgement's reason or None.
    why_better: Callable[[Any, Any, Any, Any, Viewer], str]
    lesson: Callable[[Any, Any, Any, Any], str]  # the same clause for mistakes of one kind
    opens_turn: Callable[[Any], bool] = lambda move: True


class GameWords(Struct, Generic[View, Event], frozen=True):
    blurb: Callable[[], str]
    rules: Callable[[KeyCaps], Sequence[Line]]
    narrate: Callable[[Event, Viewer], Line | None]
    prompt: Callable[[Position[View, Event], Viewer], Sequence[Line]]  # wordings, the longest first
    status: Callable[[View], Line] = lambda view: []
    standings: Callable[[Position[View, Event], Viewer, int], Sequence[Line]] = lambda *_: []  # ..., width
    crib: Callable[[], Sequence[Line]] = list
    lesson: Callable[[KeyCaps], Lesson] | None = None
    variant: VariantLesson | None = None
    coach: Callable[[], CoachWords] | None = None  # with it come reviews and puzzles
    options: Callable[[Setup], Mapping[str, OptionWords]] = lambda setup: {}
    summary: Callable[[Setup], Sequence[str]] = lambda setup: []
    keys: Mapping[str, Key] = {}
    switches: Sequence[str] = ()  # settings of its own, each off until the player turns it on
    drill: Callable[[], str] | None = None  # what its drill is, if its kit has one
    bests: Sequence[str] = ()  # the names of the figures that the drill keeps in the settings
