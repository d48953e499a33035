import time

from cardtable.net.protocol import club_messages as club
from cardtable.net.protocol import messages
from cardtable.net.protocol.messages import SlowGame, TableSummary
from tests.support.app import FULL_WELCOME
from tests.tui.tours.names import NAMES

LONG = [NAMES[0], NAMES[2], NAMES[3].name, *NAMES[4:]]
TABLES = tuple(
    TableSummary(code, game, status, names, 1, 4, yours=code == "DIKU", turn_days=days)
    for code, game, status, names, days in (
        ("DIKU", "gobbit", "playing", (LONG[0], LONG[1]), 0),
        ("BOMA", "cubirds", "waiting", ("Bob", "Cleo"), 0),
        ("LEPO", "gobbit", "playing", (LONG[0], LONG[1]), 0),
        ("TAVI", "cubirds", "waiting", ("Dan",), 3),
    )
)
HERE = (
    club.Person("Ada", "ada"),
    club.Person("Bob", "bob", "waiting", "cubirds", "BOMA"),
    club.Person("Eve", "eve"),
    club.Person(LONG[0], "max", "playing", "gobbit"),
    *(club.Person(name, name, "watching", "gobbit", "LEPO") for name in LONG[1:]),
)
SLOW = (
    SlowGame("1", "KIRO", "cubirds", "playing", ("Ada", "Cleo"), 0, 1, 0, 77_400),
    SlowGame("2", "SUNE", "cubirds", "playing", (*LONG[:2], "Ada"), 2, 7, 1, 500_000),
)
ANCHORS = (club.Anchor("easy", 1208), club.Anchor("normal", 1500), club.Anchor("hard", 1889))
STANDINGS = tuple(
    club.Standing(name, f"h{n}", 1930 - 61 * n, n > 7, 1204 // (1 + n * n), 803 // (1 + 2 * n * n), n + 1)
    for n, name in enumerate([*LONG[:3], "Bob", "Ada", "Cleo", *LONG[3:]])
)
CURVE = (1500, 1562, 1521, 1480, 1535, 1590, 1612, 1577, 1630, 1668, 1641, 1702, 1725, 1686)
RIVALS = (
    club.Rival("Bob", "h3", 12, 5, 1),
    club.Rival(LONG[1], "h1", 3, 104, 0),
    club.Rival("Bix", "", 4, 4, 0, "hard"),
    *(club.Rival(name, name, 1, 0, 0) for name in LONG[3:]),
)
PROFILE = club.Profile(
    "Ada",
    "h4",
    True,
    (
        club.GameStats("cubirds", 1204, 803, STANDINGS[4], CURVE, RIVALS, rung=8),
        club.GameStats(
            "gobbit",
            7,
            2,
            club.Standing("Ada", "h4", 1480, True, 3, 1, 9),
            CURVE[:4],
            RIVALS[:2],
            312,
            1540,
            14,
        ),
    ),
)


def devices():
    now = int(time.time())
    return club.Devices(
        (
            club.Device(
                "1", "ssh", "SHA256:uNiVztksCsDhcc0u9e8BujQXVUpKZIDTMczCvj3tD2s", None, now, True, True
            ),
            club.Device("2", "browser", "Firefox on Android", now - 900_000, now - 300_000),
            club.Device("3", "code", "", now, None),
        )
    )


async def tour(user):
    await user.hears(FULL_WELCOME, messages.LobbyView((), 0, ("Ada",), 1, HERE[:1]))
    yield "empty lobby"
    talk = (club.LobbyLine("Bob", "Anyone for CuBirds?", "bob"), club.LobbyLine(LONG[2], "Yes! " * 12, "x"))
    await user.hears(
        messages.LobbyView(TABLES, 4, tuple(person.name for person in HERE), 36, HERE),
        messages.SlowGames(SLOW),
        club.LobbySaid(talk, recap=True),
    )
    yield "lobby"
    await user.press("t", *"On my way")
    yield "talking"
    await user.press("escape", "right")
    yield "tables"
    await user.press("right")
    await user.hears(club.Invitation(LONG[0], "max", "MIRU", "gobbit"))
    yield "people, and an invitation"
    for name, keys in {
        "a person": ["ctrl+x", "enter"],
        "new table": ["escape", "i", "up", "up", "up", "left"],
        "new table of gobbit": [*["up"] * 6, "right", "down", "down", "down", "left", "down"],
        "dropped list": ["space", "down"],
        "code": ["escape", "escape", "right", "down", "down", "down", "down", "enter"],
        "learn": ["escape", "down", "enter"],
        "settings": ["escape", "o"],
        "keys": ["up", "up", "enter"],
    }.items():
        await user.press(*keys)
        yield name
    await user.press("escape", "escape", "l")
    await user.hears(
        club.Ladder("cubirds", STANDINGS, 10, STANDINGS[4], ANCHORS),
        club.Ladder("gobbit", (), 0, None, ANCHORS),
    )
    yield "ladder"
    await user.press("p")
    await user.hears(PROFILE)
    yield "profile"
    await user.press("right")
    yield "profile in gobbit"
    await user.press("d")
    await user.hears(devices())
    yield "devices"
    await user.press("end", "enter")
    yield "deletion"
    await user.press("escape")
    await user.hears(club.LinkCode("K7Q-M2X-HD4", 600))
    yield "link code"
    await user.press("escape")
    await user.hears(club.ReturnCode("K7QM-2XHD-4RTV-9WZA"))
    yield "return code"
