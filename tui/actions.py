"""The words, keys and commands for each thing that a player can ask of a table, for every client.

Whether it is possible is never decided here: the host lists that in `TableView.actions`. A menu keeps the
intent that it found there, which names the game and the person that the player saw.
"""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, get_args

from msgspec.structs import replace

from cardtable.net.client import Session
from cardtable.net.protocol import intents
from cardtable.net.protocol.intents import TableIntent
from cardtable.net.protocol.messages import TableView
from cardtable.tui.prefs.keys import EVERYWHERE
from cardtable.tui.words import N_, _

Intent = TypeVar("Intent", bound=TableIntent, covariant=True)

NO_LONGER_POSSIBLE = N_("The table has changed, and that is no longer possible.")
QUESTION_CHANGED = N_("The question has just changed. Please answer again.")
READING_SECONDS = 1.0  # an answer that comes sooner after a question was meant for the one before
NO_SEAT_ACTIONS = N_("You can do nothing with the seats now.")

# The fields of a listed intent that its sender may change, and its game, which the host checks.
_NOT_COMPARED = ("level", "rung", "ms", "setup", "pace", "text", "game_id")


@dataclass(frozen=True, eq=False)
class Action(Generic[Intent]):
    """One kind of request. Its words are untranslated, and may hold the `{name}` of whom it is about."""

    kind: type[Intent] | tuple[type[Intent], ...]
    label: str = ""  # in the app's menus
    spoken: str = ""  # in plain mode's menus
    command: str = ""  # in plain mode
    keys: str = ""  # in the app
    binding_id: str | None = None
    button: str = ""  # beside its key in the footer, and on a phone's button
    impossible: str = ""  # the answer to its key or command while it is not listed
    values: Mapping[str, object] = field(default_factory=dict)  # that tell it from others of its kind

    def offered(self, table: TableView, **values: object) -> Intent | None:
        """The first such intent that the host lists."""
        kinds = self.kind if isinstance(self.kind, tuple) else (self.kind,)
        return next(filter(None, (table.offered(kind, **self.values, **values) for kind in kinds)), None)


# During a game

READY = Action(intents.Ready, keys="space,enter", binding_id="ready", button=N_("I am ready"))
PAUSE = Action(
    intents.Pause,
    command="pause",
    keys=EVERYWHERE["pause"].usual,
    binding_id="pause",
    button=N_("pause"),
    impossible=N_("Only the players of a live game can pause it, and not too often."),
    values={"on": True},
)
RESUME = Action(
    intents.Pause, keys=PAUSE.keys, binding_id="pause", button=N_("play on"), values={"on": False}
)
TAKE_BACK = Action(
    intents.TakeBack,
    command="undo",
    keys="u",
    binding_id="take_back",
    button=N_("take back"),
    impossible=N_("You have no move that can be taken back now."),
)
CONCEDE = Action(
    intents.Concede, N_("Concede"), N_("concede"), "concede", impossible=N_("You have no game to concede.")
)
CALL_CLOCK = Action(
    intents.CallClock,
    command="clock",
    keys="c",
    binding_id="call_clock",
    button=N_("call the clock"),
    impossible=N_("You can call the clock once a rival has spent two minutes on an untimed turn."),
)
CALL_OFF = Action(
    intents.CallOff,
    N_("Call the game off"),
    N_("call the game off"),
    "calloff",
    impossible=N_("A player at a host can ask to call a game off, while no other question is open."),
)

# At any time

ALLOW: Action[intents.Answer] = Action(
    get_args(intents.Answer),
    spoken=N_("allow it"),
    keys="ctrl+y",
    binding_id="allow",
    button=N_("allow"),
    impossible=N_("Nobody is waiting for your answer."),
    values={"allow": True},
)
REFUSE: Action[intents.Answer] = Action(
    ALLOW.kind,
    spoken=N_("refuse"),
    keys="ctrl+n,ctrl+o",
    binding_id="refuse",
    button=N_("refuse"),
    impossible=ALLOW.impossible,
    values={"allow": False},
)
AGREE = dataclasses.replace(ALLOW, spoken=N_("agree"), button=N_("agree"))
WATCH_INSTEAD = dataclasses.replace(REFUSE, spoken=N_("stand up and watch"), button=N_("just watch"))
TAKE_SEAT = Action(
    intents.TakeSeat,
    N_("Take a seat"),
    N_("take a seat"),
    "sit",
    keys="enter",
    button=N_("take a bot's seat"),
    impossible=N_("There is no seat that you can take now."),
)
LEAVE = Action(intents.LeaveTable, N_("Leave the table"), N_("leave the table"), "leave")

# Between games

REMATCH = Action(
    intents.Rematch,
    N_("Play again"),
    N_("play again"),
    "again",
    impossible=N_("A player can ask for another game once, when one has ended."),
)
START = Action(
    intents.StartGame,
    N_("Start with {n} players"),
    N_("start now"),
    "start",
    impossible=N_("Only the table's creator can deal, and only between games."),
    values={"fill": False},
)
FILL_AND_START = Action(
    intents.StartGame,
    N_("Fill with bots and start"),
    N_("start, with bots in the free seats"),
    "start",
    values={"fill": True},
)
CHANGE_SETUP = Action(
    intents.ChangeSetup,
    N_("Change the game"),
    N_("change the game or its options"),
    "change",
    impossible=N_("Only the table's creator can change the game, and only between games."),
)

# About one seat

ADD_BOT = Action(intents.AddBot, N_("Add a bot"), N_("add a bot"), values={"who": ""})
CHANGE_BOT = Action(intents.AddBot, N_("Change the bot's strength"), N_("change the bot's strength"))
GIVE_SEAT = Action(intents.GiveSeat, N_("Give the seat to someone watching"), N_("give it to {name}"))
HEAD_START = Action(intents.SetHeadStart, N_("Give a head start"), N_("set a head start"))
HAND_OVER = Action(intents.HandOver, N_("Hand the table over to them"), N_("hand the table over to {name}"))
HAVE_WATCH = Action(intents.StandUp, N_("Have them watch"), N_("have {name} watch"))
STAND_UP = Action(intents.StandUp, N_("Stand up and watch"), N_("stand up and watch"))
SWAP = Action(intents.SwapSeats, N_("Swap with another seat"), N_("swap with another seat"))
REMOVE = Action(intents.ClearSeat, N_("Remove from the table"), N_("remove {name}"))

# By the name that a binding's action gives.
WITH_KEYS: Mapping[str, Action[TableIntent]] = {
    "ready": READY,
    "pause": PAUSE,
    "resume": RESUME,
    "take_back": TAKE_BACK,
    "call_clock": CALL_CLOCK,
    "allow": ALLOW,
    "refuse": REFUSE,
    "take_seat": TAKE_SEAT,
}


def answers(table: TableView) -> tuple[Action[intents.Answer], Action[intents.Answer]]:
    """The yes and the no, in the words that suit the question that this player has been asked."""
    if not (table.proposal and isinstance(ALLOW.offered(table), intents.AnswerProposal)):
        return ALLOW, REFUSE
    return AGREE, WATCH_INSTEAD if table.proposal.kind == "terms" else REFUSE


def for_seat(table: TableView, number: int) -> dict[Action[TableIntent], list[Any]]:
    """The listed intents about that seat, by action. A swap or a gift has one for each partner."""
    seat = table.seats[number]
    about_it = [
        intent
        for intent in table.actions
        if number in (getattr(intent, "seat", None), getattr(intent, "other", None))
    ]
    bot = CHANGE_BOT if seat and seat.bot else ADD_BOT
    of_its_player = [HEAD_START, HAND_OVER, STAND_UP if number == table.you else HAVE_WATCH, SWAP, REMOVE]
    actions: list[Any] = [GIVE_SEAT, bot, *(of_its_player if seat else ()), TAKE_SEAT]
    found = {action: [one for one in about_it if isinstance(one, action.kind)] for action in actions}
    return {action: listed for action, listed in found.items() if listed}


def can_arrange_seats(table: TableView) -> bool:
    """Whether anything is listed about a seat, besides taking it."""
    return any(for_seat(table, number).keys() - {TAKE_SEAT} for number in range(len(table.seats)))


def other_seat(swap: intents.SwapSeats, number: int) -> int:
    return swap.other if swap.seat == number else swap.seat


def watcher_name(table: TableView, gift: intents.GiveSeat) -> str:
    return dict(zip(table.watcher_speakers, table.watchers, strict=False)).get(gift.watcher, "…")


def is_listed(session: Session, intent: TableIntent) -> bool:
    """Whether the host still lists that intent, whatever the player has chosen in it."""
    fixed = {name: getattr(intent, name) for name in intent.__struct_fields__ if name not in _NOT_COMPARED}
    return bool(session.table and session.table.offered(type(intent), **fixed))


def send(session: Session, intent: TableIntent) -> str:
    """Sends an intent that was listed earlier. If it no longer is, returns a sentence that says so."""
    if not is_listed(session, intent):
        return _(NO_LONGER_POSSIBLE)
    session.act(intent)
    return ""


def set_pace(session: Session, pace: intents.Pace) -> None:
    """Gives the player's table that pace, if they are at one and may."""
    if present := session.table and session.table.offered(intents.SetPace):
        session.act(replace(present, pace=pace))


def setup_as_seated(table: TableView) -> tuple[intents.Setup, int]:
    """The table's setup with the seats and bots that it has now, and how many people are seated."""
    seats = [seat for seat in table.seats if seat]
    bots = sum(seat.bot is not None for seat in seats)
    return replace(table.setup, seats=len(table.seats), bots=bots, daily=""), len(seats) - bots
