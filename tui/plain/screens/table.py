"""A table: before a game, in it and after it."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from cardtable.net.client.news import Hinted, News, Position
from cardtable.net.protocol import intents
from cardtable.net.protocol.club_messages import RatingsChanged
from cardtable.net.protocol.intents import TableIntent
from cardtable.net.protocol.messages import Lags, LeftTable, Refused, TableEvent, TableView
from cardtable.tui import actions
from cardtable.tui.plain.games import plain_game
from cardtable.tui.plain.games.game import GameContext, PlainGame, usual_cap
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.screens import table_words as words
from cardtable.tui.plain.screens.learning import PlainReview
from cardtable.tui.plain.screens.menus import SetupMenu, offer_bots, offer_seats, send
from cardtable.tui.plain.vocabulary import Commands, word
from cardtable.tui.plain.voice import Choice, Question, sentence
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.words import _, club, evening, notices
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.games import WORDS
from cardtable.tui.words.lobby import time_in_words
from cardtable.tui.words.table import terminal_round_trip_ms, verdict, why_not_by_the_cards

READY_SECONDS = 20  # to hear the keys in, before a solo race starts by itself

# Of two with one command, the later wins.
_COMMANDED: tuple[actions.Action[TableIntent], ...] = (
    actions.LEAVE,
    actions.TAKE_SEAT,
    actions.PAUSE,
    actions.CONCEDE,
    actions.TAKE_BACK,
    actions.CALL_CLOCK,
    actions.CALL_OFF,
    actions.REMATCH,
    actions.START,
    actions.FILL_AND_START,
    actions.CHANGE_SETUP,
)


class PlainTable(PlainScreen):
    game: PlainGame[Any, Any] | None = None

    def __init__(self, client: Client, table: TableView) -> None:
        super().__init__(client)
        self._table = table
        self._facts: list[str] = []
        self._told_unsteady: set[int] = set()  # once in a game, since the cards do not wait for the voice
        self._held = False  # a solo race, while the player listens to something else
        self._paused_to_type = False
        self._start_anyway: asyncio.TimerHandle | None = None
        alone = self.session.solo or table.setup.daily
        self.say(words.terms(table), "" if alone else words.the_code(table), *words.people(table))

    @property
    def code(self) -> str:
        return self._table.code

    @property
    def busy(self) -> bool:
        """Whether the cards are being dealt."""
        table = self._table
        dealing = self.session.solo and table.status == "waiting" and not table.games_played
        return dealing or (table.status == "playing" and self.game is None)

    @property
    def bots_are_moving(self) -> bool:
        table, position = self._table, self.session.position
        if not (self._playing and position) or position.outcome or position.race or table.paused:
            return False
        return bool((mover := table.seats[position.turn]) and (mover.bot or mover.covered))

    def left(self) -> None:
        if self._start_anyway:
            self._start_anyway.cancel()

    def hear(self, news: News) -> None:
        match news:
            case TableView():
                self._take_table(news)
            case Position():
                self._take_position(news)
            case Lags():
                lines = words.unsteady_lines(self.session, self._table)
                self.say(*(line for seat, line in lines.items() if seat not in self._told_unsteady))
                self._told_unsteady.update(lines)
            case Hinted(hint) if self.game:
                self.game.show_hint(hint)
            case TableEvent() if not (self.session.solo and news.deed in ("paused", "resumed")):
                self.say(sentence(evening.table_event(news)))
            case RatingsChanged(game_id, changes):
                table, past = self._table, self._table.previous
                seat = past.seat if past and past.id == game_id else table.you
                for change in (change for change in changes if change.seat == seat):
                    self.say(
                        _("Your rating goes from {before} to {after}.").format(
                            before=change.before, after=change.after
                        )
                    )
            case Refused("out_of_time"):
                self.say(*evening.cost_of_running_out(self._table))
            case LeftTable(reason):
                self.say(sentence(notices.departure(reason)))

    def question(self) -> Question | None:
        table = self._table
        if asked := evening.question(table):
            yes, no = actions.answers(table)
            text = f"{evening.new_terms(table) * (yes is actions.AGREE)} {sentence(asked)}".strip()
            return Question(
                text, self._choices(yes, no), urgent=True, yes_or_no=True, about=yes.offered(table)
            )
        if self._awaits_enter:
            text = (
                _("Paused. Press Enter to go on.")
                if table.paused_by is not None and not self._start_anyway
                else _("Press Enter when you are ready.")
            )
            return Question(text, urgent=not self._held)
        if table.status == "playing" or self.busy:
            return None
        return Question(_("What next?"), self._choices_between_games())

    def commands(self) -> Commands:
        table, session = self._table, self.session
        commands: dict[str, Callable[[], object]] = {
            "who": lambda: self.say(
                *words.people(table), *self._facts, *words.unsteady_lines(session, table).values()
            )
        }
        for action in _COMMANDED:
            if intent := action.offered(table):
                commands[action.command] = partial(self._ask, intent)
        if self._awaits_enter:
            commands["pause"] = self._go_on
        if actions.can_arrange_seats(table):
            commands["seats"] = partial(offer_seats, self.client, table)
        if not session.solo:
            commands["code"] = lambda: self.say(*words.how_to_come(session, table))
        if review := self._review():
            commands["review"] = review
        return {name: partial(_without_words, run) for name, run in commands.items()}

    def why_not(self, command: str) -> str:
        reasons = {action.command: action.impossible for action in _COMMANDED if action.impossible}
        reason = (reasons | {"seats": actions.NO_SEAT_ACTIONS}).get(command)
        return _(reason) if reason else ""

    def answer(self, line: str, when: float) -> bool:
        if self._awaits_enter and not line.strip():
            self._go_on()
            return True
        if line.strip() == word("pause") and self._paused_to_type:
            self._paused_to_type = False
            return True
        if line.strip() and line.strip() != word("pause"):
            self.typing_began()
        self._paused_to_type = False
        return False

    def typing_began(self) -> None:
        """Pauses a solo race, which would not wait for the line or for its answer to be read out."""
        if self.session.solo and self._racing and not self._held:
            self._paused_to_type = True
            self._pause()

    @property
    def _playing(self) -> bool:
        return evening.is_playing(self._table)

    @property
    def _racing(self) -> bool:
        return self._playing and bool(self.session.position and self.session.position.race)

    @property
    def _awaits_enter(self) -> bool:
        table = self._table
        paused = table.paused_by is not None and actions.RESUME.offered(table)
        return bool((self._held and self._playing) or paused or actions.READY.offered(table))

    def _ask(self, intent: TableIntent) -> None:
        """Sends a listed intent, or first asks for what the player has yet to choose or confirm."""
        ask = partial(send, self.client, intent)
        match intent:
            case intents.LeaveTable():
                self.before_leaving(self.session.leave_table)
            case intents.Concede():
                self.confirm(evening.cost_of_conceding(self._table), _(actions.CONCEDE.spoken), ask)
            case intents.CallOff():
                self.confirm(evening.cost_of_calling_off(), _(actions.CALL_OFF.spoken), ask)
            case intents.ChangeSetup():
                self._change(intent)
            case intents.AddBot():
                offer_bots(self.client, intent)
            case intents.Pause():
                self._pause()
            case _:
                ask()

    def _choices(self, *wanted: actions.Action[TableIntent]) -> list[Choice]:
        """A choice for each of these actions that the host lists."""
        listed = ((action, action.offered(self._table)) for action in wanted)
        return [Choice(_(action.spoken), partial(self._ask, intent)) for action, intent in listed if intent]

    def _choices_between_games(self) -> list[Choice]:
        fill, start = self._choices(actions.FILL_AND_START), self._choices(actions.START)
        if fill:
            start = [choice._replace(label=_("start without the free seats")) for choice in start]
        elif self.session.solo and self._table.status == "over":
            start = []  # to play again is the same
        review = self._review()
        return [
            *self._choices(actions.REMATCH),
            *fill,
            *start,
            *self._choices(actions.TAKE_SEAT),
            *([Choice(_("review my moves"), review)] if review else []),
            *self._choices(actions.ADD_BOT, actions.CHANGE_SETUP, actions.LEAVE),
            *[Choice(club.personal_link_offer()[0], self.session.club.claim_profile)]
            * club.could_lose_profile(self.session),
        ]

    def _review(self) -> Callable[[], object] | None:
        """What opens the review of the last game, if the player had a seat in it and it has a coach."""
        table, past = self._table, self._table.previous
        if table.status == "playing" or not (past or table.status == "over"):
            return None
        game, game_id, seat = (
            (past.game, past.id, past.seat) if past else (table.setup.game, table.game_id, table.you)
        )
        if seat is None or game not in WORDS or not WORDS[game].coach:
            return None
        return lambda: self.client.open(PlainReview(self.client, game_id))

    def _change(self, change: intents.ChangeSetup) -> None:
        def take(setup: intents.Setup) -> None:
            setup = for_solo(setup, setup.pace) if self.session.solo else setup
            send(self.client, replace(change, setup=setup))

        setup, people = actions.setup_as_seated(self._table)
        SetupMenu(self.client, replace(setup, listening=True), _("Change the table"), take, people).show()

    def _pause(self) -> None:
        if pause := actions.PAUSE.offered(self._table):
            self._held = self.session.solo
            self.session.act(pause)

    def _go_on(self) -> None:
        self.left()
        self._held, self._paused_to_type, self._start_anyway = False, False, None
        if intent := actions.READY.offered(self._table) or actions.RESUME.offered(self._table):
            self.session.act(intent)
        self.client.reconsider()

    def _take_table(self, table: TableView) -> None:
        before, self._table = self._table, table
        self.say(*words.changes(before, table))
        known, self._facts = self._facts, words.standing_facts(self.session, table)
        self.say(*(fact for fact in self._facts if fact not in known))
        if table.game_id != before.game_id:
            self.game, self._held, self._told_unsteady = None, False, set()
        counting = [
            each.countdown_ms is not None and not each.unready and not self._held for each in (before, table)
        ]
        if counting == [False, True]:
            wait = time_in_words((table.countdown_ms or 0) / 1000)
            rematch = _("The next game starts in {time} at the latest.").format(time=wait)
            self.say(_("Here we go.") if table.status == "playing" else rematch)

    def _take_position(self, position: Position[object, object]) -> None:
        table, first = self._table, self.game is None
        if self.game is None:
            context = GameContext(
                table.setup.game, self._viewer, self.session.act, self._takes_moves, self._round_trip_ms
            )
            self.game = plain_game(table.setup.game)(self.client, context)
        ended = self.game.position and self.game.position.outcome
        was_timed = bool(self.game.position and self.game.position.deadline)
        self.game.present(position)
        if position.outcome and not ended:
            result = sentence(verdict(position.outcome, self._viewer()))
            self.say(result, why_not_by_the_cards(position.outcome), *self.game.ending())
        elif first and position.race and self._playing:
            self._prepare_race(self.game.HEAD_START_MS)
        elif position.deadline and self.game.my_turn:
            self._tell_time(position, position.deadline, was_timed)

    def _tell_time(self, position: Position[object, object], deadline: float, was_timed: bool) -> None:
        left = _("You have {time}.").format(time=time_in_words(evening.seconds_until(deadline)))
        if evening.clock_is_called(self._table, position) and not was_timed:
            called = [
                sentence(_("Your clock has been called")),
                left,
                *evening.cost_of_running_out(self._table),
            ]
            self.client.voice.interrupt(
                " ".join(called), self.client.settings.bell and self.session.door != "web"
            )
        elif position.events or not was_timed:
            self.say(left)

    def _prepare_race(self, head_start_ms: int) -> None:
        table = self._table
        if self.session.solo:
            own = actions.HEAD_START.offered(table, seat=table.you)
            if own and not any(seat and seat.head_start_ms for seat in table.seats):
                self.session.act(replace(own, ms=head_start_ms))
            self._pause()
            self._start_anyway = asyncio.get_running_loop().call_later(READY_SECONDS, self._go_on)
        elif not (table.setup.listening or table.night):
            self.say(
                _(
                    "This table is at the usual pace. Its creator can choose a listening pace, and give you "
                    "a head start."
                )
            )

    def _viewer(self) -> Viewer:
        return Viewer([seat.name if seat else "" for seat in self._table.seats], self._table.you, usual_cap)

    def _takes_moves(self) -> bool:
        held = self._awaits_enter or self._table.paused_by is not None
        return self._playing and not held and not (self._racing and evening.question(self._table))

    def _round_trip_ms(self) -> float:
        return terminal_round_trip_ms(self.session, self._table)


def _without_words(run: Callable[[], object], _rest: str) -> None:
    run()
