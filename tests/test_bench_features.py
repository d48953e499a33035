"""The tours of `scripts/bench features` leave nothing out, and take no figure from a wrong screen."""

import argparse
import json
import pkgutil
import subprocess
import sys
from importlib import import_module

import pytest
from textual.screen import Screen

from bench.load.builds import ROOT
from bench.tour import commands, plain, screens, tourist
from bench.tour.steps import ENTER, Step
from bench.tour.timings import Route, Timing, rows_of, worst_of
from bench.tour.tourist import Cost, Tourist, WrongScreenError, lines_to
from bench.tour.windows import Window
from cardtable import cli, tui
from cardtable.commands.admin_flags import add_admin_flags
from cardtable.tui.plain.vocabulary import vocabulary
from cardtable.tui.sheets.sheet import Sheet

SCREENS_LEFT_OUT = {
    "DrillResults": "it comes only after a whole minute",
    "HostsDialog": "it searches the machine's real network, and the benchmark keeps to loopback",
    "LastingAnnouncement": "it takes a fault or another organiser, and is drawn as an Announcement is",
    "MissedDialog": "only a narrow window has it",
    "ResumeDialog": "only a touch screen has it",
}
PLAIN_COMMANDS_LEFT_OUT = {
    "clock": "it needs a rival who has thought for two minutes",
    "next": "it needs a slow game that waits, which the empty club lacks",
    "piles": "the flips of a race would be counted with its answer",
    "quit": "it ends the tour",
}


def descendants(base):
    for module in pkgutil.walk_packages(tui.__path__, f"{tui.__name__}."):
        import_module(module.name)
    found, new = set(), {base}
    while new := {child for kind in new for child in kind.__subclasses__()} - found:
        found |= new
    return {kind for kind in found if kind.__module__.startswith(tui.__name__)}


def stops(*tours):
    return [stop for tour in tours for chapter in tour.chapters for stop in chapter.everywhere()]


def test_the_tours_reach_every_screen_and_sheet():
    tours = screens.SOLO, screens.HOSTED
    named = {name for place in (*tours, *stops(*tours)) for name in place.classes.split()}
    kinds = {kind for kind in descendants(Screen) | descendants(Sheet) if ".plain." not in kind.__module__}
    meant = {
        name: [it for it in kinds if f"{it.__module__}.{it.__name__}".endswith(f".{name}")] for name in named
    }
    assert [name for name in named if len(meant[name]) != 1] == []
    reached = {base for (kind,) in meant.values() for base in kind.__mro__}
    assert {kind.__name__ for kind in kinds - reached} == set(SCREENS_LEFT_OUT)


def test_the_tour_of_plain_mode_types_every_command():
    typed = {stop.acts[-3].split()[0] for stop in stops(plain.TOUR)}
    assert vocabulary().keys() - typed == set(PLAIN_COMMANDS_LEFT_OUT)


def subcommands(parser):
    return next(it for it in parser._actions if isinstance(it, argparse._SubParsersAction)).choices


def test_the_tour_of_the_command_line_runs_every_command():
    add_admin_flags(admin := argparse.ArgumentParser())
    every = {*cli._COMMANDS, *(f"admin {action}" for action in subcommands(admin))}
    names = [command.name for command in commands.COMMANDS]
    assert every - {*names, *(name.split()[0] for name in names)} == set()


@pytest.mark.parametrize("tour", [screens.SOLO, screens.HOSTED, plain.TOUR], ids=["solo", "host", "plain"])
def test_no_two_steps_of_a_tour_share_a_name(tour):
    names = [step.name for chapter in tour.chapters for step in chapter.steps(tour.home, "stocked")]
    assert sorted(names) == sorted(set(names))


def answering(before, after):
    window = Window()
    window.feed(before)
    window.send = lambda _keys: window.feed(after)
    return Tourist(window, None, None)


async def test_a_step_counts_the_bytes_of_its_own_screen():
    step = Step("settings", "dialog", [ENTER], "Settings", hides="Lobby")
    assert (await answering(b"Lobby", b"\r\x1b[1mSettings").take(step)).sent == 13


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"Lobby", b"\rLadder"), (b"Lobby", b" Settings"), (b"Settings", b"!")],
    ids=["another came", "the last stayed", "it was there already"],
)
async def test_a_wrong_screen_gives_no_figure(monkeypatch, before, after):
    monkeypatch.setattr(tourist, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(WrongScreenError):
        await answering(before, after).take(Step("settings", "dialog", [ENTER], "Settings", hides="Lobby"))


def test_a_line_is_sought_only_in_the_list_that_has_the_keys():
    screen = "│ ▶ Learn │\n│   Rules │\n│   Drill │\n▶ Play\n  Drill\n  Settings"
    assert [lines_to(label, screen) for label in ("Learn", "Drill", "Settings")] == [0, 2, None]


def test_the_worst_dialog_is_the_median_of_its_rounds_against_the_worst_of_the_other_commit():
    def dialogs(**times):
        route = Route("solo", "free", "empty")
        return [Timing(route, name, "dialog", Cost(ms, 1000)) for name in times for ms in times[name]]

    rows = rows_of(dialogs(keys=[20, 900, 30], rules=[25] * 3), dialogs(keys=[40] * 3, rules=[60] * 3))
    worst = next(one for one in worst_of(rows) if one.figure.key == "dialog_ms")
    assert (worst.row.step, worst.figure.value, worst.figure.other) == ("keys", 30, 60)
    assert not worst.figure.missed()


def test_a_part_of_the_benchmark_runs():
    choices = "--way", "page", "--way", "cli", "--line", "free", "--club", "empty", "--step", "^code|version"
    command = [sys.executable, "-m", "bench.features", *choices, "--json"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.stdout, run.stderr
    summary = json.loads(run.stdout.splitlines()[-1])
    assert summary["failed"] == [], run.stdout
    assert [step["step"] for step in summary["steps"]] == ["code", "code, leaving", "--version"]
    assert all(step["sent"] > 0 for step in summary["steps"]) and summary["steps"][0]["wire"] > 0
