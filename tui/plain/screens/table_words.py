"""A table's people and terms, and what has changed in them."""

from collections.abc import Iterator

from msgspec.structs import replace

from cardtable.net.client import Session, invitation
from cardtable.net.protocol.messages import SeatView, TableView
from cardtable.tui import actions
from cardtable.tui.plain.vocabulary import word
from cardtable.tui.plain.voice import sentence, spelt, spoken
from cardtable.tui.words import _, evening, listed, ngettext
from cardtable.tui.words.games import title_of
from cardtable.tui.words.table import (
    awaited,
    lags_at,
    password_advice,
    rejoin_advice,
    rejoin_code,
    seat_note,
    trouble,
)


def terms(table: TableView) -> str:
    return sentence(", ".join([title_of(table.setup.game), *evening.options(table)]))


def seat_label(table: TableView, number: int) -> str:
    seat = table.seats[number]
    if seat is None:
        return _("a free seat")
    # A head start has a sentence of its own, and here would sound like a bot's speed.
    note = spoken(seat_note(replace(seat, head_start_ms=0), table.setup.game))
    notes = [seat.name, _("you") * (number == table.you), note]
    return ", ".join(filter(None, notes))


def people(table: TableView) -> list[str]:
    seated = "; ".join(seat_label(table, number) for number, seat in enumerate(table.seats) if seat)
    lines = [_("Seated: {names}.").format(names=seated)]
    if free := table.seats.count(None):
        lines.append(ngettext("{n} seat is free.", "{n} seats are free.", free).format(n=free))
    return lines + [_("Watching: {names}.").format(names=listed(table.watchers))] * bool(table.watchers)


def unsteady_lines(session: Session, table: TableView) -> dict[int, str]:
    """A sentence for each seat to which the referee allows extra delay."""
    lags, text = lags_at(session, table), _("{name} has an unsteady line, and is allowed {n} ms more.")
    return {
        number: text.format(name=seat.name, n=extra)
        for number, seat in enumerate(table.seats)
        if seat and lags and table.status == "playing" and (extra := lags.extra_ms(number))
    }


def how_to_come(session: Session, table: TableView) -> list[str]:
    ways = (
        invitation.ssh_command(session.welcome.ssh_url, table.code),
        invitation.link(session.welcome.web_url, table.code),
    )
    return [
        sentence(session.club.info.name),
        the_code(table),
        *ways,
        *password_advice(session),
        rejoin_advice(session),
    ]


def the_code(table: TableView) -> str:
    return _("The table's code is {code}.").format(code=spelt(table.code))


def standing_facts(session: Session, table: TableView) -> list[str]:
    """The sentences that hold at a table now. Each is said when it first does."""
    facts = [*evening.terms(table), *evening.for_you(table)]
    facts += [evening.waiting_for_others(table) or "", awaited(table) or ""]
    if actions.CALL_CLOCK.offered(table) and session.position:
        slow = _("{name} is taking a long time.").format(name=evening.name_at(table, session.position.turn))
        facts.append(f"{slow} " + _("Type {clock} to call the clock.").format(clock=word("clock")))
    if table.unready and table.you not in table.unready:
        facts.append(_("Waiting for {names}…").format(names=evening.names_at(table, table.unready)))
    facts.append((trouble(session) or "") if table.unsaved else "")
    if table.score and table.status != "playing":
        wins = ", ".join(f"{line.name} {line.total}" for line in table.score)
        facts.append(_("Wins so far: {wins}.").format(wins=wins))
    return [sentence(fact) for fact in facts if fact]


def changes(before: TableView, table: TableView) -> Iterator[str]:
    if terms(before) != terms(table):
        yield _("The next game:") + " " + terms(table)
    was, now = ({seat.name: seat for seat in each.seats if seat} for each in (before, table))
    for name in was:
        if name not in now:
            yield _("{name} gets up.").format(name=name)
    for number, seat in enumerate(table.seats):
        if seat and (text := _change_of(was.get(seat.name), seat, table.status == "playing")):
            yield text.format(name=seat.name, label=seat_label(table, number))
    for name in table.watchers:
        if name not in before.watchers:
            yield _("{name} is watching.").format(name=name)


def _change_of(was: SeatView | None, seat: SeatView, playing: bool) -> str:
    if was is None:
        return _("Seated now: {label}.")
    if seat.away != was.away:
        return _("{name} is away.") if seat.away else _("{name} is back.")
    if playing and seat.covered and not was.covered:
        return _("A bot plays for {name}.")
    return _("{name} wants to play again.") if seat.wants_rematch and not was.wants_rematch else ""


def parting(session: Session) -> str:
    table = session.table
    if not (table and table.status == "playing" and table.you is not None):
        return _("Goodbye.")
    goes_on = evening.is_playing(table) and not (session.solo or table.setup.turn_days)
    cost = f"{evening.cost_of_leaving(table, solo=False)}\n" * goes_on
    if code := rejoin_code(session):
        return cost + _("Your game is saved. The code {code} gets your seat back.").format(code=code)
    return cost + _("Your game is saved. Goodbye.")
