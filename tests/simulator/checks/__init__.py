"""What must always hold. To add a check, write a `Check` and list it here."""

from tests.simulator.checks.allowances import Allowances
from tests.simulator.checks.check import Check
from tests.simulator.checks.club import Alerts, DaysOff, Organising
from tests.simulator.checks.daily import Daily
from tests.simulator.checks.leftovers import Leftovers
from tests.simulator.checks.memory import Memory
from tests.simulator.checks.news import News
from tests.simulator.checks.nights import Nights
from tests.simulator.checks.offers import Offers
from tests.simulator.checks.readiness import Readiness
from tests.simulator.checks.results import RESULTS
from tests.simulator.checks.secrets import Secrets
from tests.simulator.checks.talk import Talk

CHECKS = (
    Offers,
    Readiness,
    News,
    Secrets,
    Daily,
    Memory,
    Talk,
    Leftovers,
    Allowances,
    Organising,
    Alerts,
    DaysOff,
    Nights,
    *RESULTS,
)
HOOKS = [
    name for name, value in vars(Check).items() if callable(value) and name not in ("__init__", "require")
]


class Checks:
    """Has each method of a Check, and passes it on to those that override it."""

    def __init__(self, world, others):
        checks = [*others, *(kind(world) for kind in CHECKS)]
        checks.append(world.attendance)  # last, since it forgets a game that is finished
        for name in HOOKS:
            hooks = [
                getattr(one, name) for one in checks if getattr(type(one), name) is not getattr(Check, name)
            ]
            setattr(self, name, _calling_all(world, hooks))


def _calling_all(world, hooks):
    def call(*arguments):
        try:
            for hook in hooks:
                hook(*arguments)
        except Exception:
            world.errors.note_exception()

    return call
