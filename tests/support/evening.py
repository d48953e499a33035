"""A scripted host that has evenings and a club, and what it might say of a table."""

from msgspec.structs import replace

from cardtable.net.protocol.messages import ScoreLine, SeatView
from cardtable.tui.screens.table.result import ResultScreen
from tests.support.app import FULL_WELCOME, table_view, update
from tests.support.positions import birds_table

ADA, BOB, CY = (SeatView(name, speaker=name.lower()) for name in ("Ada", "Bob", "Cy"))
BIX = SeatView("Bix", "normal", rung=5, auto=True)
SCORE = (
    ScoreLine("Ada", "ada", 3, {"cubirds": 1, "gobbit": 1}),
    ScoreLine("Bob", "bob", 3, {"gobbit": 1}),
    ScoreLine("Cy", "cy", 3, {}),
)
FRIENDS = table_view("cubirds", [ADA, BOB, CY], score=SCORE, games_played=3, rated=True, rejoin_code=None)
FRIENDS = replace(FRIENDS, setup=replace(FRIENDS.setup, hints=False))
BIRDS = birds_table(
    hands=("owl duck", "parrot", "duck"),
    collections=("owl owl owl magpie magpie magpie", "duck parrot toucan robin", "duck duck"),
)


async def greet(user, **changes):
    addresses = {"ssh_url": "ssh://192.168.1.20:2222", "web_url": "http://192.168.1.20:7448/"}
    await user.hears(replace(FULL_WELCOME, **addresses | changes))


async def finish(user, table=FRIENDS, state=BIRDS, winners=(0,), **more):
    """The game on the table ends, and its result comes up."""
    end = update(table.setup.game, replace(state, phase="over", winners=winners), position=9, **more)
    await user.hears(end, replace(table, status="over"))
    await user.until(lambda: isinstance(user.app.screen, ResultScreen))
    await user.settle()
