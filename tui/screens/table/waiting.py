"""The screen of a table between games: its code or the last result, who is seated, and what comes next."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.message import Message

from cardtable.net.client import Session, invitation
from cardtable.net.client.news import News, Position
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.protocol.messages import PastGame, Said, SeatView, TableEvent, TableView
from cardtable.rules.game import CONCEDED
from cardtable.tui import actions
from cardtable.tui.screens import routes
from cardtable.tui.screens.club.devices import personal_link_offer
from cardtable.tui.screens.page import Page
from cardtable.tui.screens.table.dialogs import ScoreDialog, SeatDialog, SeatsDialog
from cardtable.tui.screens.table.table_screen import KEYS_EXPLAINED, TableScreen, unlisted_key_for
from cardtable.tui.sheets.away import AwaySheet, name_of_sheet
from cardtable.tui.widgets.bars import Prompt, TitleBar
from cardtable.tui.widgets.board import Board
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.footer import PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.round_table import RoundTable, SeatCard, TableScene, portraits, text_width
from cardtable.tui.widgets.paint.sky import CONFETTI_SECONDS
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import N_, _, evening, level_name, listed, nights, pgettext
from cardtable.tui.words import table as words
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Line, Span, shortened
from cardtable.tui.words.table import verdict

SIDE_WIDTHS = (31, 50)
SCORE_FROM = 36  # lines
MOST_SCORE_LINES = 9


class WaitingScreen(TableScreen):
    AUTO_FOCUS = "Menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "chat", N_("chat"), id="chat"),
        Binding("g", "next_game", N_("next game"), id="next_game"),
        *map(unlisted_key_for, ("allow", "refuse")),
        *(Binding(str(number + 1), f"seat({number})", show=False) for number in range(9)),
        Binding("i", "invite", N_("invite"), id="invite"),
        Binding("o", "settings", show=False, id="settings"),
        Binding("question_mark", "rules", N_("rules"), id="rules", group=PINNED),
        Binding("q", "leave", N_("leave"), id="leave", group=PINNED),
        Binding("escape", "leave", show=False),
        *KEYS_EXPLAINED,
    ]

    def __init__(self, session: Session, table: TableView, draft: Draft) -> None:
        super().__init__(session, table, draft)
        self.round_table = RoundTable()
        self._title, self._prompt, self._side = TitleBar(), Prompt(), Vertical(id="beside")
        self._menu, self._score = Menu(classes="framed"), StyledText(id="score", classes="framed")
        self.scene_width = self._side_width = 0
        self.set_class(session.solo, "-solo")

    def compose(self) -> ComposeResult:
        yield self._title
        with Container(id="room"):
            yield self.round_table
            with self._side:
                yield from filter(None, (self._menu, self._score, self.chat))
        yield self._prompt
        yield Footer()

    def last_game(self) -> PastGame | None:
        return self.table.previous

    def heading(self) -> str:
        return _("Table {code}").format(code=self.table.code)

    def scene(self) -> TableScene:
        table, past, solo = self.table, self.last_game(), self.session.solo
        welcome = self.session.welcome
        link = invitation.link(welcome.web_url, table.code) if self.session.door == "web" else ""
        command = link or invitation.ssh_command(welcome.ssh_url, table.code)
        way_in = [[Span(command)]] if command else dim(_("Tell your friends this code") * (not solo))
        return TableScene(
            self.seat_cards((), {}),
            title_of(table.setup.game),
            evening.score_in_brief(table, self.scene_width - 6),
            code="" if solo else table.code,
            captions=self.new_terms()
            or [*way_in, *dim(evening.rating_terms(table), evening.auto_standing(table))],
            asides=dim(
                self.watching(), evening.last_game(past) if past else "", words.rejoin_advice(self.session)
            ),
        )

    def seat_cards(self, winners: Collection[str], ratings: Mapping[str, RatingChange]) -> list[SeatCard]:
        self.app.portraits = portraits([seat.name for seat in self.table.seats if seat], self.app.portraits)
        return seat_cards(self.table, self.app.portraits, winners, ratings)

    def new_terms(self) -> list[Line]:
        return [[Span(terms, "accent")]] if (terms := evening.new_terms(self.table)) else []

    def watching(self) -> str:
        room = text_width(self.scene_width)
        names = listed(self.table.watchers)
        return shortened(_("Watching: {names}").format(names=names), room) if names else ""

    def fit(self, width: int, height: int) -> None:
        narrow, side = self.app.narrow, self._side.styles
        self._side_width = width if narrow else max(SIDE_WIDTHS[0], min(width * 3 // 10, SIDE_WIDTHS[1]))
        self.scene_width = width if narrow else width - self._side_width
        self._prompt.styles.height = 1 + narrow
        side.width, side.height = self._side_width, (height - 4) * 7 // 16 if narrow else "1fr"
        self._menu.styles.max_height = self._menu_height()
        self.redraw()

    def hear(self, news: News) -> None:
        awaited, asked = evening.only_you_are_awaited(self.table), evening.question(self.table)
        super().hear(news)
        if isinstance(news, TableView) and news.code == self.table.code and news.status != "playing":
            self.take(news)
        if isinstance(news, TableEvent):
            self.mention([Span(evening.table_event(news), "accent")])
        top = self.app.screen  # a review, say
        if top is self or not isinstance(top, Page):
            return
        if (question := evening.question(self.table)) and question != asked:
            top.tell(question)
        elif evening.only_you_are_awaited(self.table) and not awaited:
            top.tell(_("The others are ready to play again"))
        elif isinstance(news, Said) and self.session.chat.hears(news):
            top.mention(words.said_line(news))

    def draw(self) -> None:
        table = self.table
        facts = [*words.rejoin_fact(self.session), *evening.options(table), *words.watchers_fact(table)]
        self._title.show(*self.question_bar() or (words.title_line(self.heading(), facts),))
        self.round_table.show(self.scene())
        self._score.display = bool(table.score) and not self.app.narrow and self.app.size.height >= SCORE_FROM
        sheet = evening.score_sheet(table, self._side_width - 4, evening.name_at(table, table.you))
        self._score.show(sheet[:MOST_SCORE_LINES], evening.score_heading(table))
        self._menu.show(self._items(), _("What next?"))
        if self.chat:
            self.session.chat.unread = 0
            self.chat.redraw()
        self._prompt.show(*self._prompt_lines())
        night = nights.at_table(self.session)
        self.keep_time(self.session.nights.stage_ends(night) if night else self.session.countdown_ends)

    def action_leave(self) -> None:
        self.session.leave_table()

    def action_seat(self, number: int) -> None:
        if number < len(self.table.seats):
            self.app.push_screen(SeatDialog(self.session, self.table, number))

    def action_rules(self) -> None:
        self.post_message(routes.OpenRules(self.table.setup.game))

    def on_chat_closed(self) -> None:
        self.set_focus(self._menu)

    def on_round_table_chosen(self, chosen: RoundTable.Chosen) -> None:
        self.action_seat(chosen.seat)

    @on(events.DescendantFocus)
    def make_room_for_talk(self) -> None:
        self._menu.styles.max_height = self._menu_height()

    def _menu_height(self) -> int | str:
        if not self.chat or not self.app.narrow:
            return "60%" if self.chat else "100%"
        return 3 if self.focused is self.chat.box else "65%"

    def _prompt_lines(self) -> tuple[Sequence[Line], str | None]:
        if question := self.question_prompt():
            return question, words.trouble(self.session)
        if self.mentioned:
            return [self.mentioned], words.trouble(self.session) or self.notice
        if self.table.night:
            night = nights.at_table(self.session)
            stage = (
                f"{nights.own_points(self.session)} {nights.stage(self.session, night)}".strip()
                if night
                else ""
            )
            return [[Span(stage)]], words.trouble(self.session) or self.notice
        advice = evening.advice(self.table, again=self.last_game() is not None)
        if self.table.countdown_ms is not None and (ends := self.session.countdown_ends):
            advice += " " + _("It starts in {n} s at the latest.").format(n=evening.seconds_until(ends))
        return [[Span(advice)]], words.trouble(self.session) or self.notice

    def _items(self) -> list[Item]:
        """The menu. Its first line keeps the cursor as its words change."""
        first, *rest = *self._ways_to_play(), *personal_link_offer(self.session), *self._other_items()
        return [first._replace(key="first"), *rest]

    def _ways_to_play(self) -> Iterator[Item]:
        table, again, send = self.table, self.last_game() is not None, self.send
        if night := nights.at_table(self.session):
            yield Item(_("See the standings"), partial(self._see_standings, night.id))
        if take := actions.TAKE_SEAT.offered(table):
            yield Item(_(actions.TAKE_SEAT.label), partial(send, take))
        rematch, seat = actions.REMATCH.offered(table), words.seat_at(table, table.you)
        voted = bool(seat and seat.wants_rematch)
        if rematch or voted:
            label = _("Waiting for the others…") if voted else _(actions.REMATCH.label)
            yield Item(label, partial(send, rematch) if rematch else None)
        if (start := actions.START.offered(table)) and (voted or not rematch):
            players = sum(seat is not None for seat in table.seats)
            label = _("Deal now") if again else _(actions.START.label).format(n=players)
            yield Item(label, partial(send, start))
        if fill := actions.FILL_AND_START.offered(table):
            yield Item(_(actions.FILL_AND_START.label), partial(send, fill))

    def _other_items(self) -> Iterator[Item]:
        table, session, past, push = self.table, self.session, self.last_game(), self.app.push_screen
        if not past and (add := actions.ADD_BOT.offered(table)):
            yield Item(_(actions.ADD_BOT.label), partial(self.send, add), key="add")
        if past and past.seat is not None and past.game in WORDS and WORDS[past.game].coach:
            review = (past.game, past.id, past.players)
            yield Item(_("Review my moves"), lambda: self._open(routes.OpenReview(*review)))
        if actions.CHANGE_SETUP.offered(table):
            yield Item(_(actions.CHANGE_SETUP.label), lambda: self._open(routes.ChangeTable()))
        if past:
            yield Item(_("Watch the replay"), lambda: self._open(routes.FetchReplay(past.id)))
        if not (session.solo or table.night or table.setup.daily):
            yield Item(_("Invite friends"), self.action_invite)
        if table.setup.turn_days and session.club.info.alerts:
            yield Item(name_of_sheet(session), lambda: self._open(routes.OpenSheet(AwaySheet)))
        if actions.can_arrange_seats(table):
            yield Item(_("Seats"), lambda: push(SeatsDialog(session)))
        if table.score and not (self._score.display or table.night):
            yield Item(_("The evening's score"), lambda: push(ScoreDialog(self.table)))
        yield Item(_(actions.LEAVE.label), self.action_leave)

    def _see_standings(self, night_id: str) -> None:
        self.session.nights.follow(night_id)
        self.session.leave_table()

    def _open(self, route: Message) -> None:
        """Opens another screen, and leaves the cursor on the way to play for the player's return."""
        self._menu.move_to("first")
        self.post_message(route)


def dim(*sentences: str) -> list[Line]:
    return [[Span(sentence, "dim")] for sentence in sentences if sentence]


def seat_cards(
    table: TableView,
    portrait: Mapping[str, str],
    winners: Collection[str],
    ratings: Mapping[str, RatingChange],
) -> list[SeatCard]:
    """A card for each seat. Winners and ratings go by name, since the seats may have changed."""
    wins = {line.speaker or line.name: line.total for line in table.score}

    def card(number: int, seat: SeatView | None) -> SeatCard:
        if seat is None:
            return SeatCard(number + 1, Span(pgettext("seat", "free"), "dim"))
        yours, won = number == table.you, wins.get(seat.speaker or seat.name, 0)
        creator = "◆ " * (
            number == table.creator and not all(s and (s.bot or s is seat) for s in table.seats)
        )
        return SeatCard(
            number + 1,
            Span(creator + seat.name, "accent" if yours else "text", bold=True),
            portrait[seat.name],
            _("you") if yours else _("bot") if seat.bot or seat.visiting_bot else "",
            " ".join([f"★{won}"] * bool(table.score) + ["✓"] * seat.wants_rematch),
            _notes(table, seat, ratings.get(seat.name), yours),
            seat.away,
            seat.name in winners,
        )

    return [card(number, seat) for number, seat in enumerate(table.seats)]


def _notes(table: TableView, seat: SeatView, rating: RatingChange | None, yours: bool) -> list[Line]:
    game = table.setup.game
    if rating and not seat.head_start_ms:
        ink = ("good" if rating.after >= rating.before else "bad") if yours else "dim"
        line = [span._replace(ink=ink) for span in evening.rating_change(rating)]
        return [line, line[-1:]]
    notes = [words.seat_note(seat, game)]
    if seat.bot:
        notes.append(words.strength(game, seat.rung) if seat.rung else level_name(seat.bot))
    return [[Span(note, "accent" if seat.head_start_ms else "dim")] for note in notes if note]


class ResultScreen(WaitingScreen):
    """The waiting screen, with the result in its middle. Escape closes it to show the last position."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", N_("see the cards"))]

    def __init__(
        self, session: Session, played: TableView, draft: Draft, board: Board[object, object], fresh: bool
    ) -> None:
        """`fresh`: a win is still to be celebrated."""
        now = session.table
        super().__init__(session, now if now and now.status == "waiting" else played, draft)
        assert board.position and board.position.outcome
        self._end: Position[object, object] = board.position
        self._played, self._board, self._outcome, self._fresh = played, board, board.position.outcome, fresh

    def on_mount(self) -> None:
        if self._fresh and self._played.you in self._outcome.winners:
            self.round_table.play(CONFETTI_SECONDS)

    def heading(self) -> str:
        return _("Game over") + f" · {self.table.code}" * (not self.session.solo)

    def last_game(self) -> PastGame:
        played, names = self._played, tuple(self._board.viewer.names)
        return PastGame(
            played.game_id,
            played.setup.game,
            names,
            0,
            self._end.number,
            True,
            self._outcome.winners,
            played.you,
        )

    def scene(self) -> TableScene:
        table, viewer, outcome = self.table, self._board.viewer, self._outcome
        changes = self.session.club.rating_changes(self._played.game_id)
        ratings = {viewer.names[change.seat]: change for change in changes}
        winners = [viewer.names[seat] for seat in outcome.winners]
        return TableScene(
            self.seat_cards(winners, ratings),
            title_of(self._played.setup.game),
            evening.score_in_brief(table, self.scene_width - 6),
            verdict=Span(
                verdict(outcome, viewer), "good" if viewer.you in outcome.winners else "accent", bold=True
            ),
            trophy=words.is_good_news(outcome, viewer.you),
            captions=self.new_terms() or self._terms(),
            standings=self._standings(),
            asides=dim(self.watching()),
        )

    def _terms(self) -> list[Line]:
        """The lines on rating and bots: the last game's, until the next is being arranged."""
        table = self.table
        rating, auto = evening.rating_terms(table), evening.auto_standing(table)
        if table.status == "waiting":
            return [[Span(_("Next: {game}").format(game=title_of(table.setup.game)))], *dim(rating, auto)]
        return dim("" if table.rated else rating, auto)  # the new ratings speak for themselves

    def _standings(self) -> Sequence[Line]:
        played, board = self._played, self._board
        if why := words.why_not_by_the_cards(self._outcome):
            return dim(why)
        if self._outcome.reason != CONCEDED:
            return board.words.standings(self._end, board.viewer, text_width(self.scene_width))
        losers = [number for number, seat in enumerate(played.seats) if seat and seat.conceded]
        return dim(_("Conceded by {names}.").format(names=evening.names_at(played, losers)))
