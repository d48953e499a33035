"""Every night ends, nobody is in two seats, and the standings are those that the results give."""

from collections import Counter

from msgspec import json

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club.night import standings
from cardtable.net.protocol.nights import NightView
from tests.simulator.checks.check import Check

MOST_DAYS = 40


class Nights(Check):
    name = "nights"

    def __init__(self, world):
        super().__init__(world)
        self._views = {}  # by line: the latest
        self._sheets, self._commits = {}, 0

    def dealt(self, deal):
        if not (header := deal.header).night:
            return
        self.world.note(f"games dealt: by a {'league' if header.setup.turn_days else 'night'}")
        tables = self.sheets()[header.night]["played"][-1]
        seated = [number for table in tables for number in table["seats"]]
        self.require(len(seated) == len(set(seated)), "someone is in two seats: {}", tables)
        self.require(
            len(header.seats) in ((2,) if len(seated) == 2 else (3, 4, 5)), "{} has a wrong size", deal
        )
        for _, seat in () if header.setup.turn_days else header.people:
            games = self.world.host.sql(
                """SELECT id FROM games JOIN seats ON game_id = id WHERE identity = ? AND winners IS NULL
                AND id IN (SELECT json_extract(value, '$.game_id')
                    FROM nights, json_each(nights.sheet, '$.played[#-1]')
                    WHERE finished IS NULL AND json_extract(nights.sheet, '$.round_days') = 0
                    AND json_extract(value, '$.places') IS NULL)""",
                seat.identity,
            )
            self.require(len(set(games)) <= 1, "{} is in two games: {}", seat.name, games)

    def sent(self, line, message, data):
        if isinstance(message, NightView):
            self._views[line] = message

    def calmed(self):
        self.world.wait(1)
        for line, view in self._views.items():
            followed = line.open and line.window.online and line.window.session.nights.followed
            if followed and followed.night.id == view.night.id and view.night.id in self.sheets():
                rebuilt = self.rebuilt(view.night.id)
                shown = {one.entrant: (one.points, one.played) for one in view.standings}
                # A result is shown a moment after it is stored.
                stale = any(played < rebuilt[n][1] for n, (_, played) in shown.items() if n in rebuilt)
                self.require(stale or shown.items() <= rebuilt.items(), "{} shown, not {}", shown, rebuilt)

    def closed_down(self):
        host = self.world.host
        for _ in range(MOST_DAYS):
            if not host.sql("SELECT 1 FROM nights WHERE finished IS NULL"):
                break
            self.world.skip(DAY_SECONDS)
            self.world.wait(40)
        for night in host.finish(host.store.nights.listed()):
            self.require(night.stage == "over", "a night never ends: {}", night)
            stored = {row.entrant: (row.points, row.played) for row in standings(night)}
            self.require(
                stored == self.rebuilt(night.id), "{} stands, not {}", stored, self.rebuilt(night.id)
            )
            self.world.note("nights finished")

    def sheets(self):
        host = self.world.host
        if self._commits != host.disk.commits:
            self._commits = host.disk.commits
            self._sheets = {
                night: json.decode(sheet) for night, sheet in host.sql("SELECT id, sheet FROM nights")
            }
        return self._sheets

    def rebuilt(self, night):
        """By entrant: the points and the games, from the games' own results."""
        sheet, points, games = self.sheets()[night], Counter(), Counter()
        query = "SELECT place FROM placings JOIN results ON number = result WHERE game_id = ? ORDER BY seat"
        for table in (table for tables in sheet["played"][: sheet["rounds"]] for table in tables):
            places = [place for (place,) in self.world.host.sql(query, table["game_id"])]
            for number, place in zip(table["seats"], places, strict=False):
                beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
                points[number] += round(12 * beaten / (len(places) - 1))
                games[number] += 1
        entrants = enumerate(sheet["entrants"])
        waits = sheet["stage"] != "over"
        return {
            n: (points[n], games[n])
            for n, one in entrants
            if games[n] or (waits and one["entry"] != "removed")
        }
