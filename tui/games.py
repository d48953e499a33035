"""What the app needs in order to show a game. A game's screens load when it is first wanted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardtable.net.protocol.intents import Fields, Setup
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.spans import Line

if TYPE_CHECKING:
    from cardtable.tui.pages.page import Page
    from cardtable.tui.play.feed import Feed
    from cardtable.tui.play.lesson import Lesson
    from cardtable.tui.play.screen import GamePage

# Each has a module `cardtable.tui.NAME.kit` with a `KIT`.
TITLES = {
    "cubirds": "CuBirds",
    "gobbit": "Gobb'It",
}


@dataclass(frozen=True)
class Kit:
    page: Callable[["Feed"], "GamePage[Any, Any]"]
    rules: Callable[[Callable[[str], str]], Sequence[Line]]  # given the cap of each action's key
    option_items: Callable[[Setup, Callable[[Fields], None]], Sequence[Item]]
    options_summary: Callable[[Any], Sequence[str]]  # of the game's Options
    lesson: Callable[[Callable[[str], str]], "Lesson"]
    takes_turns: bool = True  # so a turn clock and hints make sense
    review: Callable[[str, Sequence[str]], "Page"] | None = None  # game id, players


def kit(game: str) -> Kit:
    found: Kit = import_module(f"cardtable.tui.{game}.kit").KIT
    return found
