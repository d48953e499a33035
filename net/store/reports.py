"""The queries on reported lines of chat. A report is kept until an organiser closes it."""

import secrets
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from cardtable.net.protocol.club_messages import NEUTRAL_NAME, LobbyLine
from cardtable.net.protocol.organising import Report
from cardtable.net.store import cells

MOST_OPEN = 500
LINES_AROUND = 4  # on each side


class SaidLine(NamedTuple):
    identity: str
    name: str
    text: str


class Excerpt(NamedTuple):
    before: Sequence[SaidLine]
    line: SaidLine
    after: Sequence[SaidLine]


def around(lines: Sequence[SaidLine], is_meant: Callable[[SaidLine], bool]) -> Excerpt | None:
    """The latest such line, and its neighbours."""
    if (place := next((n for n in reversed(range(len(lines))) if is_meant(lines[n])), None)) is None:
        return None
    return Excerpt(lines[:place][-LINES_AROUND:], lines[place], lines[place + 1 :][:LINES_AROUND])


def add(connection: Connection, reporter: str, name: str, game: str, excerpt: Excerpt, now: int) -> bool:
    """False if there is no room. A line that has been reported is not reported again."""
    same = "SELECT 1 FROM report_lines WHERE place = 0 AND identity = ? AND text = ?"
    if connection.execute(same, (excerpt.line.identity, excerpt.line.text)).fetchone():
        return True
    if count(connection) >= MOST_OPEN:
        return False
    report = secrets.token_hex(4)
    connection.execute("INSERT INTO reports VALUES (?, ?, ?, ?, ?)", (report, now, reporter, name, game))
    lines = enumerate([*excerpt.before, excerpt.line, *excerpt.after], -len(excerpt.before))
    connection.executemany(
        "INSERT INTO report_lines VALUES (?, ?, ?, ?, ?)", [(report, place, *line) for place, line in lines]
    )
    return True


def count(connection: Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM reports").fetchone()[0])


def oldest(connection: Connection, most: int) -> list[Report]:
    found = []
    query = "SELECT made, id, reporter_name, game FROM reports ORDER BY made, id LIMIT ?"
    for made, *words in connection.execute(query, (most,)).fetchall():
        report, reporter, game = map(cells.lenient, words)
        query = "SELECT place, identity, name, text FROM report_lines WHERE report = ? ORDER BY place"
        rows = {
            place: SaidLine(*map(cells.lenient, row)) for place, *row in connection.execute(query, (report,))
        }
        if 0 in rows:
            lines = tuple(LobbyLine(line.name, line.text, "") for line in rows.values())
            at = cells.date_or_none(made) or 0
            found.append(Report(report, at, reporter, rows[0].identity, game, lines, list(rows).index(0)))
    return found


def author(connection: Connection, report: str) -> SaidLine | None:
    query = "SELECT identity, name, text FROM report_lines WHERE report = ? AND place = 0"
    row = connection.execute(query, (report,)).fetchone()
    return SaidLine(*map(cells.lenient, row)) if row else None


def name_of(connection: Connection, identity: str) -> str | None:
    """Of someone who was reported."""
    query = "SELECT name FROM report_lines WHERE identity = ? AND place = 0"
    row = connection.execute(query, (identity,)).fetchone()
    return cells.lenient(row[0]) if row else None


def close(connection: Connection, report: str) -> None:
    connection.execute("DELETE FROM reports WHERE id = ?", (report,))
    connection.execute("DELETE FROM report_lines WHERE report = ?", (report,))


def reassign(connection: Connection, old: str, heir: str | None) -> None:
    """With no heir, their lines go, and so do the reports of those."""
    if heir:
        connection.execute("UPDATE report_lines SET identity = ? WHERE identity = ?", (heir, old))
        connection.execute("UPDATE reports SET reporter = ? WHERE reporter = ?", (heir, old))
        return
    query = "SELECT report FROM report_lines WHERE identity = ? AND place = 0"
    for (report,) in connection.execute(query, (old,)).fetchall():
        close(connection, cells.lenient(report))
    connection.execute("DELETE FROM report_lines WHERE identity = ?", (old,))
    query = "UPDATE reports SET reporter = '', reporter_name = ? WHERE reporter = ?"
    connection.execute(query, (NEUTRAL_NAME, old))
