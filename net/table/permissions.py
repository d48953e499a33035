"""Who may do what at a table. `check` refuses an intent, and `actions` lists those that it allows."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from math import inf
from typing import Any, Literal, NamedTuple

from cardtable.net.club.identities import is_visiting_bot
from cardtable.net.limits import Limits
from cardtable.net.protocol import intents
from cardtable.net.refusal import Reason, RefusalError, refuse_unless
from cardtable.net.store.game_header import Question
from cardtable.net.table import result, setups
from cardtable.net.table.life_cycle import BETWEEN_GAMES, IN_PLAY, Phase
from cardtable.net.table.play import Match
from cardtable.net.table.player import Player
from cardtable.net.table.state import TableState
from cardtable.net.table.votes import voters
from cardtable.rules import GAMES

MAX_WATCHERS = 50

Actions = tuple[intents.TableIntent, ...]
Role = Literal["anyone", "watcher", "seated", "playing", "creator"]  # playing: seated, and has not conceded


class Asker(NamedTuple):
    table: TableState
    player: Player
    seat: int  # -1 for a spectator

    @property
    def match(self) -> Match:
        assert self.table.match
        return self.table.match


class Rule(NamedTuple):
    role: Role
    phases: frozenset[Phase]
    candidates: Callable[[Asker], Iterable[intents.TableIntent]]  # those to offer, if they pass
    check: Callable[[Asker, Any], None] = lambda _asker, _intent: None  # raises RefusalError


def check(table: TableState, player: Player, intent: intents.TableIntent | intents.GameIntent) -> int:
    """Returns the sender's seat, or -1. Raises RefusalError. A move must also pass the game's own rules."""
    asker, rule = _asker(table, player), RULES.get(type(intent), _MOVES)
    refuse_unless(_names_this_game(table, getattr(intent, "game_id", None)), "stale")
    if reason := _objection(asker, rule):
        raise RefusalError(reason)
    if isinstance(intent, intents.SeatIntent) and intent.seat is not None:
        refuse_unless(intent.who in (None, table.occupant(intent.seat)), "stale")
    rule.check(asker, intent)
    return asker.seat


def actions(table: TableState, player: Player) -> Actions:
    asker = _asker(table, player)
    rules = (rule for rule in RULES.values() if not _objection(asker, rule))
    return tuple(one for rule in rules for one in rule.candidates(asker) if _passes(rule.check, asker, one))


def with_take_back(table: TableState, player: Player, offered: Actions) -> Actions:
    """The `actions` after a move that changed nothing but whether they have a turn to take back."""
    asker, rule, kinds = _asker(table, player), RULES[intents.TakeBack], list(RULES)
    fresh = [] if _objection(asker, rule) else rule.candidates(asker)
    kept: list[intents.TableIntent] = [one for one in offered if not isinstance(one, intents.TakeBack)]
    kept += (one for one in fresh if _passes(rule.check, asker, one))
    return tuple(sorted(kept, key=lambda one: kinds.index(type(one))))


def _asker(table: TableState, player: Player) -> Asker:
    seat = table.seating.seat_of(player)
    return Asker(table, player, -1 if seat is None else seat)


def _passes(check: Callable[[Asker, Any], None], asker: Asker, intent: object) -> bool:
    try:
        check(asker, intent)
    except RefusalError:
        return False
    return True


def _objection(asker: Asker, rule: Rule) -> Reason | None:
    table, _, seat = asker
    if seat < 0 and rule.role not in ("anyone", "watcher"):
        return "not_seated"
    if table.header.night and rule not in _AT_A_NIGHT:
        return "night_table"
    if table.phase not in rule.phases or (rule.role == "watcher" and seat >= 0):
        return "not_now"
    if rule.role == "playing" and seat in table.conceded:
        return "conceded"
    return "not_creator" if rule.role == "creator" and seat != table.seating.creator else None


def _names_this_game(table: TableState, game_id: str | None) -> bool:
    """Any change of seats clears a finished game away, so its id holds until the next one is dealt."""
    if game_id is None or game_id == table.header.id:
        return True
    previous = table.seating.evening.previous
    return table.phase is Phase.WAITING and previous is not None and previous.id == game_id


# Coming to a table. Nobody sees two hands of one game, unless its players allow the risk.


def check_game(table: TableState, player: Player) -> None:
    refuse_unless(table.header.setup.game in player.games, "unknown_game", table.header.setup.game)
    refuse_unless(table.header.id not in player.withheld or table.status == "over", "game_withheld")
    refuse_unless(not table.header.setup.daily or table.seating.owned_by(player.identity), "daily_alone")


def check_not_muted(player: Player, date: float) -> None:
    if until := player.muted_until:
        raise RefusalError("muted", "" if until == inf else str(max(1, round(until - date))))


def check_slow(player: Player, limits: Limits) -> None:
    most = limits.slow_games_per_player
    refuse_unless(player.recognised, "slow_needs_profile")
    refuse_unless(len(player.slow_tables) < most, "too_many_slow_games", str(most))


def check_seat(table: TableState, player: Player, number: int) -> None:
    """Whether a newcomer may have that seat."""
    refuse_unless(
        not _hides_hands(table) or set(table.seating.seen_by(player.identity)) <= {number}, "second_hand"
    )
    if table.slow:
        check_slow(player, table.services.limits)


def check_return(table: TableState, player: Player, number: int) -> None:
    """Whether they may have a seat that is theirs, or whose rejoin code they have."""
    check_game(table, player)
    if (owner := table.seating.seat(number).identity) != player.identity:
        refuse_unless(is_visiting_bot(owner) == player.is_bot, "seat_in_use")
        refuse_unless(not table.seating.bars(player), "removed")
        seen = table.seating.seen_by(player.identity)
        refuse_unless(not _hides_hands(table) or not seen or number in seen, "second_hand")


def check_room_to_watch(table: TableState) -> None:
    refuse_unless(len(table.seating.watchers) < MAX_WATCHERS, "no_free_seat")


def check_no_question(table: TableState) -> None:
    if question := table.header.question:
        raise RefusalError(_ALREADY_ASKING[question.kind])


def check_may_ask_about(table: TableState, newcomer: Player) -> None:
    check_no_question(table)
    refuse_unless(table.seating.present or (table.slow and table.live_match), "seat_unanswered")
    refuse_unless(table.seat_requests.allows(newcomer), "too_often")


def needs_seat_vote(table: TableState, number: int, giver: int | None) -> bool:
    """Any identity may be a second one of someone who is playing, or was. Only the players can judge."""
    matters = _hides_hands(table) or table.header.setup.private or table.rated_game_in_play
    if table.phase not in IN_PLAY or not matters:
        return False
    return giver is None or bool(voters(table, Question("seat", giver, number)))


def check_givable(table: TableState, number: int) -> None:
    """Whether that seat may go to someone else."""
    refuse_unless(0 <= number < len(table.header.seats), "no_free_seat")
    refuse_unless(number not in table.seating.present, "seat_in_use")
    if match := table.live_match:
        seat = table.seating.seat(number)
        is_rated = not seat.bot and not result.unrated_for_seat(seat)
        refuse_unless(number not in table.conceded, "not_now")
        refuse_unless(not (is_rated and table.rated_game_in_play), "rated_seat")
        refuse_unless(
            match.bot_at(number) or (table.slow and match.progress.covered_turns[number]), "seat_in_use"
        )


def own_seat(table: TableState, player: Player) -> int | None:
    """The one that a spectator returns to. Before the deal, a second window is a second player."""
    own = table.seating.owned_by(player.identity) if table.header.started is not None else []
    return own[0] if own else None


def seats_to_take(table: TableState, player: Player) -> list[int]:
    """For a spectator, the best first."""
    seating, seats = table.seating, len(table.header.seats)
    if (own := own_seat(table, player)) is not None:
        return [own]
    if table.header.night:
        return []
    if table.phase in IN_PLAY:
        return seating.bots()
    if table.slow and not seating.present and not seating.free():
        return []  # or a passer-by could clear a slow game away before its players had seen how it ended
    can_grow = seating.evening.games and seats + 1 in GAMES[table.header.setup.game].seats
    return seating.vacancies() or seating.bots() or ([seats] if can_grow else [])


def seats_for_a_bot(table: TableState) -> list[int]:
    return table.seating.vacancies() + table.seating.bots()


def rematch_needs_hurrying(table: TableState, number: int) -> bool:
    """Whether this seat's vote would start the wait after which a silent creator is passed over."""
    seating = table.seating
    if table.slow or "rematch" in table.timers.due or seating.present[number].is_bot:
        return False  # a visiting bot always wants another, and so hurries nobody
    return number != seating.creator and not seating.seat(seating.creator or 0).again


def _hides_hands(table: TableState) -> bool:
    return table.phase not in BETWEEN_GAMES and GAMES[table.header.setup.game].hidden_hands


# What each kind of intent needs, besides the right role and phase


def _take_seat(asker: Asker, intent: intents.TakeSeat) -> None:
    table, player, _ = asker
    choices = seats_to_take(table, player)
    refuse_unless(choices and intent.seat in (None, *choices), "no_free_seat")
    if own_seat(table, player) is None:
        check_seat(table, player, number := choices[0] if intent.seat is None else intent.seat)
        if needs_seat_vote(table, number, None):
            check_may_ask_about(table, player)
            refuse_unless(voters(table, Question("seat", seat=number)), "seat_unanswered")


def _rematch(asker: Asker, intent: intents.Rematch) -> None:
    table, _, seat = asker
    refuse_unless(table.phase is Phase.OVER or table.seating.evening.games, "not_now")
    refuse_unless(intent.terms in (None, table.header.terms), "stale")
    refuse_unless(not table.seating.seat(seat).again or rematch_needs_hurrying(table, seat), "stale")


def _start_game(asker: Asker, intent: intents.StartGame) -> None:
    header = asker.table.header
    players = len(header.seats) - len(asker.table.seating.vacancies())
    refuse_unless(intent.fill or players in GAMES[header.setup.game].seats, "too_few_players")


def _add_bot(asker: Asker, intent: intents.AddBot) -> None:
    table = asker.table
    setups.level_of(table.header.setup.game, intent.level, intent.rung)
    has_room = table.seating.vacancies() if intent.seat is None else intent.seat in seats_for_a_bot(table)
    refuse_unless(has_room, "no_free_seat")


def _change_setup(asker: Asker, intent: intents.ChangeSetup) -> None:
    table, seating = asker.table, asker.table.seating
    setup = setups.checked(intent.setup, table.header.place)
    staying = {number for number, _ in table.header.people} - set(seating.vacancies())
    refuse_unless(len(staying) <= setup.seats, "too_many_players", str(setup.seats))
    for player in seating.present.values():
        refuse_unless(setup.game in player.games or not player.is_bot, "bot_cannot_play", player.name)
        refuse_unless(setup.game in player.games, "unknown_game", setup.game)
    for number in staying if setup.turn_days and not table.slow else ():
        refuse_unless(number in seating.present, "not_here")
        check_slow(seating.present[number], table.services.limits)


def _clear_seat(asker: Asker, intent: intents.ClearSeat) -> None:
    refuse_unless(intent.seat != asker.seat and asker.table.occupant(intent.seat), "not_now")


def _stand_up(asker: Asker, intent: intents.StandUp) -> None:
    table = asker.table
    refuse_unless(asker.seat in (intent.seat, table.seating.creator), "not_creator")
    refuse_unless(intent.seat in table.seating.present, "not_here")
    refuse_unless(table.header.place == "host", "not_now")
    check_room_to_watch(table)


def _swap_seats(asker: Asker, intent: intents.SwapSeats) -> None:
    table, pair = asker.table, {intent.seat, intent.other}
    refuse_unless(intent.other_who in (None, table.occupant(intent.other)), "stale")
    refuse_unless(len(pair.intersection(range(len(table.header.seats)))) == 2, "not_now")
    refuse_unless(any(map(table.occupant, pair)), "not_now")


def _give_seat(asker: Asker, intent: intents.GiveSeat) -> None:
    table, number = asker.table, intent.seat
    if not (watcher := watcher_called(table, intent.watcher)):
        raise RefusalError("no_such_watcher")
    check_givable(table, number)
    check_seat(table, watcher, number)
    if needs_seat_vote(table, number, asker.seat):
        check_may_ask_about(table, watcher)


def watcher_called(table: TableState, speaker: str) -> Player | None:
    return next((watcher for watcher in table.seating.watchers if watcher.speaker == speaker), None)


def _hand_over(asker: Asker, intent: intents.HandOver) -> None:
    refuse_unless(intent.seat in asker.table.seating.present, "not_here")
    refuse_unless(intent.seat != asker.seat, "not_now")


def _set_head_start(asker: Asker, intent: intents.SetHeadStart) -> None:
    table, header = asker.table, asker.table.header
    refuse_unless(table.real_time and intent.seat in dict(header.people), "not_now")
    refuse_unless(0 <= intent.ms <= intents.MAX_HEAD_START_MS, "bad_setup", "ms")
    # Or a creator who was losing could make the game count for nothing.
    refuse_unless(table.phase in BETWEEN_GAMES or header.unrated or header.place == "solo", "not_now")
    refuse_unless(intent.seat not in table.seating.vacancies(), "not_here")


def _ready(asker: Asker, _intent: intents.Ready) -> None:
    refuse_unless(asker.seat in asker.match.interruptions.unready, "not_now")


def _pause(asker: Asker, intent: intents.Pause) -> None:
    """A solo player's app asks whenever a dialog covers the board, so there it is never refused."""
    table, interruptions = asker.table, asker.match.interruptions
    if table.header.place == "host":
        refuse_unless(not (intent.on and asker.seat in table.conceded), "conceded")
        refuse_unless(not table.slow, "not_now")
        refuse_unless(intent.on != (table.phase is Phase.PAUSED), "stale")
        alone = len(table.seating.present) == 1
        refuse_unless(not intent.on or alone or not interruptions.wait_to_pause(asker.seat), "too_often")


def _set_pace(asker: Asker, _intent: intents.SetPace) -> None:
    """In a race the pace is one of the terms."""
    table = asker.table
    being_dealt = table.phase is Phase.DEALING and table.header.place == "host"
    refuse_unless(not (table.real_time and (being_dealt or table.rated_game_in_play)), "not_now")


def _take_back(asker: Asker, _intent: intents.TakeBack) -> None:
    refuse_unless(asker.match.game.take_backs and not asker.table.header.setup.daily, "not_now")
    _may_ask_the_others(asker)
    refuse_unless(asker.match.progress.latest_turn(asker.seat) is not None, "nothing_to_take_back")


def _call_off(asker: Asker, _intent: intents.CallOff) -> None:
    refuse_unless(asker.table.header.place == "host" and not asker.table.header.setup.daily, "not_now")
    _may_ask_the_others(asker)


def _may_ask_the_others(asker: Asker) -> None:
    check_no_question(asker.table)
    refuse_unless(not asker.match.failed_requests.wait(asker.seat), "too_often")


def _call_clock(asker: Asker, _intent: intents.CallClock) -> None:
    refuse_unless(asker.match.slow_mover not in (None, asker.seat), "not_now")


def _say(asker: Asker, _intent: intents.Say) -> None:
    check_not_muted(asker.player, asker.table.services.date())


def _move(asker: Asker, intent: intents.GameIntent) -> None:
    refuse_unless(asker.table.phase is Phase.PLAYING or not isinstance(intent, intents.Play), "paused")


def _answering(kind: type[Any], *questions: str) -> Rule:
    def due(asker: Asker) -> list[int]:
        """The numbers of what this seat has yet to answer."""
        header = asker.table.header
        if "terms" in questions and asker.seat in asker.table.seating.undecided():
            return [header.terms]
        asked = header.question
        return [asked.number] if asked and asked.kind in questions and asker.seat in asked.waiting_for else []

    def candidates(asker: Asker) -> list[Any]:
        game_id = asker.table.header.id
        return [kind(number, allow, game_id=game_id) for number in due(asker) for allow in (True, False)]

    def check(asker: Asker, intent: intents.Answer) -> None:
        refuse_unless(intent.request in due(asker), "stale")

    return Rule("seated", _OPEN, candidates, check)


# The intents that each rule may offer


def _of_game(kind: type[Any], *choices: object) -> Callable[[Asker], list[Any]]:
    """One intent, or one for each value of its only field."""
    fields: list[tuple[object, ...]] = [(choice,) for choice in choices] or [()]
    return lambda asker: [kind(*values, game_id=asker.table.header.id) for values in fields]


def _about(table: TableState, number: int) -> dict[str, Any]:
    return {"seat": number, "game_id": table.header.id, "who": table.occupant(number)}


def _of_each_seat(kind: type[Any]) -> Callable[[Asker], list[Any]]:
    return lambda asker: [kind(**_about(asker.table, n)) for n in range(len(asker.table.header.seats))]


def _seats_to_take(asker: Asker) -> list[intents.TakeSeat]:
    return [intents.TakeSeat(**_about(asker.table, n)) for n in seats_to_take(asker.table, asker.player)]


def _rematches(asker: Asker) -> list[intents.Rematch]:
    return [intents.Rematch(asker.table.header.terms, game_id=asker.table.header.id)]


def _starts(asker: Asker) -> list[intents.StartGame]:
    fills = (False, True) if asker.table.seating.vacancies() else (False,)
    return [intents.StartGame(fill, game_id=asker.table.header.id) for fill in fills]


def _bots(asker: Asker) -> list[intents.AddBot]:
    table = asker.table
    return [intents.AddBot(table.header.setup.level, **_about(table, n)) for n in seats_for_a_bot(table)]


def _swaps(asker: Asker) -> Iterator[intents.SwapSeats]:
    table = asker.table
    for number, other in combinations(range(len(table.header.seats)), 2):
        yield intents.SwapSeats(other=other, other_who=table.occupant(other), **_about(table, number))


def _gifts(asker: Asker) -> Iterator[intents.GiveSeat]:
    table = asker.table
    speakers = dict.fromkeys(watcher.speaker for watcher in table.seating.watchers)
    for number in range(len(table.header.seats)) if speakers else ():
        if number not in table.seating.present:
            about = _about(table, number)
            yield from (intents.GiveSeat(watcher=speaker, **about) for speaker in speakers)


def _head_starts(asker: Asker) -> list[intents.SetHeadStart]:
    table = asker.table
    return [
        intents.SetHeadStart(ms=seat.head_start_ms, **_about(table, n)) for n, seat in table.header.people
    ]


_ALREADY_ASKING: dict[str, Reason] = {
    "entry": "seat_request_open",
    "seat": "seat_request_open",
    "take_back": "take_back_open",
    "call_off": "proposal_open",
}
_SETTLED = BETWEEN_GAMES | IN_PLAY
_OPEN = _SETTLED | {Phase.DEALING}

RULES: dict[type, Rule] = {
    intents.AnswerSeatRequest: _answering(intents.AnswerSeatRequest, "entry", "seat"),
    intents.AnswerTakeBack: _answering(intents.AnswerTakeBack, "take_back"),
    intents.AnswerProposal: _answering(intents.AnswerProposal, "call_off", "terms"),
    intents.Ready: Rule("seated", frozenset({Phase.READY_CHECK}), _of_game(intents.Ready), _ready),
    intents.Pause: Rule("seated", IN_PLAY, _of_game(intents.Pause, True, False), _pause),
    intents.TakeBack: Rule("playing", IN_PLAY, _of_game(intents.TakeBack), _take_back),
    intents.CallClock: Rule("playing", frozenset({Phase.PLAYING}), _of_game(intents.CallClock), _call_clock),
    intents.CallOff: Rule("playing", IN_PLAY, _of_game(intents.CallOff), _call_off),
    intents.Concede: Rule("playing", IN_PLAY, _of_game(intents.Concede)),
    intents.TakeSeat: Rule("watcher", _SETTLED, _seats_to_take, _take_seat),
    intents.Rematch: Rule("seated", BETWEEN_GAMES, _rematches, _rematch),
    intents.StartGame: Rule("creator", BETWEEN_GAMES, _starts, _start_game),
    intents.ChangeSetup: Rule(
        "creator",
        BETWEEN_GAMES,
        lambda asker: [intents.ChangeSetup(asker.table.seating.counted_setup)],
        _change_setup,
    ),
    intents.AddBot: Rule("creator", BETWEEN_GAMES, _bots, _add_bot),
    intents.ClearSeat: Rule("creator", BETWEEN_GAMES, _of_each_seat(intents.ClearSeat), _clear_seat),
    intents.SwapSeats: Rule("creator", BETWEEN_GAMES, _swaps, _swap_seats),
    intents.StandUp: Rule("seated", BETWEEN_GAMES, _of_each_seat(intents.StandUp), _stand_up),
    intents.GiveSeat: Rule("creator", _SETTLED, _gifts, _give_seat),
    intents.HandOver: Rule("creator", _SETTLED, _of_each_seat(intents.HandOver), _hand_over),
    intents.SetHeadStart: Rule("creator", _SETTLED, _head_starts, _set_head_start),
    intents.SetPace: Rule(
        "creator", _OPEN, lambda asker: [intents.SetPace(asker.table.header.setup.pace)], _set_pace
    ),
    intents.Say: Rule("anyone", _OPEN, lambda _: [intents.Say("")], _say),
    intents.LeaveTable: Rule("anyone", _OPEN, lambda _: [intents.LeaveTable()]),
}
_MOVES = Rule("playing", IN_PLAY, lambda _: (), _move)  # the game's view offers these
_AT_A_NIGHT = [
    _MOVES,
    *(
        RULES[kind]
        for kind in (intents.Ready, intents.Concede, intents.TakeSeat, intents.Say, intents.LeaveTable)
    ),
]
