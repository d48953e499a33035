from msgspec.structs import replace

from cardtable.net.protocol.messages import Lags, RaceView, SeatTally
from cardtable.rules.gobbit import GOBBIT, Scramble
from cardtable.rules.gobbit.events import RoundWon
from cardtable.rules.gobbit.moves import Slap
from tests.support.app import table_view, update
from tests.support.positions import showing
from tests.tui.tours.names import NAMES

JUNGLE = (
    "chameleon:red " + "snake:yellow " * 4 + "chameleon:yellow " * 6,
    "snake:red",
    "mouchtik:yellow+red",
    "gorilla:blue",
    "",
    "chameleon:blue",
    "",
    "mouchtik:red",
)
TALLIES = tuple(SeatTally(1234, 456, 12, 10, n) if n else SeatTally(None, None, 0, 0, 0) for n in range(8))


async def tour(user):
    options = {"expert": True, "circle": False}
    state = showing(
        *JUNGLE, cemetery="snake:blue:name", expert=True, empty=[6], scores=[11, *range(7)], turn=2
    )
    table = table_view("gobbit", NAMES, options=options)
    await user.hears(
        table, update("gobbit", state, recap=True), Lags((120, None, 999, None, 5, 20, 30, 40), 470)
    )
    yield "gobbit"
    slaps = (
        Slap(0, 2, "mouchtik", ms=412),
        Slap(0, 0, ms=530),
        Slap(1, 0, "chameleon", ms=1561),
        Slap(5, 3, ms=640),
    )
    after, events = GOBBIT.apply(state, Scramble(slaps))
    await user.hears(update("gobbit", after, events=events, position=2, race=RaceView(2, (5,))))
    yield "photo finish"
    call = showing("mouchtik:blue", *JUNGLE[1:], cemetery="snake:blue:feast", expert=True)
    await user.hears(update("gobbit", call, position=3))
    yield "the call"
    won = {"events": [RoundWon(2, 5, False)], "race": RaceView(4, (), TALLIES)}
    await user.hears(update("gobbit", showing(*[""] * 8), position=4, **won))
    yield "tallies"
    await user.hears(update("gobbit", replace(call, phase="over", winners=(2,)), position=5, **won))
    await user.hears(replace(table, status="over"))
    await user.until(lambda: type(user.app.screen).__name__ == "ResultDialog")
    await user.settle()
    yield "gobbit result"
