"""Importing a module here registers its steps. To add an action or a kind of cheat, write it with `@step`."""

from tests.simulator.steps import cheats, club, faults, lobby, moves, nights, profiles, screens, table  # noqa: F401
from tests.simulator.steps.step import KINDS, Step

__all__ = ["KINDS", "Step"]
