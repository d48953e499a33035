"""Who may sit or watch at a table. Nobody sees two hands of one game unless its players allow the risk."""

from collections.abc import Callable

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.club.result import GUEST
from cardtable.net.limits import Limits
from cardtable.net.protocol.features import CONSENT
from cardtable.net.protocol.messages import Refused
from cardtable.net.refusal import RefusalError, refuse_unless
from cardtable.net.table.people import lineup
from cardtable.net.table.people.player import Player
from cardtable.net.table.table import Table
from cardtable.rules import GAMES

MAX_WATCHERS = 50
MAX_SEEN_BY = 16


def enter(table: Table, player: Player, watch: bool, again: Callable[[], None]) -> None:
    """Their own seat if they have one, else a free seat, else a place to watch from.

    If the creator has to be asked first, `again` is called on a yes.
    """
    check_game(table, player)
    seating = table.seating
    if table.status == "over" and not table.slow and not seating.present and not seating.awaited():
        table.clear_for_next_game()  # everyone has gone, so it is a table like any new one
        table.save()
    own = seating.owned_by(player.identity)
    # Before the deal, a second window of one player's is a second player.
    if own and (table.header.started is not None or table.slow or own[0] not in seating.present):
        sit_again(table, player, own[0])
        return
    refuse_unless(not table.removals.bars(player), "removed")
    number = None if watch else min(seating.free(), default=None)
    if number is not None:
        check_seat(table, player, number)
    if not own and table.removals.doubts(player):
        _ask_creator(table, player, number, again)
    elif number is not None:
        sit(table, player, number)
    else:
        refuse_unless(len(seating.watchers) < MAX_WATCHERS, "no_free_seat")
        seating.watchers.append(player)
        table.greet(player, "watches")


def sit(table: Table, player: Player, number: int) -> None:
    """A newcomer takes an empty seat, a bot's or an absent player's. One past the last is a new seat."""
    table.clear_for_next_game()
    if number == len(table.header.seats):
        table.header.seats.append(None)
    table.consent.withdraw(player)
    table.seating.give(number, player)
    if table.header.started is None:
        lineup.count_seats(table.seating)
    if table.slow:
        player.slow_tables.add(table.code)
    table.greet(player, f"sits in seat {number + 1}")


def sit_again(table: Table, player: Player, number: int) -> None:
    """The seat's owner is back, perhaps from another window, or someone has its rejoin code."""
    check_return(table, player, number)
    if (other := table.seating.present.get(number)) and other is not player:
        table.show_out(other, "moved")
    seat = table.seating.seat(number)
    seat.left = False
    if (owner := seat.identity) and owner != player.identity:
        if owner.startswith(GUEST):
            seat.identity = player.identity
        seat.seen_by = [*dict.fromkeys([*seat.seen_by, owner, player.identity])][-MAX_SEEN_BY:]
    table.consent.withdraw(player)
    table.seating.occupy(number, player)
    table.greet(player, f"is back in seat {number + 1}")


def take_seat(table: Table, player: Player) -> None:
    """A spectator sits down."""
    seating = table.seating
    refuse_unless(seating.seat_of(player) is None, "not_now")
    if table.header.started is not None and (own := seating.owned_by(player.identity)):
        sit_again(table, player, own[0])
        return
    if table.between_games:
        number = _seat_for_next_game(table)
        check_seat(table, player, number)
        sit(table, player, number)
        return
    refuse_unless(table.status == "playing" and seating.bots(), "no_free_seat")
    number = seating.bots()[0]
    check_seat(table, player, number)
    if not _hides_hands(table) and not table.header.setup.private:
        sit(table, player, number)
        return

    def granted() -> None:
        if number in seating.bots():
            sit(table, player, number)
        else:  # the creator has given it to someone else meanwhile
            player.peer.send(Refused("no_free_seat"))

    # Any identity may be a second one of someone who has a hand, or had one. Only the players can judge.
    table.consent.ask(player, number, lambda: {*seating.present, *seating.awaited()}, granted)


def free_seats_of(table: Table, identity: str) -> None:
    """Before the deal, for a profile that is being deleted from another of its windows."""
    if seats := table.seating.owned_by(identity):
        for number in seats:
            if player := table.seating.present.get(number):
                table.show_out(player, "moved")
            table.seating.clear(number)
        table.changed()


def check_seat(table: Table, player: Player, number: int) -> None:
    """Whether a newcomer may have that seat."""
    seen = set(table.seating.seen_by(player.identity)) - {number}
    refuse_unless(not _hides_hands(table) or not seen, "second_hand")
    if table.slow:
        check_slow(player, table.services.limits)


def check_slow(player: Player, limits: Limits) -> None:
    most = limits.slow_games_per_player
    refuse_unless(player.recognised, "slow_needs_profile")
    refuse_unless(len(player.slow_tables) < most, "too_many_slow_games", str(most))


def check_game(table: Table, player: Player) -> None:
    refuse_unless(table.header.setup.game in player.games, "unknown_game", table.header.setup.game)


def check_return(table: Table, player: Player, number: int) -> None:
    check_game(table, player)
    if (owner := table.seating.seat(number).identity) != player.identity:
        refuse_unless(is_visiting_bot(owner) == player.is_bot, "seat_in_use")
        refuse_unless(not table.removals.bars(player), "removed")
        seen = table.seating.seen_by(player.identity)
        refuse_unless(not _hides_hands(table) or not seen or number in seen, "second_hand")


def _seat_for_next_game(table: Table) -> int:
    seating, seats = table.seating, len(table.header.seats)
    # Or a passer-by could clear a slow game away before its players had seen how it ended.
    refuse_unless(seating.present or not table.slow or seating.free(), "no_free_seat")
    can_grow = table.books.evening.games and seats + 1 in GAMES[table.header.setup.game].seats
    choices = lineup.vacancies(seating) or seating.bots() or ([seats] if can_grow else [])
    refuse_unless(choices, "no_free_seat")
    return choices[0]


def _hides_hands(table: Table) -> bool:
    dealt = table.header.started is not None and table.status != "over"
    return dealt and GAMES[table.header.setup.game].hidden_hands


def _ask_creator(table: Table, player: Player, number: int | None, again: Callable[[], None]) -> None:
    def creator() -> set[int]:
        return set() if table.seating.creator is None else {table.seating.creator}

    def granted() -> None:
        table.removals.vouch_for(player)
        again()

    try:
        table.consent.ask(player, number, creator, granted)
    except RefusalError:
        raise RefusalError("removed") from None
    raise RefusalError("seat_asked" if CONSENT in player.understands else "removed")
