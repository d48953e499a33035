"""Runs the tours on one build. `python -m` this, with a Plan as JSON, reports their Timings."""

import asyncio
import contextlib
import itertools
import re
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import msgspec

from bench.load.turns import pass_turn, report, wait_for_turn
from bench.tour import clubs, commands, plain, screens, ways
from bench.tour.steps import Club, Kind, Step
from bench.tour.timings import Route, Timing
from bench.tour.tourist import Cost, Tourist, WrongScreenError
from bench.tour.ways import Line, Way

START = "first screen"


@dataclass(frozen=True)
class Plan:
    ways: Sequence[Way] = get_args(Way)
    lines: Sequence[Line] = get_args(Line)
    clubs: Sequence[Club] = get_args(Club)
    every_route: bool = False
    steps: str = ""  # a pattern for their names
    rounds: int = 1
    shelf: str | None = None  # the folder that keeps stocked clubs between runs

    def routes(self) -> Iterator[Route]:
        for club, way, line in itertools.product(self.clubs, self.ways, self.lines):
            # The stocked club has all that the empty one sends, and compression matters on a thin line.
            adds_little = (line, club) == ("thin", "empty") or (way, line) == ("ssh-C", "free")
            if (line == "free" or way not in ("solo", "cli")) and (self.every_route or not adds_little):
                yield Route(way, line, club)

    def wants(self, name: str) -> bool:
        return bool(re.search(self.steps, name, re.IGNORECASE))


class _Run:
    """One tour by one route. After a wrong screen it goes on from the next chapter, on a fresh folder."""

    def __init__(self, plan: Plan, route: Route, folders: clubs.Clubs) -> None:
        self._plan, self._route, self._folders = plan, route, folders
        self._stocked = route.club == "stocked"
        self.timings: list[Timing] = []

    async def go(self) -> None:
        if self._route.way == "cli":
            await self._run_commands()
            return
        tour = {"solo": screens.SOLO, "plain": plain.TOUR}.get(self._route.way, screens.HOSTED)
        every = ([*stop.steps(tour.home, self._route.club)] for stop in tour.chapters)
        chapters = [steps for steps in every if any(self._plan.wants(step.name) for step in steps)]
        if chapters or self._plan.wants(START):
            await self._visit(tour.home, chapters)
        while chapters:
            await self._visit(tour.home, chapters)

    async def _visit(self, home: str, chapters: list[list[Step]]) -> None:
        """Takes chapters off the list, until one goes wrong."""
        async with contextlib.AsyncExitStack() as stack:
            tourist, began = await self._set_out(stack)
            try:
                self._note(START, "start", await tourist.arrive(home, began))
            except WrongScreenError as error:
                self._note(START, "start", error)
                chapters.clear()
            while chapters:
                await pass_turn()
                for step in chapters.pop(0):
                    try:
                        self._note(step.name, step.kind, await tourist.take(step))
                    except WrongScreenError as error:
                        self._note(step.name, step.kind, error)
                        return

    async def _set_out(self, stack: contextlib.AsyncExitStack) -> tuple[Tourist, float]:
        way, line, _ = self._route
        host = ways.host_for(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        self._folders.fill(host.folder, self._stocked)
        if way != "solo":
            return await stack.enter_async_context(ways.at_host(host, way, line))
        if self._stocked:
            clubs.give_to_solo(host.folder)
        return await stack.enter_async_context(ways.alone(host.folder))

    async def _run_commands(self) -> None:
        if not any(self._plan.wants(command.name) for command in commands.COMMANDS):
            return
        with tempfile.TemporaryDirectory() as scratch:
            host = ways.host_for(Path(scratch))
            self._folders.fill(host.folder, self._stocked)
            async for name, outcome in commands.run(host, self._stocked, self._plan.wants):
                self._note(name, "command", outcome)
                await pass_turn()

    def _note(self, name: str, kind: Kind, outcome: Cost | WrongScreenError) -> None:
        if isinstance(outcome, WrongScreenError):
            self.timings.append(Timing(self._route, name, kind, None, str(outcome)))
        elif self._plan.wants(name):
            self.timings.append(Timing(self._route, name, kind, outcome))


async def _measure(plan: Plan) -> list[Timing]:
    await wait_for_turn()
    timings = []
    with tempfile.TemporaryDirectory() as scratch:
        folders = clubs.Clubs(Path(plan.shelf or scratch))
        for route in [*plan.routes()] * plan.rounds:
            began, run = time.monotonic(), _Run(plan, route, folders)
            await run.go()
            timings += run.timings
            print(f"{route}: {len(run.timings)} steps, {time.monotonic() - began:.0f} s", file=sys.stderr)
    return timings


if __name__ == "__main__":
    with contextlib.suppress(asyncio.CancelledError, KeyboardInterrupt):
        report(asyncio.run(_measure(msgspec.json.decode(sys.argv[1], type=Plan))))
