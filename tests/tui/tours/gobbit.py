from msgspec.structs import replace

from cardtable.net.protocol.messages import Lags, RaceView, SeatTally, SeatView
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
    yield "the call is due"
    after, events = GOBBIT.apply(call, Scramble(tuple(Slap(n, "cemetery", ms=500 + 70 * n) for n in (1, 0, 3))))
    await user.hears(update("gobbit", after, events=events, position=4))
    yield "the call"
    won = {"events": [RoundWon(2, 5, False)], "race": RaceView(5, (), TALLIES)}
    await user.hears(update("gobbit", showing(*[""] * 8), position=5, **won))
    yield "tallies"
    await user.hears(update("gobbit", replace(call, phase="over", winners=(2,)), position=6, **won))
    await user.hears(replace(table, status="over"))
    await user.until(lambda: type(user.app.screen).__name__ == "ResultDialog")
    await user.settle()
    yield "gobbit result"


async def small_tables(user):
    """Bots of several speeds, a head start and a seat that was conceded."""
    seats = [
        SeatView("Ada", head_start_ms=150),
        SeatView("Bix", "easy", rung=16, auto=True),
        SeatView("Cleo", conceded=True),
        SeatView("Dax", "hard"),
        SeatView("Eve"),
        SeatView("Fig", "normal", rung=22),
    ]
    piles = ("snake:red", "chameleon:red " * 3, "mouchtik:yellow+blue", "gorilla:blue", "", "mouchtik:red")
    for count in range(2, 7):
        state = showing(*piles[:count], cemetery="snake:blue " * (count > 2))
        table = table_view("gobbit", seats[:count], game_id=f"for {count}")
        await user.hears(table, update("gobbit", state, recap=True))
        if count == 4:
            after, events = GOBBIT.apply(state, Scramble((Slap(3, 2, ms=388), Slap(2, 2, ms=702))))
            await user.hears(update("gobbit", after, events=events, position=2))
        yield f"{count} players"
