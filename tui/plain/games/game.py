"""A game's part of plain mode. It tells positions and says what the player did; it holds no rule."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import to_builtins

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import GameIntent, Play
from cardtable.tui.plain.screen import Client, Listener
from cardtable.tui.plain.vocabulary import Commands
from cardtable.tui.plain.voice import Choice, Question, sentence, spoken
from cardtable.tui.prefs.keys import cap, usual_keys
from cardtable.tui.words import _
from cardtable.tui.words.game_words import Lesson, Viewer
from cardtable.tui.words.games import WORDS

View = TypeVar("View")
Event = TypeVar("Event")


class GameContext(NamedTuple):
    """What a game needs from the table, lesson or practice at which it is played."""

    game: str
    viewer: Callable[[], Viewer]
    act: Callable[[GameIntent], object]
    takes_moves: Callable[[], bool]
    round_trip_ms: Callable[[], float] = lambda: 0  # to the player's terminal


def usual_cap(action: str) -> str:
    return cap(usual_keys()[action])


def rulebook(game: str) -> list[list[str]]:
    """The parts of the rules, each with its heading first, without those about the screen."""
    parts = [
        [*map(sentence, lines)] for written, lines in groupby(WORDS[game].rules(usual_cap), bool) if written
    ]
    of_the_screen = {sentence(_("Keys")), sentence(_("Reading the table"))}
    return [part for part in parts if part[0] not in of_the_screen]


class PlainGame(Listener, Generic[View, Event]):
    HEAD_START_MS: ClassVar[int] = 0  # that a listener gets against bots, in a game of reflexes
    LATEST: ClassVar[int] = 12  # lines that `last` can bring back

    def __init__(self, client: Client, context: GameContext) -> None:
        super().__init__(client)
        self.context, self.words = context, WORDS[context.game]
        self.position: Position[View, Event] | None = None
        self.latest: deque[str] = deque(maxlen=self.LATEST)

    @property
    def viewer(self) -> Viewer:
        return self.context.viewer()

    @property
    def view(self) -> View:
        assert self.position
        return self.position.view

    @property
    def brief(self) -> bool:
        return self.client.settings.brief

    @property
    def my_turn(self) -> bool:
        position = self.position
        return (
            bool(position and position.turn == self.viewer.you and not position.outcome)
            and self.context.takes_moves()
        )

    @classmethod
    def lesson(cls) -> Lesson | None:
        return None

    @classmethod
    def variant_lesson(cls) -> Lesson | None:
        return None

    def present(self, position: Position[View, Event]) -> None:
        before, self.position = self.position, position
        if position.repeats(before):
            return
        told = (
            position.events[len(position.events) - position.missed :] if position.recap else position.events
        )
        if position.recap:
            self.latest.clear()
            self._note(position.events[: len(position.events) - len(told)])
        if position.missed:
            self.say(_("Since you left:"))
        self.say(*self._note(told))
        if not position.outcome:
            self.say(*(self.overview() if position.recap or not before else self.changes(before.view)))

    def narrate(self, event: Event) -> str:
        return sentence(self.words.narrate(event, self.viewer) or "")

    def recall(self, event: Event) -> str:
        """An event as the command `last` tells it, which may be at more length."""
        return self.narrate(event)

    def closes_my_turn(self, event: Event) -> bool:
        """Whether `last` starts afresh from this."""
        return False

    def overview(self) -> Sequence[str]:
        """The lines that describe the position to someone who has just come to it."""
        return ()

    def changes(self, before: View) -> Sequence[str]:
        """What the events do not tell, such as the cards that the player drew."""
        return ()

    def scores(self) -> Sequence[str]:
        return [sentence(self.words.status(self.view))]

    def ending(self) -> Sequence[str]:
        return self.scores()

    def describe(self, move: Any) -> str:
        return self.words.coach().describe(move) if self.words.coach else spoken(str(to_builtins(move)))

    def show_hint(self, hint: object) -> None:
        """Says a hint from the game's coach, if it has one."""

    def play(self, move: object) -> None:
        assert self.position
        self.context.act(Play(self.position.number, to_builtins(move)))

    def question(self) -> Question | None:
        if not (self.my_turn and (legal_moves := getattr(self.view, "legal_moves", None))):
            return None
        choices = [Choice(self.describe(move), partial(self.play, move)) for move in legal_moves()]
        return Question(_("Your turn."), choices, urgent=True)

    def commands(self) -> Commands:
        return {
            "scores": lambda _rest: self.say(*self.scores()),
            "last": lambda _rest: self.say(*self.latest or [_("Nothing has happened yet.")]),
        }

    def _note(self, events: Sequence[Event]) -> list[str]:
        lines = []
        for event in events:
            if self.closes_my_turn(event):
                self.latest.clear()
            if line := self.narrate(event):
                lines.append(line)
                self.latest.append(self.recall(event))
        return lines
