"""Club nights: opening one, and what a player can do in one."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from cardtable.net.client import Session, invitation
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.start_times import seconds_until
from cardtable.net.protocol import nights as protocol
from cardtable.net.protocol.nights import NightView
from cardtable.net.text import plain
from cardtable.tui.sheets.sheet import Contents, Entry, Sheet, Shown
from cardtable.tui.words import _, listed
from cardtable.tui.words import nights as words
from cardtable.tui.words.lobby import time_in_words

ROUNDS = (1, 2, 3, 4, 5, 6, 8, 10)
LEAGUE_DAYS = (7, 14, 28)
LEAGUE_GAME = "cubirds"
WAITS = (600, 1800, 3600, DAY_SECONDS)
MOST_TIME_CHARS = 24


class OpenNightSheet(Sheet):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._wish = protocol.OpenNight(_("Club night"), tuple(session.games), 3)
        self._at: float | None = None  # a time that was typed
        self._problem = ""

    def contents(self) -> Contents:
        heading, wish = _("Open a club night"), self._wish
        if not self.session.welcome.recognised:
            return Contents(heading, [_("You are a guest here. Claim a profile first.")])
        about = _("A tournament that runs itself: each round seats everyone, and anyone may come late.")
        name = partial(
            self.shower.ask, _("Name"), _("Everyone sees it."), protocol.MAX_NIGHT_NAME_CHARS, self._name
        )
        entries = [
            Entry(_("Open it"), self._open),
            Entry(_("Name"), name, wish.name),
            *[Entry(_("Game"), self._choose_games, words.games(wish.games))] * (not wish.round_days),
            Entry(_("Rounds"), self._choose_rounds, str(wish.rounds)),
            Entry(_("Start"), self._choose_start, self._start()),
            Entry(_("Kind"), self._choose_kind, _kind(wish.round_days)),
        ]
        return Contents(heading, [self._problem or about], entries)

    def _open(self) -> None:
        wish = self._wish
        wait = wish.starts_in if self._at is None else max(0, round(self._at - time.time()))
        self.send(replace(wish, games=(LEAGUE_GAME,) if wish.round_days else wish.games, starts_in=wait))
        self.shower.close()

    def _set(self, **values: Any) -> None:
        self._wish, self._problem = replace(self._wish, **values), ""
        self._at = None if "starts_in" in values else self._at

    def _offer(
        self, heading: str, choices: Mapping[str, Mapping[str, object]], more: Sequence[Entry] = ()
    ) -> None:
        entries = [Entry(label, partial(self._set, **values)) for label, values in choices.items()]
        self.choose(heading, "", [*entries, *more])

    def _name(self, typed: str) -> None:
        self._set(name=plain(typed).strip() or self._wish.name)

    def _choose_games(self) -> None:
        known = self.session.games
        ways = [*((game,) for game in known), tuple(known)]
        self._offer(_("Game"), {words.games(games): {"games": games} for games in ways})

    def _choose_rounds(self) -> None:
        self._offer(_("Rounds"), {words.rounds(count): {"rounds": count} for count in ROUNDS})

    def _choose_kind(self) -> None:
        choices = {_kind(0): {"round_days": 0}}
        if LEAGUE_GAME in self.session.games:
            # Those who are away need time to join.
            start = {} if self._wish.starts_in or self._at else {"starts_in": DAY_SECONDS}
            choices |= {_kind(days): {"round_days": days, **start} for days in LEAGUE_DAYS}
        self._offer(_("Kind"), choices)

    def _choose_start(self) -> None:
        how = _("It is {now} here. Type a time such as 20:30, or a day and a time such as {example}.").format(
            now=time.strftime("%H:%M"),
            example=time.strftime("%Y-%m-%d 20:30", time.localtime(time.time() + DAY_SECONDS)),
        )
        ask = partial(self.shower.ask, _("Start"), how, MOST_TIME_CHARS, self._take_time)
        choices = {_wait(seconds): {"starts_in": seconds} for seconds in (0, *WAITS)}
        self._offer(_("Start"), choices, [Entry(_("at a stated time"), ask)])

    def _take_time(self, typed: str) -> None:
        wait = seconds_until(typed, now := time.time())
        if wait is None or wait > protocol.MAX_DAYS_AHEAD * DAY_SECONDS:
            problem = _("“{typed}” is not a time in the next {n} days, such as 20:30.")
            self._problem = problem.format(typed=plain(typed), n=protocol.MAX_DAYS_AHEAD)
        else:
            self._at, self._problem = now + wait, ""

    def _start(self) -> str:
        if self._at is None:
            return _wait(self._wish.starts_in)
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(round(self._at)))


def _wait(seconds: int) -> str:
    return _("in {time}").format(time=time_in_words(seconds)) if seconds else _("now")


def _kind(round_days: int) -> str:
    return words.league(round_days) if round_days else _("one evening")


class NightSheet(Sheet):
    """Of the night that the session follows."""

    def contents(self) -> Contents:
        view = self.session.nights.followed
        return (
            Contents(plain(view.night.name), (), self._entries(view)) if view else Contents(_("Club night"))
        )

    def _entries(self, view: NightView) -> list[Entry]:
        night, session, entries = view.night, self.session, []
        for table in view.tables:
            if table.yours:
                entries.append(Entry(_("Back to your game"), partial(self._go, table.code), key="own"))
        if words.can_join(night):
            label = _("Play the next round") if night.entry else _("Join")
            entries.append(Entry(label, partial(session.nights.join, night.id), key="join"))
        if night.stage != "over":
            entries.append(Entry(_("Invite friends"), partial(self._invite, view), night.code))
        if others := [table for table in view.tables if not table.yours]:
            tables = [
                Entry(listed(table.names), partial(self._go, table.code), key=table.code) for table in others
            ]
            watch = partial(self.choose, _("Watch a table"), "", tables)
            entries.insert(len(entries) - 1, Entry(_("Watch a table"), watch, str(len(tables))))
        if night.entry == "playing" and night.stage != "over" and night.round < night.rounds:
            rest = partial(self.send, protocol.RestFromNight(night.id))
            begun = night.place or any(table.yours for table in view.tables)
            label = _("Sit out until I am back") if begun else _("Take my name off")
            entries.append(Entry(label, rest, key="rest"))
        return entries + self._managing(view) * view.may_manage

    def _managing(self, view: NightView) -> list[Entry]:
        night = view.night

        def asking(heading: str, text: str, label: str, intent: protocol.NightIntent) -> Callable[[], None]:
            return partial(self.confirm, heading, text, label, partial(self.send, intent))

        people = [
            Entry(
                line.name,
                asking(
                    _("Remove a player"),
                    _("{name} keeps their points, and is not seated again.").format(name=line.name),
                    _("Remove"),
                    protocol.RemoveFromNight(night.id, line.entrant),
                ),
                key=str(line.entrant),
            )
            for line in view.standings
            if not line.yours and line.doing != "removed" and night.round < night.rounds
        ]
        cost = _("The finished rounds decide the podium. Games in play go on, and give no points.")
        start = Entry(
            _("Start the round now"), partial(self.send, protocol.StartRound(night.id, night.round))
        )
        return [
            *[start] * (night.stage != "playing" and night.round < night.rounds and night.players > 1),
            *[Entry(_("Remove a player"), partial(self.choose, _("Remove a player"), "", people))]
            * bool(people),
            Entry(
                _("End it early"), asking(_("End it early"), cost, _("End it"), protocol.EndNight(night.id))
            ),
        ]

    def _go(self, code: str) -> None:
        if self.session.table:
            self.session.leave_table()
        self.session.enter_code(code)

    def _invite(self, view: NightView) -> None:
        welcome, code = self.session.welcome, view.night.code
        text = [
            _("In the lobby, the code") + f" {code}",
            *filter(None, [invitation.ssh_command(welcome.ssh_url, code)]),
        ]
        link = invitation.link(welcome.web_url, code)
        heading = _("Invite friends to {code}").format(code=plain(view.night.name))
        self.shower.open(Shown(self.session, Contents(heading, text, code=code * (not link), link=link)))
