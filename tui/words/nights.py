"""The words about club nights, for every client."""

from collections.abc import Sequence

from cardtable.net.client import Session
from cardtable.net.club.night import PODIUM, TOP_POINTS
from cardtable.net.protocol.club_messages import PodiumPlace
from cardtable.net.protocol.nights import NightLine, NightSummary, NightView
from cardtable.net.text import plain
from cardtable.tui.words import _, listed, ngettext, pgettext
from cardtable.tui.words.evening import time_left
from cardtable.tui.words.games import title_of
from cardtable.tui.words.lobby import time_in_words

PODIUMS_NAMED = 3
WARNING_SECONDS = 120


def kind(night: NightSummary) -> str:
    return _("League") if night.round_days else _("Club night")


def games(names: Sequence[str]) -> str:
    titles = listed([title_of(game) for game in names])
    return titles if len(names) == 1 else _("{games} by turns").format(games=titles)


def rounds(count: int) -> str:
    return ngettext("{n} round", "{n} rounds", count).format(n=count)


def terms(night: NightSummary) -> list[str]:
    length = [league(night.round_days)] * bool(night.round_days)
    return [*length, games(night.games), rounds(night.rounds), players(night)]


def league(round_days: int) -> str:
    return ngettext("league, {n} day a round", "league, {n} days a round", round_days).format(n=round_days)


def own_points(session: Session) -> str:
    view = session.nights.followed
    lines = (line for line in (view.standings if view else ()) if line.yours and line.played)
    return "".join(_("You have {points}.").format(points=points(line.points)) for line in lines)


def players(night: NightSummary) -> str:
    return ngettext("{n} player", "{n} players", night.players).format(n=night.players)


def scoring() -> str:
    return _(
        "A game gives 0 to {most} points, by the share of your table that you beat;"
        " ties go to most wins, then to the tougher rivals."
    ).format(most=TOP_POINTS)


def brief(session: Session, night: NightSummary) -> str:
    """For a line of a list."""
    if night.stage == "over":
        return pgettext("night", "over")
    if night.stage != "open":
        return _("round {n}/{of}").format(n=night.round, of=night.rounds)
    left = session.nights.seconds_left(night)
    return pgettext("night", "open") if left is None else _("in {time}").format(time=_roughly(left))


def stage(session: Session, night: NightSummary, aloud: bool = False) -> str:
    if night.stage == "over":
        return _("It is over.") if night.rounds else _("It ended before a round was played.")
    if (left := session.nights.seconds_left(night)) is None:
        return _("Round {n} starts once two players are here.").format(n=night.round + 1)
    if night.stage == "playing":
        text, number = _("Round {n} of {of} ends in {time} at the latest."), night.round
    elif night.round < night.rounds:
        text, number = _("Round {n} of {of} starts in {time}."), night.round + 1
    else:
        text, number = _("That was the last round. The podium comes in {time}."), night.round
    time = time_in_words(left) if aloud else time_left(round(left)).replace(" ", "\u00a0")
    return text.format(n=number, of=night.rounds, time=time)


def own_part(view: NightView) -> str:
    night = view.night
    if night.stage == "over":
        return _("You finished {place}.").format(place=ordinal(night.place)) * bool(night.place)
    if any(table.yours for table in view.tables):
        return _("Your game is still on.")
    if night.round == night.rounds:
        return ""
    return {
        "playing": _("You will be told of your game.")
        if night.round_days
        else _("You will be taken to your seat."),
        "resting": _("You are sitting out."),
        "removed": _("You were removed from this night. You can still watch."),
    }.get(night.entry, _("You can join the next round.") if night.round else _("You have not joined."))


def can_join(night: NightSummary) -> bool:
    return night.stage != "over" and night.round < night.rounds and night.entry in ("", "resting")


def nearest(session: Session) -> NightSummary | None:
    """The one that the lobby's menu offers. One that is over is there only for those who played."""
    return next((night for night in session.nights.listed if night.stage != "over" or night.place), None)


def at_table(session: Session) -> NightSummary | None:
    return session.nights.with_id(session.table.night) if session.table else None


def round_fact(session: Session) -> list[str]:
    """For the title of a night's table."""
    if not (night := at_table(session)) or night.stage != "playing":
        return []
    left = session.nights.seconds_left(night) or 0
    return [_("round {n}/{of}: {time} left").format(n=night.round, of=night.rounds, time=_roughly(left))]


def last_minutes(session: Session) -> str:
    """For those at a game whose round is nearly over."""
    night, table = at_table(session), session.table
    if not (night and table and table.status == night.stage == "playing"):
        return ""
    left = session.nights.seconds_left(night) or 0
    text = _("The round ends in {time}, and whoever is ahead then wins.")
    return text.format(time=time_in_words(left)) * (0 < left <= WARNING_SECONDS)


def ordinal(place: int) -> str:
    known = {1: _("1st"), 2: _("2nd"), 3: _("3rd")}
    return known.get(place) or _("in place {n}").format(n=place)


def points(count: int) -> str:
    return ngettext("{n} point", "{n} points", count).format(n=count)


def doing(line: NightLine) -> str:
    return {
        "playing": _("playing"),
        "resting": _("sitting out"),
        "away": _("away"),
        "removed": _("removed"),
    }.get(line.doing, "")


def line_sentence(line: NightLine) -> str:
    wins = ngettext("{n} win", "{n} wins", line.wins).format(n=line.wins)
    facts = ", ".join(filter(None, (points(line.points), wins, doing(line))))
    return _("Place {n}: {name}, {facts}.").format(n=line.place, name=line.name, facts=facts)


def on_the_podium(view: NightView) -> list[NightLine]:
    return [
        line for line in view.standings if view.night.stage == "over" and line.place <= PODIUM and line.played
    ]


def podiums(places: Sequence[PodiumPlace]) -> str:
    """For a profile: the best first, and of those the latest."""
    best = sorted(places, key=lambda one: one.place)[:PODIUMS_NAMED]
    named = [_("{place} at {night}").format(place=ordinal(one.place), night=plain(one.night)) for one in best]
    more = [_("{n} more").format(n=len(places) - len(best))] * (len(places) > len(best))
    return _("Podiums: {list}.").format(list=", ".join(named + more)) * bool(places)


def _roughly(seconds: float) -> str:
    """It is drawn again too seldom to count seconds."""
    return _("{n} min").format(n=max(1, round(seconds / 60))) if seconds < 7200 else time_in_words(seconds)
