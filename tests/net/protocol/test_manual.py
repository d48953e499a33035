"""The manual says all that crosses the wire, and every path, link and name in it exists."""

import json
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from cardtable.net import refusal
from cardtable.net.protocol import VERSION
from cardtable.net.protocol.codec import checker
from cardtable.net.protocol.frames import frame
from cardtable.net.protocol.intents import Intent, Say
from cardtable.net.protocol.messages import Message
from cardtable.rules import GAMES
from scripts.protocol_tables import up_to_date

ROOT = Path(__file__).parents[3]
PROTOCOL = (ROOT / "docs" / "protocol.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## (.+?)\n(.*?)(?=^## |\Z)", PROTOCOL, re.DOTALL | re.MULTILINE))
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Files that the reader makes, and folders of the program's data.
NOT_IN_THE_REPOSITORY = {"first.py", "hoarder.py", "looker.py", "steady.py", "settings.toml", "NAME.toml"}
NOT_IN_THE_REPOSITORY |= {"members/", "admin/", "running/", "tokens/"}


def in_the_source(pattern, *folders):
    sources = (path.read_text(encoding="utf-8") for name in folders for path in (ROOT / name).rglob("*.py"))
    return {code for source in sources for code in re.findall(pattern, source)}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def files():
    listed = subprocess.run(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT, capture_output=True)
    if listed.returncode:
        pytest.skip("it needs a git checkout")
    return [f"/{name}" for name in listed.stdout.decode().splitlines()]


def test_the_tables_are_up_to_date():
    assert up_to_date(PROTOCOL) == PROTOCOL, "run .venv/bin/python -m scripts.protocol_tables"


def test_a_table_that_was_edited_by_hand_is_written_again():
    edited = PROTOCOL.replace("`watch: bool = false`", "`watch: bool = true`")
    assert edited != PROTOCOL and up_to_date(edited) == PROTOCOL


def test_a_table_with_no_place_on_the_page_is_named():
    with pytest.raises(ValueError, match="goodbyes"):
        up_to_date(PROTOCOL.replace("<!-- generated: goodbyes -->", ""))


def test_every_intent_and_message_is_there_once():
    names = [kind.__name__ for kind in get_args(Intent | Message)]
    assert [name for name in names if PROTOCOL.count(f"| **{name}** |") != 1] == []


def test_every_refusal_that_is_sent_is_listed():
    sent = in_the_source(r'(?:Refused|IllegalMoveError)\(\s*"(\w+)"', "net", "rules")
    sent |= in_the_source(r'return (?:None if \w+ else )?"(\w+)"', "net/race")
    assert sent - set(get_args(refusal.Reason)) == set(get_args(refusal.MoveReason))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_way_of_winning_is_there(game):
    reasons = in_the_source(r'(?:Outcome\(.*?|return )"(\w+)"', f"rules/{game.name}")
    assert reasons and all(f"`{reason}`" in SECTIONS[game.title] for reason in reasons)


def test_the_examples_are_real():
    examples = re.findall(r"^(app|host) +(\{.*)", PROTOCOL, re.MULTILINE)
    assert len(examples) > 5
    for side, text in examples:
        value = checker(Intent if side == "app" else Message)(json.loads(text))
        assert getattr(value, "version", VERSION) == VERSION
    assert frame(Say("hi")).hex(" ") in PROTOCOL


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    def works(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target))

    assert [link for link in re.findall(r"\]\((?!https?:)(.+?)\)", prose(page)) if not works(link)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_exists(page, files):
    """A path may leave out its first folders, where the text has given them."""
    endings = r"\.(?:py|js|toml|sql|svg|npz|conf|service)|/"
    paths = set(re.findall(rf"`(\w[\w./-]*(?:{endings})|scripts/[\w.]+)[` ]", prose(page)))
    paths = {path for path in paths - NOT_IN_THE_REPOSITORY if "-N." not in path}
    assert {path for path in paths if not any(f"/{path}" in name for name in files)} == set()


@pytest.mark.parametrize("page", ["architecture.md", "clients.md", "storage.md"])
def test_every_name_from_the_code_exists(page):
    quoted = re.findall(r"`([\w.]+)`", prose(ROOT / "docs" / page))
    names = {name for text in quoted if not text.endswith((".py", ".toml")) for name in text.split(".")}
    folders = "cardtable", "rules", "bots", "net", "tui", "bench", "tests/third_game"
    assert names - in_the_source(r"\w+", *folders) == set()
