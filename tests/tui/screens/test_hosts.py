from cardtable.net.client.discovery import FoundHost
from tests.support.app import solo
from tests.support.host import LiveHost


async def test_joining_a_private_host_from_the_menu_and_coming_back(tmp_path, monkeypatch):
    (tmp_path / "password").write_text("sesame")
    with LiveHost(tmp_path / "host", "--password-file", str(tmp_path / "password")) as host:

        async def find_hosts(seconds):  # real discovery is tested in a network namespace
            return [FoundHost("The club", host.address)]

        monkeypatch.setattr("cardtable.tui.screens.home.hosts.find_hosts", find_hosts)
        async with solo(tmp_path) as user:
            await user.click("Join friends")
            await user.click("The club")
            await user.sees("This host is private.")
            await user.press(*"sesame")
            assert "sesame" not in user.text
            await user.press("enter")
            await user.sees("Your name")
            await user.press("enter")
            await user.until(lambda: "Your name" not in user.text)
            await user.settle()
            await user.click("Quick play: CuBirds")
            await user.click("Leave the table")
            await user.sees("Lobby")
            await user.press("q")
            await user.sees("Play CuBirds")
