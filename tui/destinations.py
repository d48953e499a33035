"""The screen that each route opens. Each loads when it is first wanted."""

from textual.screen import Screen

from cardtable.net.client import Session
from cardtable.rules.record import RecordError
from cardtable.tui.screens import routes
from cardtable.tui.themed_app import ThemedApp
from cardtable.tui.words import _, notices
from cardtable.tui.words.games import WORDS, title_of


def announcement(title: str, text: str, lasting: bool = False) -> Screen[None]:
    from cardtable.tui.screens.dialogs import Announcement, LastingAnnouncement

    return (LastingAnnouncement if lasting else Announcement)(title, text)


def destination(route: routes.Open, app: ThemedApp, session: Session | None) -> Screen[None] | None:
    """The screen for a route. `session` is None for a replay that was opened from a file."""
    from cardtable.tui.screens.dialogs import Read

    match route:
        case routes.OpenSettings():
            from cardtable.tui.screens.settings import SettingsDialog

            return SettingsDialog(session)
        case routes.OpenRules(game):
            return Read(_("Rules of {game}").format(game=title_of(game)), WORDS[game].rules(app.key_cap))
        case routes.OpenReplay(record, at):
            from cardtable.tui.screens.table.replay import ReplayScreen

            try:
                return ReplayScreen(record, at)
            except RecordError as error:
                return announcement(_("Replay"), notices.refusal("damaged_game", str(error)))
    if session is None:
        return None
    return _about_play(route, session) or _about_the_club(route, session) or _about_practice(route, session)


def _about_play(route: routes.Open, session: Session) -> Screen[None] | None:
    match route:
        case routes.ChangeTable() if session.table:
            from cardtable.tui.screens.home.new_table import ChangeTableDialog

            return ChangeTableDialog(session, session.table)
        case routes.OpenPastGames():
            from cardtable.tui.screens.home.past_games import PastGamesDialog

            return PastGamesDialog(session=session)
        case routes.OpenMutes():
            from cardtable.tui.screens.table.dialogs import MutesDialog

            return MutesDialog(session=session)
    return None


def _about_the_club(route: routes.Open, session: Session) -> Screen[None] | None:
    match route:
        case routes.OpenLadder(game):
            from cardtable.tui.screens.club.ladder import LadderScreen

            return LadderScreen(session, game)
        case routes.OpenProfile(who, game):
            from cardtable.tui.screens.club.profile import ProfileScreen

            return ProfileScreen(session, who, game)
        case routes.OpenDevices():
            from cardtable.tui.screens.club.devices import DevicesDialog

            return DevicesDialog(session)
        case routes.OpenSheet(sheet):
            from cardtable.tui.screens.club.sheets import screen_for

            return screen_for(sheet(session))
    return None


def _about_practice(route: routes.Open, session: Session) -> Screen[None] | None:
    from cardtable.tui.games import kit

    match route:
        case routes.OpenDrill(game, seed) if drill := kit(game).drill:
            return drill(session.name, seed)
        case routes.OpenReview(_, game_id, players):
            from cardtable.tui.screens.coach.review import ReviewScreen

            return ReviewScreen(session, game_id, players)
        case routes.OpenMoment(study, moment):
            from cardtable.tui.screens.coach.review import MomentScreen

            return MomentScreen(session, study, moment)
        case routes.OpenPuzzles(game):
            from cardtable.tui.screens.coach.practice import PuzzlesDialog

            return PuzzlesDialog(session, game)
        case routes.OpenPractice(begun):
            from cardtable.tui.screens.coach.practice import PuzzleScreen, TryScreen

            return (PuzzleScreen if begun.puzzles_due else TryScreen)(session, begun)
    return None
