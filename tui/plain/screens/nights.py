"""Club nights, line by line: each new stage is said as it comes, and `night` has the rest."""

from functools import partial

from cardtable.net.client.news import News
from cardtable.net.protocol.nights import Nights, NightSummary, NightView
from cardtable.net.text import plain
from cardtable.tui.plain.screen import Client, PlainScreen
from cardtable.tui.plain.screens.sheets import PlainSheet
from cardtable.tui.plain.vocabulary import Commands, word
from cardtable.tui.plain.voice import Choice, sentence
from cardtable.tui.sheets.night import NightSheet, OpenNightSheet
from cardtable.tui.sheets.sheet import Contents, Entry
from cardtable.tui.words import _
from cardtable.tui.words import nights as words

LEADERS_TOLD, STANDINGS_TOLD = 3, 12


def lobby_choices(client: Client) -> list[Choice]:
    """To join the nearest night, if there is one to join."""
    session = client.session
    if not (night := words.nearest(session)) or not words.can_join(night):
        return []
    return [Choice(_("Join {name}").format(name=plain(night.name)), partial(session.nights.join, night.id))]


class _Sheet(NightSheet):
    def contents(self) -> Contents:
        contents = super().contents()
        return contents._replace(entries=[*contents.entries, Entry(_("Other nights"), self.other_nights)])

    def other_nights(self) -> None:
        self.session.nights.step_out()
        self.shower.close()
        assert isinstance(self.shower, PlainSheet)
        _list_nights(self.shower.client)


def _list_nights(client: Client) -> None:
    session = client.session
    choices = [
        Choice(
            f"{plain(night.name)}, {words.brief(session, night)}", partial(session.nights.follow, night.id)
        )
        for night in session.nights.listed
    ]
    opening = Choice(_("Open a club night"), lambda: client.open(PlainSheet(client, OpenNightSheet(session))))
    client.menu(_("Club nights.") if choices else _("No club night is open."), [*choices, opening])


class NightCommands(PlainScreen):
    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._known: set[str] = set()
        self._told: tuple[object, ...] = ()
        self._entry = self._warned = ""

    def commands(self) -> Commands:
        return {} if self.session.solo else {"night": lambda _rest: self._show()}

    def hear(self, news: News) -> None:
        if isinstance(news, Nights):
            for night in news.nights:
                if night.id not in self._known and night.stage != "over" and not self.session.table:
                    self.say(self._about(night), _("Type {night}.").format(night=word("night")))
            self._known = {night.id for night in news.nights}
        elif isinstance(news, NightView):
            self._follow(news)
        elif (table := self.session.table) and table.night and table.game_id != self._warned:
            warning = words.last_minutes(self.session)
            self._warned = table.game_id * bool(warning)
            self.say(warning)

    def _about(self, night: NightSummary) -> str:
        terms = sentence(f"{words.kind(night)}: {', '.join([plain(night.name), *words.terms(night)])}")
        return f"{terms} {words.stage(self.session, night, aloud=True)}"

    def _follow(self, view: NightView) -> None:
        night, table = view.night, self.session.table
        told, self._told = self._told, (night.id, night.stage, night.round, night.left_seconds is None)
        entry, self._entry = self._entry, night.entry
        if told[:1] != self._told[:1] and not night.round:
            self.say(words.scoring())
        if told != self._told and not (table and table.status == "playing" and table.night != night.id):
            self._say_standings(view, LEADERS_TOLD * (night.stage in ("break", "over")))
            self.say(
                words.stage(self.session, night, aloud=True),
                words.own_part(view) * (night.stage != "playing"),
            )
        elif entry != night.entry:
            self.say(words.own_part(view))

    def _say_standings(self, view: NightView, most: int) -> None:
        best = words.on_the_podium(view)
        lines = [
            line for n, line in enumerate(view.standings) if most and (n < most or line.yours or line in best)
        ]
        if lines and view.night.round:
            self.say(sentence(_("Podium") if words.on_the_podium(view) else _("Standings")))
            self.say(*map(words.line_sentence, lines))
        elif lines:
            self.say(sentence(f"{_('Who is in')}: {', '.join(line.name for line in lines)}"))

    def _show(self) -> None:
        if not (view := self.session.nights.followed):
            _list_nights(self.client)
            return
        self.say(self._about(view.night), words.own_part(view))
        self._say_standings(view, STANDINGS_TOLD)
        self.say(words.scoring())
        self.client.open(PlainSheet(self.client, _Sheet(self.session)))
