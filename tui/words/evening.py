"""Words for a table that outlasts its games: its score, its terms, what people did, and who is wanted."""

import math
import time
from collections.abc import Sequence

from rich.cells import cell_len

from cardtable.net.client import Session
from cardtable.net.client.news import Position
from cardtable.net.protocol.club_messages import RatingChange
from cardtable.net.protocol.intents import AnswerProposal, AnswerSeatRequest, AnswerTakeBack, StartGame
from cardtable.net.protocol.messages import PastGame, TableEvent, TableView, TakeBackRequest
from cardtable.tui.words import _, listed, ngettext
from cardtable.tui.words.games import WORDS, title_of
from cardtable.tui.words.spans import Line, Span, fitting, padded, shortened
from cardtable.tui.words.table import DAY, HOUR, MINUTE, seat_at, seat_question, strength, why_asked

SECONDS_SHOWN_FROM = 10 * MINUTE
MOST_WATCHERS_NAMED = 3


def options(table: TableView) -> list[str]:
    setup = table.setup
    words = WORDS[setup.game]
    hints = setup.hints and words.coach is not None
    facts = [*words.summary(setup), *[_("private")] * setup.private, *[_("hints")] * hints]
    facts += [_("listening pace")] * setup.listening
    if days := setup.turn_days:
        return [ngettext("{n} day a turn", "{n} days a turn", days).format(n=days), *facts]
    return facts + [_("{n} s a move").format(n=setup.turn_seconds)] * bool(setup.turn_seconds)


def score_in_brief(table: TableView, width: int) -> str:
    """Each player's wins, the best first, with as much of their names as there is room for."""
    if not table.score:
        return ""

    def first(count: int, letters: int) -> str:
        entries = [f"{line.name[:letters].rstrip()} {line.total}" for line in table.score[:count]]
        return "★ " + " ".join(entries + ["…"] * (count < len(table.score)))

    everyone = len(table.score)
    whole = "★ " + " · ".join(f"{line.name} {line.total}" for line in table.score)
    return fitting(width, whole, first(everyone, 8), *(first(count, 3) for count in range(everyone, 0, -1)))


def score_sheet(table: TableView, width: int, you: str) -> list[Line]:
    """A column of wins for each game that has been won. `you` is a name."""
    games = sorted({game for line in table.score for game in line.wins})
    heads = [*(title_of(game) for game in games if len(games) > 1), " ★"]
    name_width = max(width - sum(cell_len(head) + 1 for head in heads), 4)

    def row(name: str, cells: Sequence[object]) -> str:
        columns = (str(cell).rjust(cell_len(head) + 1) for cell, head in zip(cells, heads, strict=True))
        return padded(name, name_width) + "".join(columns)

    lines: list[Line] = [[Span(row("", heads), "dim")]]
    for line in table.score:
        wins = [*(line.wins.get(game, "·") for game in games if len(games) > 1), line.total]
        lines.append([Span(row(line.name, wins), "accent" if line.name == you else "text")])
    return lines


def score_heading(table: TableView) -> str:
    games = table.games_played
    return ngettext("After {n} game", "After {n} games", games).format(n=games)


def last_game(past: PastGame) -> str:
    if not past.winners:
        return _("Last game: {game}, with no winner.").format(game=title_of(past.game))
    names = shortened(listed([past.players[seat] for seat in past.winners]), 40)
    return _("Last game: {game}, won by {names}.").format(game=title_of(past.game), names=names)


def rating_terms(table: TableView) -> str:
    """Whether the game is rated, or why not."""
    if table.rated:
        return _("Rated game.")
    why = {
        "unwanted": _("Not rated: a friendly game."),
        "hints": _("Not rated, because of hints."),
        "take_back": _("Not rated: a move was taken back."),
        "head_start": _("Not rated: someone has a head start."),
        "seed": _("Not rated: the seed is known."),
        "daily": _("The deal of the day is not rated."),
        "too_few_people": _("Not rated: too few known players."),
        "same_profile": _("Not rated: one person has two seats."),
        "restart": _("Not rated: a restart cut a player off."),
        "guest": _("Not rated for you, as a guest."),
        "taken_over": _("Not rated for you: you came in late."),
        "absent": _("Not rated: dealt without a player."),
        "called_off": _("Not rated: the game was called off."),
        "too_short": _("Too short for any rating to rise."),
    }
    return why.get(table.unrated, _("Not rated.")) if table.unrated else ""


def rating_change(change: RatingChange) -> list[Span]:
    """The new rating and its change. A provisional one has a question mark."""
    gain = change.after - change.before
    return [
        Span(f"{change.after}{'?' * change.provisional} "),
        Span(f"{'▲' if gain > 0 else '▼'}{abs(gain)}" if gain else "=", bold=True),
    ]


def auto_standing(table: TableView) -> str:
    rung = next((seat.rung for seat in table.seats if seat and seat.auto), None)
    if rung is None:
        return ""
    game, coming = table.setup.game, table.next_rung if table.status == "over" else None
    if coming is None:
        sentence = _("Auto bots: {level}.")
    elif coming == rung:
        sentence = _("Auto bots: still {level}.")
    else:
        sentence = _("Auto bots step up: {level}.") if coming > rung else _("Auto bots step down: {level}.")
    return sentence.format(level=strength(game, coming or rung, on_scale=True))


def terms(table: TableView) -> list[str]:
    """What everyone should know of the game that is played."""
    head_starts = [
        _("{name} has a head start of {n} ms.").format(name=seat.name, n=seat.head_start_ms)
        for seat in table.seats
        if seat and seat.head_start_ms
    ]
    return [sentence for sentence in (rating_terms(table), auto_standing(table), *head_starts) if sentence]


def table_event(event: TableEvent) -> str:
    sentences = {
        "conceded": _("{name} concedes."),
        "took_back": _("{name} takes a move back."),
        "paused": _("{name} pauses the game."),
        "resumed": _("{name} ends the pause."),
        "gave_seat": _("{name} gives a seat to {to}."),
        "handed_over": _("{name} hands the table over to {to}."),
        "called_clock": _("{name} calls the clock on {to}."),
        "called_off": _("The game is called off, as {name} asked."),
    }
    unknown = _("{name} changes something at the table.")
    return sentences.get(event.deed, unknown).format(name=event.name, to=event.to)


def name_at(table: TableView, number: int | None) -> str:
    seat = seat_at(table, number)
    return seat.name if seat else "…"


def names_at(table: TableView, numbers: Sequence[int]) -> str:
    return shortened(listed([name_at(table, number) for number in numbers]), 40)


def take_back_question(request: TakeBackRequest, table: TableView) -> str:
    return _("{name} asks to take a move back").format(name=shortened(name_at(table, request.seat), 14))


def for_you(table: TableView) -> list[str]:
    """Why this player is only watching, or is being asked."""
    reasons = []
    if table.lost_seat is not None:
        lost = _("{name} was given your seat. You can play in the next game.")
        reasons.append(lost.format(name=name_at(table, table.lost_seat)))
    if (request := table.seat_request) and table.offered(AnswerSeatRequest):
        reasons.append(why_asked(request, table))
    if (take_back := table.take_back) and table.offered(AnswerTakeBack):
        cost = _("The game would go back to {name}'s last turn.").format(name=name_at(table, take_back.seat))
        reasons.append(cost + (" " + _("It would no longer be rated.")) * table.rated)
    if asked_to(table, "call_off"):
        reasons.append(_("It would end with no winner, and no rating would change."))
    return reasons


def asked_to(table: TableView, kind: str) -> bool:
    """Whether this player has yet to answer a proposal of that kind."""
    return bool(table.proposal and table.proposal.kind == kind and table.offered(AnswerProposal))


def new_terms(table: TableView) -> str:
    """The terms of the next game, for a player who has yet to agree to them."""
    if not asked_to(table, "terms"):
        return ""
    facts = [title_of(table.setup.game), *options(table), _("rated") if table.rated else _("not rated")]
    return _("New terms: {terms}.").format(terms=", ".join(facts))


def explanations(table: TableView) -> list[str]:
    """The sentences that are each worth a line in the log when they first hold."""
    is_told = table.you is not None and table.you == table.creator
    latecomers = table.watchers[:MOST_WATCHERS_NAMED] if is_told else ()
    watching = [_("{name} is watching.").format(name=name) for name in latecomers]
    asking = [waiting_for_others(table) or ""] * bool(table.setup.turn_days)
    return [*terms(table), *watching, *for_you(table), *filter(None, asking)]


def waiting_for_others(table: TableView) -> str | None:
    """The prompt while this player waits for the others' answer, or has conceded."""
    if table.seat_request and table.seat_request.yours:
        return _("Asking the players whether you may sit down…")
    if (gift := table.seat_request) and table.you is not None and gift.given_by == table.you:
        text = _("Asking {names} to let {name} have the seat…")
        return text.format(names=names_at(table, gift.waiting_for), name=shortened(gift.name, 14))
    if (proposal := table.proposal) and table.you not in proposal.waiting_for:
        names = names_at(table, proposal.waiting_for)
        if proposal.kind == "terms":
            return _("Waiting for {names} to agree to the new terms…").format(names=names)
        if table.you is not None and proposal.seat == table.you:
            return _("Asking {names} to call the game off…").format(names=names)
    if table.take_back and table.take_back.seat == table.you:
        return _("Asking {names} to let you take it back…").format(
            names=names_at(table, table.take_back.waiting_for)
        )
    if table.status == "playing" and has_conceded(table):
        return _("You have conceded: a bot plays your seat.")
    return None


def question(table: TableView) -> str | None:
    """What this player has been asked, and has yet to answer."""
    if (request := table.seat_request) and table.offered(AnswerSeatRequest):
        return seat_question(request, table)
    if (take_back := table.take_back) and table.offered(AnswerTakeBack):
        return take_back_question(take_back, table)
    if table.proposal and asked_to(table, "call_off"):
        name = shortened(name_at(table, table.proposal.seat), 14)
        return _("{name} asks to call the game off").format(name=name)
    return _("Will you play on the new terms?") if asked_to(table, "terms") else None


def clock_is_called(table: TableView, position: Position[object, object] | None) -> bool:
    """Whether this player's turn is timed because a rival has called the clock."""
    timed = position and position.deadline and position.turn == table.you
    return bool(timed and not (table.setup.turn_seconds or table.setup.turn_days))


def cost_of_running_out(table: TableView) -> list[str]:
    """An unrated game's own clock only hurries."""
    strict = table.rated or not table.setup.turn_seconds
    return [_("The third turn in a row that runs out concedes.")] * strict


def undecided(table: TableView) -> list[int]:
    """The people who have yet to ask for the next game."""
    return [
        number
        for number, seat in enumerate(table.seats)
        if seat and not (seat.bot or seat.wants_rematch or (seat.away and seat.covered))
    ]


def only_you_are_awaited(table: TableView) -> bool:
    return undecided(table) == [table.you] and any(seat and seat.wants_rematch for seat in table.seats)


def advice(table: TableView, again: bool) -> str:
    """The prompt before a deal. `again` is whether a game has been played here."""
    if table.seat_request and question(table):
        return why_asked(table.seat_request, table)
    if waiting := new_terms(table) or waiting_for_others(table):
        return waiting
    if table.you is None:
        return _("You are watching.")
    if again and table.you not in undecided(table):
        return _("Waiting for {names}…").format(names=names_at(table, undecided(table)))
    if again:
        keen = [number for number, seat in enumerate(table.seats) if seat and seat.wants_rematch]
        return (
            _("Ready for another: {names}.").format(names=names_at(table, keen))
            if keen
            else _("Another game?")
        )
    if table.setup.turn_days:
        return _("You can leave: your seat is kept, and the game starts once it is full.")
    if table.offered(StartGame):
        return _("Start when your friends are here, or play with bots.")
    return _("Waiting for {name} to start the game.").format(name=name_at(table, table.creator))


def call(session: Session, takes_turns: bool) -> str | None:
    """Why this player is wanted at their table now, if they are."""
    table, position = session.table, session.position
    if table is None or table.you is None or session.solo:
        return None
    if asked := question(table):
        return asked
    if table.status != "playing":
        if only_you_are_awaited(table):
            return _("The others are ready to play again")
        full = table.status == "waiting" and all(table.seats) and not table.games_played
        return _("Table {code} is full").format(code=table.code) if full else None
    if table.paused:
        return None
    if table.you in table.unready or table.countdown_ms is not None:
        return _("{game} is about to begin").format(game=title_of(table.setup.game))
    if clock_is_called(table, position):
        return _("Your clock has been called")
    yours = position and position.turn == table.you and not (position.outcome or has_conceded(table))
    return _("It is your turn") if takes_turns and yours else None


def is_in_live_game(table: TableView) -> bool:
    """Whether the player is in a game that would not wait for them."""
    return is_playing(table) and not table.setup.turn_days


def is_playing(table: TableView) -> bool:
    """Whether this player has a part in a game that is not over."""
    return table.status == "playing" and table.you is not None and not has_conceded(table)


def has_conceded(table: TableView) -> bool:
    seat = seat_at(table, table.you)
    return bool(seat and seat.conceded)


def seconds_until(moment: float) -> int:
    return max(0, math.ceil(moment - time.monotonic()))


def time_left(seconds: int) -> str:
    if seconds >= DAY:
        return _("{days} d {hours} h").format(days=seconds // DAY, hours=seconds % DAY // HOUR)
    if seconds >= HOUR:
        return _("{hours} h {minutes} min").format(hours=seconds // HOUR, minutes=seconds % HOUR // MINUTE)
    if seconds > SECONDS_SHOWN_FROM:
        return _("{n} min").format(n=seconds // MINUTE)
    return _("{n} s").format(n=seconds)


def cost_of_leaving(table: TableView, solo: bool) -> str:
    if solo or table.setup.daily:
        return _("The game is saved. You can continue it from the menu.")
    loss = _("Whoever goes first and stays away loses, even in a pause.")
    if table.rated:
        return f"{_('Rated game.')} {loss}\n" + _("A bot plays your seat until you come back.")
    return f"{loss}\n" + _("A bot will play for you. You can come back, unless your seat is given away.")


def cost_of_conceding(table: TableView) -> str:
    loss = _("You lose to everyone who is still in this game.")
    then = (
        _("You are still in the next round.") if table.night else _("You stay at the table for the next one.")
    )
    return " ".join([*[_("Rated game.")] * table.rated, loss, then])


def cost_of_standing_up(table: TableView) -> str:
    """For the table's creator, whose role goes with their seat."""
    others = [seat for n, seat in enumerate(table.seats) if seat and not seat.bot and n != table.you]
    if not others:
        return _("The table goes to whoever sits down next. Until then, nobody can change it or deal.")
    heir = min(others, key=lambda seat: (seat.away, not seat.away and seat.visiting_bot))
    text = _(
        "The table goes to {name}, who will choose its game and deal. Sitting down does not get it back."
    )
    return text.format(name=heir.name)


def cost_of_calling_off() -> str:
    return _("If the others agree, the game ends with no winner, and no rating changes.")
