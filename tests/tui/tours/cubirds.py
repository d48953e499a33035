from cardtable.bots.cubirds.hint import Contrast, Hint
from cardtable.net.protocol import intents
from cardtable.rules.cubirds import Lay
from cardtable.rules.cubirds.cards import Species
from tests.support.evening import result, takes_turn
from tests.support.positions import birds_table
from tests.tui.tours.names import LONGEST, MARKUP, NUMBERED, WIDE

LONGEST_ROW = "robin " + "warbler " * 4 + "robin " * 3 + "magpie " * 3 + "parrot duck toucan owl flamingo"
FULL_HAND = "flamingo flamingo owl toucan duck parrot magpie" + " warbler" * 10 + " robin" * 10
SEATS = ("Ada", intents.AddBot("hard"), WIDE, MARKUP, NUMBERED[0])


async def longest_hint(*_):
    other = {"lay": "flamingo", "row": 0, "side": "left"}
    why = Contrast("rival_flocks", other, Species.MAGPIE, count=5, against=60, seat=2, taken=3)
    return Hint({"lay": "warbler", "row": 0, "side": "right"}, why)


async def tour(user):
    club = user.club
    club.bot_pool.hint = longest_hint
    rows = (LONGEST_ROW, "duck owl toucan", "magpie magpie parrot", "duck robin toucan")
    collections = ("owl owl owl magpie magpie", "duck parrot toucan magpie robin warbler", "duck")
    state = birds_table(rows=rows, hands=(FULL_HAND, *["duck"] * 4), collections=collections, lay="all")
    await club.does("Ada", intents.Rename(LONGEST))
    await club.play(state, *SEATS, watchers=["Eve"], hints=True)
    await club.does(MARKUP, intents.LeaveTable())
    yield "cubirds"
    await user.press("1")
    yield "cubirds capture"
    await user.press("h")
    yield "hint"
    await club.does("Ada", Lay(Species.FLAMINGO, 0, "left"))
    yield "cubirds flock"
    for name, keys in {
        "table menu": ["escape"],
        "chat": ["escape", "t", *"Hi"],
        "log": ["escape", "l"],
        "rules": ["escape", "?"],
    }.items():
        await user.press(*keys)
        yield name
    await user.press("escape")
    tied = ("owl owl owl magpie magpie", "duck", "duck parrot toucan robin robin", "", "robin " * 5)
    await club.play(birds_table(hands=["duck"] * 5, collections=tied, rest="row"), *SEATS)
    await takes_turn(club, "Ada")  # there is no card left for the next round
    await result(user)
    yield "cubirds result"
