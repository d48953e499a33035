"""What someone at a table may ask of it, and when."""

from msgspec.structs import replace

from cardtable.net.protocol import intents
from cardtable.net.protocol.messages import Said
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.player import CHAT_BURST, Player
from cardtable.net.table.table import Table
from cardtable.net.text import MAX_CHAT_CHARS, plain
from cardtable.rules import GAMES

CHAT_BURST_SECONDS = 5


def handle(table: Table, player: Player, intent: intents.SeatingIntent | intents.GameIntent) -> None:
    match intent:
        case intents.Say(text):
            _say(table, player, text)
        case intents.LeaveTable():
            table.leave(player)
        case intents.TakeSeat():
            _take_seat(table, player)
        case intents.AnswerSeatRequest():
            raise RefusalError("not_now")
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
            table.changed(save=False)
        case _:
            if table.director is None or table.status != "playing":
                raise RefusalError("not_now")
            table.director.receive(_seat(table, player), intent)


def _seat(table: Table, player: Player) -> int:
    number = table.seating.seat_of(player)
    if number is None:
        raise RefusalError("not_seated")
    return number


def _say(table: Table, player: Player, typed: str) -> None:
    refuse_unless(len(typed) <= MAX_CHAT_CHARS, "chat_too_long", str(MAX_CHAT_CHARS))
    now = table.services.clock.time()
    recent = sum(now - then < CHAT_BURST_SECONDS for then in player.spoke_at)
    refuse_unless(recent < CHAT_BURST, "too_much_chat")
    if text := plain(typed):
        player.spoke_at.append(now)
        number = table.seating.seat_of(player)
        name = player.name if number is None else table.seating.seat(number).name
        for _, listener in table.seating.audience():
            listener.peer.send(Said(name, text))


def _take_seat(table: Table, player: Player) -> None:
    seating = table.seating
    refuse_unless(seating.seat_of(player) is None, "not_now")
    # Someone who has seen one hand may not look at a second.
    if table.header.started is not None and (own := seating.owned_by(player.identity)):
        table.sit_again(player, own[0])
        return
    takeover = table.status == "playing" and not table.header.setup.private
    open_seats = seating.free() or (seating.bots() if takeover else [])
    refuse_unless(open_seats, "no_free_seat")
    table.sit(player, open_seats[0])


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
            if removed := seating.present.get(number):
                table.barred |= {removed.identity} - {player.identity}
                table.show_out(removed, "removed")
            seating.clear(number)
            table.changed()
        case intents.StartGame(fill):
            for number in seating.free() if fill else ():
                seating.add_bot(number, table.header.setup.level)
            refuse_unless(len(table.header.names) in GAMES[table.header.setup.game].seats, "too_few_players")
            table.start()
