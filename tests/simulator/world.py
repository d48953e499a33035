"""A host, the windows of its visitors, the lines between them, and the passing of time."""

from collections import Counter

from tests.simulator.alert_servers import SimulatedServers
from tests.simulator.attendance import Attendance
from tests.simulator.checks import Checks
from tests.simulator.checks.errors import Errors
from tests.simulator.deals import Deals
from tests.simulator.host import Host
from tests.simulator.loop import SimulatedLoop
from tests.simulator.stored import StoredGames
from tests.simulator.window import Window

STRIDE_SECONDS = 5


class World:
    def __init__(self, mix, clock, folder, onlookers):
        """`onlookers` are told what the checks are told."""
        self.mix, self.clock, self.folder = mix, clock, folder
        self.failure = None  # the first: the check's name, and what it found
        self.windows = [Window(self, number, device) for number, device in enumerate(mix.devices)]
        self.servers = SimulatedServers(self)
        self.host = Host(self, folder)
        self.stored = StoredGames(self.host)
        self.screens_loop = SimulatedLoop(clock)
        self.deals, self.attendance = Deals(self), Attendance(self)
        self.events = Counter()  # for the summary
        self.errors = Errors(self)
        self.checks = Checks(self, [self.errors, *onlookers])
        self._stirred = {}  # the lines that have frames waiting, as a set that keeps its order

    def fail(self, check, finding):
        """It does not raise: the host may be the caller, and would take the exception for its own."""
        self.failure = self.failure or (check, finding)

    def note(self, event):
        self.events[event] += 1

    def stirred(self, line):
        self._stirred[line] = None

    def settle(self):
        """Everything happens that needs no time to pass, and no lagging line to deliver."""
        while self.host.loop.run() | self.screens_loop.run() or self._stirred:
            stirred, self._stirred = self._stirred, {}
            for line in stirred:
                if not line.lagging:
                    self.deliver(line, to_host=len(line.to_host), to_window=len(line.to_window))
        self.deals.look()
        self.checks.settled()

    def deliver(self, line, to_host=0, to_window=0):
        """At most so many frames each way."""
        for _ in range(to_host):
            line.deliver_to_host()
        self.screens_loop.enter()
        for _ in range(to_window):
            line.deliver_to_window()

    def wait(self, seconds, until=lambda: False):
        clock, end = self.clock, self.clock.now + seconds
        self.settle()
        while clock.now < end and not until():
            clock.now = max(clock.now, min(end, self.host.loop.next_due, self.screens_loop.next_due))
            self.settle()

    def stride(self, seconds):
        """A while in a few long steps, in which a race that is being run costs little."""
        for passed in range(0, seconds, STRIDE_SECONDS):
            self.skip(min(STRIDE_SECONDS, seconds - passed))

    def skip(self, seconds):
        """A long while at one stroke, after which every timer rings late."""
        self.clock.now += seconds
        self.settle()
