from datetime import datetime

from cardtable.net.protocol import intents
from cardtable.tui.screens import routes
from cardtable.tui.sheets.daily import DailySheet
from tests.tui.tours.names import LONGEST, MARKUP, NUMBERED, WIDE


async def tour(user):
    club = user.club
    for day in (1, 2):
        noon = datetime(2027, 3, day, 12).timestamp()
        object.__setattr__(club.lobby.services, "date", lambda noon=noon: noon)
        for name in (LONGEST, WIDE, MARKUP, *NUMBERED[:4]):
            await club.does(name, intents.PlayDaily())
            await club.concede(name)
            await club.does(name, intents.LeaveTable())
    club.sql("UPDATE daily_tries SET ending = 'won', turns = 10 + place, accuracy = 100")
    await club.passes()
    user.app.post_message(routes.OpenSheet(DailySheet))
    await user.settle()
    await club.passes(0)
    yield "the board"
    await user.press("down", "enter")
    yield "the whole board"
    await user.press("escape")
    await club.does("Ada", intents.PlayDaily())
    await club.does("Ada", intents.LeaveTable())
    await club.passes()
    club.sql(
        "UPDATE daily_tries SET place = 8, ending = 'won', turns = 25, accuracy = 100 WHERE place IS NULL"
    )
    user.app.post_message(routes.OpenSheet(DailySheet))
    await user.settle()
    await club.passes(0)
    yield "after a try"
