"""What someone at a table may ask of it, and when."""

from msgspec.structs import replace

from cardtable.net.protocol import intents
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table import admission
from cardtable.net.table.people.consent import CHAT_ANSWERS
from cardtable.net.table.people.player import Player, Sanction
from cardtable.net.table.table import Table
from cardtable.rules import GAMES


def play(table: Table, player: Player, intent: intents.GameIntent) -> None:
    if table.director is None or table.director.match.outcome:
        raise RefusalError("not_now")
    table.director.receive(_seat(table, player), intent)


def handle(table: Table, player: Player, intent: intents.SeatingIntent) -> None:
    match intent:
        case intents.Say(text):
            _say(table, player, text)
        case intents.LeaveTable():
            table.leave(player)
        case intents.TakeSeat():
            admission.take_seat(table, player)
        case intents.AnswerSeatRequest(request, allow):
            table.consent.answer(_seat(table, player), request, allow)
        case intents.AddBot() | intents.ClearSeat() | intents.StartGame():
            _arrange(table, player, intent)
        case intents.Rematch():
            refuse_unless(table.status == "over", "not_now")
            table.vote_for_rematch(_seat(table, player))
        case intents.SetPace(pace):
            refuse_unless(_seat(table, player) == table.seating.creator, "not_creator")
            table.header.setup = replace(table.header.setup, pace=pace)
            table.changed()
        case intents.Pause(on):
            refuse_unless(table.services.place == "solo", "solo_only")
            table.paused = on
            table.changed()


def _seat(table: Table, player: Player) -> int:
    number = table.seating.seat_of(player)
    if number is None:
        raise RefusalError("not_seated")
    return number


def _say(table: Table, player: Player, typed: str) -> None:
    request = table.consent.awaits(table.seating.seat_of(player))
    allow = CHAT_ANSWERS.get(typed.strip().lower())
    if request is not None and allow is not None:
        table.consent.answer(_seat(table, player), request, allow)
    else:
        table.chat.say(player, typed)


def _arrange(
    table: Table, player: Player, intent: intents.AddBot | intents.ClearSeat | intents.StartGame
) -> None:
    seating = table.seating
    refuse_unless(table.header.started is None, "not_now")
    refuse_unless(_seat(table, player) == seating.creator, "not_creator")
    match intent:
        case intents.AddBot(level):
            refuse_unless(seating.free(), "no_free_seat")
            seating.add_bot(seating.free()[0], level)
            table.changed()
        case intents.ClearSeat(number):
            refuse_unless(0 <= number < len(table.header.seats) and number != seating.creator, "not_now")
            _remove(table, player, number)
        case intents.StartGame(fill):
            for number in seating.free() if fill else ():
                seating.add_bot(number, table.header.setup.level)
            refuse_unless(len(table.header.names) in GAMES[table.header.setup.game].seats, "too_few_players")
            table.start()


def _remove(table: Table, creator: Player, number: int) -> None:
    seating, speakers = table.seating, table.services.speakers
    seat, sitter = table.header.seats[number], seating.present.get(number)
    identity = seat.identity if seat and seat.identity != creator.identity else None
    if identity and sitter:
        table.removals.bar(Sanction.on(sitter))
    elif identity:
        # Their link may have failed, or they may be dodging: the creator decides if they come back.
        table.removals.doubt(speakers.sanction(speakers.of(identity)))
    for _, other in list(seating.audience()):
        if other is sitter or (other in seating.watchers and table.removals.bars(other)):
            table.show_out(other, "removed")
    seating.clear(number)
    table.changed()
