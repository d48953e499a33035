from cardtable.net.protocol import alerts, club_intents, intents, organising
from cardtable.tui.screens import routes
from cardtable.tui.sheets.away import AwaySheet
from tests.support.alerts import KeptAlerts
from tests.support.ladder import record_games
from tests.support.positions import birds_table
from tests.tui.tours.names import LONGEST, MARKUP, WIDE

LONG = "The club meets on Friday at eight, in the usual place; bring a friend, and something to eat. " * 2


async def choose(user, *places):
    """Lines of one menu after another, by their place: their words depend on the language."""
    for place in places:
        await user.press("home", *["down"] * place, "enter")
        await user.club.passes(0)


async def tour(user):
    club = user.club
    club.lobby.start_alerts(KeptAlerts())
    record_games(club, "cubirds", (LONGEST, WIDE), (MARKUP, "Ada"))
    for name, text in (
        (WIDE, "Anyone?"),
        (LONGEST, LONG),
        (MARKUP, "Rude " * 20),
        (LONGEST, LONG),
        (WIDE, "Oh."),
    ):
        await club.does(name, club_intents.SayInLobby(text))
    await club.does(WIDE, organising.ReportLine(club[MARKUP].visitor.speaker, ("Rude " * 20).strip()))
    await club.lobby.organisers.name_organiser(user.me.visitor.identity, True)
    club.sql("UPDATE players SET seen = NULL")
    await club.does("Ada", organising.SetNotice(LONG))
    await club.passes()
    yield "a notice"
    await choose(user, 5)
    yield "the organiser's screen"
    await choose(user, 0)
    yield "members"
    await choose(user, 2)
    yield "a member"
    await choose(user, 0, 1)
    yield "a recovery code"
    await user.press("escape", "escape", "escape")
    await choose(user, 4, 0)
    yield "a report"
    await choose(user, 1)
    yield "for how long"
    await choose(user, 3)
    await choose(user, 0)
    await user.press("escape")
    await choose(user, 7)
    yield "the log"
    await user.press("escape", "escape")
    await club.does("Ada", organising.SetNotice(""), alerts.TakeDaysOff(3))
    await club.play(birds_table(), "Ada", "Fay", turn_days=1)
    await club.lobby.organisers.do(None, organising.Announce(LONG))
    await club.passes(0)
    yield "an announcement at a table"
    await club.does("Ada", intents.LeaveTable())
    user.app.post_message(routes.OpenSheet(AwaySheet))
    await user.settle()
    await club.passes(0)
    yield "alerts and days off"
    await choose(user, 1)
    yield "a topic"
