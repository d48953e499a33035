"""A real host sends alerts through a real mail server and a real ntfy."""

import re
import socket
import subprocess
import sys

import pytest

from cardtable.net.host import HostError
from cardtable.net.host.alert_servers import AppriseServers
from cardtable.net.protocol import alerts as a
from cardtable.net.protocol.intents import Setup, StartGame
from cardtable.net.protocol.messages import Update
from tests.support.alerts import MailServer, NtfyServer, eventually, needs_ntfy
from tests.support.host import LiveHost
from tests.support.lan import LanPlayer

HOSTILE = "<b>@all</b> Bcc: x"


def alerts_file(folder, *urls):
    """As Notepad would save it."""
    (path := folder / "alerts").write_text("\r\n".join(["# ours", *urls, ""]), encoding="utf-8-sig")
    return str(path)


async def leave_it_to(host, folder, bob):
    """Bob goes, and then his turn comes. Returns his table."""
    async with await LanPlayer.join(host.address, HOSTILE, folder) as rival:
        code = (await rival.open(Setup("cubirds", 2, rated=False, turn_days=1))).code
        await bob.enter(code)
        rival.send(StartGame(False))
        await bob.expect(Update)
        await bob.link.close()
        await eventually(lambda: rival.table.seats[1].away)
        rival.play_cubirds()
        await rival.expect(Update, lambda _: rival.view.turn == 1)
    return bob.table


@needs_ntfy
async def test_mail_a_topic_and_the_channel(tmp_path):
    with MailServer() as mail, NtfyServer(tmp_path) as ntfy:
        file = alerts_file(tmp_path, mail.url.replace("mailto", "MailTo"), ntfy.url, f"{ntfy.url}/club")
        with LiveHost(tmp_path / "host", "--alerts", file, "--name", "Les Amis", web=True) as host:
            bob = await LanPlayer.join(host.address, "Bob", tmp_path)
            bob.send(a.SetEmail("bob+o'cards@example.org", "fr"))
            bob.send(a.ConfirmEmail(re.search(r"\d{6}", (await mail.next()).get_content())[0]))
            bob.send(a.TakeTopic("en"))
            url = (await bob.expect(a.Alerts, lambda state: state.topic_url and state.confirmed)).topic_url
            assert url.startswith(f"http://127.0.0.1:{ntfy.port}/")
            table = await leave_it_to(host, tmp_path, bob)

            letter = await mail.next()
            assert (
                letter.recipients == ["bob+o'cards@example.org"] and letter.get_content_type() == "text/plain"
            )
            assert letter["Subject"] == "Les Amis: à vous de jouer à CuBirds"
            (pushed,) = await eventually(lambda: ntfy.messages(url.rpartition("/")[2]))
            assert pushed["title"] == "Les Amis: your move in CuBirds" and "content_type" not in pushed
            for text in (letter.get_content(), pushed["message"]):
                assert (
                    HOSTILE in text
                    and f"{host.web_url}#{table.code}" in text
                    and table.rejoin_code not in text
                )

            stop_code = pushed["message"].split()[-1]
            async with await LanPlayer.join(host.address, "Cyd", tmp_path, code=stop_code) as cyd:
                await cyd.expect(a.AlertsStopped)
            assert host.command("admin", "say", "@everyone <!channel> at 8").returncode == 0
            (announced,) = await eventually(lambda: ntfy.messages("club"))
            assert announced["message"] == f"＠everyone ＜!channel＞ at 8\n\n{host.web_url}"


async def test_a_server_that_hangs_holds_up_neither_play_nor_a_stop_and_loses_nothing(tmp_path):
    mail = MailServer()
    with LiveHost(tmp_path / "host", "--alerts", alerts_file(tmp_path, mail.url)) as host:
        bob = await LanPlayer.join(host.address, "Bob", tmp_path)
        with mail:
            bob.send(a.SetEmail("bob@example.org"))
            bob.send(a.ConfirmEmail(re.search(r"\d{6}", (await mail.next()).get_content())[0]))
            await bob.expect(a.Alerts, lambda state: state.confirmed)
        with socket.create_server(("127.0.0.1", mail.port)) as silent:
            await leave_it_to(host, tmp_path, bob)
            silent.settimeout(30)
            with silent.accept()[0]:
                assert "Bob" in host.command("admin", "members").stdout
                assert host.stop() == 0
        with mail:
            host.start()
            assert "your move" in (await mail.next())["Subject"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("nosuch://user:hunter2@host", "line 2: Apprise cannot use this URL"),
        ("mailto://127.0.0.1:25", "line 2: .* needs a sender"),
        ("ntfy://user:hunter2/x@host", "line 2: it is not a URL"),
        ("ntfy://a.example\nntfys://b.example", "line 3: it is a second ntfy server"),
        ("", "names no server"),
    ],
)
def test_a_bad_line_is_named_and_not_quoted(tmp_path, line, complaint):
    with pytest.raises(HostError, match=complaint) as raised:
        AppriseServers(tmp_path / alerts_file(tmp_path, line), None)
    assert "hunter2" not in str(raised.value)


def test_a_topic_stays_on_the_owners_server_and_shows_no_password(tmp_path):
    servers = AppriseServers(tmp_path / alerts_file(tmp_path, "ntfys://me:hunter2@ntfy.example.org/"), None)
    assert servers.topic_url("t") == "https://ntfy.example.org/t"
    assert (servers._service("ntfy", "t").host, servers._service("ntfy", "t").topics) == (
        "ntfy.example.org",
        ["t"],
    )


def test_apprise_is_not_imported_unless_alerts_are_on():
    program = (
        "import sys, cardtable.commands.host, cardtable.commands.admin; sys.exit('apprise' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
