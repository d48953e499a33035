"""Where a game's page gets its positions: a live table, a replay or a lesson."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from cardtable.net.protocol.intents import GameIntent
from cardtable.net.protocol.messages import Lags, Message, RaceView, SeatView
from cardtable.rules.game import Outcome
from cardtable.tui.widgets.bars import Action, Notice
from cardtable.tui.widgets.spans import Line

if TYPE_CHECKING:
    from cardtable.tui.play.screen import GamePage


class Frame(NamedTuple):
    position: int
    view: Any
    events: Sequence[Any]
    recap: bool = False  # the events replace the log, and none of them has just happened
    outcome: Outcome | None = None
    race: RaceView | None = None


class Feed:
    """Every method has the answer that suits a table with nothing special about it."""

    page: "GamePage[Any, Any]"
    game: str
    seats: Sequence[SeatView]
    you: int | None = None  # the seat that this player acts for
    has_chat = False
    has_coach = False
    hints = False
    solo = False
    lags: Lags | None = None
    terminal_round_trip_ms = 0.0

    @property
    def takes_moves(self) -> bool:
        return self.you is not None

    def start(self) -> None:
        """The page is ready."""

    def attend(self) -> None:
        """The page was covered, uncovered or resized."""

    def send(self, intent: GameIntent) -> None:
        pass

    def hear(self, message: Message) -> None:
        pass

    def actions(self) -> list[Action]:
        """These come before the game's own."""
        return []

    def menu_actions(self) -> list[Action]:
        return []

    def facts(self, options: Sequence[str]) -> Sequence[str]:
        """For the header, the most useful first."""
        return options

    def seconds_left(self) -> int | None:
        return None

    def trouble(self) -> Notice | None:
        return None

    def prompt(self) -> Sequence[Line] | None:
        """In place of the game's own."""
        return None

    def coaching(self) -> Line:
        return []

    def leave(self) -> None:
        self.page.close()
