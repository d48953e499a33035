"""The seats show all the delay that the referee allows, which is never over half a second."""

from cardtable.net.protocol.messages import Lags
from tests.simulator import inside
from tests.simulator.checks.check import Check


class Allowances(Check):
    name = "allowances"

    def sent(self, line, lags, data):
        if not isinstance(lags, Lags) or not line.visitor:  # a line has none until its greeting is over
            return
        for seat, allowed in inside.allowances(line).items():
            shown = min(lags.round_trips_ms[seat] + 30, 500) + lags.extra_ms(seat)
            self.require(
                abs(allowed - shown) <= 1, "seat {} is allowed {} ms, and shows {}", seat, allowed, lags
            )
            self.require(allowed <= 500, "seat {} is allowed {} ms", seat, allowed)
