import asyncio
import time
from datetime import date

from msgspec import to_builtins

from cardtable.bots.cubirds.hint import Contrast, Hint
from cardtable.bots.kinds import Judgement
from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.daily import Score
from cardtable.net.lobby.coaching.puzzles import REVIEWED_SECONDS
from cardtable.net.protocol import intents
from cardtable.rules.cubirds import CUBIRDS, Options
from cardtable.tui.screens import routes
from cardtable.tui.screens.coach.daily import DailyEndingDialog
from tests.support.app import User
from tests.tui.tours.names import LONGEST

PLAYERS = ("Ada", LONGEST, "Bix", "Cleo", "Dara")


class QuickCoach:
    """Its verdicts are the same on any machine, and it stops after ten until it is told to go on."""

    def __init__(self):
        self.judged, self.goes_on = 0, asyncio.Event()

    async def judge(self, game, view, history, move, seed, asker):
        if (number := self.judged) == 10:
            await self.goes_on.wait()
        self.judged += 1
        legal = view.legal_moves()
        chance, cost = 0.15 + number * 7 % 11 / 25, number % 7 / 40 * (len(legal) > 2)
        better = legal[-1] if cost else move
        reason = (
            to_builtins(Hint(to_builtins(better), Contrast("sheds", count=3, against=5))) if cost else None
        )
        return Judgement(chance, chance + cost, to_builtins(better), reason)


async def tour(user):
    user.club.bot_pool.judge = (coach := QuickCoach()).judge
    user.app.post_message(routes.OpenPuzzles("cubirds"))
    await user.settle()
    yield "no puzzle"
    await user.press("escape")
    user.app.post_message(routes.OpenReview("cubirds", await played_elsewhere(user), PLAYERS))
    await user.until(lambda: coach.judged == 10)
    await User.settle(user)  # the host is not done
    yield "review under way"
    coach.goes_on.set()
    await user.settle()
    yield "review"
    await user.press("1")
    yield "turning point"
    await user.press("r")
    yield "try again"
    await user.press("escape", "escape", "escape")
    user.app.push_screen(
        DailyEndingDialog(user.app.session, DailyEnding(date(2027, 3, 1), "", 12, Score(True, 14, 86), print))
    )
    await user.settle()
    yield "deal of the day"
    await user.press("escape")
    object.__setattr__(user.club.lobby.services, "date", lambda: time.time() + REVIEWED_SECONDS)
    user.app.post_message(routes.OpenPuzzles("cubirds"))
    await user.settle()
    yield "puzzle"
    board = user.app.screen.board
    board.play(board.position.view.legal_moves()[0])
    await user.settle()
    yield "puzzle missed"


async def played_elsewhere(user):
    """A whole game, in another window of Ada's. Returns its id."""
    club, seats = user.club, ("Ada, elsewhere", *PLAYERS[1:])
    ada = club.people[seats[0]] = await club.visit("Ada", user.me.identity)
    await club.play(CUBIRDS.deal(Options(), len(seats), 7), *seats)
    while ada.table.status == "playing":
        mover = seats[ada.view.turn]
        await club.does_unseen(mover, club[mover].view.legal_moves()[0])
    await club.does(seats[0], intents.LeaveTable())
    return ada.table.game_id
