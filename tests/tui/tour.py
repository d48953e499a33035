"""Every screen at its fullest: whole tables, the longest names and the longest rows."""

import msgspec
from msgspec.structs import replace

from cardtable.bots.cubirds.hint import Hint
from cardtable.bots.kinds import Judgement
from cardtable.net.protocol import messages
from cardtable.net.protocol.messages import Lags, RaceView, SeatTally, SeatView, TableSummary
from cardtable.net.protocol.payloads import as_payload
from cardtable.rules.cubirds import CUBIRDS, Lay, Options
from cardtable.rules.cubirds.cards import Species
from cardtable.rules.gobbit import GOBBIT, Scramble
from cardtable.rules.gobbit.events import RoundWon
from cardtable.rules.gobbit.moves import Slap
from cardtable.rules.record import Record, write_record
from tests.support.app import table_view, update
from tests.support.positions import birds_table, showing

NAMES = [
    "Maximiliane-Wolfgang",
    SeatView("Bix", "hard"),
    "漢字の名前がとても長いプレイヤーさんです",
    SeatView("[/x][@click=app.quit", away=True, covered=True),
    *(f"Player number {n:06}" for n in range(4)),
]
LONGEST_ROW = "robin " + "warbler " * 4 + "robin " * 3 + "magpie " * 3 + "parrot duck toucan owl flamingo"
FULL_HAND = "flamingo flamingo owl toucan duck parrot magpie" + " warbler" * 10 + " robin" * 10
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


async def lobby(user):
    tables = [
        TableSummary(code, game, status, (NAMES[0], NAMES[2]), 1, 4, yours=code == "DIKU")
        for code, game, status in (
            ("DIKU", "gobbit", "playing"),
            ("BOMA", "cubirds", "waiting"),
            ("LEPO", "gobbit", "playing"),
        )
    ]
    await user.hears(messages.LobbyView(tuple(tables), 3, tuple(NAMES[4:] * 9), 36))
    yield "lobby"
    for name, keys in {
        "new table": ["down", "down", "enter", "up", "up", "up", "up"],
        "new table of gobbit": ["up", "up", "up", "up", "right", "down", "down", "down", "down"],
        "dropped list": ["space", "down"],
        "code": ["escape", "escape", "down", "enter"],
        "learn": ["escape", "down", "enter"],
        "settings": ["escape", "o"],
        "keys": ["up", "enter"],
    }.items():
        await user.press(*keys)
        yield name
    await user.press("escape", "escape")
    seats = (*NAMES[:6], None, None)
    waiting = table_view(
        "gobbit", seats, status="waiting", options={"expert": True}, watchers=tuple(NAMES[4:])
    )
    await user.hears(waiting, messages.Said(NAMES[0], "Hello " * 33))
    yield "waiting room"


async def cubirds(user):
    rows = (LONGEST_ROW, "duck owl toucan", "magpie magpie parrot", "duck robin toucan")
    collections = ("owl owl owl magpie magpie", "duck parrot toucan magpie robin warbler", "duck")
    state = birds_table(rows=rows, hands=(FULL_HAND, *["duck"] * 4), collections=collections, lay="all")
    table = table_view("cubirds", NAMES[:5], watchers=("Eve",))
    await user.hears(table, update("cubirds", state, clock_ms=None, recap=True))
    yield "cubirds"
    await user.press("1")
    yield "cubirds capture"
    hint = Hint({"lay": "warbler", "row": 0, "side": "right"}, "lay_denies", Species.WARBLER, 10, 0, 2)
    await user.hears(messages.HintGiven(1, as_payload(hint)))
    yield "hint"
    state, events = CUBIRDS.apply(state, Lay(Species.FLAMINGO, 0, "left"))
    await user.hears(update("cubirds", state, events=events, position=2))
    yield "cubirds flock"
    for name, keys in {
        "table menu": ["escape"],
        "chat": ["escape", "t", *"Hi"],
        "log": ["escape", "l"],
        "rules": ["escape", "?"],
    }.items():
        await user.press(*keys)
        yield name
    await user.press("escape")
    over = replace(state, phase="over", winners=(0, 2, 4))
    await user.hears(update("cubirds", over, position=3), replace(table, status="over"))
    await user.until(lambda: type(user.app.screen).__name__ == "ResultDialog")
    await user.settle()
    yield "cubirds result"
    await user.press("down", "enter")
    await user.hears(*reviewed_game())
    yield "review"


def reviewed_game():
    state, moves, judged = CUBIRDS.deal(Options(), 2, 7), [], []
    while legal := CUBIRDS.legal_moves(state):
        if state.turn == 0:
            chance = 0.2 + len(judged) * 7 % 11 / 20
            verdict = Judgement(chance, chance + len(judged) % 7 / 50, msgspec.to_builtins(legal[-1]))
            judged.append(messages.ReviewedMove(len(moves), verdict))
        moves.append(legal[0])
        state, _ = CUBIRDS.apply(state, legal[0])
    record = Record(format=1, game="cubirds", players=["Ada", "Bix"], seed=7, moves=moves)
    return messages.RecordGiven("cubirds", write_record(record)), messages.Review(
        "cubirds", 0, len(judged), tuple(judged)
    )


async def gobbit(user):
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


TOURS = {"lobby": lobby, "cubirds": cubirds, "gobbit": gobbit}
