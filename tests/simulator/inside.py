"""All that the checks read of the host's own objects. For the rest they go by frames and the database."""

import gc
from functools import partial
from types import CellType, FunctionType, MethodType

from cardtable.net.table import view
from cardtable.net.table.life_cycle import BETWEEN_GAMES
from cardtable.net.table.runner import TableRunner

_PARTS_OF_A_TABLE = ("cardtable.net.table", "cardtable.net.clock", "cardtable.net.race")
_NOT_PARTS = ("Services", "Player")


def current_view(line):
    """What the line would be sent if its table were announced now. None if it is at no table."""
    table = line.visitor and line.visitor.table
    if not table:
        return None
    return view.personal(
        table.state, view.public(table.state), table.seating.seat_of(line.visitor), line.visitor
    )


def company(line):
    """The visitors at the line's table, and anyone whom its players are being asked to let in."""
    table = line.visitor.table
    return [table.state.newcomer, *(visitor for _, visitor in table.seating.audience())]


def public_view(host, code):
    table = host.lobby.tables.by_code.get(code)
    return table and view.public(table.state)


def position(line):
    """Of the game on the line's table, if there is one."""
    match = line.visitor.table and line.visitor.table.state.match
    return match.progress.position if match else None


def allowances(line):
    """By seat, in the race on the line's table."""
    lags = line.visitor.table.state.match._race._referee.lags
    return {seat: lag.allowance for seat, lag in lags.items()}


def uptime(host):
    """The stored one can be far behind, on a disk that fails."""
    return host.lobby.services.uptime.now()


def is_open(host, game_id):
    return host.lobby.tables.of_game(game_id) is not None


def is_dealt(line):
    return line.visitor.table.state.phase not in BETWEEN_GAMES


def timers_and_tasks_of(tables, loop):
    """Those of the loop's that lead to one of these tables through nothing but a table's own parts."""
    tasks = [task for task in loop.tasks if "/net/table/" in task.get_coro().cr_code.co_filename]
    held = {timer: [timer._callback, *timer._args] for timer in loop.timers}
    held |= {task: list(task.get_coro().cr_frame.f_locals.values()) for task in tasks}
    targets = {id(part) for table in tables for part in (table, table.state, table.seating)}
    return [work for work, objects in held.items() if _reaches(objects, targets)]


def _reaches(objects, targets):
    met = set()
    while objects:
        one = objects.pop()
        if id(one) in targets:
            return True
        if id(one) not in met and not isinstance(one, TableRunner):
            met.add(id(one))
            objects += _held_by(one)
    return False


def _held_by(one):
    if isinstance(one, FunctionType):
        return one.__closure__ or ()
    kind = type(one)
    is_part = kind.__module__.startswith(_PARTS_OF_A_TABLE) and kind.__name__ not in _NOT_PARTS
    return gc.get_referents(one) if is_part or kind in (CellType, MethodType, partial, tuple, dict) else ()


def seat_of(line):
    """The header at its table and the number of its seat, if it has one. A view may not yet have said so."""
    table = line.visitor and line.visitor.table
    number = table.seating.seat_of(line.visitor) if table else None
    return None if number is None else (table.state.header, number)


def sitters(host):
    return filter(None, map(seat_of, host.lines))


def header(line):
    return line.visitor and line.visitor.table and line.visitor.table.state.header


def is_running(line):
    match = line.visitor.table.state.match
    return match and match.running


def has_conceded(line):
    return seat_of(line)[1] in line.visitor.table.state.conceded


def has_writes(host):
    tables = host.lobby.tables
    return host.database.busy or any(
        table.has_writes for table in (*tables.by_code.values(), *tables._closing)
    )


def why_unrated(host, game_id):
    table = host.lobby.tables.of_game(game_id)
    return table and table.state.header.unrated
