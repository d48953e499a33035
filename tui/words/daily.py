"""The deal of the day, and how a try at it ended."""

from datetime import date

from cardtable.net.client.daily_ending import DailyEnding
from cardtable.net.client.daily_tries import TriesError
from cardtable.net.daily import GAME, Score
from cardtable.net.protocol.daily import DailyResult
from cardtable.net.text import plain
from cardtable.tui.words import _, ngettext, notices, pgettext
from cardtable.tui.words.games import title_of
from cardtable.tui.words.lobby import time_in_words


def title() -> str:
    return _("Deal of the day")


def blurb() -> str:
    return _("The same {game} deal for everyone today. One try, and no hints.").format(game=title_of(GAME))


def hosts_blurb() -> str:
    text = _("The same {game} deal for everyone at this host today. One try, and no hints.")
    return text.format(game=title_of(GAME))


def next_deal(seconds: int) -> str:
    return _("The next deal is in {time}.").format(time=time_in_words(seconds))


def board_line(result: DailyResult) -> str:
    name = plain(result.name) + f" ({_('you')})" * result.yours
    facts = _facts(Score(result.ending == "won", result.turns, result.accuracy))
    if result.ending == "conceded":
        facts = [pgettext("of a player", "conceded")]
    return f"{result.rank}. " + _("{name}: {text}").format(name=name, text=", ".join(facts))


def trouble(error: TriesError) -> str:
    advice = _("Cannot use {path}: {why}. Deleting it starts your run of days afresh.")
    return advice.format(path=error.path, why=error.why)


def summary(ending: DailyEnding) -> list[str]:
    """Of an ending that is settled: the result, the accuracy and the run."""
    run = ngettext("Your run: {n} day.", "Your run: {n} days in a row.", ending.run).format(n=ending.run)
    run += " " + _("Each day brings a new deal.")
    if not (score := ending.score):
        assert ending.failure
        return [notices.refusal(ending.failure.reason, ending.failure.detail), run]
    if score.won:
        result = ngettext("You won, in {n} turn.", "You won, in {n} turns.", score.turns)
    else:
        result = ngettext("You lost, after {n} turn.", "You lost, after {n} turns.", score.turns)
    accuracy = _("Accuracy: the coach found no fault in {n}% of your moves.").format(n=score.accuracy)
    return [result.format(n=score.turns), *[accuracy] * (score.accuracy is not None), run]


def share_line(day: date, score: Score, run: int) -> str:
    """It names no bird and no move."""
    facts = [*_facts(score), ngettext("{n}-day run", "{n}-day run", run).format(n=run)]
    return _("{game} daily {day}: {facts}").format(game=title_of(GAME), day=day, facts=", ".join(facts))


def _facts(score: Score) -> list[str]:
    won = ngettext("won in {n} turn", "won in {n} turns", score.turns).format(n=score.turns)
    accuracy = [_("{n}% accuracy").format(n=score.accuracy)] * (score.accuracy is not None)
    return [won if score.won else pgettext("of a player", "lost"), *accuracy]
