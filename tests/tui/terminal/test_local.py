import signal

import pytest

from tests.support.doors import PROBE
from tests.support.terminal import Terminal


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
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
