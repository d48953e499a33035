"""A host's lobby: the ways to a seat, its tables, who is here, and their talk."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from cardtable.net.client import Session
from cardtable.net.client.hosted_daily import HostedDaily
from cardtable.net.client.news import News
from cardtable.net.daily import GAME as DAILY_GAME
from cardtable.net.protocol.club_messages import PeopleFound
from cardtable.net.protocol.messages import LobbyView, Refused, SlowGame, TableSummary, TableView
from cardtable.net.protocol.nights import NightSummary
from cardtable.net.text import plain
from cardtable.tui.screens import routes
from cardtable.tui.screens.club.devices import personal_link_offer
from cardtable.tui.screens.dialogs import AskCode, Choose
from cardtable.tui.screens.home.home import HomeScreen
from cardtable.tui.screens.home.people import People
from cardtable.tui.sheets.away import AwaySheet, name_of_sheet
from cardtable.tui.sheets.daily import DailySheet
from cardtable.tui.sheets.night import OpenNightSheet
from cardtable.tui.sheets.organiser import OrganiserSheet
from cardtable.tui.widgets.bars import Prompt, TabStrip, TitleBar
from cardtable.tui.widgets.chat import Chat
from cardtable.tui.widgets.draft import Draft
from cardtable.tui.widgets.footer import MINOR, PINNED, Footer
from cardtable.tui.widgets.menu import Item, Menu
from cardtable.tui.widgets.paint.banner import Banner, BannerWords
from cardtable.tui.widgets.text import StyledText
from cardtable.tui.words import N_, _, daily, ngettext, notices
from cardtable.tui.words import lobby as words
from cardtable.tui.words import nights as night_words
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.organising import screen_name
from cardtable.tui.words.spans import Span, wrapped
from cardtable.tui.words.table import trouble

CLOCK_SECONDS = 60  # how often the time left in slow games is worked out again
MENU, TABLES, PEOPLE = range(3)


class LobbyScreen(HomeScreen):
    AUTO_FOCUS = "#menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "slow_game", N_("your move")),
        Binding("n", "night", N_("night")),
        *(
            Binding("right,tab", f"next_pane({pane})", name, key_display="→", priority=True)
            for pane, name in enumerate((N_("menu"), N_("tables"), N_("people")))
        ),
        Binding("left,shift+tab", "previous_pane", show=False, priority=True),
        Binding("t", "chat", N_("chat"), id="chat"),
        Binding("l", "ladder", N_("ladder"), group=MINOR),
        Binding("q", "leave", N_("leave"), id="leave", group=PINNED),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._banner, self._tabs, self._prompt = Banner(), TabStrip(), Prompt()
        self._menu, self._tables = Menu(id="menu", classes="framed"), Menu(id="tables", classes="framed")
        self._heading, self._notice = TitleBar(), StyledText(id="notice", surface="card")
        self.draft = Draft()
        self._people, self._chat = People(session), Chat(session, self.draft, in_lobby=True)
        self._no_tables = StyledText(id="no-tables", classes="framed")
        self._columns, self._left = Horizontal(id="columns"), Vertical(self._menu, self._people, id="left")
        self._is_arriving, self._banner_lines = True, 0
        self._daily = HostedDaily(session)
        self._untold: str | None = None
        self._panes = (self._menu, self._tables, self._people)
        self._pane = MENU
        self._just_arrived = True  # so the cursor is not yet the player's

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._banner, self._notice)
        yield self._tabs
        with self._columns:
            yield self._left
            yield Vertical(self._tables, self._no_tables, self._chat, id="right")
        yield self._prompt
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(CLOCK_SECONDS, self.redraw)

    def fit(self, width: int, height: int) -> None:
        narrow = self.app.narrow
        self._banner_lines = (
            6 if narrow else 5 if height < 28 else 6 if height < 36 else 13 if height < 52 else 22
        )
        margin = 0 if narrow else max(1, (width - 124) // 2)
        self._columns.styles.margin = (0, margin, height >= 32 and not narrow, margin)
        self._left.styles.width = "100%" if narrow else 32 if width < 100 else 38
        self._prompt.styles.height = 1 + narrow
        self.redraw()

    def hear(self, news: News) -> None:
        super().hear(news)
        self.show_daily_ending(self._daily.hear(news))
        if isinstance(news, Refused) and self._is_arriving and not self.session.welcome.returning:
            self._untold = notices.refusal(news.reason, news.detail)
        self._is_arriving &= not isinstance(news, LobbyView | TableView)
        if self.session.table:
            self._just_arrived, self._pane = True, MENU
        elif isinstance(news, PeopleFound) and self.is_active:
            self._people.offer(news.people)
        else:
            self._chat.hear(news)

    def on_screen_resume(self) -> None:
        """Tells a newcomer that their code was refused while they were asked for a name."""
        if untold := self._untold:
            self._untold = None
            self.tell(untold)

    def draw(self) -> None:
        session = self.session
        self._banner.show(
            BannerWords(words.greeting(session), words.plain_mode(session) * session.first_visit)
        )
        club, notice = plain(session.club.info.name), words.notice(session)
        self._heading.show([Span(club, "accent", bold=True)])
        self._notice.show([[Span(notice)]])
        self._heading.display, self._notice.display = bool(club), bool(notice)
        # They take their lines from the logo, so that the lists and the chat keep theirs.
        taken = bool(club) + (len(wrapped([Span(notice)], self.app.size.width - 2)) if notice else 0)
        self._banner.give_way(self._banner_lines, taken)
        self._menu.show(self._items(), "" if self.app.narrow else _("Lobby"))
        if self._just_arrived and session.next_slow_game:
            self._menu.move_to("slow")
        self._draw_tables()
        self._people.redraw()
        self._chat.redraw()
        self._arrange()
        self._tabs.show([_("Play"), self._tables_heading, self._people.heading], self._pane)
        self._draw_prompt()

    def club_items(self) -> list[Item]:
        return [Item(_("Ladder and profile"), self._club, note=_("Ratings, wins, rivals and your devices."))]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "next_pane":
                return not self._typing and parameters == (self._neighbour(1),) != (self._pane,)
            case "previous_pane":
                return not self._typing
            case "night":
                return night_words.nearest(self.session) is not None
            case "slow_game":
                return self.session.next_slow_game is not None
        return super().check_action(action, parameters)

    def action_next_pane(self, pane: int) -> None:
        self._go_to(pane)

    def action_previous_pane(self) -> None:
        self._go_to(self._neighbour(-1))

    def action_chat(self) -> None:
        self._chat.open()

    def action_ladder(self) -> None:
        self.post_message(routes.OpenLadder())

    def action_night(self) -> None:
        if night := night_words.nearest(self.session):
            nights = self.session.nights
            (nights.join if night_words.can_join(night) else nights.follow)(night.id)

    def action_slow_game(self) -> None:
        if game := self.session.next_slow_game:
            self.session.go_to_slow_game(game)

    def action_leave(self) -> None:
        self.post_message(routes.LeaveHost())

    def on_key(self) -> None:
        self._just_arrived = False

    def on_mouse_down(self) -> None:
        self._just_arrived = False

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Menu):
            self._pane = self._panes.index(self.focused)
        self.redraw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw_prompt()
        self.refresh_bindings()

    def on_tab_strip_chosen(self, tab: TabStrip.Chosen) -> None:
        self._go_to(tab.place)

    def on_chat_closed(self) -> None:
        self._go_to(self._pane)

    def on_chat_muting(self) -> None:
        self.post_message(routes.OpenMutes())

    @property
    def _typing(self) -> bool:
        return self.focused is self._chat.box

    @property
    def _tables_heading(self) -> str:
        lobby = self.session.lobby
        unlisted = {game.code for game in self.session.slow_games} - {table.code for table in lobby.tables}
        return _("Tables ({n})").format(n=lobby.table_count + len(unlisted) + len(self.session.nights.listed))

    def _neighbour(self, step: int) -> int:
        """The next pane in that direction. An empty one is passed over, unless it has a tab."""
        panes = ((self._pane + step * n) % len(self._panes) for n in (1, 2, 3))
        return next(pane for pane in panes if self._panes[pane].items or self.app.narrow or pane == MENU)

    def _go_to(self, pane: int) -> None:
        self._pane = pane
        self.set_focus(None)
        self.redraw()

    def _arrange(self) -> None:
        """Shows or hides the lists. A narrow window has one, and none while the player types."""
        narrow, tables = self.app.narrow, bool(self._tables.items)
        if not (narrow or self._panes[self._pane].items):
            self._pane = MENU
        shown = [not narrow or (pane == self._pane and not self._typing) for pane in range(len(self._panes))]
        self._menu.display, self._people.display = shown[MENU], shown[PEOPLE]
        self._left.display = shown[MENU] or shown[PEOPLE]
        self._tables.display, self._no_tables.display = shown[TABLES] and tables, shown[TABLES] and not tables
        if not self._typing:
            pane = self._panes[self._pane]
            self.set_focus(pane if pane.display else None, scroll_visible=False)

    def _draw_prompt(self) -> None:
        current = None if self._typing else self._panes[self._pane].current
        self._prompt.show([[Span(current.note if current else "")]], trouble(self.session) or self.notice)

    def _draw_tables(self) -> None:
        heading = "" if self.app.narrow else self._tables_heading
        self._tables.show(table_items(self.session, self.tell), heading)
        nothing = _("No table is open yet. Quick play opens one, and friends will find it here.")
        self._no_tables.show([[Span(nothing, "dim")]], heading)

    def _items(self) -> list[Item]:
        session = self.session
        quick = [
            Item(
                _("Quick play: {game}").format(game=title_of(game)),
                partial(session.quick_play, game),
                note=WORDS[game].blurb(),
            )
            for game in session.games
        ]
        new_table = partial(self.post_route, routes.OpenNewTable)
        code_note = _("Of a friend's table, of your seat, or from another device of yours.")
        occasions = _("One deal a day for the whole club, and tournaments that run themselves.")
        return [
            *self._slow_item(),
            *quick,
            *self._night_item(),
            *personal_link_offer(session),
            *[Item(_("Open a table"), new_table, note=_("Choose the game, seats and bots."))] * bool(quick),
            Item(_("Enter a code"), self._ask_code, note=code_note),
            *[Item(_("Daily deal, club nights"), self._occasions, note=occasions)] * bool(quick),
            *self._organiser_item(),
            *self.common_items(),
        ]

    def _night_item(self) -> list[Item]:
        if not (night := night_words.nearest(self.session)):
            return []
        label = (_("Join {name}") if night_words.can_join(night) else "{name}").format(name=plain(night.name))
        return [
            Item(
                label,
                self.action_night,
                self.app.cap("n"),
                _about(self.session, night),
                "night",
                ink="accent",
            )
        ]

    def _occasions(self) -> None:
        night = Item(_("Open a club night"), partial(self.post_route, routes.OpenSheet, OpenNightSheet))
        self.app.push_screen(Choose(_("Daily deal, club nights"), "", [*self._daily_item(), night]))

    def _organiser_item(self) -> list[Item]:
        if not (info := self.session.club.info).organiser:
            return []
        reports = ngettext("{n} report", "{n} reports", info.reports).format(n=info.reports) * bool(
            info.reports
        )
        note, show = (
            _("Members, announcements, reports and results."),
            partial(self.post_route, routes.OpenSheet, OrganiserSheet),
        )
        return [Item(screen_name(), show, reports, note, value_ink="accent")]

    def _daily_item(self) -> list[Item]:
        show = partial(self.post_route, routes.OpenSheet, partial(DailySheet, pace=self.app.settings.pace))
        return [Item(daily.title(), show, note=daily.hosts_blurb())] * (DAILY_GAME in self.session.games)

    def _slow_item(self) -> list[Item]:
        if not (game := self.session.next_slow_game):
            return []
        label = _("Waiting for you ({n})") if words.has_questions(self.session) else _("Your move ({n})")
        label = label.format(n=words.moves_due(self.session))
        note = words.slow_state(game, self.session.seconds_left(game)).sentence
        return [Item(label, self.action_slow_game, self.app.cap("g"), note, "slow", ink="accent")]

    def _club(self) -> None:
        choices = [
            Item(_("The ladder"), self.action_ladder),
            *super().club_items(),
            Item(_("Your devices"), partial(self.post_route, routes.OpenDevices)),
            Item(name_of_sheet(self.session), partial(self.post_route, routes.OpenSheet, AwaySheet)),
        ]
        self.app.push_screen(Choose(_("Ladder and profile"), "", choices))

    def _ask_code(self) -> None:
        text = _("Type a table's code, your rejoin code, a link code or your return code.")
        self.app.push_screen(AskCode(text, self.session.enter_code))


def table_items(session: Session, tell: Callable[[str], None]) -> list[Item]:
    own = {game.code for game in session.slow_games}
    tables = [table for table in session.lobby.tables if table.code not in own]
    code_width = max(map(len, (*own, *(table.code for table in tables))), default=0)

    def labelled(item: Item, code: str, game: str) -> Item:
        item = item._replace(label=f"{code:<{code_width}}  {title_of(game)}", key=code)
        if game in session.games:
            return item
        why = notices.refusal("unknown_game", game)
        return item._replace(choose=partial(tell, why), value="", note=why)

    nights = [
        Item(
            f"{night.code:<{code_width}}  {plain(night.name)}",
            partial(session.nights.follow, night.id),
            night_words.brief(session, night),
            _about(session, night),
            night.id,
            night_words.players(night),
            "accent" if night.stage != "over" else None,
        )
        for night in session.nights.listed
    ]
    return [
        *nights,
        *(labelled(_slow_item(session, game), game.code, game.game) for game in session.slow_games),
        *(labelled(_open_item(session, table), table.code, table.game) for table in tables),
    ]


def _about(session: Session, night: NightSummary) -> str:
    return " · ".join([night_words.kind(night), *night_words.terms(night), night_words.brief(session, night)])


def _slow_item(session: Session, game: SlowGame) -> Item:
    state = words.slow_state(game, session.seconds_left(game))
    ink = "accent" if game.waits_for_you or game.status == "over" else None
    go, names = partial(session.go_to_slow_game, game), ", ".join(words.rivals_in(game))
    return Item("", go, state.brief, state.sentence, detail=names, ink=ink, value_ink=ink or "dim")


def _open_item(session: Session, table: TableSummary) -> Item:
    state = words.table_state(table)
    go = partial(session.enter_code, table.code)
    return Item("", go, state.brief, state.sentence, detail=", ".join(table.names))
