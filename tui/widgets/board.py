"""A game's part of the screen. It draws positions and says what the player did; it holds no rule."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from msgspec import to_builtins
from textual import getters
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from cardtable.net.client.news import Position
from cardtable.net.protocol.intents import GameIntent, Play
from cardtable.net.protocol.messages import Lags, SeatView
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.widgets.paint.canvas import Canvas, strips_of
from cardtable.tui.widgets.paint.sky import Sky
from cardtable.tui.widgets.touch import TouchButton
from cardtable.tui.words.game_words import GameWords, Viewer
from cardtable.tui.words.spans import Line

SLOW_LINK_MS = 200  # a round trip to the terminal, beyond which movement would only be in the way

View = TypeVar("View")
Event = TypeVar("Event")


class BoardContext(NamedTuple):
    """Who is at the table, and what this player may do there."""

    seats: Sequence[SeatView]
    you: int | None = None
    takes_moves: bool = False
    live: bool = False  # not a replay or a lesson
    solo: bool = False
    hints: bool = False
    lags: Lags | None = None
    terminal_round_trip_ms: float = 0
    withheld: Sequence[str] = ()  # the ids of bindings that a lesson does not offer just now

    def offers(self, binding_id: str) -> bool:
        return binding_id not in self.withheld


class Board(Widget, Generic[View, Event], can_focus=True):
    """A game composes its widgets, binds its keys and supplies `draw`. The rest has a usual answer."""

    app = getters.app(ThemedApp)

    IN_MENU: ClassVar[Sequence[str]] = ()  # the ids of the bindings that the table's menu lists too
    LOG_LINES = 2  # that it leaves free, in a window with no side panel

    @dataclass
    class Acted(Message):
        intent: GameIntent

    @dataclass
    class Objected(Message):
        text: str

    @dataclass
    class Announced(Message):
        heading: str
        text: str

    def __init__(self, words: GameWords[View, Event], context: BoardContext) -> None:
        super().__init__()
        self.words = words
        self.context = context
        self.position: Position[View, Event] | None = None
        self.sky = Sky(self, self._may_move)
        self.show_prompt: Callable[[Position[View, Event]], None] = lambda position: None  # the screen's

    @property
    def viewer(self) -> Viewer:
        return Viewer([seat.name for seat in self.context.seats], self.context.you, self.app.key_cap)

    @property
    def in_play(self) -> bool:
        """Whether the keys of play do anything."""
        return self.context.takes_moves and self.position is not None and not self.position.outcome

    def draw(self, view: View) -> None:
        raise NotImplementedError

    def fit(self, width: int, height: int) -> int:
        """Returns how many of those lines it leaves unused."""
        return 0

    def present(self, position: Position[View, Event]) -> None:
        self.position = position
        self.draw(position.view)

    def prompt(self, position: Position[View, Event]) -> Sequence[Line]:
        return self.words.prompt(position, self.viewer)

    def show_hint(self, hint: object) -> None:
        """Shows a hint from the game's coach, if it has one."""

    def mark(self, better: object, played: object | None, note: Line) -> None:
        """Shows two of the game's moves on the table, and why one is better, until the next position."""

    def slap_areas(self) -> Sequence[Region]:
        """The places on the screen where a finger acts as soon as it lands."""
        return ()

    def touch_buttons(self) -> Sequence[TouchButton]:
        """For what has a key, but no place in the footer."""
        return ()

    def changed(self) -> None:
        """Draws the board and the prompt again, after the player has moved a cursor or the like."""
        if self.position and self.is_attached:
            self.draw(self.position.view)
            self.show_prompt(self.position)

    def play(self, move: object) -> None:
        if self.position:
            self.post_message(self.Acted(Play(self.position.number, to_builtins(move))))

    def protest(self, why: str) -> None:
        self.post_message(self.Objected(why))

    def render_lines(self, crop: Region) -> list[Strip]:
        """The bare table between its parts."""
        if not self.sky.sprites:
            return super().render_lines(crop)
        bare, whole = Canvas(self.app.look, crop.width, crop.height, "table"), crop.reset_offset
        return strips_of(bare.under(self.sky.sprites, self.region.offset + crop.offset, whole), whole)

    @property
    def terminal_lag_ms(self) -> float:
        return self.context.terminal_round_trip_ms

    def _may_move(self) -> bool:
        return self.app.settings.animation and self.terminal_lag_ms < SLOW_LINK_MS
