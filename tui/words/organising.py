"""Words about running a club: what organisers do, and what the others are told of it."""

import time

from cardtable.net.client.news import News
from cardtable.net.protocol.alerts import AlertsStopped
from cardtable.net.protocol.organising import (
    Announced,
    LogEntry,
    OrganiserActed,
    RecoveryCode,
    Report,
    StopPlanned,
)
from cardtable.net.text import plain
from cardtable.tui.words import _, ngettext
from cardtable.tui.words.games import title_of
from cardtable.tui.words.lobby import time_in_words
from cardtable.tui.words.table import ago


def screen_name() -> str:
    return _("Run the club")


def doer(entry: LogEntry) -> str:
    return entry.by or _("the host's owner")


def signed_deed(entry: LogEntry, owner: str) -> str:
    """The host cannot know who it was that used a code."""
    if entry.deed == "recovered":
        return deed(entry)
    return _("{name}: {text}").format(name=plain(entry.by) or owner, text=deed(entry))


def deed(entry: LogEntry) -> str:
    timed, has_text = entry.seconds is not None, bool(entry.detail)
    sentence = {
        "organiser": _("Made {whom} an organiser."),
        "no_organiser": _("{whom} is no longer an organiser."),
        "renamed": _("Renamed {whom} to {detail}."),
        "freed_name": _("Freed the name {whom}, who is now {detail}."),
        "recovery": _("Gave out a link code for {whom}."),
        "recovered": _("The link code for {whom} was used."),
        "announced": _("Announced: {detail}"),
        "notice": _("Put up a notice: {detail}") if has_text else _("Took the notice down."),
        "mute": _("Muted {whom} for {time}.") if timed else _("Muted {whom}."),
        "ban": _("Banned {whom} for {time}.") if timed else _("Banned {whom}."),
        "unmute": _("Lifted the mute on {whom}."),
        "unban": _("Lifted the ban on {whom}."),
        "removed": _("Disconnected {whom}."),
        "closed_report": _("Closed a report on {whom}."),
        "struck": _("Struck game {detail} from the ratings.")
        + (" " + _("Players: {whom}.")) * bool(entry.whom),
        "stop": _("The host stops in {time}.") if timed else _("Called off the stop."),
        "started_round": _("Started a round of {detail} early."),
        "removed_from_night": _("Removed {whom} from {detail}."),
        "ended_night": _("Ended {detail}."),
    }.get(entry.deed, "{whom} {detail}")
    return plain(
        sentence.format(whom=entry.whom, detail=entry.detail, time=time_in_words(entry.seconds or 0))
    )


def recovery_advice(code: RecoveryCode, by_owner: bool) -> list[str]:
    how = _("On the new device, {name} gives it in place of a name. It works once, within {time}.")
    lines = [how.format(name=code.name, time=time_in_words(code.seconds))]
    if n := code.withheld:
        games = ngettext(
            "It will not open their {n} game in play with you.",
            "It will not open their {n} games in play with you.",
            n,
        )
        if by_owner:
            games = ngettext(
                "It will not open their {n} game in play with an organiser.",
                "It will not open their {n} games in play with an organiser.",
                n,
            )
        lines.append(
            games.format(n=n)
            + " "
            + _("A rejoin code will, and so will the code of an organiser who is not playing.")
        )
    return lines


def report_heading(report: Report) -> str:
    text = _("Reported by {name}, at {game}") if report.table else _("Reported by {name}, in the lobby")
    return text.format(name=report.reporter, game=title_of(report.table))


def announcement(news: News) -> str | None:
    """What everyone is to see, wherever they are."""
    if isinstance(news, Announced):
        return announced(news.by, news.text)
    if isinstance(news, StopPlanned):
        if news.seconds is None:
            return _("The host is not stopping after all.")
        return _("The host stops in {time}. Games are saved.").format(time=time_in_words(news.seconds))
    return None


def announced(by: str, text: str) -> str:
    line = _("{name} announces: {text}") if by else _("Announcement: {text}")
    return plain(line.format(name=by, text=text))


def personal_news(news: News) -> tuple[str, str] | None:
    """What one player must not miss: a heading, and the words."""
    if isinstance(news, AlertsStopped):
        return _("Alerts"), _("Those alerts are stopped.")
    if not isinstance(news, OrganiserActed):
        return None
    entry, check = (
        news.entry,
        _("If that was not for you, look under “Your devices”, and tell the host's owner."),
    )
    sentence = {
        "renamed": _("Your name was changed from {whom} to {detail} by {by} ({when})."),
        "freed_name": _("The name {whom} was freed for someone else by {by} ({when}). You are now {detail}."),
        "recovery": _("A code that links a new device to your profile was given out by {by} ({when}).")
        + " "
        + check,
        "recovered": _("A new device was linked to your profile with an organiser's code ({when}).")
        + " "
        + check,
    }.get(entry.deed, _("Your profile was changed by {by} ({when})."))
    facts = {
        "whom": entry.whom,
        "detail": entry.detail,
        "by": doer(entry),
        "when": ago(time.time() - entry.at),
    }
    return _("Profile"), plain(sentence.format(**facts))
