"""The page's socket, with the probe behind it: the same guards as at the other doors."""

import asyncio
import json
import logging

import pytest
from websockets.exceptions import InvalidStatus

from cardtable.cli import parse
from cardtable.commands import admin
from cardtable.net.server import WebConfig
from tests.support.doors import doors
from tests.support.web import TOKEN, ScriptedPage, get, greeting, scripted_page, web_socket


def web_host(folder, **options):
    return doors(folder / "host", probe=True, web=WebConfig(0), **options)


async def farewell_to(host, hello):
    async with scripted_page(host.web_port, hello) as page:
        return await page.farewell()


async def test_keys_sizes_and_the_time_zone_reach_the_app(tmp_path):
    async with web_host(tmp_path) as host, scripted_page(host.web_port, greeting(zone="Asia/Tokyo")) as page:
        await page.shows("80x24")
        await page.socket.send("éZ".encode())
        await page.shows("offset=32400")
        await page.socket.send(json.dumps({"type": "size", "size": [60_000, 36]}))
        await page.shows("320x36")
        await page.socket.send(b"Q")
        assert await page.farewell() == "left"


async def test_the_password_is_asked_for_and_guesses_are_limited_and_no_secret_is_kept(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    async with web_host(tmp_path, password="sésame", password_guesses=2) as host:
        assert await farewell_to(host, greeting()) == "password"
        async with scripted_page(host.web_port, greeting(password="sésame")) as page:
            await page.shows("ready")
        for _ in range(2):
            assert await farewell_to(host, greeting(password="sesamy")) == "password"
        assert await farewell_to(host, greeting(password="sésame")) == "too_many_guesses"
    assert "came by web" in caplog.text
    kept = caplog.text.encode() + b"".join(file.read_bytes() for file in host.folder.glob("cardtable.db*"))
    assert [secret for secret in (TOKEN, "sésame", "sesamy") if secret.encode() in kept] == []


async def test_the_owner_sees_removes_and_bans_a_browser(tmp_path, monkeypatch):
    async def owner(action, who):
        await asyncio.to_thread(admin.run, parse(["admin", action, who]))

    monkeypatch.setenv("CARDTABLE_HOME", str(tmp_path / "host"))
    async with web_host(tmp_path) as host:
        for action, farewell in [("remove", "removed"), ("ban", "banned")]:
            async with scripted_page(host.web_port) as page:
                await page.shows("ready")
                [entry] = await host.holds(1)
                assert (entry.door, entry.identity[:8]) == ("web", "browser:")
                await owner(action, entry.identity)
                assert await page.farewell() == farewell
        assert await farewell_to(host, greeting()) == "banned"
        await owner("ban", "127.0.0.2")
        assert (await get(host.web_port, source="127.0.0.2")).headers["Farewell"] == "address_banned"
        with pytest.raises(InvalidStatus, match="403"):
            await web_socket(host.web_port, "127.0.0.2")


async def test_pages_count_among_the_apps_that_a_host_runs(tmp_path):
    async with web_host(tmp_path, ssh_visitors=1) as host, scripted_page(host.web_port) as first:
        await first.shows("ready")
        assert await farewell_to(host, greeting(token="another browser's token")) == "host_full"


async def test_a_bad_greeting_starts_no_app(tmp_path, caplog):
    hellos = [
        "{",
        "[]",
        "[" * 9000,
        greeting(token="short"),
        greeting(size=[-1, 5]),
        greeting(code="c" * 999),
        b"keys",
    ]
    async with (
        doors(tmp_path, web=WebConfig(0), greeting_seconds=2) as host,
        web_socket(host.web_port) as silent,
    ):
        assert [await farewell_to(host, hello) for hello in hellos] == ["malformed"] * len(hellos)
        assert await ScriptedPage(silent, None).farewell() == "no_greeting"
    assert "ERROR" not in caplog.text


async def test_frames_are_bounded_in_size_and_in_number(tmp_path):
    async with web_host(tmp_path) as host:
        async with scripted_page(host.web_port) as page:
            await page.socket.send([b"a" * 9000] * 2)  # one message, in two frames
            await page.farewell()
            assert page.socket.close_code == 1009
        async with scripted_page(host.web_port) as page:
            page.socket.transport.write(b"\x82\x80\0\0\0\0" * 4000)  # empty ones
            assert await page.farewell() == "too_fast"
        await host.holds(0)


async def test_a_page_that_stops_reading_is_dropped(tmp_path, caplog):
    async with web_host(tmp_path) as host, scripted_page(host.web_port, compression=None) as page:
        await page.shows("ready")
        page.socket.transport.pause_reading()
        await page.socket.send(b"F")
        await host.holds(0)
        page.socket.transport.abort()
    assert "at the web door: not reading" in caplog.text


async def test_a_page_that_answers_no_ping_is_dropped(tmp_path):
    async with (
        web_host(tmp_path, answer_seconds=2) as host,
        web_socket(host.web_port, max_queue=None) as socket,
    ):
        await socket.send(greeting())
        await asyncio.wait_for(socket.wait_closed(), 30)
        assert socket.close_reason in ("lost", "fault")  # the app's own probe has the same patience


async def test_a_host_that_stops_says_so(tmp_path):
    async with web_host(tmp_path) as host:
        socket = await web_socket(host.web_port)
        await socket.send(greeting())
        page = ScriptedPage(socket, None)
        await page.shows("ready")
    assert await page.farewell() == "stopping"
