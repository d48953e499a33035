"""Only organisers run the club. An alert is sent once, to someone who is away, and is never lost."""

from collections import Counter

from cardtable.net.clock import DAY_SECONDS
from cardtable.net.protocol import intents, messages, organising
from cardtable.net.protocol.club_intents import SayInLobby
from tests.simulator import inside
from tests.simulator.checks.check import Check


class Organising(Check):
    name = "organising"

    def __init__(self, world):
        super().__init__(world)
        self._were_organisers = set()  # the lines
        self._typed = set()  # the codes that anyone has typed

    def arriving(self, line, intent, seen):
        if line.visitor and self.world.host.sql(
            "SELECT 1 FROM organisers WHERE profile = ?", line.visitor.identity
        ):
            self._were_organisers.add(line)
        if isinstance(intent, intents.Hello | intents.EnterCode):
            self._typed.add((line, intent.code))

    def handled(self, line, intent, refusal):
        if isinstance(intent, intents.Say | SayInLobby) and not refusal and self._is_calm:
            query = "SELECT 1 FROM bans WHERE who = ? AND until > ?"
            muted = self.world.host.sql(query, f"muted:{line.visitor.speaker}", self.world.clock.date())
            self.require(not muted, "{} is muted, and was heard", line)

    def sent(self, line, message, data):
        if isinstance(message, organising.OrganiserAnswer):
            self.require(line in self._were_organisers, "{} is no organiser, and was sent {}", line, message)
        elif isinstance(message, messages.TableView) and message.status == "playing" and line.visitor:
            query = "SELECT device FROM trusted_devices WHERE game_id = ? AND profile = ?"
            trusted = self.world.host.sql(query, message.game_id, line.visitor.identity)
            allowed = (
                not trusted or (line.visitor.device,) in trusted or (line, message.rejoin_code) in self._typed
            )
            self.require(allowed or line.table, "{} is in a game that is withheld from it", line)

    @property
    def _is_calm(self):
        now = self.world.clock.date()
        recent = self.world.host.sql("SELECT 1 FROM bans WHERE since > ?", now - 10)
        return not recent


class Alerts(Check):
    name = "alerts"

    def __init__(self, world):
        super().__init__(world)
        self._sent = Counter()  # by turn and target, since the host started
        self._owed = {}  # by game: the turn, and the topic that its player had when it began
        self._turns, self._commits = {}, 0
        self._topics = set()  # before the latest commit, in which one may have come after the turn began

    def started(self):
        self._sent.clear()

    def alerting(self, way, target, alert, taken):
        host = self.world.host
        self.settled()
        codes = [code for (code,) in host.sql("SELECT rejoin_code FROM seats")]
        self.require(not any(code in repr(alert) for code in codes), "{} holds a rejoin code", alert)
        owners = host.sql("SELECT profile, confirmed FROM subscriptions WHERE target = ?", target)
        if not alert.game or len(owners) != 1:  # it may have been given up while it was being read
            return
        here = [line for line in host.lines if line.visitor and line.visitor in host.lobby.visitors]
        looking = [line for line in here if line.visitor.identity == owners[0][0]]
        self.require(not looking or not host.disk.sound, "{} is looking, and was sent {}", looking, alert)
        query = "SELECT game_id FROM tables WHERE code = ?"
        for (game_id,) in host.sql(query, alert.table) if alert.kind == "move" and taken else ():
            self._sent[key := (game_id, self._turns.get(game_id), target)] += 1
            self.require(self._sent[key] == 1 or not host.disk.sound, "a second {} for one turn", alert)
            if self._owed.get(game_id, (None, None))[1] == target:
                del self._owed[game_id]

    def sent(self, line, message, data):
        if isinstance(message, messages.TableView):
            self._seen_by(line, message.game_id)

    def settled(self):
        host = self.world.host
        if self._commits == host.disk.commits:
            return
        self._commits = host.disk.commits
        rows = host.sql(
            """SELECT slow_games.game_id, mover, due, identity, target FROM slow_games
            LEFT JOIN seats ON seats.game_id = slow_games.game_id AND seat = mover
            LEFT JOIN subscriptions ON profile = identity AND way = 'ntfy'"""
        )
        for game_id, mover, due, identity, topic in rows:
            if self._turns.get(game_id, ())[:2] != (mover, due):
                self._turns[game_id] = mover, due, self._commits
                self._owed[game_id] = identity, topic if (topic,) in self._topics else None
                for line in host.lines:
                    if line.table:
                        self._seen_by(line, line.table.game_id)
            # A turn that has run out is no news, even if a kill then loses the time that had passed.
            ran_out = due is not None and due <= inside.uptime(host)
            if not topic or ran_out or self._owed.get(game_id) != (identity, topic):
                self._owed.pop(game_id, None)
        self._topics = set(host.sql("SELECT target FROM subscriptions"))

    def gone_home(self):
        host = self.world.host
        for game_id, (identity, _) in self._owed.items():
            header = self.world.stored.header(game_id)
            playing = header and any(
                seat.identity == identity and seat.gone_since is None and not seat.left
                for _, seat in header.people
            )
            off = host.sql(
                "SELECT 1 FROM days_off, uptime WHERE profile = ? AND ends > seconds - 7200", identity
            )
            endless = self.world.stored.state(game_id, host.limits.moves_per_game)  # nobody can move in it
            self.require(
                not playing or off or endless, "{} was never told of their move in {}", identity, game_id
            )

    def _seen_by(self, line, game_id):
        if line.visitor and self._owed.get(game_id, (None,))[0] == line.visitor.identity:
            del self._owed[game_id]


class DaysOff(Check):
    """It keeps its own count of the time that a player has had for a slow turn."""

    name = "days off"

    def __init__(self, world):
        super().__init__(world)
        self._turns, self._commits = {}, 0

    def ended(self):
        self._turns = {}  # a kill loses the time since the last write of it, and may follow a bot's move

    def settled(self):
        host = self.world.host
        if self._commits == host.disk.commits:
            return
        self._commits, before = host.disk.commits, self._turns
        rows = host.sql(
            """SELECT slow_games.game_id, identity, due,
                (SELECT count(*) FROM moves WHERE game_id = seats.game_id)
            FROM slow_games JOIN seats ON seats.game_id = slow_games.game_id AND seat = mover"""
        )
        self._turns = {game_id: turn for game_id, *turn in rows}
        for game_id, (identity, due, position) in before.items():
            query = "SELECT 1 FROM moves WHERE game_id = ? AND number = ? AND made_by = 'cover'"
            if host.sql(query, game_id, position):
                self._check_time(game_id, identity, due)

    def _check_time(self, game_id, identity, due):
        host, header = self.world.host, self.world.stored.header(game_id)
        seats = [seat for _, seat in header.people if seat.identity == identity]
        if len(seats) != 1 or seats[0].left or seats[0].gone_since is not None:
            return
        whole, now = header.setup.turn_days * DAY_SECONDS, host.lobby.services.uptime.now()
        leaves = host.sql(
            "SELECT began, ends FROM days_off WHERE profile = ? AND began < ?", identity, due - 10
        )
        off = max((min(ends, now) - max(began, due - whole) for began, ends in leaves), default=0)
        self.world.note(f"slow turns run out{', after days off' * (off > 0)}")
        self.require(
            now - max(off, 0) >= due - 1, "a bot played for {} {} s early", identity, due + off - now
        )
