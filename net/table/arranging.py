"""Changes to who sits where and what they play. Most are the creator's, and most wait for a game's end."""

from msgspec.structs import replace

from cardtable.net.protocol import intents
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table import admission, setups
from cardtable.net.table.people import lineup
from cardtable.net.table.people.player import Player, Sanction
from cardtable.net.table.table import Table
from cardtable.rules import GAMES

Arrangement = (
    intents.AddBot
    | intents.ChangeSetup
    | intents.ClearSeat
    | intents.GiveSeat
    | intents.HandOver
    | intents.SetHeadStart
    | intents.SetPace
    | intents.StandUp
    | intents.StartGame
    | intents.SwapSeats
)
_ANY_TIME = intents.GiveSeat | intents.HandOver | intents.SetHeadStart | intents.SetPace


def arrange(table: Table, own: int, intent: Arrangement) -> None:
    """Each checks first, since a finished game leaves the table as soon as anything is changed."""
    refuse_unless(table.between_games or isinstance(intent, _ANY_TIME), "not_now")
    refuse_unless(own == table.seating.creator or intent == intents.StandUp(own), "not_creator")
    match intent:
        case intents.AddBot():
            _add_bot(table, intent)
        case intents.ChangeSetup(setup):
            _change_setup(table, table.seating.present[own], setup)
        case intents.ClearSeat(number):
            _remove(table, own, number)
        case intents.GiveSeat(number, speaker):
            _give_seat(table, own, number, speaker)
        case intents.HandOver(number):
            _present(table, number)
            table.header.creator = number
            table.announcer.report("handed_over", own, number)
        case intents.SetHeadStart(number, ms):
            _set_head_start(table, number, ms)
        case intents.SetPace(pace):
            table.header.setup = replace(table.header.setup, pace=pace)
        case intents.StandUp(number):
            _stand_up(table, number)
        case intents.StartGame(fill):
            _start(table, own, fill)
            return
        case intents.SwapSeats(number, other):
            order = list(range(len(table.header.seats)))
            refuse_unless(number in order and other in order, "not_now")
            order[number], order[other] = other, number
            table.clear_for_next_game()
            table.consent.poll.lapse()
            table.seating.reorder(order)
    table.changed()


def _present(table: Table, number: int) -> Player:
    refuse_unless(number in table.seating.present, "not_here")
    return table.seating.present[number]


def _start(table: Table, own: int, fill: bool) -> None:
    players = len(table.header.seats) - len(lineup.vacancies(table.seating))
    refuse_unless(fill or players in GAMES[table.header.setup.game].seats, "too_few_players")
    table.clear_for_next_game()
    for number in table.seating.free() if fill else ():
        table.seating.add_usual_bot(number)
    table.start(table.seating.present[own])


def _add_bot(table: Table, intent: intents.AddBot) -> None:
    level, vacancies = (
        setups.level_of(table.header.setup.game, intent.level, intent.rung),
        lineup.vacancies(table.seating),
    )
    number = min(vacancies, default=None) if intent.seat is None else intent.seat
    if number is None or number not in (*vacancies, *table.seating.bots()):
        raise RefusalError("no_free_seat")
    table.clear_for_next_game()
    if intent == intents.AddBot(table.header.setup.level):
        table.seating.add_usual_bot(number)
        table.dealer.tune_bots(table.changed)
    else:
        table.seating.add_bot(number, level, intent.rung)


def _change_setup(table: Table, creator: Player, setup: intents.Setup) -> None:
    seating, vacancies = table.seating, lineup.vacancies(table.seating)
    setup = setups.checked(setup, table.header.place)
    staying = [number for number, _ in seating.people() if number not in vacancies]
    refuse_unless(len(staying) <= setup.seats, "too_many_players", str(setup.seats))
    for player in seating.present.values():
        refuse_unless(setup.game in player.games or not player.is_bot, "bot_cannot_play", player.name)
        refuse_unless(setup.game in player.games, "unknown_game", setup.game)
    if setup.turn_days and not table.header.setup.turn_days:
        for number in staying:
            admission.check_slow(_present(table, number), table.services.limits)
        table.room.allow_slow_table(creator)
    table.clear_for_next_game()
    for watcher in [watcher for watcher in seating.watchers if setup.game not in watcher.games]:
        table.show_out(watcher, "closed")
    table.consent.poll.lapse()
    lineup.fit(seating, setup)
    table.dealer.tune_bots(table.changed)


def _remove(table: Table, own: int, number: int) -> None:
    seating, speakers = table.seating, table.services.speakers
    refuse_unless(0 <= number < len(table.header.seats) and number != own, "not_now")
    table.clear_for_next_game()
    seat, sitter = table.header.seats[number], seating.present.get(number)
    identity = seat.identity if seat and seat.identity != seating.seat(own).identity else None
    if identity and sitter:
        table.removals.bar(Sanction.on(sitter))
    elif identity:
        # Their link may have failed, or they may be dodging: the creator decides if they come back.
        table.removals.doubt(speakers.sanction(speakers.of(identity)))
    for _, other in list(seating.audience()):
        if other is sitter or (other in seating.watchers and table.removals.bars(other)):
            table.show_out(other, "removed")
    seating.clear(number)


def _stand_up(table: Table, number: int) -> None:
    player = _present(table, number)
    refuse_unless(table.header.place == "host", "not_now")
    refuse_unless(len(table.seating.watchers) < admission.MAX_WATCHERS, "no_free_seat")
    table.clear_for_next_game()
    table.seating.clear(number)
    table.seating.watchers.append(player)
    table.room.arrived(player, table)


def _give_seat(table: Table, own: int, number: int, speaker: str) -> None:
    seating = table.seating
    watcher = next((watcher for watcher in seating.watchers if watcher.speaker == speaker), None)
    if watcher is None:
        raise RefusalError("no_such_watcher")
    refuse_unless(0 <= number < len(table.header.seats), "no_free_seat")
    refuse_unless(number not in seating.present, "seat_in_use")
    if not table.between_games:
        refuse_unless(table.director and number not in seating.conceded, "not_now")
        assert table.director
        missed_a_turn = table.director.match.progress.missed_turns(number)
        refuse_unless(seating.bot_at(number) or (table.slow and missed_a_turn), "seat_in_use")
    admission.check_seat(table, watcher, number)
    admission.sit(table, watcher, number)
    table.announcer.report("gave_seat", own, number)


def _set_head_start(table: Table, number: int, ms: int) -> None:
    refuse_unless(table.real_time and number in dict(table.seating.people()), "not_now")
    refuse_unless(0 <= ms <= intents.MAX_HEAD_START_MS, "bad_setup", "ms")
    # Or a creator who was losing could make the game count for nothing.
    refuse_unless(table.between_games or table.header.unrated or table.header.place == "solo", "not_now")
    refuse_unless(number not in lineup.vacancies(table.seating), "not_here")
    table.clear_for_next_game()
    table.seating.seat(number).head_start_ms = ms
    if ms and not table.between_games:
        table.header.unrated = table.header.unrated or "head_start"
