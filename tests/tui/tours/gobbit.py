import random

from msgspec.structs import replace

from cardtable.bots.gobbit.drill import Drill
from cardtable.bots.gobbit.exercises import Kind, exercise
from cardtable.net.protocol.messages import Lags, RaceView, SeatTally, SeatView
from cardtable.rules.gobbit import GOBBIT, Scramble
from cardtable.rules.gobbit.events import RoundWon
from cardtable.rules.gobbit.judge import right_slaps
from cardtable.rules.gobbit.moves import Slap
from cardtable.tui.gobbit.drill import DrillResults, DrillScreen
from cardtable.tui.screens import routes
from cardtable.tui.screens.keys import KeysDialog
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
    after, events = GOBBIT.apply(
        call, Scramble(tuple(Slap(n, "cemetery", ms=500 + 70 * n) for n in (1, 0, 3)))
    )
    await user.hears(update("gobbit", after, events=events, position=4))
    yield "the call"
    won = {"events": [RoundWon(2, 5, False)], "race": RaceView(5, (), TALLIES)}
    await user.hears(update("gobbit", showing(*[""] * 8), position=5, **won))
    yield "tallies"
    await user.hears(update("gobbit", replace(call, phase="over", winners=(2,)), position=6, **won))
    await user.hears(replace(table, status="over"))
    await user.until(lambda: type(user.app.screen).__name__.startswith("Result"))
    await user.settle()
    yield "gobbit result"


async def small_tables(user, counts=range(2, 7)):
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
    for count in counts:
        state = showing(*piles[:count], cemetery="snake:blue " * (count > 2))
        table = table_view("gobbit", seats[:count], game_id=f"for {count}")
        await user.hears(table, update("gobbit", state, recap=True))
        if count == 4:
            after, events = GOBBIT.apply(state, Scramble((Slap(3, 2, ms=388), Slap(2, 2, ms=702))))
            await user.hears(update("gobbit", after, events=events, position=2))
        yield f"{count} players"


async def drill(user):
    bests = {"drill_right": 9, "slap_ms": 640, "slap_errors": 1, "call_ms": 712, "call_errors": 0}
    user.app.change_settings(bests=bests)
    user.app.post_message(routes.OpenDrill("gobbit", seed=1))
    await user.until(lambda: isinstance(user.app.screen, DrillScreen))
    await user.settle()
    yield "drill"
    run, chance = Drill(random.Random(1), bests), random.Random(1)
    for kind, ms in zip([*Kind] * 3, range(520, 1000, 40), strict=True):
        dealt = exercise(kind, chance)
        wanted = right_slaps(GOBBIT.view(dealt.after, 0), 0)
        run.slapped(dealt, replace(wanted[0], ms=ms)) if wanted and ms != 720 else run.waited(dealt)
    await user.app.push_screen(DrillResults(run, print, print))
    await user.settle()
    yield "drill's results"
    await user.press("escape", "q")


async def keys(user):
    await user.app.push_screen(KeysDialog())
    await user.press("right", "right")
    yield "key layouts"
    await user.press("escape")


async def practice(user):
    """The drill, then small tables played with the left hand."""
    for part in (drill(user), keys(user), small_tables(user, (2, 4))):
        async for name in part:
            yield name
