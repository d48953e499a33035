from cardtable.net.protocol import intents, nights
from cardtable.tui.screens import routes
from cardtable.tui.screens.table.waiting import ResultScreen
from cardtable.tui.sheets.night import OpenNightSheet
from tests.support.nights import director
from tests.tui.tours.names import LONGEST, MARKUP, WIDE

RIVALS = (LONGEST, WIDE, MARKUP, "Eve", "Fay", "Gil")


async def tour(user):
    club = user.club
    user.app.post_message(routes.OpenSheet(OpenNightSheet))
    await user.settle()
    yield "opening a night"
    await user.press("escape")
    await club.does(
        LONGEST, nights.OpenNight("The [b]longest[/] night of all", ("cubirds", "gobbit"), 1, 625)
    )
    night = director(club).night
    for name in RIVALS[1:]:
        await club.does(name, nights.JoinNight(night.id))
    await club.passes(1)
    yield "a night in the lobby"
    await user.press("n")
    await club.passes(1)
    yield "before the first round"
    await club.does(LONGEST, nights.StartRound(night.id, 0))
    await club.passes(1)
    for name in RIVALS:
        if club[name].table.code == user.table.code:
            await club.does(name, intents.Concede(user.table.game_id))
    await club.passes(1)
    await user.until(lambda: isinstance(user.app.screen, ResultScreen))
    await user.press("enter")
    yield "while another table plays"
    for name in RIVALS:
        if club[name].table.status == "playing":
            await club.does(name, intents.Concede(club[name].table.game_id))
    await club.passes(12)
    yield "the podium"
    await user.press("q")
    user.app.post_message(routes.OpenProfile())
    await user.settle()
    yield "a podium on a profile"
