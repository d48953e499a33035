"""Runs one seed's story: made up as it goes, or given."""

import os
import tempfile
from bisect import bisect
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

from tests.simulator.determinism import simulated_chance
from tests.simulator.loop import Clock
from tests.simulator.mix import Mix
from tests.simulator.narrator import Narrator
from tests.simulator.progress import bring_to_an_end
from tests.simulator.screens import screens_in
from tests.simulator.steps import KINDS, Step
from tests.simulator.tally import Tally, Teller
from tests.simulator.world import World

IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
EMPHASES = 0, 0.3, 1, 1, 1, 3  # an evening with none of one thing and much of another goes further
STEADY_EMPHASES = 0.2, 1, 1


@dataclass
class Evening:
    seed: int
    screens: bool
    story: list  # the steps that were taken
    failure: tuple | None  # the check's name, and what it found
    tally: Tally
    told: list  # the story in words, if they were asked for


def run(seed, steps, screens=False, narrated=False):
    """`steps` is how many to make up, or a list of them."""
    story, tally, told = [], Tally(), []
    narrator = Narrator(told)
    with simulated_world(Mix(seed, screens), [Teller(tally), *[narrator] * narrated]) as world:
        try:
            for step in _made_up(world, steps) if isinstance(steps, int) else steps:
                window = world.windows[step.window % len(world.windows)]
                if not KINDS[step.kind].applies(window):
                    continue
                story.append(step)
                if narrated:
                    narrator.begin(step, window)
                _take(step, window)
                if world.failure:
                    break
            else:
                told += ["The faults stop, and all but one player go home or fall silent."] * narrated
                bring_to_an_end(world)
        except Exception:
            world.errors.note_exception()
    tally.count_story(story)
    tally.events.update(world.events)
    return Evening(seed, screens, story, world.failure, tally, told)


@contextmanager
def simulated_world(mix, onlookers):
    with ExitStack() as undo:
        folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="cardtable-", dir=IN_MEMORY)))
        undo.enter_context(simulated_chance(mix.seed))
        world = World(mix, Clock(), folder, onlookers)
        undo.enter_context(world.errors.reading_the_log())
        if mix.screens:
            undo.enter_context(screens_in(world))
        world.host.start()
        undo.callback(world.host.remove)
        yield world


def _take(step, window):
    world = window.world
    world.screens_loop.enter()
    KINDS[step.kind].take(window, Random(step.dice))
    world.settle()
    world.checks.stepped()


def _made_up(world, count):
    chance, names = Random(f"steps:{world.mix.seed}"), sorted(KINDS)
    kinds = [KINDS[name] for name in names]
    weights = [kind.weight * chance.choice(STEADY_EMPHASES if kind.steady else EMPHASES) for kind in kinds]
    weights = [
        0 if kind.screens and not world.mix.screens else w for kind, w in zip(kinds, weights, strict=True)
    ]
    limits = list(accumulate(weights))
    while count:
        index = bisect(limits, chance.random() * limits[-1])
        if able := list(filter(kinds[index].applies, world.windows)):
            count -= 1
            yield Step(names[index], chance.choice(able).number, chance.randrange(10_000))
