"""Who will play the next game: the seats between one game and another."""

from msgspec.structs import replace

from cardtable.net.protocol.intents import Setup
from cardtable.net.store.game_header import Seat
from cardtable.net.table import codes
from cardtable.net.table.people.seating import Seating


def vacancies(seating: Seating) -> list[int]:
    """Between games, the seats that are free for the next. Whoever is here, or expected, keeps theirs."""
    header = seating.header
    if header.started is None:
        return seating.free()
    absent = ((number, seat) for number, seat in header.people if number not in seating.present)
    # In a slow game, being away is no sign of wanting another.
    return [number for number, seat in absent if (not seat.again if header.setup.turn_days else seat.left)]


def for_next_game(seating: Seating, seed: int) -> None:
    """The header of a finished game becomes that of one yet to be dealt."""
    header = seating.header
    for number in vacancies(seating):
        seating.clear(number)
    header.seats = [seat and _as_new(seat) for seat in header.seats]
    for number, player in seating.present.items():
        seating.rename(number, player.name)
    seating.covered.clear()
    seating.conceded = ()
    header.id, header.seed, header.started = codes.game_id(), str(seed), None
    count_seats(seating)


def count_seats(seating: Seating) -> None:
    """The setup follows the table, so that it is the right start for a change."""
    header = seating.header
    bots = min(len(seating.bots()), len(header.seats) - 1)
    header.setup = replace(header.setup, seats=len(header.seats), bots=bots)


def fit(seating: Seating, setup: Setup) -> None:
    """To a new setup, with room for all the people. Bots stay as they are, unless it asks for others."""
    header = seating.header
    old, header.setup = header.setup, setup
    wanted = min(setup.bots, setup.seats - len(header.people))
    same_bots = all(getattr(old, key) == getattr(setup, key) for key in ("game", "level", "rung", "auto"))
    for number in seating.bots()[wanted if same_bots else 0 :]:
        seating.clear(number)
    spare = seating.free()[::-1][: max(0, len(header.seats) - setup.seats)]
    seating.reorder([number for number in range(len(header.seats)) if number not in spare])
    header.seats += [None] * (setup.seats - len(header.seats))
    for number in sorted(seating.free()[::-1][: wanted - len(seating.bots())]):
        seating.add_usual_bot(number)
    header.setup = replace(setup, bots=wanted)
    for _, seat in header.people:
        seat.again &= old == header.setup
        seat.head_start_ms *= old.game == setup.game


def _as_new(seat: Seat) -> Seat:
    return replace(
        seat, left=False, seen_by=[], walked_out=False, excuse="", dealt_to=None, seen=0, saw_end=False
    )
