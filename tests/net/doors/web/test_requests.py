"""What the web door answers over HTTP."""

import asyncio
import gzip
import json
import re
import shutil

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from cardtable.net.doors.web.files import PAGE_FOLDER, Files
from cardtable.net.doors.web.modules import joined
from cardtable.net.server import WebConfig
from tests.support.doors import doors
from tests.support.web import exchange, get, web_socket


@pytest.fixture
async def port(tmp_path):
    async with doors(tmp_path / "host", web=WebConfig(0), public=["https://club.example/cards"]) as host:
        yield host.web_port


def links_in(page):
    return re.findall(r' (?:src|href)="([\w.-]+\.\w+)"', page.body.decode())


@pytest.mark.parametrize("path", ["/", "/plain"])
async def test_the_page_is_small_and_whole_and_names_no_other_site(port, path):
    page = await get(port, path)
    assert (page.status, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    others = [await get(port, f"/{name}") for name in links_in(page)]
    assert {answer.status for answer in others} == {200}
    # The pictures are only for a home screen.
    everything = b"".join(
        each.body for each in [page, *others] if each.headers["Content-Type"] != "image/png"
    )
    assert len(everything) < 100_000
    assert set(re.findall(rb"(?:https?|wss?)://[\w./]+", everything)) == {b"http://www.w3.org/2000/svg"}


async def test_a_home_screen_finds_its_icons(port):
    icons = json.loads((await get(port, "/app.webmanifest")).body)["icons"]
    assert {(await get(port, "/" + icon["src"])).status for icon in icons} == {200}


@pytest.mark.parametrize(
    ("accepted", "packed"),
    [("gzip, deflate, br", True), ("br, GZIP;q=0.5", True), ("br", False), ("gzip; q=0.0, br", False)],
)
async def test_a_file_is_gzipped_for_a_browser_that_accepts_it(port, accepted, packed):
    whole, answer = await get(port), await get(port, "/", f"Accept-Encoding: {accepted}")
    assert answer.headers.get("Content-Encoding") == ("gzip" if packed else None)
    assert (gzip.decompress(answer.body) if packed else answer.body) == whole.body
    assert (answer.headers["Content-Length"], answer.headers["Vary"]) == (
        str(len(answer.body)),
        "Accept-Encoding",
    )


async def test_a_browser_that_has_the_page_is_not_sent_it_again(port):
    page = await get(port)
    again = await get(port, "/", f'If-None-Match: "another", {page.headers["ETag"]}')
    assert (again.status, again.body) == (304, b"")
    assert again.headers["Content-Security-Policy"] == page.headers["Content-Security-Policy"]


@pytest.mark.parametrize("changed", ["taps.js", "style.css"])
def test_no_browser_keeps_a_file_of_the_host_before(tmp_path, changed):
    folder = shutil.copytree(PAGE_FOLDER, tmp_path / "page")
    old = Files("", folder).answer("/", Headers(), [])
    with (folder / changed).open("a") as file:
        file.write("/* mended */")
    files = Files("", folder)
    new = files.answer("/", Headers({"If-None-Match": old.headers["ETag"]}), [])
    assert (old.headers["Cache-Control"], new.status_code) == ("no-cache", 200)
    [gone], [come] = {*links_in(old)} - {*links_in(new)}, {*links_in(new)} - {*links_in(old)}
    assert files.answer(f"/{gone}", Headers(), []).status_code == 404
    assert b"mended" in files.answer(f"/{come}", Headers(), []).body


@pytest.mark.parametrize(
    "line", ['import { a as b } from "./other.js";', "export let count = 0;", "export default 1;", "await 1;"]
)
def test_a_module_that_cannot_be_joined_is_named(tmp_path, line):
    (script := tmp_path / "main.js").write_text(line + "\n")
    with pytest.raises(ValueError, match=re.escape(f"main.js cannot be joined to the other modules: {line}")):
        joined(script)


@pytest.mark.parametrize("path", ["/", "/icon.svg", "/nothing"])
async def test_every_answer_has_the_strict_policy(port, path):
    headers = (await get(port, path)).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert (policy["default-src"], policy["frame-ancestors"]) == ("'none'", "'none'")
    # Safari 15 needs the socket's own scheme.
    sockets = {f"{scheme}://{name}:*" for scheme in ("ws", "wss") for name in ("127.0.0.1", "club.example")}
    assert set(policy.pop("connect-src").split()) == {"'self'"} | (set() if path == "/nothing" else sockets)
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize(
    "path", ["/../files.py", "/%2e%2e/files.py", "//icon.svg", "/page/icon.svg", "/icon.svg/", "icon.svg"]
)
async def test_it_serves_only_its_own_files(port, path):
    assert (await get(port, path)).status == 404


@pytest.mark.parametrize("path", ["/?from=chat", "/cards/", "/cards/icon.svg"])
async def test_a_query_and_the_public_folder_are_passed_over(port, path):
    assert (await get(port, path)).status == 200


@pytest.mark.parametrize(
    ("name", "status"),
    [
        *((name, 200) for name in ("localhost:1", "CLUB.example.", "192.0.2.7:7448", "[::1]:7448")),
        *((name, 403) for name in ("other.example", "club.example.other.example", "127.0.0.1.example", "")),
    ],
)
async def test_it_answers_only_to_its_own_names(port, name, status):
    assert (await get(port, host=name)).status == status


@pytest.mark.parametrize(
    "origin", [None, "null", "http://other.example", "http://127.0.0.1:1", "http://club.example"]
)
async def test_another_sites_page_gets_no_socket(port, origin):
    with pytest.raises(InvalidStatus, match="403"):
        await web_socket(port, origin=origin)


async def test_the_public_address_is_its_own(port):
    async with web_socket(port, origin="https://club.example") as socket:
        assert socket.response.status_code == 101


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n", {400, 405}),
        (b"GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n\r\n", {426}),
        (b"SSH-2.0-OpenSSH_9.2\r\n", {400}),
        (b"\x16\x03\x01\x02\x00", {400}),
        (b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n", {431}),
        (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 500, {431}),
        (b"GET / HTTP/1.1\r\n" + (b"Cookie: " + b"c" * 4000 + b"\r\n") * 20, {431}),
    ],
    ids=["post", "no upgrade", "ssh", "tls", "long path", "many headers", "long headers"],
)
async def test_what_is_no_request_for_a_page_is_told_so(port, sent, statuses, caplog):
    assert (await exchange(port, sent)).status in statuses
    assert "ERROR" not in caplog.text


async def test_an_unfinished_request_holds_its_place_only_for_a_while(tmp_path):
    async with doors(tmp_path, web=WebConfig(0), greeting_seconds=0.5, connections_per_address=1) as host:
        reader, writer = await asyncio.open_connection("127.0.0.1", host.web_port)
        writer.write(b"GET / HTTP/1.1\r\nHo")
        assert (await get(host.web_port)).headers["Farewell"] == "address_full"
        assert (await get(host.web_port, source="127.0.0.2")).status == 200
        assert await asyncio.wait_for(reader.read(), 30) == b""
        writer.close()
