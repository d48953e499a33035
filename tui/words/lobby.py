"""Words about a host's lobby: its tables and people, invitations, and slow games."""

from typing import NamedTuple

from cardtable.net.client import Session
from cardtable.net.client.invitation import link, ssh_command
from cardtable.net.protocol.club_messages import Invitation, Person
from cardtable.net.protocol.messages import Said, SlowGame, TableSummary
from cardtable.net.text import plain
from cardtable.tui.words import _, listed, ngettext, pgettext
from cardtable.tui.words.games import title_of
from cardtable.tui.words.spans import Line, Span, button, fitting, shortened, width_of
from cardtable.tui.words.table import DAY, HOUR, MINUTE, turn_time


class Wordings(NamedTuple):
    brief: str
    sentence: str


def greeting(session: Session) -> str:
    if waiting := moves_due(session):
        due = ngettext("{name}, your move in {n} game", "{name}, your move in {n} games", waiting)
        if has_questions(session):
            due = ngettext("{name}, {n} game waits for you", "{name}, {n} games wait for you", waiting)
        return due.format(name=shortened(session.name, 14), n=waiting)
    return _("Welcome, {name}").format(name=session.name)


def notice(session: Session) -> str:
    text = plain(session.club.info.notice)
    return text and _("Notice: {text}").format(text=text)


def plain_mode(session: Session) -> list[str]:
    """How to reach plain mode by this door, the longest wording first."""
    page = link(session.welcome.web_url)
    commands = {
        "solo": ["cardtable solo --plain"],
        "lan": ["cardtable join --plain"],
        "ssh": [ssh_command(session.welcome.ssh_url, "plain"), "ssh -t play@HOST plain"],
        "web": [page and f"{page}plain", _("add /plain to the address")],
    }[session.door]
    return [_("Screen reader? {command}").format(command=command) for command in commands if command]


def moves_due(session: Session) -> int:
    """How many slow games wait for this player's move or answer."""
    return sum(game.waits_for_you for game in session.slow_games)


def has_questions(session: Session) -> bool:
    """Whether a slow game waits for an answer, and not for a move."""
    return any(game.asks_you and not game.your_move for game in session.slow_games)


def table_state(table: TableSummary) -> Wordings:
    taken = len(table.names) + table.bots
    if table.yours:
        return Wordings(_("your seat"), _("Go back to your seat."))
    if table.status == "waiting" and taken < table.seats:
        join = _("join {taken}/{seats}").format(taken=taken, seats=table.seats)
        if not table.turn_days:
            return Wordings(join, _("Take a free seat."))
        time = turn_time(0, table.turn_days)
        slow = _("A slow game, with {time} for each turn. Take a free seat.").format(time=time)
        return Wordings(f"{_('slow')} · {join}", slow)
    if table.status == "playing" and table.bots:
        return Wordings(_("watch"), _("Watch this game. You can then take over a bot's seat."))
    if table.status == "over":
        return Wordings(_("drop in"), _("They are between games. You can sit down for the next."))
    return Wordings(_("watch"), _("Watch this game."))


def slow_state(game: SlowGame, seconds_left: float | None) -> Wordings:
    if game.status == "over":
        return Wordings(_("over"), _("This slow game is over. See how it ended."))
    if game.asks_you and not game.your_move:
        return Wordings(_("a question"), _("A question there waits for your answer."))
    if game.turn is None or game.turn not in range(len(game.players)):
        return Wordings(_("not begun"), _("This slow game is waiting for its players."))
    seconds, name = seconds_left or 0, game.players[game.turn]
    if game.your_move:
        brief, sentence = _("your move · {time}"), _("Your move, with {time} left.")
    elif game.days_off:
        brief, sentence = _("days off"), _("{name} is taking days off, and has {time} left to move.")
    else:
        brief, sentence = _("their move"), _("{name} is to move, with {time} left.")
    return Wordings(
        brief.format(time=_briefly(seconds)), sentence.format(name=name, time=time_in_words(seconds))
    )


def _briefly(seconds: float) -> str:
    if seconds < HOUR:
        return _("{n} min").format(n=int(seconds // MINUTE))
    return _("{n} h").format(n=int(seconds // HOUR)) if seconds < 2 * DAY else time_in_words(seconds)


def time_in_words(seconds: float) -> str:
    """A time, rounded down to a unit that reads well aloud."""
    if (n := int((seconds + HOUR) // DAY)) >= 2:  # a week that has just begun is not six days
        return ngettext("{n} day", "{n} days", n).format(n=n)
    if (n := int(seconds // HOUR)) >= 2:
        return ngettext("{n} hour", "{n} hours", n).format(n=n)
    if (n := int(seconds // MINUTE)) >= 2:
        return ngettext("{n} minute", "{n} minutes", n).format(n=n)
    return ngettext("{n} second", "{n} seconds", int(seconds)).format(n=int(seconds))


def rivals_in(game: SlowGame) -> list[str]:
    return [name for seat, name in enumerate(game.players) if name and seat != game.seat]


def slow_call(session: Session) -> str | None:
    if not (game := session.next_slow_game):
        return None
    text = _("Your move against {names}") if game.your_move else _("A question in your game with {names}")
    return text.format(names=listed(rivals_in(game)))


def whereabouts(person: Person) -> Wordings:
    if person.doing == "lobby":
        return Wordings("", _("{name} is in the lobby.").format(name=person.name))
    if not person.table:
        private = _("{name} is at a private table.").format(name=person.name)
        return Wordings(pgettext("table", "private"), private)
    sentence = {
        "waiting": _("{name} is waiting to play {game} at {code}."),
        "playing": _("{name} is playing {game} at {code}."),
        "watching": _("{name} is watching {game} at {code}."),
    }[person.doing]
    return Wordings(
        person.table, sentence.format(name=person.name, game=title_of(person.game), code=person.table)
    )


def open_invitation(session: Session) -> Invitation | None:
    """The latest invitation from someone who is not muted."""
    hears, latest_first = session.club.chat.hears, reversed(session.club.invitations)
    return next((each for each in latest_first if hears(Said(each.name, "", each.speaker))), None)


def silenced(name: str) -> str:
    return _("{name} is silenced, for sharing the address of someone you muted.").format(name=name)


def invitation(invited: Invitation) -> str:
    slow, live = _("{name} invites you to a slow game of {game}"), _("{name} invites you to play {game}")
    return (slow if invited.slow else live).format(name=invited.name, game=title_of(invited.game))


def invitation_line(invited: Invitation, width: int) -> Line:
    shorter = (_("{name} invites you").format(name=shortened(invited.name, n)) for n in (20, 12, 8))
    text = shortened(fitting(width - 2, invitation(invited), *shorter), width - 2)
    return [Span(f" {text} ", surface="card", bold=True)]


def invitation_answers() -> dict[str, str]:
    """By the id of each one's binding."""
    return {"accept": _("go"), "dismiss": _("not now")}


def invitation_keys(brief: bool = False) -> Line:
    go, stay = invitation_answers().values()
    return [*button("^G", go + " ", "accept"), *button("^X", "" if brief else stay, "dismiss")]


def invitation_sides(invited: Invitation, width: int, has_keys: bool) -> tuple[Line, Line]:
    """An invitation and the keys that answer it, for the two ends of one line."""
    answers = invitation_keys(brief=width < 60) if has_keys else []
    return invitation_line(invited, width - width_of(answers) - 4), answers
