"""No one is sent a hand, a code or a seed that is not theirs."""

import re
from collections import defaultdict

from cardtable.net.club.codes import device_of
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_intents import LinkDevice
from cardtable.net.protocol.club_messages import Invitation, LinkCode, ReturnCode
from cardtable.net.protocol.coaching import PracticeBegun
from cardtable.net.protocol.organising import RecoveryCode
from tests.simulator import inside
from tests.simulator.checks.check import Check
from tests.simulator.host import SEED_MARK

_CODE = re.compile(rb"[A-Z2-9]{6,8}")  # a private table's, or a seat's
_SEED = SEED_MARK.to_bytes(8)[:4], str(SEED_MARK)[:9].encode()  # as a number, and as text


class Secrets(Check):
    """Knowledge is kept by household: a person, and whoever has used a code to their profile."""

    name = "secrets"

    def __init__(self, world):
        super().__init__(world)
        self._households = {window.device.person: {window.device.person} for window in world.windows}
        self._knowers = defaultdict(set)  # by code: those who have typed it, or were rightly sent it
        self._secret = {}  # by code: what it opens
        self._public = set()
        self._listed = set()  # the codes of tables that were shown as public
        self._owners = {}  # by a profile's code, or a guest's rejoin code
        self._turns = {}  # by game
        self._changing = False  # the host is handling a change of setup

    def arriving(self, line, intent, seen):
        person, self._changing = line.device.person, isinstance(intent, intents.ChangeSetup)
        typed = intent.code if isinstance(intent, intents.Hello | intents.EnterCode | LinkDevice) else None
        if typed := intent.name if isinstance(intent, intents.Rename) else typed:
            code = typed.upper().replace("-", "").replace(" ", "").encode()
            self._knowers[code].add(person)
            if owner := self._owners.get(code):
                joined = self._households[person] | self._households[owner]
                self._households |= dict.fromkeys(joined, joined)
        elif isinstance(intent, intents.ChangeSetup) and not intent.setup.private:
            view = inside.current_view(line)
            if view and view.offered(intents.ChangeSetup):
                self._public.add(view.code.encode())

    def handled(self, line, intent, refusal):
        if not refusal:
            self._note_company(line)
        self._changing = False

    def _note_company(self, line):
        """Whoever is at a table when it is made private, or has a seat there, may know its new code."""
        if self._changing and (view := inside.current_view(line)):
            here = inside.company(line)
            people = {
                other.device.person
                for other in self.world.host.lines
                if other.visitor and other.visitor in here
            }
            for _, seat in inside.header(line).people:
                people |= self._knowers[seat.rejoin_code.encode()]
            self._knowers[view.code.encode()] |= people

    def sent(self, line, message, data):
        match message:
            case messages.Update():
                self._check_hand(line, message)
            case messages.TableView():
                self._note_company(line)
                self._note_codes(line, message)
            case messages.HintGiven():
                turn = self._turns.get(message.game_id)
                self.require(line.table and line.table.you == turn, "{} was sent seat {}'s hint", line, turn)
            case Invitation():
                self._knowers[message.code.encode()].add(line.device.person)
            case RecoveryCode():
                query = "SELECT identity FROM devices JOIN recoveries USING (profile) WHERE code = ?"
                devices = self.world.host.sql(query, device_of(code := message.code.replace("-", "")))
                theirs = (one.device for one in self.world.windows if (one.device.identity,) in devices)
                self._owners[code.encode()] = next(theirs, line.device).person
                return
            case LinkCode() | ReturnCode():
                self._owners[message.code.replace("-", "").encode()] = line.device.person
                return
            case messages.RecordGiven() | messages.Review() | PracticeBegun():
                query = "SELECT 1 FROM games WHERE id = ? AND winners IS NOT NULL"
                finished = self.world.host.sql(query, message.game_id)
                self.require(finished, "{} was sent a {} of a live game", line, type(message).__name__)
                return
        self.require(_SEED[0] not in data and _SEED[1] not in data, "{} was sent a seed: {}", line, message)
        if isinstance(message, messages.Named):
            named = message.name.upper().replace("-", "").encode()
            self.require(named not in self._owners, "{} was named after a code", line)
        for code in _CODE.findall(data):
            if code in self._secret and code not in self._public:
                known = self._knowers[code] & self._households[line.device.person]
                self.require(known, "{} was sent {}, in {}", line, self._secret[code], message)

    def _note_codes(self, line, view):
        """A new code belongs to the first who is sent it."""
        person, table_code = line.device.person, view.code.encode()
        if not view.setup.private:
            self._public.add(table_code)
            self._listed.add(view.code)
        elif table_code not in self._secret:
            self.require(view.code not in self._listed, "the private table {} has a listed code", view.code)
            self._secret[table_code] = f"the code of the private table {view.code}"
            self._knowers[table_code].add(person)
        if view.rejoin_code:
            code = view.rejoin_code.encode()
            self.require(view.you is not None, "{} was sent a rejoin code while watching", line)
            if code not in self._secret:
                self._secret[code] = f"the rejoin code of {line}"
                self._knowers[code].add(person)
                if not line.identity:  # it is all the profile that a guest has
                    self._owners[code] = person
            header = self.world.stored.header(view.game_id)
            if any(
                seat and (seat.rejoin_code, seat.identity) == (view.rejoin_code, line.visitor.identity)
                for seat in (header.seats if header and line.visitor else ())
            ):  # it is their own seat's, though a friend with the last code may have been sent it first
                self._knowers[code].add(person)
            if self._knowers[code] & self._households[person]:  # a seat's code also opens its table
                self._knowers[table_code].add(person)

    def _check_hand(self, line, update):
        view, seat = update.view, line.table and line.table.you
        self.require(
            view.seat == seat, "{} is in seat {}, and was sent the view of seat {}", line, seat, view.seat
        )
        self._turns[update.game_id] = view.turn
        if hasattr(view, "hand"):
            state = self.world.stored.state(update.game_id, update.position)
            theirs = {} if seat is None else state.hands[seat] if state else view.hand  # Memory's to report
            self.require(view.hand == theirs, "{} holds {}, and was sent {}", line, theirs, view.hand)
