"""What someone at a table may ask of it, and when."""

from cardtable.net.protocol import intents
from cardtable.net.protocol.features import EVENING
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table import admission, arranging
from cardtable.net.table.people.player import Player
from cardtable.net.table.people.poll import CHAT_ANSWERS, Poll
from cardtable.net.table.play.director import Director
from cardtable.net.table.table import Table


def play(table: Table, player: Player, intent: intents.GameIntent) -> None:
    director = _director(table)
    director.receive(_playing_seat(table, player), intent)


def handle(table: Table, player: Player, intent: intents.SeatingIntent) -> None:
    match intent:
        case intents.Say(text):
            _say(table, player, text)
        case intents.LeaveTable():
            table.leave(player)
        case intents.TakeSeat():
            admission.take_seat(table, player)
        case intents.AnswerSeatRequest(request, allow):
            _answer(table, table.consent.poll, _seat(table, player), request, allow)
        case intents.AnswerTakeBack(request, allow):
            _answer(table, table.take_backs.poll, _seat(table, player), request, allow)
        case intents.Rematch():
            refuse_unless(
                table.status == "over" or (table.between_games and table.books.evening.games), "not_now"
            )
            table.vote_for_rematch(_seat(table, player))
        case intents.Ready():
            table.hold.unready.discard(_seat(table, player))
            table.changed()
        case intents.Pause(on):
            _pause(table, player, on)
        case intents.Concede(game_id):
            refuse_unless(game_id == table.header.id, "stale")
            _director(table).concede(_playing_seat(table, player), "player")
        case intents.TakeBack(game_id):
            refuse_unless(game_id == table.header.id, "stale")
            table.take_backs.ask(_director(table), _playing_seat(table, player))
        case _:
            arranging.arrange(table, _seat(table, player), intent)


def _director(table: Table) -> Director:
    if table.director is None or table.director.match.outcome:
        raise RefusalError("not_now")
    return table.director


def _seat(table: Table, player: Player) -> int:
    number = table.seating.seat_of(player)
    if number is None:
        raise RefusalError("not_seated")
    return number


def _playing_seat(table: Table, player: Player) -> int:
    number = _seat(table, player)
    refuse_unless(number not in table.seating.conceded, "conceded")
    return number


def _answer(table: Table, poll: Poll, seat: int, request: int, allow: bool) -> None:
    poll.answer(seat, request, allow)
    table.changed()


def _say(table: Table, player: Player, typed: str) -> None:
    seat, allow = table.seating.seat_of(player), CHAT_ANSWERS.get(typed.strip().lower())
    if seat is not None and allow is not None:
        for poll in (table.consent.poll, table.take_backs.poll):
            if seat in poll.waiting_for:
                _answer(table, poll, seat, poll.number, allow)
                return
        if not allow and table.hold.paused_by is not None and EVENING not in player.understands:
            _pause(table, player, on=False)
            return
    table.chat.say(player, typed)


def _pause(table: Table, player: Player, on: bool) -> None:
    """A solo player's app asks whenever a dialog covers the board, so there it is never refused."""
    hosted = table.header.place == "host"
    seat = _playing_seat(table, player) if hosted and on else _seat(table, player)
    refuse_unless(not hosted or (table.status == "playing" and not table.slow), "not_now")
    if on == (table.hold.paused_by is not None):
        return
    if on:
        table.hold.pause(seat)
    else:
        table.hold.resume(seat)
    if hosted:
        table.announcer.report("paused" if on else "resumed", seat)
    table.changed()
