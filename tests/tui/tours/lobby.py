from cardtable.net.protocol import messages
from cardtable.net.protocol.messages import TableSummary
from tests.tui.tours.names import NAMES


async def tour(user):
    tables = [
        TableSummary(code, game, status, (NAMES[0], NAMES[2]), 1, 4, yours=code == "DIKU")
        for code, game, status in (
            ("DIKU", "gobbit", "playing"),
            ("BOMA", "cubirds", "waiting"),
            ("LEPO", "gobbit", "playing"),
        )
    ]
    await user.hears(messages.LobbyView(tuple(tables), 3, tuple(NAMES[4:] * 9), 36))
    yield "lobby"
    for name, keys in {
        "new table": ["down", "down", "enter", "up", "up", "up", "up"],
        "new table of gobbit": ["up", "up", "up", "up", "right", "down", "down", "down", "down"],
        "dropped list": ["space", "down"],
        "code": ["escape", "escape", "down", "enter"],
        "learn": ["escape", "down", "enter"],
        "settings": ["escape", "o"],
        "keys": ["up", "enter"],
    }.items():
        await user.press(*keys)
        yield name
