"""Each game's ladder, with the bots' levels among the people."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.club_intents import Season
from cardtable.net.protocol.club_messages import Anchor, Ladder, Standing
from cardtable.net.protocol.messages import Refused, Welcome
from cardtable.tui.screens import routes
from cardtable.tui.screens.club.panels import Panel, PanelsScreen
from cardtable.tui.screens.club.podium import Podium, Step
from cardtable.tui.widgets.bars import TitleBar
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.text import StyledText, set_title
from cardtable.tui.words import N_, _, ngettext, pgettext
from cardtable.tui.words import club as words
from cardtable.tui.words.club import rating
from cardtable.tui.words.games import title_of
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import title_line

PODIUM_FROM_LINES = 32
SEASONS: tuple[Season | None, ...] = (None, "month", "year")


def _columns(rating: str, games: object = "", wins: object = "") -> str:
    return f"{rating:>6}{games:>6}{wins:>5}"


class LadderPanel(Panel):
    def __init__(self, game: str, open_profile: Callable[[str, str], object]) -> None:
        super().__init__(game, open_profile)
        self._header, self._empty = TitleBar(), StyledText(classes="empty")
        self._podium = Podium()
        self._placed = False

    def compose(self) -> ComposeResult:
        yield from (self._podium, self._empty, self._header, self.menu)

    def show(self, ladder: Ladder | None) -> None:
        title = title_of(self.game)
        if ladder and ladder.count:
            players = ngettext("{n} player", "{n} players", ladder.count).format(n=ladder.count)
            title = f"{title} · {players}"
        set_title(self, title)
        names = (pgettext("column", "rating"), pgettext("column", "games"), pgettext("column", "won"))
        self._header.show([], [Span(_columns(*names), "dim")])
        self._podium.show(steps := _steps(ladder) if ladder else [])
        self._podium.display = bool(steps) and self.app.size.height >= PODIUM_FROM_LINES
        self.menu.show(self._items(ladder) if ladder else [])
        if ladder and ladder.standings and not self._placed:
            self._placed = True
            self.menu.move_to((ladder.you or ladder.standings[0]).handle)
        nobody = _("Nobody is rated yet. Play a friend, without hints, and you will both be here.")
        nobody = words.empty_season() if ladder and ladder.season else nobody
        self._empty.show([[Span(nobody, "dim")]])
        self._empty.display = bool(ladder and not ladder.count)

    def _items(self, ladder: Ladder) -> list[Item]:
        standings, you = list(ladder.standings), ladder.you
        if you and all(standing.handle != you.handle for standing in standings):
            standings.append(you)
        width = len(str(max((standing.rank for standing in standings), default=1)))
        if ladder.season:
            return [
                self._person(one, width, bool(you and one.handle == you.handle), True) for one in standings
            ]
        # Provisional ratings come after the others, and the bots stand among whichever come first.
        leading = [standing for standing in standings if not standing.provisional] or standings
        rows: list[Standing | Anchor] = [*leading, *ladder.anchors]
        rows.sort(key=lambda row: -row.rating)
        rows += [standing for standing in standings if standing not in leading]
        items = [
            self._person(row, width, bool(you and row.handle == you.handle))
            if isinstance(row, Standing)
            else _anchor(row, width)
            for row in rows
        ]
        if ladder.visiting_bots:
            note = _("Games against them move no person's rating.")
            items.append(Item(words.visiting_bots(), None, "", note, "visiting", ink="dim"))
        return items + [self._person(bot, width, yours=False) for bot in ladder.visiting_bots]

    def _person(self, standing: Standing, width: int, yours: bool, in_season: bool = False) -> Item:
        ink = "accent" if yours else None
        return Item(
            f"{standing.rank:>{width}} {standing.name}",
            partial(self._open_profile, standing.handle, self.game),
            _columns(
                words.rating(standing) + " " * (not standing.provisional), standing.games, standing.wins
            ),
            words.season_sentence(standing) if in_season else words.standing_sentence(standing),
            standing.handle,
            ink=ink,
            value_ink=ink,
        )


def _steps(ladder: Ladder) -> list[Step]:
    top = ladder.standings[:3]
    if ladder.season:
        return [Step(one.rank, one.name, f"★{one.wins}") for one in top if one.wins]
    return [Step(one.rank, one.name, rating(one)) for one in top]


def _anchor(anchor: Anchor, width: int) -> Item:
    note = _("A bot's rating never changes, so that the others can be measured by it.")
    label = f"{'':{width}} {words.bot_name(anchor.level)}"
    return Item(label, None, _columns(f"{anchor.rating} "), note, anchor.level, ink="dim", value_ink="dim")


class LadderScreen(PanelsScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding("s", f"season({place})", name)
            for place, name in enumerate((N_("all time"), N_("this month"), N_("this year")))
        ),
        Binding("p", "own_profile", N_("your profile")),
    ]

    def __init__(self, session: Session, game: str | None) -> None:
        self._ladders = [LadderPanel(name, self._open_profile) for name in session.games]
        super().__init__(session, self._ladders, game)
        self._heard: dict[tuple[str, str | None], Ladder] = {}
        self._asked: set[tuple[str, str | None]] = set()
        self._season = 0

    def on_compose(self) -> None:
        self._ask_missing()

    def hear(self, news: News) -> None:
        super().hear(news)
        if isinstance(news, Ladder):
            self._heard[news.game, news.season] = news
            self._asked.discard((news.game, news.season))
        elif isinstance(news, Refused | Welcome):
            self._asked.clear()

    def heading(self) -> Line:
        season = SEASONS[self._season]
        return title_line(_("The ladder"), [words.season_name(season) if season else words.provisional_key()])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "season":
            return not self.session.solo and parameters == ((self._season + 1) % len(SEASONS),)
        return super().check_action(action, parameters)

    def action_season(self, place: int) -> None:
        self._season = place
        self._ask_missing()
        self.redraw()

    def draw(self) -> None:
        for panel in self._ladders:
            panel.show(self._heard.get((panel.game, SEASONS[self._season])))
        super().draw()

    def action_own_profile(self) -> None:
        self.post_message(routes.OpenProfile())

    def _open_profile(self, handle: str, game: str) -> None:
        self.post_message(routes.OpenProfile(handle, game))

    def _ask_missing(self) -> None:
        """All at once, so that they take one round trip."""
        season = SEASONS[self._season]
        for game in self.session.games:
            if (game, season) not in self._heard.keys() | self._asked:
                self._asked.add((game, season))
                self.session.club.ask_ladder(game, season)
