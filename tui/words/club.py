"""Words about the club: ratings, a profile's figures, and its devices."""

import time

from cardtable.net.client import Session
from cardtable.net.protocol.club_messages import (
    Change,
    DaysOff,
    Device,
    GameStats,
    LinkQuestion,
    Profile,
    Rival,
    Standing,
)
from cardtable.tui.words import _, level_name, ngettext
from cardtable.tui.words.lobby import time_in_words
from cardtable.tui.words.table import ago, strength


def rating(standing: Standing) -> str:
    return f"{standing.rating}{'?' * standing.provisional}"


def provisional_key() -> str:
    return _("? marks a provisional rating, from few games.")


def games_won(games: int, wins: int) -> str:
    return ngettext("{n} game, {wins} won", "{n} games, {wins} won", games).format(n=games, wins=wins)


def rated_games(games: int) -> str:
    return ngettext("{n} rated game", "{n} rated games", games).format(n=games)


def place(standing: Standing) -> str:
    return _("provisional") if standing.provisional else _("rank {n}").format(n=standing.rank)


def standing_sentence(standing: Standing) -> str:
    games = games_won(standing.games, standing.wins)
    return _("{name}: {rating}, {place}; {games}.").format(
        name=standing.name, rating=standing.rating, place=place(standing), games=games
    )


def season_name(season: str) -> str:
    return _("this month, by wins") if season == "month" else _("this year, by wins")


def season_sentence(standing: Standing) -> str:
    games = games_won(standing.games, standing.wins)
    return _("Place {n}: {name}, {facts}.").format(n=standing.rank, name=standing.name, facts=games)


def empty_season() -> str:
    return _("No rated game yet in this season. The first to win one leads it.")


def visiting_bots() -> str:
    return _("Visiting bots, rated apart")


def bot_name(level: str) -> str:
    return _("{level} bot").format(level=level_name(level))


def figures(stats: GameStats) -> list[tuple[str, str]]:
    """Each with its name."""
    share = round(100 * stats.wins / max(stats.games, 1))
    wins = _("{wins} of {games} ({share}%)").format(wins=stats.wins, games=stats.games, share=share)
    times = ((_("Best time"), stats.best_ms), (_("Median time"), stats.median_ms))
    return [
        (_("Wins"), wins),
        *((name, _("{n} ms").format(n=ms)) for name, ms in times if ms is not None),
        *([(_("Auto bots"), strength(stats.game, stats.rung))] if stats.rung else []),
    ]


def days_off(days: DaysOff) -> str:
    left = _("Days off from slow games: {n} of {allowance} left this year.").format(
        n=days.left, allowance=days.allowance
    )
    return left + (" " + _("Off for another {time}.").format(time=time_in_words(days.seconds))) * bool(
        days.seconds
    )


def days_off_taken(profile: Profile) -> str:
    """Empty for someone who has taken none."""
    days = profile.days_off
    return days_off(days) if days and (days.left < days.allowance or days.seconds) else ""


def rival_name(rival: Rival) -> str:
    return bot_name(rival.bot) if rival.bot else rival.name


def rival_sentence(name: str, rival: Rival) -> str:
    return _("{name} against {rival}: {wins} ahead, {losses} behind, {draws} level.").format(
        name=name, rival=rival_name(rival), wins=rival.wins, losses=rival.losses, draws=rival.draws
    )


def device_kind(device: Device) -> str:
    return {
        "ssh": _("ssh key"),
        "join": "cardtable join",
        "browser": _("browser"),
        "code": _("personal link or code"),
    }[device.kind]


def device_detail(device: Device) -> str:
    """What tells it from others of its kind."""
    if device.kind == "ssh" or device.linked is None:
        return device.label
    since = _("since {date}").format(date=time.strftime("%Y-%m-%d %H:%M", time.localtime(device.linked)))
    return f"{device.label} · {since}" if device.label else since


def could_lose_profile(session: Session) -> bool:
    """Whether games of theirs hang on this one browser, which may forget who it is."""
    return session.door == "web" and session.has_games and not session.club.has_other_devices


def personal_link_offer() -> tuple[str, str]:
    """Its label, and why to take it."""
    return _("Keep a personal link"), _("It brings your name and games back if this browser forgets you.")


def is_that_you(name: str) -> str:
    return _("Someone else goes by {name} here. Is that you?").format(name=name)


def ways_back(name: str) -> list[str]:
    return [
        _("If you kept a personal link or a return code, give that."),
        _("Or ask for a link code, under “Your devices”, wherever you are still {name}.").format(name=name),
        _("If you have neither, an organiser can give you a code."),
    ]


def device_state(device: Device, now: float) -> str:
    if device.current:
        return _("this one")
    if device.online:
        return _("here now")
    return "" if device.seen is None else ago(now - device.seen)


def unlink_warning(device: Device) -> str:
    if device.kind == "code":
        return _("That code will no longer open your profile.")
    if device.current:
        return _("This window will be a newcomer's. Your games and ratings stay with your other devices.")
    return _("It will be a newcomer here. Your games and ratings stay with your profile.")


def deletion_warning() -> str:
    return "\n".join(
        [
            _("Your name, ratings, devices and the settings that this host keeps will be gone for good."),
            _("Your past games stay for those you played with, under a neutral name."),
            _("A bot finishes any game that you are still in."),
        ]
    )


def link_warning(question: LinkQuestion) -> str:
    own = ngettext(
        "This device has {n} game of its own.", "This device has {n} games of its own.", question.games
    )
    if question.merges:
        then = _("Its history will join the profile of {name}. That cannot be undone.")
    else:
        then = _("That history stays with its other devices, and this one will play as {name}.")
    if not question.games:
        own = _("This device has a profile of its own.")
    return f"{own.format(n=question.games)} {then.format(name=question.name)}"


def profile_change(change: Change, name: str) -> str:
    return {
        "linked": _("This device now plays as {name}."),
        "unlinked": _("This device was unlinked from its profile. It is a newcomer here now."),
        "claimed": _("You now have a profile here, as {name}."),
        "deleted": _("Your profile is deleted. You can play on as a newcomer."),
    }[change].format(name=name)
