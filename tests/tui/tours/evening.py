from msgspec.structs import replace

from cardtable.net.protocol import club_messages, messages
from cardtable.rules.cubirds.events import Drew
from cardtable.rules.gobbit.events import RoundWon
from tests.support.app import table_view, update
from tests.support.evening import ADA, BIRDS, BIX, BOB, FRIENDS, SCORE, finish, greet
from tests.support.positions import showing
from tests.tui.tours.gobbit import TALLIES
from tests.tui.tours.names import NAMES


async def tour(user):
    await greet(user)
    await user.hears(table_view("cubirds", [ADA, BOB, BIX, None], status="waiting", rated=True))
    yield "a new table"
    await user.press("i")
    people = (club_messages.Person("Dee", "dee"), club_messages.Person(NAMES[0], "max", "playing", "gobbit"))
    await user.hears(club_messages.PeopleFound("", people))
    yield "invitation"
    await user.press("escape")
    seats = (NAMES[0], replace(BIX, auto=False), *NAMES[2:4], replace(BOB, head_start_ms=150), NAMES[5])
    full = table_view("gobbit", [*seats, None, None], status="waiting", options={"expert": True})
    full = replace(full, watchers=tuple(NAMES[4:]), watcher_speakers=tuple("wxyz"), unrated="head_start")
    await user.hears(full, messages.Said(NAMES[0], "Hello " * 33))
    yield "waiting room"
    await user.press("2")
    yield "a seat"
    await user.press("down", "enter")
    yield "a bot's strength"
    for game in (racing(user, full), taking_turns(user)):
        async for name in game:
            yield name


async def racing(user, waiting):
    seats = (*waiting.seats[:6], *map(messages.SeatView, NAMES[6:]))
    score = (*SCORE, *(messages.ScoreLine(seat.name, "", 1, {}) for seat in seats))
    table, state = replace(waiting, status="playing", seats=seats, score=score), showing(*[""] * 8)
    await user.hears(replace(table, unready=(0, 4), countdown_ms=0), update("gobbit", state, recap=True))
    yield "ready check"
    await user.hears(replace(table, countdown_ms=0))
    yield "count-down"
    await user.hears(replace(table, paused=True, paused_by=4))
    yield "pause"
    won = {"events": [RoundWon(2, 5, False)], "race": messages.RaceView(4, (), TALLIES)}
    await finish(user, replace(table, games_played=4), state, (2,), **won)
    yield "a full table's result"


async def taking_turns(user):
    slow = replace(FRIENDS, setup=replace(FRIENDS.setup, turn_days=3))
    missed = update("cubirds", BIRDS, events=[Drew(1, 2), Drew(2, 2)], recap=True, clock_ms=200_000_000)
    await user.hears(slow, messages.Missed(2), missed)
    await user.settle()
    yield "a slow game"
    table = replace(FRIENDS, game_id="next")
    asked = replace(table, take_back=messages.TakeBackRequest(1, 1, (0, 2), 30_000))
    await user.hears(asked, update("cubirds", BIRDS, recap=True))
    yield "a take-back"
    await user.hears(table)
    await user.press("escape")
    yield "the table's menu"
    await user.press("escape")
    changes = (1523, 1561, True), (1610, 1588, False), (1480, 1466, False)
    ratings = tuple(club_messages.RatingChange(seat, *change) for seat, change in enumerate(changes))
    await user.hears(club_messages.RatingsChanged("next", ratings), messages.Said("Bob", "Well played!"))
    await finish(user, replace(table, seats=(ADA, replace(BOB, wants_rematch=True), table.seats[2])))
    yield "between games"
