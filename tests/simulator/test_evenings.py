"""Fixed seeds pass every check, get far enough to mean something, and repeat exactly."""

import os
import re
import subprocess
import sys
from typing import get_args

import pytest

from cardtable.net.protocol.intents import Intent
from tests.simulator.evening import run
from tests.simulator.shrink import report, shortest
from tests.simulator.steps import KINDS
from tests.simulator.tally import Tally


def passing(seeds, steps, screens=False):
    tally = Tally()
    for seed in seeds:
        evening = run(seed, steps, screens)
        assert not evening.failure, report(shortest(evening))
        tally.add(evening.tally)
    return tally


@pytest.mark.parametrize("first", [100, 110])
def test_every_check_holds(first):
    passing(range(first, first + 8), 1000)


def test_a_profile_is_deleted_while_its_deal_waits_for_the_disk():
    passing([7176], 1000)


def test_evenings_send_every_intent_and_finish_both_games():
    tally = passing(range(21), 1000)
    assert {kind.__name__ for kind in get_args(Intent)} == set(tally.accepted + tally.refused)
    assert tally.events["games finished: cubirds, played out"]
    assert tally.events["games finished: gobbit, played out"]
    assert tally.events["games dealt: at a table used before"]
    assert tally.events["games finished: rated"] > 16
    assert all(tally.steps[kind] for kind in KINDS if kind.startswith("cheat_"))
    assert tally.steps["kill_while_writing"] and tally.steps["fill_disk"]


@pytest.mark.parametrize("first", [0, 2])
def test_random_keys_crash_neither_the_app_nor_plain_mode(first):
    tally = passing(range(first, first + 2), 300, screens=True)
    assert tally.events["intents from the app"] and tally.events["intents from plain mode"]


def test_two_slaps_on_one_line_at_the_end_of_a_plain_lesson():
    passing([9036], 300, screens=True)


def test_a_table_of_gobbit_closes_before_its_first_frame():
    passing([9121], 300, screens=True)


def test_a_seed_gives_the_same_frames_in_another_process():
    program = "from tests.simulator.evening import run; print([run(n, 500).tally.checksum for n in range(3)])"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    there = subprocess.run(
        [sys.executable, "-c", program], env=env, capture_output=True, text=True, check=True
    )
    assert there.stdout.strip() == str([run(seed, 500).tally.checksum for seed in range(3)])


def test_a_story_replays_its_evening():
    evening = run(1, 500)
    assert run(1, evening.story).tally.checksum == evening.tally.checksum


def test_the_command_sums_up_its_run():
    command = [sys.executable, "-m", "tests.simulator", "--seeds", "2", "--steps", "50", "--jobs", "2"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert re.search(r"^steps +100$", output, re.MULTILINE) and "0 failed" in output
