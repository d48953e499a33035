import json
import os
import socket
import subprocess
import time
from pathlib import Path

import pytest

from cardtable import crash_log
from cardtable.cli import main
from cardtable.commands import history
from tests.support.host import CARDTABLE, LiveHost

HOST = "host --bind 127.0.0.1 --port 0 --ssh-port 0 --web-port 0 --no-announce"
ARENA = "arena --game cubirds --bots easy,easy --games 1 --jobs 1"
COMMANDS = ["--version", "--help", "solo --help", "history", "replay --json game.json", ARENA]
CAUSES = {">/dev/full": "No space left on device", ">&-": "Bad file descriptor", "": "Broken pipe"}

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    record = {"format": 1, "game": "cubirds", "players": ["a", "b"], "seed": 1, "moves": []}
    (tmp_path / "game.json").write_text(json.dumps(record))


def shell(command, redirection):
    return ["sh", "-c", f'exec "$@" {redirection}', "sh", *CARDTABLE, *command.split()]


def assert_one_line(command, redirection):
    """With no redirection, the output is a pipe that nobody reads."""
    unread, pipe = os.pipe()
    os.close(unread)
    done = subprocess.run(shell(command, redirection), stdout=pipe, stderr=subprocess.PIPE, text=True)
    os.close(pipe)
    assert (done.returncode, done.stderr) == (
        1,
        f"cardtable: cannot write the output: {CAUSES[redirection]}\n",
    )


@pytest.mark.parametrize("redirection", CAUSES)
@pytest.mark.parametrize("command", COMMANDS)
def test_an_unusable_output_gets_one_line(command, redirection):
    assert_one_line(command, redirection)


def test_so_does_an_unbuffered_one(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")
    assert_one_line("--version", ">/dev/full")


def test_so_do_a_host_and_its_administration(tmp_path):
    assert_one_line(HOST, ">/dev/full")
    with LiveHost(tmp_path):
        assert_one_line("admin who", ">/dev/full")


def test_a_host_started_with_every_stream_closed_still_hosts():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen(shell(f"{HOST} --port {port}", "<&- >&- 2>&-")) as host:
        try:
            while subprocess.run([*CARDTABLE, "admin", "who"], capture_output=True).returncode:
                assert host.poll() is None
                time.sleep(0.1)
        finally:
            host.terminate()
    assert host.returncode == 0


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
@pytest.mark.parametrize(("command", "status"), [("dance", 2), ("history --export nothing", 1)])
def test_a_complaint_that_cannot_be_made_keeps_its_status(command, status, redirection):
    done = subprocess.run(shell(command, redirection), capture_output=True)
    assert (done.returncode, done.stdout) == (status, b"")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_bot_that_prints_to_an_unusable_stream_is_not_blamed(tmp_path, redirection):
    (tmp_path / "loud.py").write_text(
        "class Bot:\n def choose(self, view, history):\n  print('hm')\n  return view.legal_moves()[0]"
    )
    done = subprocess.run(shell(f"{ARENA} --json --bots easy,loud:Bot", redirection), capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["faults"]) == (0, [])


@pytest.fixture
def crash(monkeypatch, capsys):
    def run(_args):
        raise KeyError("two\nlines")

    def crash():
        assert main(["history"]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert line.startswith("cardtable: unexpected error (KeyError: ")
        return line.rpartition("the details are in ")[2]

    monkeypatch.setattr(history, "run", run)
    return crash


def test_an_unexpected_error_gets_one_line_and_a_log_of_bounded_size(crash, tmp_path, monkeypatch):
    log = tmp_path / "crash.log"
    assert crash() == crash() == str(log)
    assert log.read_text().count("raise KeyError") == 2
    monkeypatch.setattr(crash_log, "MAX_LOG_BYTES", 10)
    crash()
    assert log.read_text().count("raise KeyError") == 1


def test_the_log_goes_elsewhere_if_the_data_folder_is_unusable(crash, tmp_path, monkeypatch):
    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "game.json"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    named = crash()
    (log,) = tmp_path.glob("cardtable-crash-*.log")
    assert named == str(log) and "Traceback" in log.read_text()
