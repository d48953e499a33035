from msgspec.structs import replace

from cardtable.net.protocol import club_intents, intents, messages
from tests.support.ladder import link_a_browser, record_games
from tests.support.linked_club import BOT
from tests.support.positions import birds_table, showing
from tests.tui.tours.names import LONGEST, MARKUP, NUMBERED, WIDE


def years_of_games(club):
    games = [
        *[(LONGEST, WIDE), (LONGEST, MARKUP), (WIDE, "Bob"), (MARKUP, "Cleo")] * 12,
        *[(WIDE, "Ada")] * 14,
        *[("Ada", "Bob"), ("Ada", "Cleo"), ("Bob", "Ada"), ("Ada", "Bob")] * 5,
        *[("Ada", "hard"), ("hard", "Ada")] * 4,
        *(("Ada", name) for name in NUMBERED[:4]),
    ]
    record_games(club, "cubirds", *games)
    record_games(club, "gobbit", ("Ada", "Bob"), (WIDE, "Ada"), ("Bob", "Ada"), best_ms=312, median_ms=1540)


async def busy_evening(club):
    """Ada has two slow games and a seat in a race, and is back in the lobby."""
    await club.open("cubirds", "Bob", "Cleo", BOT, None)
    await club.person("Eve")
    await club.play(birds_table(), "Ada", "Fay", turn_days=1)
    await club.play(replace(birds_table(hands=["duck"] * 3), turn=1), LONGEST, WIDE, "Ada", turn_days=7)
    await club.skip(hours=2)
    await club.play(showing("", "", ""), "Gus", "Hal", "Ada", ready=False)
    await club.does_unseen("Ada", intents.LeaveTable())
    await club.play(showing("", ""), *NUMBERED[:2], watchers=[WIDE, *NUMBERED[2:]], ready=False)
    await club.open("cubirds", "Dan", BOT, None, None, turn_days=3)
    await club.open("gobbit", LONGEST, None, private=True)
    await club.does_unseen("Eve", club_intents.SayInLobby("Anyone for CuBirds?"))
    await club.does_unseen(MARKUP, club_intents.SayInLobby("Yes! " * 12))
    await club.passes(2)


async def tour(user):
    club = user.club
    yield "empty lobby"
    await busy_evening(club)
    yield "lobby"
    await user.press("t", *"On my way")
    yield "talking"
    await user.press("escape", "right")
    yield "tables"
    await user.press("right")
    await club.does(LONGEST, club_intents.Invite(user.me.last(messages.Welcome).speaker))
    yield "people, and an invitation"
    for name, keys in {
        "a person": ["ctrl+x", "enter"],
        "new table": ["escape", "i", "up", "up", "up", "left"],
        "new table of gobbit": [*["up"] * 6, "right", "down", "down", "down", "left", "down"],
        "dropped list": ["space", "down"],
        "code": ["escape", "escape", "right", "down", "down", "down", "down", "enter"],
        "learn": ["escape", "down", "down", "enter"],
        "settings": ["escape", "o"],
        **({"keys": ["up", "up", "enter"]} if user.app.HAS_KEYS else {}),
    }.items():
        await user.press(*keys)
        yield name
    years_of_games(club)
    await link_a_browser(user)
    for name, keys in {
        "ladder": [*["escape"] * (1 + user.app.HAS_KEYS), "l"],
        "profile": ["p"],
        "profile in gobbit": ["right"],
        "devices": ["d"],
        "deletion": ["end", "enter"],
        "link code": ["escape", "up", "up", "up", "enter"],
        "return code": ["escape", "down", "down", "enter", "down", "enter"],
    }.items():
        await user.press(*keys)
        yield name
