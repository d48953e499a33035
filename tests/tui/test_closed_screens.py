"""An app runs for a whole evening at the host, so it must let go of each screen that it closes."""

import gc
from weakref import WeakSet

import pytest
from msgspec.structs import replace

from tests.support.app import QUIET, scripted, table_view, update
from tests.support.evening import BIRDS, FRIENDS, greet
from tests.support.positions import showing
from tests.tui.tours import TOURS


def only_the_open_are_left(seen):
    """It takes a moment: a timer that was cancelled holds its screen until it would have rung."""
    gc.collect()
    return all(node.is_running for node in seen)


@pytest.mark.parametrize("tour", TOURS)
async def test_every_closed_screen_and_dialog_is_freed(tmp_path, tour):
    async with scripted(tmp_path) as user:
        seen = WeakSet()
        async for _name in TOURS[tour](user):
            seen.update(user.app.screen_stack)
        await user.until(lambda: only_the_open_are_left(seen))
        assert user.app.screen in seen


async def test_the_screens_and_boards_of_earlier_games_are_freed_without_a_return_to_the_lobby(tmp_path):
    # The timer of a call would hold its screen for half a minute.
    async with scripted(tmp_path, settings=QUIET + "notify = false") as user:
        await greet(user)
        seen = WeakSet()
        for number, (table, state) in enumerate(
            [(FRIENDS, BIRDS), (table_view("gobbit", ["Ada", "Bob"]), showing("", ""))] * 2
        ):
            table = replace(table, game_id=str(number))
            for news in ([replace(table, status="waiting")], [table, update(table.setup.game, state)]):
                await user.hears(*news)
                seen.update(user.app.screen.walk_children(with_self=True))
        await user.until(lambda: only_the_open_are_left(seen))
        assert user.app.screen.board in seen
