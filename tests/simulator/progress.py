"""The end of an evening: faults stop, the others go home or fall silent, and one player ends their game."""

from random import Random

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.protocol import intents
from tests.simulator.steps import moves
from tests.simulator.steps.cheats import rivals_of
from tests.simulator.steps.faults import mend_disk

OWN_MOVES = 0, 5, 20  # before they concede
MOST_ROUNDS = 3000
LONGEST_RETRY_SECONDS = 340


def bring_to_an_end(world):
    chance = Random(f"end:{world.mix.seed}")
    mend_disk(world.windows[0], chance)
    for window in world.windows:
        if window.line:
            window.line.lagging = False
            world.stirred(window.line)
    world.wait(4)
    world.checks.calmed()
    seated = [one for one in world.windows if one.table and one.table.you is not None and not one.has_screen]
    last = chance.choice(seated) if seated else None
    silent = rivals_of(last) if last and chance.random() < 0.5 else []
    for window in world.windows:
        if window is not last and window not in silent:
            _go_home(window, chance)
    if last:
        _play_alone(last, chance, silent)
    for window in filter(None, [last, *silent]):
        _go_home(window, chance)
    _check_that_all_close(world)
    world.servers.state = "up"
    world.wait(LONGEST_RETRY_SECONDS)
    world.checks.gone_home()
    world.skip(DAY_SECONDS + 61)
    world.wait(10)
    world.checks.closed_down()


def _go_home(window, chance):
    if window.table and not window.has_screen and chance.random() < 0.5:
        window.act(window.table.offered(intents.LeaveTable), window.table)
        window.world.settle()
    window.lose_line()
    if window.has_screen:
        window.quit()


def _play_alone(window, chance, silent):
    """Against rivals who stay and are `silent`, they never concede a game of turns."""
    world, moves_left = window.world, chance.choice(OWN_MOVES)
    world.wait(1)
    if silent and (table := window.table):
        if table.status != "playing" or table.seats[table.you].conceded:
            return
        if table.setup.game == "cubirds":
            moves_left = MOST_ROUNDS
        world.note("games played to the end against silent rivals")
    for _ in range(MOST_ROUNDS):
        table = window.table
        if world.failure or not table or table.status == "over" or table.you is None:
            return
        action = table.offered(intents.AnswerProposal, allow=True) if table.status == "waiting" else None
        if not action and table.status == "waiting" and table.proposal:  # new terms wait for someone absent
            absent = (table.offered(intents.ClearSeat, seat=seat) for seat in table.proposal.waiting_for)
            action = next(filter(None, absent), None)
        action = action or table.offered((intents.StartGame, intents.Ready, intents.CallClock))
        action = action or (table.paused and table.offered(intents.Pause, on=False))
        if action := action or (moves_left <= 0 and table.offered(intents.Concede)):
            window.act(action, table)
        elif moves.has_turn(window):
            moves.move(window, chance)
        elif table.setup.turn_days and _waits_for_a_person(window):
            world.skip(DAY_SECONDS * table.setup.turn_days)
        elif silent and _waits_for_a_person(window) and table.setup.game == "cubirds":
            world.stride(30)
        moves_left -= 1
        world.wait(2)
        world.checks.stepped()
    world.fail("progress", f"{window} is alone, and cannot bring this table to an end: {window.table}")


def _waits_for_a_person(window):
    position = window.session.position
    seat = position and window.table.seats[position.turn]
    return seat and not seat.bot and not seat.conceded


def _check_that_all_close(world):
    limits, tables = world.host.limits, world.host.lobby.tables.by_code
    world.wait(limits.answer_seconds + 1)
    for _ in range(5):  # one may be opened meanwhile, to settle a game that was abandoned
        world.skip(limits.abandon_seconds + 1)
        world.wait(30, until=lambda: not tables)
        world.checks.stepped()
        if not tables:
            return
    world.fail("progress", f"everyone has gone, and these tables stay open: {list(tables)}")
