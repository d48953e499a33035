"""What a check is told. It overrides what it needs."""


class Check:
    name = ""

    def __init__(self, world):
        self.world = world

    def require(self, holds, finding, *values):
        """`finding` is formatted with `values` only if it does not hold."""
        if not holds:
            self.world.fail(self.name, finding.format(*values))

    def arriving(self, line, intent, seen):
        """The host is about to handle it. `seen` is the view that offered it to its sender, if one did."""

    def handled(self, line, intent, refusal):
        """The host has done what it does at once. `refusal` is the reason, or None."""

    def sent(self, line, message, data):
        """The host is sending it, as these bytes."""

    def started(self):
        """The host has read its store."""

    def ended(self):
        """The host was killed, or has stopped."""

    def stepped(self):
        """A step is over."""

    def calmed(self):
        """The story is over, the faults have stopped, and everyone is still here."""

    def settled(self):
        """All has happened that needs no time to pass."""

    def dealt(self, deal):
        """The store has a new game at a host."""

    def finished(self, deal):
        """The store has its end."""

    def alerting(self, way, target, alert, taken):
        """The host is handing it to a server."""

    def gone_home(self):
        """Everyone has been away for some minutes, in which the alert servers were up."""

    def closed_down(self):
        """Everyone has gone home, and a day has passed since the last table closed."""
