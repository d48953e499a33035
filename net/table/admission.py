"""Who may sit or watch at a table. Nobody sees two hands of one game unless its players allow the risk."""

from collections.abc import Callable

from cardtable.net.club.result import GUEST
from cardtable.net.protocol.features import CONSENT
from cardtable.net.refusal import RefusalError, refuse_unless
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
    seating, own = table.seating, table.seating.owned_by(player.identity)
    # Before the deal, a second window of one player's is a second player.
    if own and (table.header.started is not None or own[0] not in seating.present):
        sit_again(table, player, own[0])
        return
    refuse_unless(not table.removals.bars(player), "removed")
    number = None if watch else min(seating.free(), default=None)
    if not own and table.removals.doubts(player):
        _ask_creator(table, player, number, again)
    elif number is not None:
        sit(table, player, number)
    else:
        refuse_unless(len(seating.watchers) < MAX_WATCHERS, "no_free_seat")
        seating.watchers.append(player)
        table.greet(player, "watches")


def sit(table: Table, player: Player, number: int) -> None:
    """A newcomer takes an empty seat, or a bot's."""
    table.seating.give(number, player)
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
    takeover = table.status == "playing" and not table.header.setup.private
    open_seats = seating.free() or (seating.bots() if takeover else [])
    refuse_unless(open_seats, "no_free_seat")
    number = open_seats[0]
    if not _hides_hands(table):
        sit(table, player, number)
        return
    refuse_unless(not seating.seen_by(player.identity), "second_hand")
    # Any identity may be a second one of someone who has a hand, or had one. Only the players can judge.
    table.consent.ask(
        player, number, lambda: {*seating.present, *seating.awaited()}, lambda: sit(table, player, number)
    )


def check_game(table: Table, player: Player) -> None:
    refuse_unless(table.header.setup.game in player.games, "unknown_game", table.header.setup.game)


def check_return(table: Table, player: Player, number: int) -> None:
    check_game(table, player)
    if table.seating.seat(number).identity != player.identity:
        refuse_unless(not table.removals.bars(player), "removed")
        seen = table.seating.seen_by(player.identity)
        refuse_unless(not _hides_hands(table) or not seen or number in seen, "second_hand")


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
