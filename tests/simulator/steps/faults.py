"""What the world does: time passes, lines lag and drop, the disk fails, and the host is killed."""

from cardtable.net.clock import DAY_SECONDS
from tests.simulator.steps.step import step

# Time


@step(14, steady=True)
def moment(window, chance):
    window.world.wait(chance.choice([0.02, 0.1, 0.3, 0.6, 1.2, 2.5]))


@step(0.5)
def lull(window, chance):
    window.world.wait(chance.choice([7, 13, 22, 35]))


@step(0.08)
def minutes(window, chance):
    window.world.skip(chance.choice([65, 200, 2000]))


@step(0.08)
def days(window, chance):
    window.world.skip(DAY_SECONDS * chance.choice([0.5, 1.1, 1.1, 3.1, 8, 40]))


# Lines


def _is_lagging(window):
    return window.line and window.line.lagging


def _has_own_line(window):
    return window.line and window.device.door != "solo"


@step(12, lambda window: not window.line, steady=True)
def connect(window, chance):
    """A person who types the command again seldom adds a code."""
    window.connect(window.way_back if chance.random() < 0.3 else None)


@step(0.3, _has_own_line)
def drop(window, chance):
    window.lose_line()


@step(0.15, _has_own_line)
def drop_silently(window, chance):
    window.lose_line(silently=True)


@step(0.2, lambda window: _has_own_line(window) and not window.has_screen)
def reload(window, chance):
    window.shut()
    window.connect(chance.choice([None, window.way_back]))


def _is_awaited(window):
    table = window.table
    return table and not window.has_screen and (table.you in table.unready or (table.watchers and table.you))


@step(0.6, _is_awaited)
def drop_while_awaited(window, chance):
    """In a ready check, or with a spectator who could have the seat."""
    window.lose_line()


@step(1, _has_own_line)
def lag(window, chance):
    window.line.lagging = True


@step(2, _is_lagging, steady=True)
def catch_up(window, chance):
    window.line.lagging = False
    window.world.stirred(window.line)


@step(4, lambda window: _is_lagging(window) and window.line.to_host, steady=True)
def reach_host(window, chance):
    window.world.deliver(window.line, to_host=1)


@step(4, lambda window: _is_lagging(window) and window.line.to_window, steady=True)
def reach_window(window, chance):
    window.world.deliver(window.line, to_window=chance.randint(1, 3))


@step(2, _has_own_line)
def ping(window, chance):
    for ms in chance.choice([[1], [30], [30, 30, 30, 330, 900], [900]]):  # the third loses packets
        window.line.measure(ms)


# The disk and the host


@step(0.5)
def slow_disk(window, chance):
    window.world.host.disk.delay = chance.choice([0.05, 0.4, 1.5])


@step(0.25)
def fill_disk(window, chance):
    window.world.host.disk.full = True


@step(2.5, lambda window: not window.world.host.disk.sound, steady=True)
def mend_disk(window, chance):
    disk = window.world.host.disk
    disk.delay, disk.full = 0, False


@step(0.08)
def kill(window, chance):
    window.world.host.kill(commit=chance.random() < 0.5)
    _start_again(window.world, chance)


@step(0.4, lambda window: window.world.host.database.busy)
def kill_while_writing(window, chance):
    kill(window, chance)


@step(0.04)
def stop(window, chance):
    window.world.host.stop()
    _start_again(window.world, chance)


def _start_again(world, chance):
    world.clock.now += chance.choice([1, 60, DAY_SECONDS])
    world.host.start()
