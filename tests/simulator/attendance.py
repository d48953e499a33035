"""Who was at each unfinished game and when, and how long each turn took, by the simulator's own clock."""

from dataclasses import dataclass

from cardtable.net.club.identities import FORMER
from cardtable.net.protocol import intents
from cardtable.rules import GAMES
from tests.simulator import inside
from tests.simulator.checks.check import Check

STALLED_SECONDS = 600
LONGEST_TICK_SECONDS = 61  # the host has a timer each minute
MARGIN_SECONDS = 2  # the host counts absences in whole seconds


@dataclass
class Absence:
    since: float
    order: int  # equal for two that may have come in either order
    how: str  # dropped, left, conceded or stalled
    may_be_brief: bool = False  # by the host's uptime, since the host stopped soon after it began


class Game:
    def __init__(self, world, deal):
        self.deal, self._world = deal, world
        self.lines = {}  # by seat, of those who are there
        self.gone = {}  # by seat: the absence that has not been undone
        self.conceded = set()
        self.ever_slow = set()  # the seats that the host may have taken for stalling
        self.excused = False  # someone is away whom a restart cut off, or who missed the deal
        self.may_be_unrated = self.was_deserted = False
        self.unsaved = False  # someone has come or gone, and the store may not have heard yet
        self.unclear = False  # the order in which people went cannot be told from outside
        self.position, self.mover, self.turns = -1, None, [0] * len(deal.header.seats)
        self.turn_began = world.clock.now
        self.waited = 0  # for a mover who was there, with no clock, pause or fault
        self.waiting = False
        self.follow_log()

    def follow_log(self):
        world, header = self._world, self.deal.header
        while header.setup.game == "cubirds" and (state := world.stored.state(header.id, self.position + 1)):
            self.position += 1
            if (mover := GAMES[header.setup.game].to_move(state)) != self.mover:
                if self.mover is not None:
                    self.turns[self.mover] += 1
                if self.mover in self.gone and self.gone[self.mover].how == "stalled":
                    self.unclear = True
                self.mover, self.turn_began, self.waited = mover, world.clock.now, 0


class Attendance(Check):
    """It checks nothing itself."""

    def __init__(self, world):
        super().__init__(world)
        self.games = {}  # by id
        self.calm = True  # the disk is sound, and has caught up
        self._order, self._looked, self._commits = 0, world.clock.now, 0
        self._leaving = set()

    def game_of(self, line):
        header = inside.header(line)
        return header and self.games.get(header.id)

    def dealt(self, deal):
        game = self.games[deal.header.id] = Game(self.world, deal)
        game.lines = self._lines_by_game().get(deal.header.id, {})
        game.unclear = not self.calm
        if not deal.header.setup.turn_days and (game.unclear or game.lines.keys() != deal.people.keys()):
            game.excused = game.may_be_unrated = game.unclear = True
        if game.unclear:
            game.turn_began = 0

    def arriving(self, line, intent, seen):
        if isinstance(intent, intents.Concede | intents.LeaveTable):
            self.settled()
            if isinstance(intent, intents.LeaveTable):
                self._leaving.add(line)

    def handled(self, line, intent, refusal):
        if isinstance(intent, intents.LeaveTable) and not refusal:
            self.settled()  # the game's last move may come in the same instant
        if refusal or not isinstance(intent, _NOTED) or not (game := self.game_of(line)):
            return
        seat = inside.current_view(line).you
        if isinstance(intent, intents.Concede):
            self._order += 1
            game.conceded.add(seat)
            game.unsaved |= not self.calm
            game.unclear |= game.excused or not self.calm
            game.gone.setdefault(seat, Absence(self.world.clock.now, self._order, "")).how = "conceded"
        elif isinstance(intent, intents.CallClock):
            game.ever_slow.add(game.mover)
            game.waited = float("-inf")
        elif isinstance(intent, intents.TakeBack):
            game.may_be_unrated, game.waited = True, float("-inf")
        elif isinstance(intent, intents.GiveSeat | intents.TakeSeat):
            game.unclear = True

    def sent(self, line, message, data):
        if getattr(message, "reason", None) == "out_of_time" and (game := self.game_of(line)):
            game.ever_slow.update(seat for seat, one in game.lines.items() if one is line)

    def finished(self, deal):
        del self.games[deal.header.id]

    def ended(self):
        for game in self.games.values():
            game.unclear |= game.unsaved
            # A line that has only just dropped can still come back, and that undoes its absence.
            recent = self.world.clock.now - self.world.host.limits.grace_seconds - LONGEST_TICK_SECONDS
            gone = {seat for seat, one in game.gone.items() if one.how != "dropped" or one.since < recent}
            cut_off = game.deal.people.keys() - gone
            if not game.deal.header.setup.turn_days and (len(cut_off) > 1 or game.unclear):
                game.excused = True
            # A kill can turn the host's uptime back by a minute.
            game.unclear |= any(gone.how == "dropped" for gone in game.gone.values())
            for absence in game.gone.values():
                absence.may_be_brief |= absence.since >= recent
            game.lines, game.waited, game.waiting = {}, 0, False

    def settled(self):
        host, now = self.world.host, self.world.clock.now
        was_calm, self.calm = self.calm, host.disk.sound and not inside.has_writes(host)
        passed, self._looked = now - self._looked, now
        committed, self._commits = self._commits != host.disk.commits, host.disk.commits
        lines = self._lines_by_game() if self.games else {}
        self._order += 1
        for game_id, game in self.games.items():
            # After a long while at one stroke, the host's timers have rung late.
            game.waited += min(passed, LONGEST_TICK_SECONDS) * (game.waiting and was_calm)
            if now - game.turn_began > STALLED_SECONDS - MARGIN_SECONDS:
                game.ever_slow.add(game.mover)
            if committed:
                game.follow_log()
                self._note_deletions(game)
            if (here := lines.get(game_id, {})) != game.lines:
                self._note_moves(game, here)
            game.unsaved &= not self.calm
            game.was_deserted |= not here
            game.waited = game.waited if here else min(game.waited, 0)  # its table may have been put away
            if game.waited > STALLED_SECONDS + MARGIN_SECONDS and game.mover not in game.gone:
                game.gone[game.mover] = Absence(now, self._order, "stalled")
            game.waiting = bool(self.calm and _waits_with_no_clock(game))
        self._leaving.clear()

    def _note_deletions(self, game):
        """That is the only way to leave a slow game."""
        if (header := game.deal.header).setup.turn_days:
            query = "SELECT seat, identity FROM seats WHERE game_id = ?"
            for number, identity in self.world.host.sql(query, header.id):
                if number in game.deal.people and identity.startswith(FORMER):
                    game.gone.setdefault(number, Absence(self.world.clock.now, self._order, "left"))

    def _note_moves(self, game, here):
        now, grace = self.world.clock.now, self.world.host.limits.grace_seconds
        before, game.lines = game.lines, here
        game.unsaved = True
        if game.deal.header.setup.turn_days:  # where being away is usual
            return
        for seat in before.keys() - here.keys():
            how = "left" if before[seat] in self._leaving else "dropped"
            game.gone.setdefault(seat, Absence(now, self._order, how))
            game.unclear |= game.excused
        for seat in sorted(here.keys() & game.gone.keys(), key=lambda seat: -game.gone[seat].order):
            absence = game.gone[seat]
            if absence.how in ("conceded", "stalled"):
                continue
            later = [
                n for n in game.deal.people if n != seat and game.gone.get(n, _NEVER).order >= absence.order
            ]
            stayed = {rival for rival in later if rival in here and rival not in game.gone}
            brief = now - absence.since < grace - MARGIN_SECONDS
            if stayed or not later or brief:
                del game.gone[seat]
                # A rival who has stalled is there, and has not stayed.
                game.unclear |= bool(stayed) and stayed <= game.ever_slow and not brief
            elif (
                absence.may_be_brief
                or now - absence.since < grace + MARGIN_SECONDS
                or any(game.gone.get(rival, _NEVER).order == absence.order for rival in later)
            ):
                game.unclear = True
            game.unclear |= seat in game.ever_slow  # whoever has stalled is back only with a move
        if here.keys() >= game.deal.people.keys() and not game.unclear:
            game.excused = False

    def _lines_by_game(self):
        lines = {}
        for line in self.world.host.lines:
            if place := inside.seat_of(line):
                lines.setdefault(place[0].id, {})[place[1]] = line
        return lines


_NEVER = Absence(float("inf"), float("inf"), "")
_NOTED = intents.Concede | intents.CallClock | intents.TakeBack | intents.GiveSeat | intents.TakeSeat


def _waits_with_no_clock(game):
    setup, line = game.deal.header.setup, game.lines.get(game.mover)
    if not line or setup.turn_seconds or setup.turn_days or inside.has_conceded(line):
        return False
    return inside.is_running(line)
