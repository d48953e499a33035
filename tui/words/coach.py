"""What the coach says of a move, in a review or a puzzle."""

from collections import defaultdict

from cardtable.net.client.study import SMALLEST_COST, Moment, Study, Verdict
from cardtable.net.protocol.coaching import NoPuzzle
from cardtable.net.text import MAX_NAME_CHARS, cut
from cardtable.tui.words import _, listed, ngettext
from cardtable.tui.words.game_words import CoachWords, Viewer
from cardtable.tui.words.games import WORDS
from cardtable.tui.words.spans import Line, Span

METER_WIDTH = 20
MOST_TURNS_NAMED = 3


def coach_words(game: str) -> CoachWords:
    words = WORDS[game].coach
    assert words, f"{game} has no coach"
    return words()


def shown_name(name: str) -> str:
    """A record may come from anywhere."""
    return cut(name, MAX_NAME_CHARS) or "?"


def percent(chance: float) -> str:
    return _("{n}%").format(n=round(100 * chance))


def turn_name(moment: Moment) -> str:
    return _("Turn {n}").format(n=moment.turn)


def loss(verdict: Verdict) -> str:
    """As the two rounded chances differ, so that the figures add up."""
    return "-" + percent((round(100 * verdict.best_chance) - round(100 * verdict.played_chance)) / 100)


def comparison(game: str, verdict: Verdict) -> list[Line]:
    """The move played, and any better one, each with its chance of winning."""
    describe = coach_words(game).describe
    played = _("You played: {move} ({chance})")
    played = played.format(move=describe(verdict.played), chance=percent(verdict.played_chance))
    if verdict.better is None:
        return [[Span(played)]]
    better = _("Better: {move} ({chance})")
    better = better.format(move=describe(verdict.better), chance=percent(verdict.best_chance))
    return [[Span(played, "bad")], [Span(better, "good")]]


def why(game: str, verdict: Verdict, view: object, viewer: Viewer) -> str:
    """`view` is the one in which the move was played."""
    if verdict.better is None:
        return _("No other move was clearly better.")
    return coach_words(game).why_better(view, verdict.played, verdict.better, verdict.reason, viewer)


def solution(game: str, answer: object, view: object, viewer: Viewer) -> str:
    """What the move that solved a puzzle does."""
    return coach_words(game).plan(view, answer, viewer)


def solved_with(game: str, answer: object, in_the_game: object) -> str:
    describe = coach_words(game).describe
    sentence = _("You played: {answer}. In the game: {mistake}.")
    return sentence.format(answer=describe(answer), mistake=describe(in_the_game))


def lesson(study: Study) -> str:
    """The kind of mistake that cost most over the game, with its costliest turns. Empty if none cost much."""
    name, kinds = coach_words(study.record.game).lesson, defaultdict[str, list[Moment]](list)
    for moment in sorted(study.moments, key=lambda moment: -moment.verdict.cost):
        played, better, reason, *_chances = moment.verdict
        if better is not None and moment.verdict.cost >= SMALLEST_COST:
            kinds[name(study.view(moment), played, better, reason)].append(moment)
    if not kinds:
        return ""
    advice = max(kinds, key=lambda advice: sum(moment.verdict.cost for moment in kinds[advice]))
    turns = sorted({moment.turn for moment in kinds[advice][:MOST_TURNS_NAMED]})
    sentence = ngettext("Lesson: {advice} (turn {turns}).", "Lesson: {advice} (turns {turns}).", len(turns))
    return sentence.format(advice=advice, turns=listed([*map(str, turns)]))


def chances(verdict: Verdict) -> list[str]:
    """The longest first."""
    both = {"played": percent(verdict.played_chance), "best": percent(verdict.best_chance)}
    if verdict.better is None:
        return [_("{played} to win after your move").format(**both)]
    return [
        _("{played} to win after your move, {best} after the better one").format(**both),
        _("{played} to win instead of {best}").format(**both),
    ]


def judging(done: int, total: int) -> str:
    return _("Judging your moves: {n} of {total}").format(n=done, total=total)


def meter(done: int, total: int) -> Line:
    filled = min(METER_WIDTH * done // max(total, 1), METER_WIDTH)
    return [Span("█" * filled, "accent"), Span("░" * (METER_WIDTH - filled), "frame")]


def praise(study: Study) -> str:
    """For a review without a turning point."""
    return _("No move of yours cost even 1%.") if study.moments else _("You made no move in this game.")


def no_puzzle(news: NoPuzzle) -> list[str]:
    if news.unreviewed:
        return [_("No clear mistake in those games. Older ones may have some.")]
    if news.next_in_seconds is not None:
        return [_("No puzzle is waiting."), _comes_back(news.next_in_seconds)]
    return [_("No puzzle is waiting."), _("Finish a game, and your clear mistakes in it come back here.")]


def _comes_back(seconds: int) -> str:
    minutes, hours, days = (max(1, round(seconds / unit)) for unit in (60, 3600, 86_400))
    if minutes < 60:
        text, n = (
            ngettext("One comes back in {n} minute.", "One comes back in {n} minutes.", minutes),
            minutes,
        )
    elif hours < 24:
        text, n = ngettext("One comes back in {n} hour.", "One comes back in {n} hours.", hours), hours
    else:
        text, n = ngettext("One comes back in {n} day.", "One comes back in {n} days.", days), days
    return text.format(n=n)
