import pytest

from cardtable.tui.terminal import LEAVE
from tests.tui.terminal.wire import listener


async def test_the_app_reaches_nothing_on_the_machine(tmp_path, monkeypatch):
    reached = []
    monkeypatch.setattr("webbrowser.open", reached.append)
    monkeypatch.setattr("os.kill", lambda *arguments: reached.append(arguments))
    async with listener() as app:
        app.wire.type(b"\x10", 0)
        assert (await app.heard.get()).key == "ctrl+p"
        for action in ("command_palette", "suspend_process", f"screenshot('a.svg', '{tmp_path}')"):
            await app.run_action(action)
        app.open_url("about:blank")
        for save in (app.save_screenshot, app.deliver_screenshot):
            with pytest.raises(PermissionError):
                save("b.svg", tmp_path)
        assert len(app.screen_stack) == 1
    assert reached == list(tmp_path.iterdir()) == []


async def test_a_crash_is_one_line_for_the_player_and_a_traceback_without_locals_for_the_log(caplog, capfd):
    def crash():
        hand = "".join(["three ", "owls"])
        raise RuntimeError(len(hand))

    async with listener() as app:
        app.call_later(crash)
    assert (app.return_code, app.return_value) == (1, app.crash_line())
    assert isinstance(app.crash, RuntimeError)
    assert app.wire.output.endswith(LEAVE.encode())
    assert capfd.readouterr() == ("", "")
    assert "RuntimeError: 10" in caplog.text
    assert "three owls" not in caplog.text
