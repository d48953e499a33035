"""Who sits where and who is watching. This is the only code at a table that changes a seat or a header."""

import logging
from collections import deque
from collections.abc import Collection, Iterator
from itertools import count
from random import Random
from typing import Any

from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.club import codes
from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.club.result import GUEST
from cardtable.net.protocol.intents import Pace, Setup
from cardtable.net.store.evening import Evening
from cardtable.net.store.game_header import GameHeader, Question, Seat
from cardtable.net.store.profile_change import ProfileChange
from cardtable.net.table import result
from cardtable.net.table.life_cycle import SEAT_TRANSITIONS, SeatEvent, SeatState
from cardtable.net.table.player import Player, Sanction
from cardtable.net.text import numbered
from cardtable.net.text.lookalikes import look_alike
from cardtable.rules import GAMES

BOT_NAMES = ("Bix", "Cleo", "Dodo", "Echo", "Fifi", "Gus", "Hugo", "Iris")
MAX_SEEN_BY = 16
MAX_REMOVALS = 200
MAX_HINTS = 300  # whose places are kept: as many moves as a review covers
# Whoever sat down under others is asked again before a deal.
TERMS = ("game", "options", "turn_seconds", "turn_days", "rated", "hints")

log = logging.getLogger("cardtable")


class Seating:
    def __init__(self, header: GameHeader, evening: Evening) -> None:
        """Nobody is present at first."""
        self.header = header
        self.evening = evening
        self.states = [_state_as_stored(seat) for seat in header.seats]
        self.present: dict[int, Player] = {}
        self.watchers: list[Player] = []
        self._doubts: deque[Sanction] = deque(maxlen=MAX_REMOVALS)
        self._vouched_for: deque[str] = deque(maxlen=MAX_REMOVALS)

    # Who is where

    def seat(self, number: int) -> Seat:
        """One that is taken."""
        seat = self.header.seats[number]
        assert seat
        return seat

    def numbers(self, *states: SeatState) -> list[int]:
        return [number for number, state in enumerate(self.states) if state in states]

    def bots(self) -> list[int]:
        return self.numbers(SeatState.BOT)

    def free(self) -> list[int]:
        return self.numbers(SeatState.FREE)

    def awaited(self) -> list[int]:
        return self.numbers(SeatState.AWAY)

    def covered(self) -> list[int]:
        """The absent people for whom a bot plays."""
        return self.numbers(SeatState.COVERED, SeatState.LEFT)

    def staying(self) -> list[int]:
        """The people who have not left on purpose."""
        return self.numbers(SeatState.PRESENT, SeatState.AWAY, SeatState.COVERED)

    def vacancies(self) -> list[int]:
        """The seats that are free for the next game. Whoever is here, or expected, keeps theirs."""
        if self.header.started is None or not self.header.setup.turn_days:
            return self.numbers(SeatState.FREE, SeatState.LEFT)
        # In a slow game, being away is no sign of wanting another.
        return [
            n for n, seat in self.header.people if n not in self.present and (seat.left or not seat.again)
        ]

    def undecided(self) -> list[int]:
        """Those who would play the next game, and have not agreed to its terms."""
        return [n for n, seat in self.header.people if seat.new_terms and not seat.left]

    def audience(self) -> Iterator[tuple[int | None, Player]]:
        yield from self.present.items()
        for watcher in self.watchers:
            yield None, watcher

    def seat_of(self, player: Player) -> int | None:
        for number, sitter in self.present.items():
            if sitter is player:
                return number
        return None

    def owned_by(self, identity: str) -> list[int]:
        """Their seats, the unoccupied ones first."""
        own = (number for number, seat in self.header.people if seat.identity == identity)
        return sorted(own, key=self.present.__contains__)

    def displaced(self) -> list[tuple[int, Seat]]:
        """The people whose seats were given to others in this game, as they sat."""
        return [(n, first) for n, seat in self.header.people if (first := seat.dealt_to) and not first.bot]

    def seen_by(self, identity: str) -> list[int]:
        """The seats whose hands they have held in this game."""
        return [n for n, seat in self.header.people if identity == seat.identity or identity in seat.seen_by]

    @property
    def creator(self) -> int | None:
        """While the creator is not there, the role falls to the first player who is: a person, if any."""
        if self.header.creator in self.present:
            return self.header.creator
        return min(self.present, key=lambda number: (self.present[number].is_bot, number), default=None)

    @property
    def counted_setup(self) -> Setup:
        """The setup with the seats and bots that the table has now: the right start for a change."""
        seats = len(self.states)
        return replace(self.header.setup, seats=seats, bots=min(len(self.bots()), seats - 1), daily="")

    def bars(self, player: Player) -> bool:
        """Whether the creator has sent them away."""
        return any(map(player.has_gone_by, self.header.removed))

    def doubts(self, player: Player) -> bool:
        """Whether they may be someone who was sent away, and so need the creator's consent."""
        return player.speaker not in self._vouched_for and any(doubt.covers(player) for doubt in self._doubts)

    # Coming and going

    def sit(self, number: int, player: Player) -> None:
        """A newcomer takes an empty seat, a bot's or an absent player's. One past the last is a new seat."""
        self.reserve(number, player.identity, player.name)
        self._amend_seat(number, unnamed=not player.has_chosen_name)
        self.come_back(number, player)

    def reserve(self, number: int, identity: str, name: str) -> None:
        """The same for someone who is not here."""
        if number == len(self.states):
            self._add_seats(1)
        before, seat = self.header.seats[number], Seat("", None, identity, codes.rejoin_code())
        if before and self.header.started is not None:
            first = before.dealt_to or before
            seen_by = (*before.seen_by, *filter(None, [before.identity]))
            seat = replace(seat, dealt_to=None if first.identity == identity else first, seen_by=seen_by)
        self.clear(number)
        others = [other.identity for _, other in self.header.people]
        # A visiting bot that opened the table makes way for the first person.
        if not others or (not is_visiting_bot(identity) and all(map(is_visiting_bot, others))):
            self._amend(creator=number)
        self._change(number, "reserve", replace(seat, name=self._distinct(name)))
        if self.header.started is None and self.header.people[1:]:
            self._amend(setup=self.counted_setup)

    def come_back(self, number: int, player: Player) -> None:
        """The seat's owner returns to it, or someone who has its rejoin code."""
        seat = self.seat(number)
        if (owner := seat.identity) and owner != player.identity:
            seen_by = tuple(dict.fromkeys([*seat.seen_by, owner, player.identity]))[-MAX_SEEN_BY:]
            seat = replace(
                seat, identity=player.identity if owner.startswith(GUEST) else owner, seen_by=seen_by
            )
        self._change(number, "come_back", replace(seat, left=False))
        if player in self.watchers:
            self.watchers.remove(player)
        self.present[number] = player
        self.follow_name(number)

    def withdraw(self, player: Player) -> None:
        """Takes a spectator off the list, or a player out of their seat, which stays theirs."""
        if (number := self.seat_of(player)) is None:
            self.watchers.remove(player)
        else:
            del self.present[number]
            self._change(number, "drop", self.seat(number))

    def leave(self, number: int) -> None:
        """Its player, who has withdrawn, will not be waited for."""
        if self.header.started is None:
            self.clear(number)
        elif self.states[number] is not SeatState.LEFT:
            self._change(number, "leave", replace(self.seat(number), left=True))

    def note_gone(self, number: int, since: float, backdated: bool = False) -> None:
        """From a game in play. It keeps the order in which people went, and an earlier note stands."""
        if self.seat(number).gone_since is not None:
            return
        rivals = {n: seat for n, seat in self.header.people if n != number and seat.gone_since is None}
        if rivals and all(seat.excuse and n not in self.present for n, seat in rivals.items()):
            # To give up on rivals who are cut off is no more a walk-out than their absence is.
            self._amend_seat(number, excuse=next(iter(rivals.values())).excuse)
        else:
            earlier = [seat.gone_at + 0.001 for _, seat in self.header.people if seat.gone_at is not None]
            self._amend_seat(number, gone_at=since if backdated else max([since, *earlier]), excuse="")

    def gone(self, before: float, conceded: Collection[int]) -> list[int]:
        """The people who went, but for those whose line dropped since that time."""
        over = {*self.covered(), *conceded}
        return [
            number
            for number, seat in self.header.people
            # An older database does not say when a profile was deleted from a slow game.
            if (seat.left and not seat.excuse)
            or (seat.gone_since is not None and (seat.gone_since < before or number in over))
        ]

    def stop_waiting_for(self, number: int, game_over: bool) -> None:
        """Its player has been away for too long."""
        if self.header.started is None or game_over:
            self.leave(number)
            return
        self._change(number, "time_out", self.seat(number))
        log.info("table %s: a bot plays seat %d", self.header.code, number + 1)
        # Or they could watch how the bot does, and come back only to win.
        if self.seat(number).excuse == "absent" and all(
            seat.gone_since is None for _, seat in self.header.people
        ):
            self.unrate("absent")

    def forgive(self, back: Collection[int], recent: float) -> None:
        """Those who are `back` in play have not gone after all, unless they waited until the others had left.

        An absence that began after `recent` is always forgiven.
        """
        gone = {n: since for n in back if (since := self.seat(n).gone_since) is not None}
        for number in sorted(gone, key=gone.__getitem__, reverse=True):
            rivals = result.outlasted_by(self.header, number)
            stayed = any(rival in self.present and self.seat(rival).gone_since is None for rival in rivals)
            if gone[number] >= recent or stayed or not rivals:
                self._amend_seat(number, gone_at=None, walked_out=False)

    def excuse_restart(self) -> None:
        for number, seat in self.header.people:
            if not seat.left and seat.gone_since is None:
                self._amend_seat(number, excuse="restart")

    def note_led_back(self, number: int) -> None:
        """Whoever lost this seat has been brought back to watch, which happens only once."""
        if first := self.seat(number).dealt_to:
            self._amend_seat(number, dealt_to=replace(first, left=True))

    def remove(self, sanction: Sanction, for_good: bool) -> None:
        """Otherwise, and for anyone who may be them, the creator is asked."""
        if for_good:
            self._amend(removed=(*self.header.removed, sanction.speaker)[-MAX_REMOVALS:])
        self._doubts.append(sanction)
        if sanction.speaker in self._vouched_for:
            self._vouched_for.remove(sanction.speaker)

    def vouch_for(self, player: Player) -> None:
        self._vouched_for.append(player.speaker)

    def reassign(self, change: ProfileChange) -> None:
        """A profile that is deleted occupies no seat."""
        for number in self.owned_by(change.old) if change.name else ():
            self.leave(number)
        self.header, self.evening = change.header(self.header), change.evening(self.evening)

    # Arranging

    def add_bot(self, number: int, level: Level, rung: int | None = None, auto: bool = False) -> None:
        self.clear(number)
        name = next((name for name in BOT_NAMES if name not in self.header.names), BOT_NAMES[0])
        self._change(number, "add_bot", Seat(self._distinct(name), level, rung=rung, auto=auto))

    def add_usual_bot(self, number: int) -> None:
        setup = self.header.setup
        self.add_bot(number, setup.level, setup.rung, setup.auto)

    def set_auto_rung(self, rung: int) -> None:
        level = ROSTERS[self.header.setup.game].ladder.nearest_level(rung)
        for number in self.bots():
            if self.seat(number).auto:
                self._amend_seat(number, rung=rung, bot=level)

    def clear(self, number: int) -> None:
        if self.states[number] is SeatState.FREE:
            return
        self._change(number, "clear", None)
        self.present.pop(number, None)
        # Or the role would go to whichever stranger sat there next.
        if number == self.header.creator and (people := self.header.people):
            self._amend(creator=people[0][0] if self.creator is None else self.creator)

    def follow_name(self, number: int) -> None:
        """A seat takes its player's present name, unless it was dealt into a live game under a chosen one."""
        seat, player = self.seat(number), self.present[number]
        may_change = self.header.started is None or self.header.setup.turn_days or seat.unnamed
        if may_change and player.has_chosen_name and player.identity == seat.identity:
            self._rename(number, player)

    def _rename(self, number: int, player: Player) -> None:
        self._amend_seat(number, name="")
        self._amend_seat(number, name=self._distinct(player.name), unnamed=not player.has_chosen_name)

    def reorder(self, order: list[int]) -> None:
        """Keeps just these seats, in this order."""
        seats, creator = self.header.seats, self.header.creator
        self._amend(
            seats=tuple(seats[n] for n in order), creator=order.index(creator) if creator in order else 0
        )
        self.states = [self.states[number] for number in order]
        self.present = {order.index(number): player for number, player in self.present.items()}

    def fit(self, setup: Setup, by: int) -> None:
        """To a new setup, with room for all the people. Bots stay as they are, unless it asks for others."""
        if any(getattr(self.header.setup, term) != getattr(setup, term) for term in TERMS):
            self._amend(questions=self.header.questions + 1, terms=self.header.questions + 1)
            for number, seat in self.header.people:
                self._amend_seat(number, new_terms=number != by and not is_visiting_bot(seat.identity))
        old, wanted = self.header.setup, min(setup.bots, setup.seats - len(self.header.people))
        self._amend(setup=replace(setup, bots=wanted))
        same_bots = all(getattr(old, key) == getattr(setup, key) for key in ("game", "level", "rung", "auto"))
        for number in self.bots()[wanted if same_bots else 0 :]:
            self.clear(number)
        spare = self.free()[::-1][: max(0, len(self.states) - setup.seats)]
        self.reorder([number for number in range(len(self.states)) if number not in spare])
        self._add_seats(setup.seats - len(self.states))
        for number in sorted(self.free()[::-1][: wanted - len(self.bots())]):
            self.add_usual_bot(number)
        for number, seat in self.header.people:
            again, head_start = (
                seat.again and old == self.header.setup,
                seat.head_start_ms * (old.game == setup.game),
            )
            self._amend_seat(number, again=again, head_start_ms=head_start)

    def agree_to_terms(self, number: int) -> None:
        self._amend_seat(number, new_terms=False)

    def set_code(self, code: str) -> None:
        self._amend(code=code)

    def hand_over(self, number: int) -> None:
        self._amend(creator=number)

    def set_pace(self, pace: Pace) -> None:
        self._amend(setup=replace(self.header.setup, pace=pace))

    def set_head_start(self, number: int, ms: int) -> None:
        self._amend_seat(number, head_start_ms=ms)
        if ms and self.header.started is not None:
            self.unrate("head_start")

    # During a game

    def open_question(self, question: Question) -> None:
        number = self.header.questions + 1
        self._amend(question=replace(question, number=number), questions=number)

    def number_questions_from(self, least: int) -> None:
        self._amend(questions=max(self.header.questions, least))

    def set_question(self, question: Question | None) -> None:
        self._amend(question=question)

    def unrate(self, why: str) -> None:
        self._amend(unrated=self.header.unrated or why)

    def note_hint(self, number: int, moves: int) -> None:
        """After so many moves."""
        self._amend_seat(number, hinted=True, hinted_at=(*self.seat(number).hinted_at, moves)[-MAX_HINTS:])
        self.unrate("hints")

    def note_seen(self, number: int, events: int, the_end: bool) -> None:
        """How much of a slow game its player has been shown."""
        self._amend_seat(number, seen=events, saw_end=the_end)

    # From one game to the next

    def want_rematch(self, number: int) -> None:
        self._amend_seat(number, again=True, new_terms=False)
        if self.header.setup.turn_days and not self.present[number].is_bot:
            for other in self.awaited():  # the game is in their list again, with the offer
                self._amend_seat(other, saw_end=False)

    def fix_for_deal(self, date: int) -> None:
        """Free seats go, or take a bot where the game needs one. Seat 0 starts."""
        for number in self.free()[: max(0, GAMES[self.header.setup.game].seats[0] - len(self.header.names))]:
            self.add_usual_bot(number)
        header, unrated = self.header, result.unrated_before_deal(self.header)
        order = [number for number, seat in enumerate(header.seats) if seat]
        by_lot = header.place == "host" and not unrated
        first = Random(f"lot:{header.seed}").randrange(len(order)) if by_lot else min(self.evening.games, 1)
        self.reorder(order[first:] + order[:first])
        for number, seat in self.header.people:
            absent = number not in self.present and not header.setup.turn_days
            self._amend_seat(
                number,
                seen_by=(),
                again=False,
                excuse="absent" if absent else "",
                dealt_as_guest=(seat.identity or "").startswith(GUEST),
            )
        self._amend(started=date, counted_from=0, unrated=unrated)

    def clear_finished_game(self, seed: int) -> None:
        """The header becomes that of a game yet to be dealt, with only what a seat keeps between games."""
        for number in self.vacancies():
            self.clear(number)
        for number in self.numbers(SeatState.COVERED):
            self._change(number, "next_game", self.seat(number))
        for number, _ in self.header.people:
            self._amend_seat(
                number,
                seen_by=(),
                gone_at=None,
                walked_out=False,
                dealt_as_guest=False,
                excuse="",
                dealt_to=None,
                seen=0,
                saw_end=False,
                hinted=False,
                hinted_at=(),
            )
        for number, player in self.present.items():
            self._rename(number, player)
        setup = self.counted_setup
        self._amend(id=codes.game_id(), seed=str(seed), started=None, setup=setup, time_left=None)

    def _amend(self, **fields: Any) -> None:
        self.header = replace(self.header, **fields)

    def _amend_seat(self, number: int, **fields: Any) -> None:
        self._put(number, replace(self.seat(number), **fields))

    def _change(self, number: int, event: SeatEvent, seat: Seat | None) -> None:
        self.states[number] = SEAT_TRANSITIONS[self.states[number]][event]
        self._put(number, seat)

    def _put(self, number: int, seat: Seat | None) -> None:
        seats = self.header.seats
        self._amend(seats=(*seats[:number], seat, *seats[number + 1 :]))

    def _add_seats(self, more: int) -> None:
        self.states += [SeatState.FREE] * more
        self._amend(seats=self.header.seats + (None,) * more)

    def _distinct(self, name: str) -> str:
        taken = self.header.names
        choices = (numbered(name, number) if number > 1 else name for number in count(1))
        return next(choice for choice in choices if not any(look_alike(choice, other) for other in taken))


def _state_as_stored(seat: Seat | None) -> SeatState:
    if seat is None:
        return SeatState.FREE
    return SeatState.BOT if seat.bot else SeatState.LEFT if seat.left else SeatState.AWAY
