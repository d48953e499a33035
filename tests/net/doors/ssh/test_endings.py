"""However a visit ends, the terminal is restored, and nothing that it sent late is typed into the shell."""

import asyncio
import contextlib
import os
import shlex
import signal

import pytest

from cardtable.net.doors.child.cursor_queries import CursorQueries
from cardtable.net.host.admin import Remove, ask_host
from cardtable.tui.terminal import ENTER, LEAVE
from tests.support.doors import child_of, doors
from tests.support.terminal import Terminal, needs_ssh, ssh_command

pytestmark = needs_ssh


def is_restored(terminal):
    return terminal.output.rfind(LEAVE.encode()) > terminal.output.rfind(ENTER.encode()) >= 0


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        ("quit", "bye"),
        ("crash", "a fault of its own"),
        ("kill", "Something went wrong"),
        ("hang", "Something went wrong"),
        ("remove", "has removed you"),
        ("idle", "idle for too long"),
        ("stop", "The host is stopping"),
        ("flood", "faster than this host allows"),
    ],
)
async def test_a_late_cursor_answer_never_reaches_the_shell(tmp_path, monkeypatch, ending, line):
    monkeypatch.setattr("cardtable.net.doors.child.visit.ANSWER_SECONDS", 30)
    limits = {
        "hang": {"answer_seconds": 3},
        "idle": {"idle_seconds": 5},
        "flood": {"typed_bytes_per_second": 100},
    }
    async with contextlib.AsyncExitStack() as running:
        host = await running.enter_async_context(doors(tmp_path, probe=True, **limits.get(ending, {})))
        then_a_shell = f'{shlex.join(ssh_command(host.ssh_port))}; echo over; read line; echo "shell=[$line]"'
        with Terminal(["sh", "-c", then_a_shell]) as terminal:
            child = await child_of(terminal)
            held_back = []
            terminal.screen.write_process_input = held_back.append
            terminal.type("A")
            await terminal.until(lambda: held_back)
            match ending:
                case "kill":
                    child.kill()
                case "remove":
                    await asyncio.to_thread(ask_host, tmp_path, Remove("127.0.0.1"))
                case "stop":
                    stopping = asyncio.create_task(running.aclose())
                case _:
                    terminal.type(
                        {"quit": "Q", "crash": "C", "hang": "H", "flood": "x" * 1100}.get(ending, "")
                    )
            await terminal.shows(line)
            assert is_restored(terminal)
            await asyncio.sleep(0.2)
            assert "over" not in terminal.lines
            terminal.type(held_back[0])
            await terminal.shows("over")
            terminal.type("\r")
            await terminal.shows("shell=[]")
            assert terminal.modes == terminal.modes_before
            if ending == "stop":
                await stopping


async def test_a_terminal_that_never_answers_is_not_waited_for(tmp_path):
    async with doors(tmp_path, probe=True) as host:
        with Terminal(ssh_command(host.ssh_port)) as terminal:
            terminal.screen.write_process_input = lambda _: None
            await terminal.shows("ready")
            terminal.type("AQ")
            assert await terminal.exit_status() == 0


async def test_a_flood_of_ssh_traffic_still_restores_the_terminal(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.net.doors.ssh.connection.WIRE_BYTES_PER_TYPED_BYTE", 0.25)
    async with doors(tmp_path, probe=True) as host:
        with Terminal(ssh_command(host.ssh_port)) as terminal:
            await terminal.shows("ready")
            await asyncio.to_thread(terminal.type, "\x1b[200~" + "x" * 6000)
            await terminal.exit_status()
            assert is_restored(terminal)
            assert b"faster than this host allows" in terminal.output


async def test_an_ssh_that_was_suspended_wakes_to_a_restored_terminal(tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.net.doors.heartbeat.CALM_SECONDS", 0.1)
    async with doors(tmp_path, probe=True, answer_seconds=1.5, greeting_seconds=2) as host:
        with Terminal(ssh_command(host.ssh_port)) as terminal:
            await terminal.shows("ready")
            os.kill(terminal.process.pid, signal.SIGSTOP)
            await host.holds(0)
            await asyncio.sleep(2.5)  # until the host has given the connection up
            os.kill(terminal.process.pid, signal.SIGCONT)
            await terminal.exit_status()
            assert is_restored(terminal)
            assert "stopped answering" in terminal.text


def test_an_answer_counts_once_wherever_it_is_split():
    answer = b"x\x1b[12;34Ry"
    for cut in range(len(answer)):
        queries = CursorQueries()
        queries.note_output(b"\x1b[6n a frame \x1b[6n")
        for piece in (answer[:cut], answer[cut:], b"R"):
            queries.note_input(piece)
        assert queries.unanswered == 1
