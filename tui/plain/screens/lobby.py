"""The main menu: solo play's, or a host's lobby."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from msgspec.structs import replace

from cardtable.net.client.news import News
from cardtable.net.protocol.intents import Setup
from cardtable.net.protocol.messages import History, LeftTable, LobbyView, PastGame, TableSummary
from cardtable.tui.plain.games import plain_game
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.screens import nights
from cardtable.tui.plain.screens.daily import PlainDaily, PlainHostedDaily
from cardtable.tui.plain.screens.learning import PlainPractice, PlainReview, offer_lessons
from cardtable.tui.plain.screens.menus import SetupMenu, with_game
from cardtable.tui.plain.screens.profile import is_that_you, name_question
from cardtable.tui.plain.screens.sheets import PlainSheet
from cardtable.tui.plain.vocabulary import Commands, word
from cardtable.tui.plain.voice import Choice, Question, sentence, spoken
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.prefs.setup_form import FIRST_TABLE, SetupForm
from cardtable.tui.sheets.organiser import OrganiserSheet
from cardtable.tui.words import _, club, listed, lobby
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.organising import screen_name
from cardtable.tui.words.table import own_result, past_game

MOST_LISTED = 12


class PlainLobby(PlainScreen):
    def __init__(
        self,
        client: Client,
        presets: Mapping[str, Setup],
        game: str | None,
        daily: PlainDaily | PlainHostedDaily | None,
    ) -> None:
        super().__init__(client)
        self._presets, self._listing, self._arrived = presets, False, False
        club_name = self.session.club.info.name or "cardtable"
        self.say(
            _("Welcome to {club}, {name}.").format(club=club_name, name=self.session.name),
            lobby.notice(self.session),
        )
        if not client.settings.brief:
            self.say(_("Answer with a number and Enter. Type {help} at any time.").format(help=word("help")))
        if taken := self.session.welcome.taken:
            self.say(*is_that_you(taken))
        elif not (self.session.solo or self.session.has_chosen_name):
            self.say(name_question())
        self._game_at_once, self._daily = game, daily

    def hear(self, news: News) -> None:
        if isinstance(news, LobbyView) and not self._arrived:
            self._arrived = True
            if self._game_at_once:
                self._play(self._game_at_once)
            elif self.session.solo:
                self.session.ask_past_games()
        elif isinstance(news, LeftTable) and self.session.solo:
            self.session.ask_past_games()
        elif isinstance(news, History) and self._listing:
            self._listing = False
            self._list_games()

    def question(self) -> Question:
        session = self.session
        choices = [
            Choice(_("Play {game}").format(game=title_of(game)), partial(self._play, game))
            for game in session.games
        ]
        if session.solo and (
            saved := next((past for past in session.past_games or () if not past.finished), None)
        ):
            choices.insert(
                0,
                Choice(
                    _("Continue {game}").format(game=title_of(saved.game)), partial(session.resume, saved.id)
                ),
            )
        if slow := session.next_slow_game:
            choices.insert(0, Choice(lobby.slow_call(session) or "", partial(session.go_to_slow_game, slow)))
        choices.append(Choice(_("Learn to play"), partial(self._learn, "")))
        if not session.solo:
            choices.append(Choice(_("Open tables"), self._list_tables))
        choices += [Choice(_("New table"), partial(self._new, "")), Choice(_("Your games"), self._ask_games)]
        if self._daily:
            choices.append(self._daily.choice())
        choices += nights.lobby_choices(self.client)
        if club.could_lose_profile(session):
            choices.append(Choice(club.personal_link_offer()[0], session.club.claim_profile))
        if session.club.info.organiser:
            choices.append(
                Choice(
                    screen_name(), lambda: self.client.open(PlainSheet(self.client, OrganiserSheet(session)))
                )
            )
        return Question(_("Main menu.") if session.solo else _("The lobby."), choices)

    def commands(self) -> Commands:
        session = self.session
        coached = [game for game in session.games if WORDS[game].coach]
        commands: dict[str, Callable[[str], object]] = {
            "play": lambda rest: with_game(self.client, rest, self._play),
            "new": self._new,
            "games": lambda _rest: self._ask_games(),
            "learn": self._learn,
            "puzzles": lambda rest: with_game(self.client, rest, self._puzzles, coached),
        }
        if not session.solo:
            commands["tables"] = lambda _rest: self._list_tables()
            commands["join"] = lambda code: session.enter_code(code[:32]) if code else self._list_tables()
            commands["watch"] = lambda code: (
                session.enter_code(code[:32], True) if code else self._list_tables(True)
            )
        return commands

    def _play(self, game: str) -> None:
        if not self.session.solo:
            self.session.quick_play(game)
        elif preset := self._presets.get(game):
            self._open(preset)
        else:
            form = SetupForm(self.session, self.client.settings.last_table or FIRST_TABLE, lambda: None)
            form.change_game(game)
            self._open(form.setup)

    def _new(self, rest: str) -> None:
        def take(setup: Setup) -> None:
            self.client.change_settings(last_table=setup)
            self._open(setup)

        def set_up(game: str) -> None:
            setup = replace(self.client.settings.last_table or FIRST_TABLE, listening=True)
            menu = SetupMenu(
                self.client, setup, _("Start the game") if self.session.solo else _("Open the table"), take
            )
            menu.form.change_game(game)
            menu.show()

        with_game(self.client, rest, set_up)

    def _open(self, setup: Setup) -> None:
        pace = self.client.settings.pace
        if self.session.solo:
            setup = replace(
                for_solo(setup, pace), listening=True, rated=not plain_game(setup.game).HEAD_START_MS
            )
        self.session.open_table(replace(setup, pace=pace))

    def _learn(self, rest: str) -> None:
        offer_lessons(self.client, rest)

    def _puzzles(self, game: str) -> None:
        self.client.open(PlainPractice(self.client, partial(self.session.coaching.ask_puzzle, game)))

    def _list_tables(self, watch: bool = False) -> None:
        choices = [
            Choice(
                _table_label(table),
                partial(self.session.enter_code, table.code, watch),
            )
            for table in self.session.lobby.tables[:MOST_LISTED]
        ]
        if choices:
            self.client.menu(_("Open tables") + ".", choices)
        else:
            self.say(
                _("No table is open. For a private one, type {join} and its code.").format(join=word("join"))
            )

    def _ask_games(self) -> None:
        self._listing = True
        self.session.ask_past_games()

    def _list_games(self) -> None:
        session, choices = self.session, list[Choice]()
        for slow in session.slow_games:
            state = lobby.slow_state(slow, session.seconds_left(slow)).sentence
            label = f"{title_of(slow.game)}, {listed(lobby.rivals_in(slow)) or slow.code}. {spoken(state)}"
            choices.append(Choice(label, partial(session.go_to_slow_game, slow)))
        slow_ids = {slow.id for slow in session.slow_games}
        past = [
            game
            for game in session.past_games or ()
            if game.id not in slow_ids and game.game in session.games
        ]
        choices += map(self._past_choice, past[:MOST_LISTED])
        if choices:
            self.client.menu(_("Your games") + ".", choices)
        else:
            self.say(_("No games yet."))

    def _past_choice(self, past: PastGame) -> Choice:
        label = spoken(past_game(past, time.time()))
        if not past.finished:
            return Choice(f"{label}, {_('continue')}", partial(self.session.resume, past.id))
        label += ", " + own_result(past)
        if not WORDS[past.game].coach:
            return Choice(label, partial(self.say, sentence(_("This game has no review."))))
        return Choice(f"{label}, {_('review')}", lambda: self.client.open(PlainReview(self.client, past.id)))


def _table_label(table: TableSummary) -> str:
    state = spoken(lobby.table_state(table).sentence)
    return f"{title_of(table.game)}, {listed(table.names) or table.code}. {state}"
