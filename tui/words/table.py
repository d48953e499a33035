"""Words about a table, whatever its game: its setup, its seats, its link, its talk and its end."""

from collections.abc import Sequence

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS
from cardtable.net.client import Session
from cardtable.net.protocol.messages import Lags, PastGame, Said, SeatRequest, SeatView, TableView
from cardtable.rules import GAMES
from cardtable.rules.game import CALLED_OFF, FORFEIT, TIME_UP, Outcome
from cardtable.tui.words import _, level_name, listed, ngettext
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.games import title_of
from cardtable.tui.words.spans import Line, Span, shortened

MINUTE, HOUR, DAY = 60, 3600, 86400


def strength(game: str, rung: int, on_scale: bool = False) -> str:
    ladder = ROSTERS[game].ladder
    rung = max(1, min(rung, len(ladder.rungs)))  # another release's host may have a longer ladder
    if ladder.speeds_ms:
        return _("{n} ms").format(n=ladder.speeds_ms[rung - 1])
    name = level_name(bot) if (bot := ladder.bot(rung)) in LEVELS else ""
    if on_scale:
        return _("level {n} of {most}").format(n=rung, most=len(ladder.rungs)) + f" ({name})" * bool(name)
    return name or _("level {n}").format(n=rung)


def seat_at(table: TableView, number: int | None) -> SeatView | None:
    """Whoever has that seat. The number may date from before the table shrank."""
    return table.seats[number] if number is not None and number < len(table.seats) else None


def lags_at(session: Session, table: TableView) -> Lags | None:
    """The session's lags, if they are those of this view's game and seats."""
    lags, now = session.lags, session.table
    fits = lags and now and now.game_id == table.game_id and len(lags.round_trips_ms) == len(table.seats)
    return lags if fits else None


def terminal_round_trip_ms(session: Session, table: TableView) -> float:
    """The lag between a client and its player's screen, which only a client at the host has."""
    lags = lags_at(session, table) if session.at_host else None
    return (lags.round_trips_ms[table.you] or 0) if lags and table.you is not None else 0


def seat_note(seat: SeatView, game: str = "") -> str:
    """A word or two on a seat's player. With `game`, a bot's strength is given by its rung."""
    if seat.bot:
        level = strength(game, seat.rung) if game and seat.rung else level_name(seat.bot)
        return (_("auto · {level}") if seat.auto else _("{level} bot")).format(level=level)
    if seat.conceded:
        return _("conceded")
    if seat.covered or seat.away:
        return _("bot plays") if seat.covered else _("away")
    if seat.head_start_ms:
        return "+" + _("{n} ms").format(n=seat.head_start_ms)
    return _("visiting bot") if seat.visiting_bot else ""


def rejoin_code(session: Session) -> str | None:
    """The code that gets a guest's seat back. A recognised player needs none."""
    code = session.table.rejoin_code if session.table else None
    return f"{code[:4]}-{code[4:]}" if code and not session.welcome.recognised else None


def rejoin_fact(session: Session) -> list[str]:
    return [_("rejoin {code}").format(code=code)] if (code := rejoin_code(session)) else []


def watchers_fact(table: TableView) -> list[str]:
    count = len(table.watchers)
    return [ngettext("{n} watching", "{n} watching", count).format(n=count)] if count else []


def password_advice(session: Session) -> list[str]:
    return [_("Tell them the password too.")] * session.welcome.has_password


def rejoin_advice(session: Session) -> str:
    code = rejoin_code(session)
    return _("If your link drops, the code {code} gets your seat back.").format(code=code) if code else ""


def trouble(session: Session) -> str | None:
    if session.outage == "stopping":
        return _("The host has stopped; games are saved. Waiting a moment for a restart…")
    if session.outage:
        return _("The link is down. Reconnecting…")
    if session.table and session.table.unsaved:
        return _("Cannot save: the disk is full or failing. Play resumes when it can.")
    return None


def awaited(table: TableView) -> str | None:
    """The prompt while play is held up for those who are away."""
    seats = [seat for seat in table.seats if seat]
    away = [seat.name for seat in seats if seat.away and not seat.covered]
    nobody = all(seat.away or seat.bot for seat in seats)
    if table.status == "playing" and away and (table.paused or nobody):
        return _("Waiting for {names} to come back…").format(names=shortened(listed(away), 40))
    return None


def seat_question(request: SeatRequest, table: TableView) -> str:
    name = shortened(request.name, 14)
    if seat := _wanted_seat(request, table):
        asks = request.given_by is None
        text = _("{name} asks for {bot}'s seat") if asks else _("May {name} have {bot}'s seat?")
        return text.format(name=name, bot=shortened(seat.name, 10))
    return _("{name} asks to come in").format(name=name)


def why_asked(request: SeatRequest, table: TableView) -> str:
    if seat := _wanted_seat(request, table):
        why = _("{name} would see {bot}'s hand, and the host cannot tell whether they have seen another.")
        if not GAMES[table.setup.game].hidden_hands:
            why = _("{name} would play on in {bot}'s place.")
        return why.format(name=request.name, bot=seat.name)
    return _("{name} comes from the same address as a player who was removed.").format(name=request.name)


def _wanted_seat(request: SeatRequest, table: TableView) -> SeatView | None:
    return None if table.status == "waiting" else seat_at(table, request.seat)


def said_line(said: Said) -> Line:
    return [Span(f"{said.name}: ", "accent", bold=True), Span(said.text)]


def title_line(title: str, facts: Sequence[str]) -> Line:
    return [Span(title, "accent", bold=True), *(Span(f" · {fact}", "dim") for fact in facts)]


def verdict(outcome: Outcome, viewer: Viewer) -> str:
    if not outcome.winners:
        return _("Called off") if outcome.reason == CALLED_OFF else _("Nobody wins")
    if outcome.winners == (viewer.you,):
        return _("You win!")
    names = listed([viewer.name(seat, 40 // len(outcome.winners)) for seat in outcome.winners])
    return (_("{name} wins") if len(outcome.winners) == 1 else _("{name} share the win")).format(name=names)


def is_good_news(outcome: Outcome, you: int | None) -> bool:
    """Whether to show a trophy or confetti: to a winner, and to a spectator if anyone has won."""
    return bool(outcome.winners) and you in (None, *outcome.winners)


def why_not_by_the_cards(outcome: Outcome) -> str:
    """Why the result of a game is not the one on the table, unless it is a plain concession."""
    return {
        CALLED_OFF: _("The players agreed to end it with no result."),
        TIME_UP: _("The round's time ran out, and the game ended as it stood."),
        FORFEIT: _("Whoever concedes or walks out cannot win, whatever the cards say."),
    }.get(outcome.reason, "")


def own_result(past: PastGame) -> str:
    return _("won") if past.seat in past.winners else _("lost") if past.winners else _("no winner")


def past_game(past: PastGame, now: float) -> str:
    return f"{ago(now - past.started)} · {title_of(past.game)} · {', '.join(past.players)}"


def ago(seconds: float) -> str:
    """How long ago something was, which needs no time zone. An ssh player's is not known."""
    if seconds < MINUTE:
        return _("just now")
    if seconds < HOUR:
        return _("{n} min ago").format(n=int(seconds // MINUTE))
    if seconds < DAY:
        hours = int(seconds // HOUR)
        return ngettext("{n} hour ago", "{n} hours ago", hours).format(n=hours)
    days = int(seconds // DAY)
    return ngettext("{n} day ago", "{n} days ago", days).format(n=days)


def turn_time(seconds: int, days: int) -> str:
    if days:
        other = ngettext("{n} day", "{n} days", days).format(n=days)  # another release's host may allow it
        return {1: _("a day"), 3: _("three days"), 7: _("a week")}.get(days, other)
    return _("{n} s").format(n=seconds) if seconds else _("off")


def rung_name(game: str, rung: int) -> str:
    """With the level that it is, if any."""
    ladder = ROSTERS[game].ladder
    step = strength(game, rung) if ladder.speeds_ms else _("level {n}").format(n=rung)
    return f"{step} · {level_name(name)}" if (name := ladder.bot(rung)) in LEVELS else step


def strength_note(game: str, rung: int, auto: bool) -> str:
    ladder = ROSTERS[game].ladder
    facts = {"speed": strength(game, rung), "n": rung, "top": len(ladder.rungs)}
    if auto and ladder.speeds_ms:
        note = _("It follows your results from game to game. For now, bots react in about {speed}.")
    elif auto:
        note = _("It follows your results from game to game. For now, bots play at level {n} of {top}.")
    elif ladder.speeds_ms:
        note = _("Bots react in about {speed}.")
    else:
        note = _("Level {n} of {top}.")
    return note.format(**facts)
