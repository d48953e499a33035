"""What was added to protocol version 1, and who may be sent it.

A peer hangs up on a type or a value that it does not know. So each side lists in its greeting the features
that it understands and the games that it has, and is sent nothing else.
"""

from cardtable.net.protocol import VERSION, intents
from cardtable.net.protocol.club_intents import ClubIntent
from cardtable.net.protocol.coaching import CoachingIntent
from cardtable.net.protocol.messages import Welcome
from cardtable.rules import GAMES

CLUB = "club"  # club_intents.py, club_messages.py, and LobbyView.here
COACHING = "coaching"  # coaching.py
CONSENT = "consent"  # TableView.seat_request, and AnswerSeatRequest
EVENING = "evening"  # each EveningIntent, a Pause at a host, a ready check, and TableEvent
LOBBY_CHANGES = "lobby_changes"  # LobbyChanges
MUTE = "mute"  # Mute
NESTED_FIELDS = "nested_fields"  # fractions, lists and maps in a move or an option
SLOW_GAMES = "slow_games"  # Setup.turn_days, SlowGames and Missed
VISITING_BOTS = "visiting_bots"  # Hello.bot is heeded
WHOLE_LOG = "whole_log"  # a recap of the whole game, and not only its latest events
FEATURES = (
    CLUB,
    COACHING,
    CONSENT,
    EVENING,
    LOBBY_CHANGES,
    MUTE,
    NESTED_FIELDS,
    SLOW_GAMES,
    VISITING_BOTS,
    WHOLE_LOG,
)


def hello(
    name: str = "", token: str | None = None, password: str | None = None, code: str | None = None
) -> intents.Hello:
    """The greeting of an app of this version."""
    return intents.Hello(VERSION, name, token, password, code, FEATURES, tuple(GAMES))


def accepts(welcome: Welcome, intent: intents.Intent) -> bool:
    """Whether the host that sent this Welcome can read the intent."""
    if isinstance(intent, intents.EveningIntent):
        return EVENING in welcome.understands
    if isinstance(intent, CoachingIntent):
        return COACHING in welcome.understands
    match intent:
        case intents.AddBot(seat=int()):
            return EVENING in welcome.understands
        case intents.OpenTable(setup) if setup.turn_days and SLOW_GAMES not in welcome.understands:
            return False
        case intents.AnswerSeatRequest():
            return CONSENT in welcome.understands
        case intents.Mute():
            return MUTE in welcome.understands
        case intents.Play(move=fields) | intents.OpenTable(setup=intents.Setup(options=fields)):
            return NESTED_FIELDS in welcome.understands or all(
                isinstance(value, str | int | None) for value in fields.values()
            )
    return CLUB in welcome.understands or not isinstance(intent, ClubIntent)
