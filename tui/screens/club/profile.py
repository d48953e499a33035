"""One player's page: for each game their rating and its curve, their wins and times, and their rivals."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region

from cardtable.net.client import Session
from cardtable.net.client.news import News
from cardtable.net.protocol.club_messages import GameStats, Profile, Rival, Standing
from cardtable.net.protocol.messages import Refused
from cardtable.tui.screens import routes
from cardtable.tui.screens.club.panels import Panel, PanelsScreen
from cardtable.tui.widgets.bars import TitleBar
from cardtable.tui.widgets.menu import Item
from cardtable.tui.widgets.paint.canvas import Canvas, Painted
from cardtable.tui.widgets.text import StyledText, set_title
from cardtable.tui.words import N_, _, notices
from cardtable.tui.words import club as words
from cardtable.tui.words.games import title_of
from cardtable.tui.words.nights import podiums
from cardtable.tui.words.spans import Line, Span
from cardtable.tui.words.table import title_line

SCORE_BAR_CELLS = 6
AXIS_WIDTH = 6
LEAST_RANGE = 40  # points, or a quiet run would look like a storm
_FIGURES = "0123456789?"
_LARGE = (
    "█▀█ ▄█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ▀▀█ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█  ▀▀ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀  ▀  ",
)


class RatingCard(Painted[GameStats]):
    surface = "panel"

    def paint(self, canvas: Canvas, model: GameStats) -> None:
        roomy = canvas.height >= 16
        y = int(roomy)
        if model.standing:
            self._standing(canvas, y, model.standing)
            y += len(_LARGE)
        else:
            canvas.write(2, y, Span(_("No rated game yet."), "dim"))
            y += 2
        for name, value in words.figures(model):
            canvas.write(2, y, Span(name, "dim"))
            canvas.write(16, y, Span(value, bold=True), canvas.width - 17, "right")
            y += 1
        plot = Region.from_corners(AXIS_WIDTH + 2, y + roomy, canvas.width - 1, canvas.height - roomy)
        if len(model.curve) > 1 and plot.height > 1:
            draw_curve(canvas, plot, model.curve)

    @staticmethod
    def _standing(canvas: Canvas, y: int, standing: Standing) -> None:
        places = [4 * _FIGURES.index(figure) for figure in words.rating(standing) if figure in _FIGURES]
        for down, line in enumerate(_LARGE):
            canvas.write(2, y + down, Span("".join(line[at : at + 4] for at in places), "accent"))
        left = 2 + 4 * len(places)
        room = canvas.width - left - 1
        canvas.write(left, y, Span(words.place(standing), bold=True), room, "right")
        canvas.write(left, y + 1, Span(words.rated_games(standing.games), "dim"), room, "right")


def draw_curve(canvas: Canvas, plot: Region, curve: Sequence[int]) -> None:
    """Draws the ratings, oldest at the left, stretched or thinned to the plot's width."""
    spare = max(0, LEAST_RANGE - (max(curve) - min(curve)))
    low, high = min(curve) - spare // 2, max(curve) + spare - spare // 2

    def line_at(x: int) -> int:
        game, share = divmod(x * (len(curve) - 1) / (plot.width - 1), 1)
        before, after = curve[int(game)], curve[min(int(game) + 1, len(curve) - 1)]
        return plot.y + round((high - before - share * (after - before)) / (high - low) * (plot.height - 1))

    canvas.fill(Region(plot.x - 1, plot.y, 1, plot.height), canvas.surface, "│", "frame")
    for y, rating in ((plot.y, high), (plot.bottom - 1, low)):
        canvas.write(0, y, [Span(f"{rating} ", "dim"), Span("┤", "frame")], plot.x, "right")
    was = line_at(0)
    for x in range(plot.width):
        now = line_at(x)
        top, bottom = sorted((was, now))
        ends = "──" if now == was else "╭╯" if now < was else "╮╰"
        canvas.fill(Region(plot.x + x, top, 1, bottom - top), canvas.surface, "│", "accent")
        canvas.write(plot.x + x, top, Span(ends[0], "accent"))
        canvas.write(plot.x + x, bottom, Span(ends[1], "accent"))
        was = now
    canvas.write(plot.right - 1, was, Span("●", "accent"))


class ProfilePanel(Panel):
    def __init__(self, game: str, open_profile: Callable[[str, str], object]) -> None:
        super().__init__(game, open_profile)
        self._card, self._header, self._empty = RatingCard(), TitleBar(), StyledText(classes="empty")

    def compose(self) -> ComposeResult:
        yield from (self._card, self._header, self.menu, self._empty)

    def show(self, profile: Profile | None, why_none: str) -> None:
        stats = next((each for each in profile.games if each.game == self.game), None) if profile else None
        rating = [words.rating(stats.standing)] if stats and stats.standing else []
        set_title(self, " · ".join([title_of(self.game), *rating]))
        self._empty.show([[Span(_("No finished game yet.") if profile else why_none, "dim")]])
        self._empty.display, self._card.display = not stats, bool(stats)
        self._header.display = self.menu.display = bool(stats and stats.rivals)
        if profile and stats:
            self.set_class(not stats.curve, "-unrated")
            self._card.show(stats)
            self._header.show([Span(" " + _("Head to head"), "accent", bold=True)])
            self.menu.show([self._item(profile, rival) for rival in stats.rivals])

    def _item(self, profile: Profile, rival: Rival) -> Item:
        """Green and red are good and bad news for the player, so another's page has neither."""
        lead = "good" if rival.wins > rival.losses else "bad" if rival.wins < rival.losses else None
        ahead = round(
            SCORE_BAR_CELLS * (rival.wins or 0.5 * (not rival.losses)) / (rival.wins + rival.losses or 1)
        )
        return Item(
            words.rival_name(rival),
            partial(self._open_profile, rival.handle, self.game) if rival.handle else None,
            f"{rival.wins} {'━' * ahead}{'╌' * (SCORE_BAR_CELLS - ahead)} {rival.losses:<3}",
            words.rival_sentence(profile.name, rival),
            value_ink=lead if profile.yours else None,
        )


class ProfileScreen(PanelsScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("d", "devices", N_("devices"))]

    def __init__(self, session: Session, who: str, game: str | None) -> None:
        self._games = [ProfilePanel(name, self._open_profile) for name in session.games]
        super().__init__(session, self._games, game)
        self._who, self._game = who, game
        self._profile: Profile | None = None
        self._refusal = ""
        self._podiums = StyledText(id="stage", surface="card")

    def compose(self) -> ComposeResult:
        title, *rest = super().compose()
        yield from (title, self._podiums, *rest)

    def on_compose(self) -> None:
        self.session.club.ask_profile(self._who)

    def hear(self, news: News) -> None:
        """Only the first answer is to this page's question."""
        if self._profile or self._refusal:
            super().hear(news)
        elif isinstance(news, Refused):
            self._refusal = notices.refusal(news.reason, news.detail)
        elif isinstance(news, Profile):
            self._profile = news
            played = [n for n, game in enumerate(self.session.games) if game in {s.game for s in news.games}]
            if played and not self._game:
                self.turn_to(played[0])

    def heading(self) -> Line:
        if not (profile := self._profile):
            return title_line(_("Profile"), [])
        provisional = any(stats.standing and stats.standing.provisional for stats in profile.games)
        facts = [words.days_off_taken(profile), words.provisional_key() * provisional]
        return title_line(profile.name, [*filter(None, facts)])

    def advice(self) -> str:
        if self._yours_at_a_host and not self.session.welcome.recognised:
            return _("You are a guest. To be remembered, claim a profile under Devices.")
        return words.days_off_taken(self._profile) if self._profile else ""

    def draw(self) -> None:
        for panel in self._games:
            panel.show(self._profile, self._refusal)
        won = podiums(self._profile.podiums) if self._profile else ""
        self._podiums.show([[Span(f"★ {won}", bold=True)]])
        self._podiums.display = bool(won)
        super().draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "devices":
            return self._yours_at_a_host and not self.session.table
        return super().check_action(action, parameters)

    def action_devices(self) -> None:
        self.post_message(routes.OpenDevices())

    @property
    def _yours_at_a_host(self) -> bool:
        return bool(self._profile and self._profile.yours) and not self.session.solo

    def _open_profile(self, handle: str, game: str) -> None:
        """Opens a profile in this one's place, so that screens do not pile up."""
        self.post_message(routes.OpenProfile(handle, game, instead=bool(self._who)))
