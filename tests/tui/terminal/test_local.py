import asyncio
import os
import re
import shlex
import signal
import sys
import termios
import threading

import pytest

from tests.support.doors import PROBE
from tests.support.host import CARDTABLE
from tests.support.terminal import Terminal


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT])
async def test_a_local_terminal_survives_latin_1_and_is_restored_after_a_signal(ending, tmp_path):
    env = {"TEXTUAL_SCREENSHOT": "0", "TEXTUAL_SCREENSHOT_LOCATION": str(tmp_path), "TEXTUAL": "devtools"}
    with Terminal(PROBE, env=env) as terminal:
        await terminal.shows("ready")
        terminal.type(b"\xe9")
        await terminal.shows("<é>")
        terminal.resize(100, 30)
        await terminal.shows("100x30")
        terminal.process.send_signal(ending)
        assert await terminal.exit_status() == 0
        assert terminal.text == "None"
        assert terminal.modes == terminal.modes_before
    assert list(tmp_path.iterdir()) == []


async def shell(terminal, command):
    await terminal.shows("shell>")
    terminal.type(f"{command}\r")


def bash():
    return Terminal(["bash", "--norc", "-i"], size=(200, 24), env={"PS1": "shell> ", "HISTFILE": os.devnull})


async def pid_of_probe(terminal):
    await terminal.shows("ready")
    terminal.type("P")
    await terminal.shows(";")
    return int(re.search(r"pid=(\d+);", terminal.text)[1])


async def test_quitting_on_a_slow_link_leaves_no_answer_or_click_for_the_shell():
    then_read = f'{shlex.join(PROBE)}; read line; echo "read<$line>"'
    with Terminal(["sh", "-c", then_read]) as terminal:
        await terminal.shows("ready")
        terminal.type("A")
        await terminal.shows("answer")
        late = []

        def answer_late(answer):
            late.append(threading.Timer(0.3, terminal.type, [f"\x1b[<0;1;1m{answer}"]))
            late[-1].start()

        terminal.screen.write_process_input = answer_late
        terminal.type("AQ")
        await terminal.shows("bye")
        for timer in late:
            timer.join()
        terminal.type("ls\r")
        await terminal.shows("read<ls>")


@pytest.mark.parametrize(
    ("stop", "between"), [(signal.SIGTSTP, "true"), (signal.SIGTSTP, "bg"), (signal.SIGSTOP, "true")]
)
async def test_a_stopped_app_comes_back_whole(stop, between):
    with bash() as terminal:
        await shell(terminal, shlex.join(PROBE))
        os.kill(await pid_of_probe(terminal), stop)
        await terminal.shows("Stopped")
        assert terminal.screen.cursor.hidden == (stop == signal.SIGSTOP)
        terminal.type(f"{between}; sleep 0.3; clear; fg\r")
        await terminal.until(lambda: "Stopped" not in terminal.text and "pid=" in terminal.text)
        terminal.type("x")
        await terminal.shows("<x>")
        terminal.type("Q")
        await terminal.shows("bye")


async def test_a_stopped_app_can_be_killed():
    with bash() as terminal:
        await shell(terminal, shlex.join(PROBE))
        os.kill(await pid_of_probe(terminal), signal.SIGTSTP)
        await terminal.shows("Stopped")
        terminal.type("kill %1\r")
        await terminal.shows("None")


async def test_an_app_started_in_the_background_waits_and_later_restores_the_right_modes():
    with bash() as terminal:
        await shell(terminal, f"set -b; {shlex.join(PROBE)} &")
        await terminal.shows("Stopped")
        terminal.type("fg; stty -a | grep -o '.icanon'\r")
        await terminal.shows("ready")
        terminal.type("Q")
        await terminal.until(lambda: re.search(r"^.icanon", terminal.text, re.M))
        assert "-icanon" not in terminal.text


async def test_an_app_whose_terminal_has_stopped_reading_can_still_be_ended(tmp_path):
    with Terminal([*CARDTABLE, "solo"], env={"CARDTABLE_HOME": str(tmp_path)}) as terminal:
        await terminal.shows("CuBirds")
        termios.tcflow(terminal._slave, termios.TCOOFF)
        terminal.resize(100, 30)
        await asyncio.sleep(0.3)
        terminal.process.terminate()
        assert await asyncio.to_thread(terminal.process.wait, 20) == 0
        assert terminal.modes == terminal.modes_before
        assert os.get_blocking(terminal._slave)


async def test_a_crash_restores_the_terminal_and_says_where_its_log_is(tmp_path):
    sabotage = "from cardtable.tui.terminal.guarded_app import GuardedApp; "
    sabotage += "GuardedApp.on_resize = lambda app, event: event.size.width == 251 and 1 / 0; "
    command = [sys.executable, "-c", sabotage + CARDTABLE[-1], "solo"]
    with Terminal(command, size=(250, 24), env={"CARDTABLE_HOME": str(tmp_path)}) as terminal:
        await terminal.shows("CuBirds")
        terminal.resize(251, 24)
        assert await terminal.exit_status() == 1
        assert str(tmp_path / "crash.log") in terminal.text and "Traceback" not in terminal.text
        assert terminal.modes == terminal.modes_before
    assert "ZeroDivisionError" in (tmp_path / "crash.log").read_text()
