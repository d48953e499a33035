"""The one authority on a table. It does no I/O.

Each public method takes one input (an intent, an arrival, a timer, a stored write), changes the state, and
returns the effects in the order that they must happen. One that raises RefusalError has changed nothing.
"""

import logging
from collections.abc import Sequence
from math import inf
from statistics import mean
from typing import Any

from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.net.clock import DAY_SECONDS
from cardtable.net.club import codes
from cardtable.net.protocol import intents
from cardtable.net.protocol.club_messages import RatingChange, RatingsChanged
from cardtable.net.protocol.messages import Departure, LeftTable, Refused, TableEvent
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.store.chat import Conversation
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader, Question
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.store.reports import Excerpt
from cardtable.net.store.slow_games import Turn
from cardtable.net.store.tables import Keeping
from cardtable.net.table import effects, permissions, result, setups
from cardtable.net.table.absences import Absences
from cardtable.net.table.chat import TableChat
from cardtable.net.table.effects import Change, Effect, Outbox, Timers
from cardtable.net.table.life_cycle import BETWEEN_GAMES, NEXT_PHASES, Phase
from cardtable.net.table.pause import READY_SECONDS
from cardtable.net.table.play import Match, match_type
from cardtable.net.table.player import Player, Sanction
from cardtable.net.table.progress import Progress
from cardtable.net.table.seating import Seating
from cardtable.net.table.services import Services
from cardtable.net.table.state import SeatRequestLimit, TableState
from cardtable.net.table.view import Announcer
from cardtable.net.table.votes import Votes

SILENT_CREATOR_SECONDS = 180  # from a vote for a rematch until it is dealt anyway
SLOW_TABLE_DAYS = 14

log = logging.getLogger("cardtable")


class Table:
    def __init__(self, header: GameHeader, evening: Evening, talk: Conversation, services: Services) -> None:
        """Call `open` or `take_up` next."""
        now = services.clock.time
        self.seating = Seating(header, evening)
        self.state = TableState(services, self.seating, Timers(now), SeatRequestLimit(now), Phase.WAITING)
        self._services = services
        self._timers = self.state.timers
        self._outbox = Outbox()
        self._chat = TableChat(self.state, talk, self._outbox)
        self._announcer = Announcer(self.state)
        self._absences = Absences(self.state, self._outbox)
        self._votes = Votes(self.state, self._outbox)
        # A deal that waits for someone to agree to new terms: whether to fill the seats, and who had them.
        self._start: tuple[bool, list[str]] | None = None
        self._dealer: Player | None = None  # whoever asked for the deal, which shows that they are ready
        self._rung_query: effects.FindRungs | None = None
        self._rung_found_for: effects.FindRungs | None = None
        self._touched = False  # whether anything has happened since it was taken up
        # What the runner was last asked for, and what the store has confirmed.
        self._saved: GameHeader | None = None
        self._on_disk: GameHeader | None = None
        self._queries: Sequence[effects.Query] = []
        self._due = inf
        self._looked_at: object = None

    # Inputs from the lobby

    def open(self, creator: Player) -> list[Effect]:
        setup = self.state.header.setup
        self.seating.sit(0, creator)
        for number in range(setup.seats - setup.bots, setup.seats):
            self.seating.add_usual_bot(number)
        self._welcome(creator, f"opens it, for {setup.game}")
        if (self._services.place == "solo" or setup.daily) and not self.seating.free():
            self._deal(creator)
        return self._effects()

    def take_up(self, progress: Progress | None, turn: Turn | None, restarted: bool) -> list[Effect]:
        """Where it was when it was put away, or when the host stopped. With no `progress`, it was not dealt.

        Unless the host has restarted, it waits as it is for whoever wanted it.
        """
        state = self.state
        # A question may have been shown while the store was failing, and its number is not to be used again.
        self.seating.number_questions_from(int(1000 * self._services.date()))
        if not (progress and state.slow):
            self.seating.set_question(None)
        if progress:
            match = self._begin_match(progress, turn)
            state.phase = Phase.OVER if match.outcome else Phase.UNATTENDED
            if not match.outcome:
                match.interruptions.paused_by, match.interruptions.gathering = (
                    state.header.paused_by,
                    not state.slow,
                )
            if restarted and not state.slow:
                self.seating.excuse_restart()
        self._wait_for_anyone()
        return [*self._effects("unseen" if restarted else None), effects.Relist()]

    def look_over(self) -> list[Effect]:
        """Lets a slow game that was taken up go on by itself, and put itself away again."""
        return self._effects("unseen")

    def enter(self, player: Player, watch: bool) -> list[Effect]:
        """Their own seat if they have one, else a free seat, else a place to watch from."""
        self._enter(player, watch)
        return self._effects()

    def check_entry(self, player: Player, needs_seat: bool) -> list[Effect]:
        """Raises RefusalError unless `enter` would let them in at once. It changes nothing."""
        _, own, number = self._place_for(player, watch=False)
        refuse_unless(own or number is not None or not needs_seat, "no_free_seat")
        refuse_unless(own or not player.table or not self.seating.doubts(player), "removed")
        return []

    def come_back(self, player: Player, number: int) -> list[Effect]:
        """To a seat that is theirs, or whose rejoin code they have."""
        permissions.check_return(self.state, player, number)
        self._come_back(player, number)
        return self._effects()

    def watch_lost_seat(self, player: Player, number: int) -> list[Effect]:
        """For someone who returns to find that their seat was given away."""
        game_id = self.state.header.id
        self._enter(player, watch=True)
        if self.state.header.id == game_id:
            self.seating.note_led_back(number)
        return self._effects()

    def drop(self, player: Player, reason: Departure | None) -> list[Effect]:
        """Their connection is gone. Their seat waits for them."""
        self._depart(player, reason, on_purpose=False)
        return self._effects()

    def renamed(self, player: Player) -> list[Effect]:
        if (number := self.seating.seat_of(player)) is not None:
            self.seating.follow_name(number)
        return self._effects("watchers" if number is None else "players")

    def days_off_changed(self) -> list[Effect]:
        if (match := self.state.live_match) and match.slow:
            match.adjust(match.running)
            match.announce(())
        return self._effects()

    def reported(self, reporter: Player, speaker: str, text: str) -> Excerpt | None:
        """It is no input: it changes nothing."""
        return self._chat.excerpt(reporter, speaker, text)

    def round_trip_measured(self) -> list[Effect]:
        if match := self.state.live_match:
            match.links_changed()
        return self._effects()

    def reassign(self, change: ProfileChange) -> list[Effect]:
        """Follows a change of profile that the store has made."""
        seating, old = self.seating, change.old
        before = seating.header, seating.evening
        for number in seating.owned_by(old) if change.name else ():
            if player := seating.present.get(number):
                self._depart(player, "moved", on_purpose=False)
            elif self.state.live_match:
                seating.note_gone(number, self._services.uptime.now())
        if seating.header.question and seating.header.question.identity == old:
            self._votes.end(None)
        seating.reassign(change)
        self._chat.reassign(change)
        return self._effects("players" if before != (seating.header, seating.evening) else None)

    def end_abandoned_game(self) -> list[Effect]:
        """Nobody came back to a rated game. Its people concede until it ends, in the order that they went."""
        seating, match = self.seating, self.state.live_match
        if not match or seating.present:
            return []
        if why := result.unrated_in_play(
            seating.header, match.progress, seating.covered() + seating.awaited()
        ):
            seating.unrate(why)
            return self.close()
        gone = {n: inf if seat.gone_since is None else seat.gone_since for n, seat in seating.header.people}
        for number in seating.awaited():
            seating.stop_waiting_for(number, game_over=False)
        for number in sorted(gone, key=gone.__getitem__):
            match.concede(number, "cover")
        return self._effects("unseen")

    def call_time(self) -> list[Effect]:
        """Its night's round is over, and the game ends as it stands."""
        if match := self.state.live_match:
            match.call_time()
        return self._effects()

    def call_away(self, player: Player) -> list[Effect]:
        """To their table in a night's next round."""
        self._depart(player, "night", on_purpose=True)
        return self._effects()

    def close(self, reason: Departure = "closed") -> list[Effect]:
        self._close(reason)
        return self._effects()

    def halt(self) -> list[Effect]:
        """The host is stopping. The game stays open in the store, for the next start."""
        self._stop()
        return self._effects()

    def abort(self, reason: Departure) -> list[Effect]:
        """After a fault. Nothing that it may have left half done is stored, and no game's code is run."""
        self.state.phase = Phase.CLOSED
        done: list[Effect] = (
            [] if reason == "conflict" else [self._put_away(self._saved or self.state.header)]
        )
        arriving = (effect.player for effect in self._outbox.effects if isinstance(effect, effects.Relocate))
        for player in dict.fromkeys([*(player for _, player in self.seating.audience()), *arriving]):
            done += effects.Send(player, LeftTable(reason)), effects.Relocate(player, False)
        return [*done, effects.Relist(), effects.RunQueries([]), effects.SetTimer(None)]

    # Inputs from a player

    def receive(self, player: Player, intent: intents.TableIntent | intents.GameIntent) -> list[Effect]:
        seat, match = permissions.check(self.state, player, intent), self.state.live_match
        if match and isinstance(intent, intents.GameIntent):
            match.receive(seat, intent)
        elif isinstance(intent, intents.Say):
            self._chat.say(player, intent.text)
        elif isinstance(intent, intents.LeaveTable):
            self._depart(player, "left", on_purpose=True)
        else:
            self._outbox.changes.add("players")
            self._act(player, seat, intent)
            if match:
                self._act_in_play(match, seat, intent)
        return self._effects()

    def _act(self, player: Player, own: int, intent: intents.Intent) -> None:
        state, seating = self.state, self.seating
        match intent:
            case intents.TakeSeat(number):
                self._take_seat(
                    player, permissions.seats_to_take(state, player)[0] if number is None else number
                )
            case intents.AnswerProposal(_, allow) if own in seating.undecided():
                if allow:
                    seating.agree_to_terms(own)
                elif len(seating.watchers) < permissions.MAX_WATCHERS:
                    self._stand_up(own)
                else:
                    self._show_out(player, "left")
                    seating.clear(own)
            case intents.AnswerSeatRequest() | intents.AnswerTakeBack() | intents.AnswerProposal():
                self._votes.answer(own, intent.allow)
            case intents.GiveSeat(number, speaker) if watcher := permissions.watcher_called(state, speaker):
                if permissions.needs_seat_vote(state, number, own):
                    self._votes.open(Question("seat", own, number), watcher)
                else:
                    self._sit(watcher, number)
                    self._report("gave_seat", own, number)
            case intents.HandOver(number):
                seating.hand_over(number)
                self._report("handed_over", own, number)
            case intents.SetPace(pace):
                seating.set_pace(pace)
            case intents.SetHeadStart(number, ms):
                self._begin_arranging()
                seating.set_head_start(number, ms)
            case intents.AddBot(level, rung, number):
                self._begin_arranging()
                number, setup = seating.free()[0] if number is None else number, state.header.setup
                if (level, rung) == (setup.level, None):
                    seating.add_usual_bot(number)
                else:
                    seating.add_bot(number, setups.level_of(setup.game, level, rung), rung)
            case intents.ClearSeat(number):
                self._remove(own, number)
            case intents.StandUp(number):
                self._stand_up(number)
            case intents.SwapSeats(number, other):
                self._begin_arranging()
                self._votes.end("unanswered")
                seating.reorder(
                    [{number: other, other: number}.get(n, n) for n in range(len(seating.states))]
                )
            case intents.ChangeSetup(setup):
                self._begin_arranging()
                self._votes.end("unanswered")
                self._start = None
                if setup.private and not state.header.setup.private:  # the lobby has listed its code
                    seating.set_code(codes.table_code(True, self._services.table_codes))
                seating.fit(setups.checked(setup, state.header.place), by=own)
                for watcher in [one for one in seating.watchers if setup.game not in one.games]:
                    self._show_out(watcher, "closed")
            case intents.StartGame(fill):
                self._begin_arranging()
                self._start = fill, state.header.names
                if self._should_deal():
                    self._deal(player)
            case intents.Rematch():
                if permissions.rematch_needs_hurrying(state, own):
                    self._timers.set("rematch", SILENT_CREATOR_SECONDS, self._deal_without_creator)
                seating.want_rematch(own)
                if self._should_deal():
                    self._deal(player)

    def _act_in_play(self, match: Match, own: int, intent: intents.Intent) -> None:
        interruptions = match.interruptions
        match intent:
            case intents.Ready():
                interruptions.unready.discard(own)
            case intents.Pause(on) if on != (interruptions.paused_by is not None):
                if on:
                    interruptions.pause(own, alone=len(self.seating.present) == 1)
                else:
                    interruptions.resume(own)
                if self._services.place == "host":
                    self._report("paused" if on else "resumed", own)
            case intents.Concede():
                match.concede(own, "player")
            case intents.TakeBack() if (turn := match.progress.latest_turn(own)) is not None:
                self._votes.open(Question("take_back", own, turn=turn))
            case intents.CallOff():
                self._votes.open(Question("call_off", own))
            case intents.CallClock():
                self._report("called_clock", own, match.slow_mover)
                match.call_clock()

    # Inputs from the runner

    def wake(self) -> list[Effect]:
        """The time of the last SetTimer has come."""
        match, woken, self._due = self.state.live_match, self._due, inf
        for timers in (self._timers, match.timers) if match else (self._timers,):
            if timers.ring_one(woken):
                break
        return self._effects()

    def stored(self, write: effects.Write, ratings: tuple[RatingChange, ...]) -> list[Effect]:
        if isinstance(write, effects.SaveHeader):
            self._on_disk = write.header
            return self._effects("unseen")
        if isinstance(write, effects.SaveChat):
            self._chat.stored(write)
        if isinstance(write, effects.Append) and write.entries and (match := self.state.live_match):
            before = match.progress
            match.stored(write)
            if write.ending:
                self._finish(match, write.ending.evening, ratings)
            else:
                self._moved(match, before)
        return self._effects()

    def store_failing(self, failing: bool) -> list[Effect]:
        self.state.unsaved = failing
        if failing:
            self._chat.announce_all()
        return self._effects("urgent")

    def answered(self, query: effects.Query, answer: Any) -> list[Effect]:
        if isinstance(query, effects.FindRungs):  # for several people, midway
            self.state.next_rung = round(mean(answer)) if answer else ROSTERS[query.game].ladder.first
            self._rung_found_for = query
            return self._effects("players")
        if match := self.state.live_match:
            match.answered(query, answer)
        return self._effects()

    # The end of every step

    def _effects(self, change: Change | None = None) -> list[Effect]:
        outbox = self._outbox
        answers, outbox.effects = outbox.effects, []
        if change:
            outbox.changes.add(change)
        saves, views = self._save_and_announce() if outbox.changes or self._has_news() else ([], [])
        done: list[Effect] = [
            *saves,  # before the entries and the putting away, which need the header's row
            *outbox.writes,
            *answers,  # the direct outcome of the input: a move's Update, a line of chat, LeftTable
            *views,
            *outbox.effects,  # what the views must come before: a recap, play resuming, a vote's end
            *([effects.Relist()] if outbox.changes else ()),
        ]
        outbox.changes, outbox.writes, outbox.effects = set(), [], []
        match, closed = self.state.live_match, self.state.phase is Phase.CLOSED
        queries = match.queries if match else [self._rung_query] if self._rung_query and not closed else []
        if queries != self._queries:
            self._queries = list(queries)
            done.append(effects.RunQueries(self._queries))
        # A timer that is too early rings for nothing, which costs less than moving it at each turn.
        due = (
            None
            if closed
            else min([*self._timers.due.values(), *(match.timers.due.values() if match else ()), inf])
        )
        if due is None or due < self._due:
            self._due = inf if due is None else due
            done.append(effects.SetTimer(due))
        return done

    def _has_news(self) -> bool:
        """Whether there is more to store or to tell than the cards, which after most moves there is not."""
        match = self.state.match
        return self._looked_at != (self.seating.header, match and match.time_left) or self._announcer.has_news

    def _save_and_announce(self) -> tuple[list[Effect], list[effects.Send]]:
        self._touched |= bool(self._outbox.changes)
        if self._outbox.changes and self.state.phase is not Phase.CLOSED:
            self._settle()
        views = self._views() if self._may_announce() else []
        header, match = (
            self._header(),
            self.state.match,
        )  # a slow game has now noted what its players were shown
        self._looked_at = self.seating.header, match and match.time_left
        if (
            header == self._saved
            or not self._touched
            or (self.state.phase is Phase.DEALING and self._rung_query)
        ):
            return [], views
        self._saved = header
        return [effects.SaveHeader(header)], views

    def _settle(self) -> None:
        """Draws the consequences of a change. Each stage sees what those before it have done."""
        state = self.state
        if granted := self._votes.count():
            self._grant(granted)
        if state.phase in BETWEEN_GAMES and self._should_deal():
            self._deal(None)
        self._find_rung()
        if state.phase is Phase.DEALING and not self._rung_query and self._header() == self._on_disk:
            self._begin_match(Progress(state.header), None)
            self._outbox.changes.add("urgent")
        if state.match and not state.match.outcome:
            self._run_or_halt(state.match)
        self._absences.review()
        self._wait_for_anyone()
        self._wait_for_cooldowns()
        self._announcer.note(self._outbox.changes)
        if self._is_deserted():
            self._close()

    def _header(self) -> GameHeader:
        """As it is to be stored. Only a host's pause outlasts a restart, since its apps return unasked."""
        match = self.state.match
        paused_by = match.interruptions.paused_by if match and self._services.place == "host" else None
        return replace(self.seating.header, paused_by=paused_by, time_left=match.time_left if match else None)

    def _may_announce(self) -> bool:
        """Only what is on disk is announced, unless the view says that the store is failing."""
        if self.state.phase is Phase.CLOSED:
            return False
        on_disk = self._on_disk is self._saved and self._header() == self._on_disk
        return self.state.unsaved or (on_disk and self.state.phase is not Phase.DEALING)

    def _views(self) -> list[effects.Send]:
        """Whoever is shown a game for the first time then gets its recap, and the chat that they missed."""
        views, match = self._announcer.views(), self.state.match
        for number, player in self.seating.audience() if views else ():
            told = self._announcer.told.get(player)
            if told and (told.game_id, told.status, told.you) == (
                self.state.header.id,
                self.state.status,
                number,
            ):
                if match and player not in match.shown:
                    match.recap(player, number)
                self._chat.catch_up(player)
        return views

    def _become(self, phase: Phase) -> None:
        if phase is not self.state.phase:
            assert phase in NEXT_PHASES[self.state.phase], (self.state.phase, phase)
            self.state.phase = phase

    # Coming and going

    def _place_for(self, player: Player, watch: bool) -> tuple[bool, list[int], int | None]:
        """Whether the table starts afresh, the seats that they own, and the one to sit in, if any."""
        state, seating = self.state, self.seating
        permissions.check_game(state, player)
        # With everyone gone, a table whose game is over is like any new one.
        kept = state.slow or state.header.night or seating.present or seating.awaited()
        afresh = state.phase is Phase.OVER and not kept
        free = seating.vacancies() if afresh else seating.free()
        own = [number for number in seating.owned_by(player.identity) if number not in free]
        # Before the deal, a second window of one player's is a second player.
        if own and (state.phase is not Phase.WAITING or state.slow or own[0] not in seating.present):
            return afresh, own, own[0]
        refuse_unless(not seating.bars(player), "removed")
        number = None if watch else min(free, default=None)
        if number is None:
            permissions.check_room_to_watch(state)
        else:
            permissions.check_seat(state, player, number)
        return afresh, own, number

    def _enter(self, player: Player, watch: bool) -> None:
        state, seating = self.state, self.seating
        afresh, own, number = self._place_for(player, watch)
        if number in own:
            if afresh:
                self._begin_arranging()
            self._come_back(player, own[0])
            return
        if not own and seating.doubts(player):
            refuse_unless(seating.present and not state.header.question, "removed")
            refuse_unless(state.seat_requests.allows(player), "removed")
            self._votes.open(Question("entry", seat=number), player)
            self._outbox.send(player, Refused("seat_asked"))
            return
        if afresh:
            self._begin_arranging()
            self._outbox.changes.add("players")
        if number is None:
            seating.watchers.append(player)
            self._welcome(player, "watches")
        else:
            self._sit(player, number)

    def _take_seat(self, player: Player, number: int) -> None:
        if permissions.own_seat(self.state, player) is not None:
            self._come_back(player, number)
        elif permissions.needs_seat_vote(self.state, number, None):
            self._votes.open(Question("seat", seat=number), player)
        else:
            self._sit(player, number)

    def _sit(self, player: Player, number: int) -> None:
        self._begin_arranging()
        self.seating.sit(number, player)
        self._welcome(player, f"sits in seat {number + 1}")

    def _come_back(self, player: Player, number: int) -> None:
        if other := self.seating.present.get(number):
            self._show_out(other, "moved")
        self.seating.come_back(number, player)
        self._welcome(player, f"is back in seat {number + 1}")

    def _welcome(self, player: Player, what_they_do: str) -> None:
        state = self.state
        log.info("table %s: %s %s", state.header.code, player.name, what_they_do)
        if state.match:
            state.match.shown.pop(player, None)
        self._announcer.owed.add(player)
        self._outbox.effects.append(effects.Relocate(player, True))
        self._outbox.changes.add("watchers" if player in self.seating.watchers else "players")

    def _depart(self, player: Player, reason: Departure | None, on_purpose: bool) -> None:
        state, number = self.state, self.seating.seat_of(player)
        self._show_out(player, reason)
        if number is None:
            return
        if state.slow:  # where being away is usual
            if state.live_match and number in state.conceded:
                self.seating.leave(number)
            return
        if state.phase not in BETWEEN_GAMES:
            self.seating.note_gone(number, self._services.uptime.now())
        if on_purpose:
            self.seating.leave(number)
        elif state.phase in BETWEEN_GAMES:
            self._absences.wait_for(number)

    def _show_out(self, player: Player, reason: Departure | None) -> None:
        self._outbox.changes.add("watchers" if player in self.seating.watchers else "players")
        self.seating.withdraw(player)
        self._announcer.forget(player)
        self._chat.forget(player)
        if self.state.match:
            self.state.match.shown.pop(player, None)
        if reason:
            self._outbox.send(player, LeftTable(reason))
        self._outbox.effects.append(effects.Relocate(player, False))

    def _stand_up(self, number: int) -> None:
        self._begin_arranging()
        self.seating.watchers.append(player := self.seating.present[number])
        self.seating.clear(number)
        self._outbox.effects.append(effects.Relocate(player, True))

    def _remove(self, own: int, number: int) -> None:
        seating, speakers = self.seating, self._services.speakers
        identity, sitter = seating.seat(number).identity, seating.present.get(number)
        if identity and identity != seating.seat(own).identity:
            # Someone away may have a failed link, or may be dodging: the creator decides if they return.
            sanction = Sanction.on(sitter) if sitter else speakers.sanction(speakers.of(identity))
            seating.remove(sanction, for_good=sitter is not None)
        self._begin_arranging()
        for seat, other in list(seating.audience()):
            if other is sitter or (seat is None and seating.bars(other)):
                self._show_out(other, "removed")
        seating.clear(number)

    def _report(self, deed: str, seat: int, to: int | None = None) -> None:
        name, receiver = self.seating.seat(seat).name, "" if to is None else self.seating.seat(to).name
        self._announcer.reports.append(TableEvent(deed, name, receiver, self.state.header.id))

    # Waiting

    def _wait_for_anyone(self) -> None:
        close = self._outbox.then_tell(self._close)
        self._timers.keep("abandon", not self.seating.present, self._services.limits.abandon_seconds, close)

    def _wait_for_cooldowns(self) -> None:
        """An action that was asked for too often is offered again as soon as it is allowed."""
        waits = self.state.seat_requests.waits()
        if match := self.state.live_match:
            for number in self.seating.present:
                waits += match.interruptions.wait_to_pause(number), match.failed_requests.wait(number)
        if soonest := min((wait for wait in waits if wait > 0), default=0):
            self._timers.set("cooldown", soonest, self._outbox.then_tell())

    def _is_deserted(self) -> bool:
        """A slow game needs no table while it waits for someone to move."""
        state, seating, match = self.state, self.seating, self.state.match
        between_games = state.phase in BETWEEN_GAMES
        if (
            seating.present
            or (seating.watchers and (between_games or state.slow))
            or (match and match.has_backlog)
        ):
            return False
        if state.slow:
            return between_games or (match is not None and match.at_rest)
        return not seating.staying() and not (match and match.saving)

    def _grant(self, question: Question) -> None:
        state, match, by = self.state, self.state.live_match, question.by
        newcomer, state.newcomer = self._votes.newcomer_of(question), None
        try:  # the table may have changed while its players were deciding
            if question.kind == "entry" and newcomer:
                self.seating.vouch_for(newcomer)
                self._enter(newcomer, watch=question.seat is None)
            elif question.kind == "seat" and (number := question.seat) is not None:
                permissions.check_givable(state, number)
                refuse_unless(by is not None or number in self.seating.bots(), "no_free_seat")
                if newcomer:
                    permissions.check_seat(state, newcomer, number)
                    self._sit(newcomer, number)
                else:
                    self.seating.reserve(number, question.identity, question.name)
                if by is not None:
                    self._report("gave_seat", by, number)
            elif match and by is not None and question.kind == "take_back":
                match.take_back(by, question.turn)
            elif match and by is not None:
                match.call_off(by)
        except RefusalError as refusal:
            if newcomer:
                self._outbox.send(newcomer, Refused(refusal.reason, refusal.detail))

    # From one game to the next

    def _begin_arranging(self) -> None:
        """Between games, any change clears the finished game away, and no vote deals by itself meanwhile."""
        self._timers.cancel("rematch")
        if self.state.phase is Phase.OVER:
            self._become(Phase.WAITING)
            self.state.match = None
            self.seating.clear_finished_game(self._services.new_seed())

    def _should_deal(self) -> bool:
        """The creator or everyone has asked, or a slow table is full and does not wait for its creator."""
        state, seating = self.state, self.seating
        if self._start and (self._start[1] != state.header.names or not seating.present):
            self._start = None
        if seating.undecided():
            return False
        if self._start:
            return True
        if seating.present and all(seating.seat(number).again for number in seating.staying()):
            return True
        unattended = (
            state.slow and state.phase is Phase.WAITING and state.header.creator not in seating.present
        )
        return bool(unattended and state.header.people and not seating.free())

    def _deal_without_creator(self) -> None:
        self._outbox.changes.add("players")
        if self.seating.present:
            self._start = False, self.state.header.names

    def _deal(self, dealer: Player | None) -> None:
        self._begin_arranging()
        for number in self.seating.free() if self._start and self._start[0] else ():
            self.seating.add_usual_bot(number)
        self._start = None
        self._votes.end("unanswered")
        self._become(Phase.DEALING)
        self._dealer = dealer
        self.seating.fix_for_deal(int(self._services.date()))
        if self._services.seeds_known:
            self.seating.unrate("seed")
        header = self.state.header
        log.info("table %s: %s game %s starts", header.code, header.setup.game, header.id)

    def _find_rung(self) -> None:
        """Outside a game, keeps the `auto` bots at the strength that suits the people who are seated."""
        state, seating, query = self.state, self.seating, None
        if not state.live_match and any(seating.seat(number).auto for number in seating.bots()):
            identities = tuple(sorted(seat.identity or "" for _, seat in state.header.people))
            query = effects.FindRungs(state.header.setup.game, identities, seating.evening.games)
        found = self._rung_found_for
        self._rung_query = None if query == found else query
        if not query or not found or (query.game, query.games_played) != (found.game, found.games_played):
            state.next_rung = self._rung_found_for = None
        if state.next_rung and not state.match:
            seating.set_auto_rung(state.next_rung)

    def _begin_match(self, progress: Progress, turn: Turn | None) -> Match:
        seating, game = self.seating, self.state.header.setup.game
        match = self.state.match = match_type(game)(progress, seating, self._services, self._outbox)
        match.start_turn(turn)
        if match.real_time and not progress.position and self._services.place == "host":
            match.interruptions.unready = set(seating.staying()) - {
                self._dealer and seating.seat_of(self._dealer)
            }
        self._dealer = None
        bots = dict.fromkeys(filter(None, map(match.bot_at, seating.bots())))
        self._outbox.effects += (effects.WarmUp(game, bot) for bot in bots)
        return match

    def _run_or_halt(self, match: Match) -> None:
        seating, interruptions = self.seating, match.interruptions
        back = seating.present.keys() - {*match.progress.conceded, *match.stalled}
        seating.forgive(back, recent=self._services.uptime.now() - self._services.limits.grace_seconds)
        interruptions.gathering &= bool(seating.awaited())
        # Someone whose line is down is still waited for: a reload is no sign of being ready.
        interruptions.unready.difference_update(seating.covered(), match.progress.conceded)
        if interruptions.paused_by is not None:
            self._become(Phase.PAUSED)
        elif not match.slow and (interruptions.gathering or not seating.present):
            self._become(Phase.UNATTENDED)
        else:
            self._become(Phase.READY_CHECK if interruptions.unready else Phase.PLAYING)
        phase = self.state.phase
        match.timers.keep(
            "ready",
            phase is Phase.READY_CHECK,
            READY_SECONDS,
            self._outbox.then_tell(interruptions.unready.clear),
        )
        # Play stops at once, but starts only with the view that says so.
        running = phase is Phase.PLAYING and (match.running or self._may_announce())
        if not running:
            match.timers.cancel("lead-in")
        elif not match.running and match.lead_in_seconds:
            match.timers.set("lead-in", match.lead_in_seconds, self._outbox.then_tell())
            self._outbox.changes.add("urgent")
        match.adjust(running)

    def _moved(self, match: Match, before: Progress) -> None:
        """Most moves change nothing but the cards, and cost no look at the rest of the table."""
        most = match.most_moves(self._services.limits)
        if match.progress.position - (self.state.header.counted_from or 0) >= most:
            match.send_all(Refused("game_too_long", str(most)))
            self._close()
        elif match.slow or self.state.header.question or not self.seating.present:
            self._outbox.changes.add("players")
        else:  # whoever has gained or lost a turn to take back
            seats = before.can_take_back ^ match.progress.can_take_back
            for player in filter(None, map(self.seating.present.get, seats)):
                self._outbox.effects += self._announcer.offer_take_back(player)

    def _finish(self, match: Match, evening: Evening, ratings: tuple[RatingChange, ...]) -> None:
        log.info("table %s: game %s is over", self.state.header.code, match.id)
        self._become(Phase.OVER)
        self._votes.end("unanswered")
        self.seating.evening, match.interruptions.paused_by = evening, None
        self._outbox.changes.add("urgent")
        # A seat that changed hands moves the rating of whoever left it.
        if shown := tuple(change for change in ratings if not self.seating.seat(change.seat).dealt_to):
            match.send_all(RatingsChanged(match.id, shown))  # at once: a quick rematch can overtake the view

    # Closing

    def _stop(self) -> None:
        if match := self.state.live_match:
            match.adjust(False)
        self._become(Phase.CLOSED)

    def _close(self, reason: Departure = "closed") -> None:
        log.info("table %s is put away", self.state.header.code)
        self._stop()
        if not (self.state.slow and self.state.status == "playing"):
            self._votes.end("unanswered")
        self._outbox.writes.append(self._put_away(self.state.header))
        self._outbox.changes.add("unseen")
        for _, player in list(self.seating.audience()):
            self._show_out(player, reason)

    def _put_away(self, header: GameHeader) -> effects.PutAway:
        """A slow game keeps its table until it is over, and then for long enough to be looked at."""
        limits, slow = self._services.limits, header.setup.turn_days and header.people
        if slow and header.started is not None and self.state.status != "over":
            return effects.PutAway(header.id, None)
        now, seconds = self._services.uptime.now(), DAY_SECONDS * (SLOW_TABLE_DAYS if slow else 1)
        return effects.PutAway(
            header.id, Keeping(now, seconds, limits.kept_tables, limits.kept_tables_per_address)
        )
