"""What is compressed reads the same, tells nothing of a code, and costs its sender what it would have."""

import asyncio
import zlib
from random import Random

import asyncssh
import pytest

from bench.fair.links import LinkKind
from bench.fair.proxy import DelayProxy
from cardtable.net.club import codes
from cardtable.net.doors.compression import deflated, stored
from cardtable.net.server import WebConfig
from tests.support.doors import doors
from tests.support.host import LiveHost
from tests.support.terminal import Terminal, needs_ssh, ssh_command
from tests.support.web import greeting, scripted_page

SCENERY = "".join(f"\x1b[{line};1H\x1b[38;5;{line}m▀▀▀ Collections 1500 ▄▄" for line in range(1, 120))
CODES = ["KOBAMI", "KOBA", "7QXW2M9D", "23456789", "2345-K7QW", "K7Q-W2M-9DX", "K7QW-2M9D-XR4T-8HNP"]


def screen(code, chat):
    return f"{SCENERY}\x1b[3;9HCode {code} here\x1b[0m{SCENERY}\x1b[9;9HEve: {chat}\x1b[0m{SCENERY}".encode()


def test_blocks_follow_one_another_in_a_stream():
    chance, reader = Random(1), zlib.decompressobj(-zlib.MAX_WBITS)
    samples = [b"", b"KOBA", screen("KOBA", "HI THERE"), chance.randbytes(70_000), b"A" * 140_000]
    for data in samples * 2:
        assert reader.decompress(deflated(data)) == data
        assert reader.decompress(stored(data)) == data


@pytest.mark.parametrize("bits", range(8, 16))
def test_nothing_refers_further_back_than_the_peer_allows(bits):
    data, reader, read = Random(1).randbytes(2**bits + 1).lower() * 2, zlib.decompressobj(-bits), b""
    for byte in deflated(data, bits):  # one at a time, or zlib would look in its output and not its window
        read += reader.decompress(bytes([byte]))
    assert read == data


@pytest.mark.parametrize("code", [*CODES, "https://ntfy.example/k7qw2m9dxr4t8hnpk3vz"])
def test_the_size_is_the_same_whether_a_guess_is_right_or_wrong(code):
    other = code.translate(str.maketrans("KB7qw3", "MD8rv5"))
    for length in range(1, len(code) + 1):
        for chat in (code[:length], f"Code {code[:length]}", f"{code[-length:]} here"):
            assert len(deflated(screen(code, chat))) == len(deflated(screen(other, chat)))


def test_every_kind_of_code_is_sent_as_it_is():
    for _ in range(300):
        made = [codes.table_code(True, ()), codes.rejoin_code(), f"/{codes.random_code(20).lower()}"]
        lengths = (codes.LINK_CODE_CHARS, codes.RETURN_CODE_CHARS)
        for code in (*made, *(codes.in_groups(codes.random_code(chars)) for chars in lengths)):
            assert code.encode() in deflated(f"{SCENERY}\x1b[1;100H{code}\x1b[0m".encode())


def test_escapes_and_ratings_are_not_taken_for_codes():
    assert len(deflated(SCENERY.encode())) < 1.1 * len(zlib.compress(SCENERY.encode()))


async def counted(port):
    line = DelayProxy(LinkKind("ssh", 0), port, Random(1))
    return line, await line.start()


@needs_ssh
async def test_ssh_with_compression_shows_the_same_cells_for_far_fewer_bytes(tmp_path):
    seen, sent = [], []
    with LiveHost(tmp_path / "host") as host:
        for flags in ((), ("-C",), ("-C", "-oRekeyLimit=2K")):
            line, port = await counted(host.ssh_port)
            with Terminal(ssh_command(port, *flags), (120, 40)) as terminal:
                await terminal.shows("Your name")
                terminal.type("\x1b")
                await terminal.until(lambda terminal=terminal: "Your name" not in terminal.text)
                before = line.bytes_from_host
                terminal.type("?")
                await terminal.shows("Rules of CuBirds")
                await asyncio.sleep(0.3)
                seen.append(terminal.lines[7:22])
                sent.append(line.bytes_from_host - before)
    assert seen[0] == seen[1] == seen[2]
    assert sent[1] < sent[0] / 3


async def test_a_page_gets_the_same_bytes_for_far_fewer_on_the_wire(tmp_path):
    with LiveHost(tmp_path / "host", web=True) as host:
        line, port = await counted(host.web_port)
        async with scripted_page(port, greeting(size=[120, 40])) as page:
            await page.shows("Your name")
            assert line.bytes_from_host < len(page.output) / 3


async def test_what_a_page_compresses_counts_at_its_whole_size(tmp_path):
    async with doors(tmp_path, probe=True, web=WebConfig(0)) as host, scripted_page(host.web_port) as page:
        await page.shows("ready")
        note = '{"type": "probe"}' + " " * 16_000
        await asyncio.gather(*(page.socket.send(note) for _ in range(100)), return_exceptions=True)
        assert await page.farewell() == "too_fast"


async def test_what_ssh_compresses_counts_at_its_whole_size(tmp_path):
    options = {"username": "play", "password": "", "known_hosts": None, "client_keys": None, "config": None}
    async with (
        doors(tmp_path, probe=True, typed_bytes_per_second=1000) as host,
        asyncssh.connect("127.0.0.1", host.ssh_port, compression_algs=["zlib@openssh.com"], **options) as ssh,
    ):
        for _ in range(8):  # 160 KB, past the 80 that may come at once; 20 on the wire
            ssh.send_debug("a" * 20_000)
        await asyncio.wait_for(ssh.wait_closed(), 5)
