"""A client without a screen: what the host has said, as typed values. Each intent is a method."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

from msgspec import to_builtins
from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import Level
from cardtable.net.client.chat import ANNOUNCER, Chat
from cardtable.net.client.club import Club
from cardtable.net.client.coaching import Coaching
from cardtable.net.client.news import Hinted, News, Position, Recorded, Unplayable, read_view
from cardtable.net.client.nights import Nights
from cardtable.net.link import Door, Link
from cardtable.net.protocol import intents, messages
from cardtable.net.protocol.club_messages import ClubMessage
from cardtable.net.protocol.coaching import CoachingMessage
from cardtable.net.protocol.codec import read_payload
from cardtable.net.protocol.nights import NightMessage
from cardtable.net.protocol.organising import Announced, ClubInfoChanged
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.rules import GAMES
from cardtable.rules.game import Game
from cardtable.rules.record import RecordError, read_record

EVENTS_KEPT = 5000
_OF_A_GAME = messages.Update | messages.Lags | messages.HintGiven | messages.Missed | messages.TableEvent

View = TypeVar("View")
Event = TypeVar("Event")
Found = TypeVar("Found")


class SessionEndedError(ConnectionError):
    def __init__(self, goodbye: messages.Goodbye) -> None:
        super().__init__(goodbye.reason)
        self.goodbye = goodbye


class Session:
    """Nothing arrives until `start`. An intent that is turned down comes back as `Refused` news."""

    def __init__(self, link: Link, door: Door = "lan") -> None:
        self._link = link
        self.welcome = link.welcome
        self.table: messages.TableView | None = None
        self.position: Position[object, object] | None = None
        self.chat = Chat()
        self.door = door
        self.name = link.welcome.name
        self.has_chosen_name = link.welcome.returning
        self.first_visit = not link.welcome.returning
        self.has_games = link.welcome.has_games  # dealt at this host, to this profile
        self.outage: str | None = None  # while the link is mending itself
        self.goodbye: messages.Goodbye | None = None
        self.lobby = messages.LobbyView((), 0, (), 0)
        self.past_games: tuple[messages.PastGame, ...] | None = None
        self.slow_games: tuple[messages.SlowGame, ...] = ()
        self.countdown_ends: float | None = None  # the table's, by `time.monotonic`
        self.events: deque[object] = deque(maxlen=EVENTS_KEPT)  # of this game, oldest first
        self.lags: messages.Lags | None = None
        self.club = Club(link, self.chat)
        self.coaching = Coaching(link)
        self.nights = Nights(link)
        self._listeners: list[Callable[[News], object]] = []
        self._leaving: str | None = None  # the id of an unplayable game
        self._missed = 0
        self._slow_games_heard = 0.0
        self._take_mutes(link.welcome.mutes)

    @property
    def solo(self) -> bool:
        return self.door == "solo"

    @property
    def at_host(self) -> bool:
        """The client runs on the host's machine, so the line lies between it and the player's screen."""
        return self.door in ("ssh", "web")

    @property
    def games(self) -> list[str]:
        """Those that both ends have."""
        return [game for game in GAMES if game in self.welcome.games]

    @property
    def seat(self) -> int | None:
        return self.table.you if self.table else None

    @property
    def next_slow_game(self) -> messages.SlowGame | None:
        """The most pressing one that waits for this player, besides the one on the table."""
        here = self.table.game_id if self.table else None
        return next((game for game in self.slow_games if game.waits_for_you and game.id != here), None)

    def seconds_left(self, game: messages.SlowGame) -> float | None:
        if game.left_seconds is None:
            return None
        return max(0, game.left_seconds - (time.monotonic() - self._slow_games_heard))

    def position_in(self, game: Game[Any, Any, Any, View, Event]) -> Position[View, Event] | None:
        """The position in that game's types, if it is the game on the table."""
        playing = self.table is not None and self.table.setup.game == game.name
        return cast(Position[View, Event] | None, self.position) if playing else None

    def start(self) -> None:
        self._link.listen(self._receive)

    def subscribe(self, listener: Callable[[News], object]) -> Callable[[], None]:
        """It hears each piece of news once the session reflects it. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    async def until(self, found: Callable[[], Found | None]) -> Found:
        """Asks again after each piece of news, for a true answer. Raises SessionEndedError."""
        changed = asyncio.Event()
        stop = self.subscribe(lambda _news: changed.set())
        try:
            while not (answer := found()):
                if self.goodbye:
                    raise SessionEndedError(self.goodbye)
                changed.clear()
                await changed.wait()
            return answer
        finally:
            stop()

    async def close(self) -> None:
        await self._link.close()

    # Anywhere

    def rename(self, name: str) -> None:
        self._link.send(intents.Rename(name))

    def save_settings(self, text: str) -> None:
        self._link.send(intents.SaveSettings(text))

    def change_settings(self, values: Mapping[str, object]) -> None:
        self._link.send(intents.ChangeSettings(to_builtins(values)))

    def ask_past_games(self) -> None:
        self._link.send(intents.AskHistory())

    def ask_record(self, game_id: str) -> None:
        self._link.send(intents.AskRecord(game_id))

    def ask_review(self, game_id: str) -> None:
        self._link.send(intents.AskReview(game_id))

    def mute(self, voice: str, name: str, on: bool) -> None:
        if on:
            self.chat.muted[voice] = name
        else:
            self.chat.muted.pop(voice, None)
        self.chat.silenced.pop(voice, None)
        self._link.send(intents.Mute(voice, on, name[: 4 * MAX_NAME_CHARS]))

    def mute_everyone(self, on: bool) -> None:
        self.chat.all_muted = self.club.chat.all_muted = on
        self._link.send(intents.Mute(intents.EVERYONE, on))

    # In the lobby

    def open_table(self, setup: intents.Setup) -> None:
        self._link.send(intents.OpenTable(setup))

    def quick_play(self, game: str) -> None:
        self._link.send(intents.QuickPlay(game))

    def enter_code(self, code: str, watch: bool = False) -> None:
        self._link.send(intents.EnterCode(code, watch))

    def resume(self, game_id: str) -> None:
        self._link.send(intents.ResumeGame(game_id))

    def go_to_slow_game(self, game: messages.SlowGame) -> None:
        """From the lobby, or from a table, which is left first."""
        if self.table:
            self.leave_table()
        self.resume(game.id)

    # At a table

    def take_seat(self) -> None:
        self.act(intents.TakeSeat())

    def answer_seat_request(self, request: messages.SeatRequest, allow: bool) -> None:
        self.act(intents.AnswerSeatRequest(request.number, allow))

    def add_bot(self, level: Level, rung: int | None = None, seat: int | None = None) -> None:
        self.act(intents.AddBot(level, rung, seat, who=self._occupant(seat)))

    def change_setup(self, setup: intents.Setup) -> None:
        self._link.send(intents.ChangeSetup(setup))

    def stand_up(self, seat: int) -> None:
        self.act(intents.StandUp(seat, who=self._occupant(seat)))

    def swap_seats(self, seat: int, other: int) -> None:
        self.act(intents.SwapSeats(seat, other, self._occupant(other), who=self._occupant(seat)))

    def give_seat(self, seat: int, watcher_speaker: str) -> None:
        self.act(intents.GiveSeat(seat, watcher_speaker, who=self._occupant(seat)))

    def hand_over(self, seat: int) -> None:
        self.act(intents.HandOver(seat, who=self._occupant(seat)))

    def set_head_start(self, seat: int, ms: int) -> None:
        self.act(intents.SetHeadStart(seat, ms, who=self._occupant(seat)))

    def ready(self) -> None:
        self.act(intents.Ready())

    def clear_seat(self, seat: int) -> None:
        self.act(intents.ClearSeat(seat, who=self._occupant(seat)))

    def start_game(self, fill: bool = False) -> None:
        self.act(intents.StartGame(fill))

    def set_pace(self, pace: intents.Pace) -> None:
        self._link.send(intents.SetPace(pace))

    def pause(self, on: bool) -> None:
        self.act(intents.Pause(on))

    def say(self, text: str) -> None:
        self._link.send(intents.Say(text))

    def rematch(self) -> None:
        self.act((self.table and self.table.offered(intents.Rematch)) or intents.Rematch())

    def leave_table(self) -> None:
        self._link.send(intents.LeaveTable())

    # In a game

    def play(self, move: object) -> None:
        """One of the game's own moves, in answer to the position that the session holds."""
        self.act(intents.Play(self.position.number if self.position else 0, to_builtins(move)))

    def ask_hint(self) -> None:
        self.act(intents.AskHint(self.position.number if self.position else 0))

    def concede(self) -> None:
        self._link.send(intents.Concede(self.table.game_id if self.table else ""))

    def take_back(self) -> None:
        self._link.send(intents.TakeBack(self.table.game_id if self.table else ""))

    def call_clock(self) -> None:
        self.act(intents.CallClock())

    def call_off(self) -> None:
        self.act(intents.CallOff())

    def answer_proposal(self, proposal: messages.Proposal, allow: bool) -> None:
        self.act(intents.AnswerProposal(proposal.number, allow))

    def answer_take_back(self, request: messages.TakeBackRequest, allow: bool) -> None:
        self.act(intents.AnswerTakeBack(request.number, allow))

    def act(self, intent: intents.GameIntent | intents.TableIntent) -> None:
        """One of the table's `actions`, a slap or a flip. If it names no game, it is for the one on show."""
        if self.table and getattr(intent, "game_id", "") is None:
            intent = replace(intent, game_id=self.table.game_id)
        self._link.send(intent)

    def _occupant(self, seat: int | None) -> str | None:
        return self.table.occupant(seat) if self.table and seat is not None else None

    # What the host says

    def _receive(self, message: messages.Message) -> None:
        if news := self._note(message):
            for listener in list(self._listeners):
                listener(news)

    def _note(self, message: messages.Message) -> News | None:
        if isinstance(message, _OF_A_GAME) and not (
            self.table and message.game_id in ("", self.table.game_id)
        ):
            return None
        match message:
            case messages.Update() if self.table:
                return self._note_update(self.table, message)
            case messages.TableView():
                return self._note_table(message)
            case messages.HintGiven():
                return self._read_hint(message)
            case messages.RecordGiven():
                return _read_record(message)
            case messages.Said():
                self.chat.unread += message.speaker != self.welcome.speaker and self.chat.hears(message)
                return self.chat.note(message)
            case messages.ChatRecap():
                self.chat.note_all(message.lines, afresh=True)
            case messages.Mutes():
                self._take_mutes(message.mutes)
            case messages.Update() | messages.Ping() | messages.LobbyChanges():
                return None  # the link's own business
            case messages.Missed():
                self._missed = message.events
                return None
            case messages.SlowGames():
                self.slow_games, self._slow_games_heard = message.games, time.monotonic()
            case messages.Welcome():
                self._note_welcome(message)
            case messages.Goodbye():
                self.goodbye = message
            case messages.Reconnecting():
                self.outage = message.reason
            case messages.Named():
                self.name, self.has_chosen_name = message.name, True
            case messages.LobbyView():
                self.lobby = message
                self._forget_table()
            case messages.LeftTable():
                self._forget_table()
            case messages.Lags():
                self.lags = message
            case messages.History():
                self.past_games = message.games
            case Announced(by, text):
                for chat in (self.chat, self.club.chat):
                    chat.note(messages.Said(by, text, ANNOUNCER))
            case ClubInfoChanged(info):
                self.club.info = info
            case _ if isinstance(message, ClubMessage):
                return self.club.note(message)
            case _ if isinstance(message, CoachingMessage):
                return self.coaching.note(message)
            case _ if isinstance(message, NightMessage):
                return self.nights.note(message)
        return message

    def _note_welcome(self, welcome: messages.Welcome) -> None:
        """The line is mended, or the window has another profile."""
        if self.outage and not self.welcome.recognised:  # the host has kept nothing for a guest
            for voice, name in list(self.chat.muted.items()):
                self.mute(voice, name, True)
        else:
            self._take_mutes(welcome.mutes)
        if self.outage:
            self.coaching.resume()
        self.nights.start_afresh(line_mended=bool(self.outage))
        self.slow_games, self.club.invitations = (), []
        self.welcome, self.name, self.outage = welcome, welcome.name, None
        self.has_chosen_name, self.has_games = welcome.returning, welcome.has_games
        self.club.has_other_devices, self.club.info = welcome.has_other_devices, welcome.club

    def _take_mutes(self, mutes: messages.MuteList) -> None:
        for chat in (self.chat, self.club.chat):
            chat.take_mutes(mutes)

    def _note_table(self, table: messages.TableView) -> News | None:
        if table.game_id == self._leaving:
            return None
        if table.setup.game not in GAMES:
            return self._give_up(table)
        if self.table is None or self.table.game_id != table.game_id:
            self._forget_game()
        self.has_games |= table.you is not None and table.status != "waiting"
        self.table, self.countdown_ends = table, _after(table.countdown_ms)
        return table

    def _note_update(self, table: messages.TableView, update: messages.Update) -> News | None:
        try:
            view, events = read_view(GAMES[table.setup.game], update.view, update.events)
        except ValueError:
            return self._give_up(table)
        if update.recap:
            self.events.clear()
        self.events += events
        deadline, missed, self._missed = _after(update.clock_ms), min(self._missed, len(events)), 0
        self.position = Position(
            update.position,
            view,
            view.turn,
            events,
            update.recap,
            update.outcome,
            update.race,
            deadline,
            missed,
        )
        return self.position

    def _read_hint(self, given: messages.HintGiven) -> News | None:
        if not (self.table and self.position and given.position == self.position.number):
            return None
        coach = ROSTERS[self.table.setup.game].coach
        try:
            return Hinted(read_payload(given.hint, coach.hint_type)) if coach else None
        except ValueError:
            return messages.Refused("coach_failed")

    def _give_up(self, table: messages.TableView) -> Unplayable:
        self._forget_table()
        self._leaving = table.game_id
        self.leave_table()
        return Unplayable(table.setup.game)

    def _forget_game(self) -> None:
        self.position, self.lags, self._missed = None, None, 0
        self.events.clear()

    def _forget_table(self) -> None:
        self.table = self._leaving = self.countdown_ends = None
        self.chat.lines.clear()
        self.chat.unread = 0
        self._forget_game()


def _after(ms: int | None) -> float | None:
    return None if ms is None else time.monotonic() + ms / 1000


def _read_record(given: messages.RecordGiven) -> News:
    try:
        return Recorded(given.game_id, read_record(given.text.encode()))
    except RecordError as error:
        return messages.Refused("damaged_game", str(error))
