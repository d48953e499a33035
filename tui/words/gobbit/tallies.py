"""How everyone did in a round."""

from collections.abc import Sequence

from cardtable.net.client.news import Position
from cardtable.net.protocol.messages import SeatTally
from cardtable.rules.gobbit.events import Event, RoundWon
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _, pgettext
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.gobbit.narration import milliseconds
from cardtable.tui.words.spans import Line, Span, padded

LEAST_NAME_WIDTH, MOST_NAME_WIDTH = 9, 17
COLUMN_WIDTH = 9
_SCORE, _MEDIAN, _BEST, _CATCHES, _ESCAPES, _ERRORS = range(6)
_BY_IMPORTANCE = (_SCORE, _MEDIAN, _ERRORS, _CATCHES, _BEST, _ESCAPES)


def tally_lines(position: Position[View, Event], viewer: Viewer, width: int) -> list[Line]:
    """With as many columns as fit."""
    scores, tallies = position.view.scores, position.race.tallies if position.race else None
    if not tallies:
        return []
    columns = sorted(_BY_IMPORTANCE[: (width - LEAST_NAME_WIDTH) // COLUMN_WIDTH])
    name_width = min(width - len(columns) * COLUMN_WIDTH, MOST_NAME_WIDTH)

    def row(first: str, cells: Sequence[object]) -> str:
        return padded(first, name_width) + "".join(f"{cells[n]:>{COLUMN_WIDTH}}" for n in columns)

    heads = [
        pgettext("8 letters", "Score"),
        pgettext("8 letters", "Median"),
        pgettext("8 letters", "Best"),
        pgettext("8 letters", "Catches"),
        pgettext("8 letters", "Escapes"),
        pgettext("8 letters", "Errors"),
    ]
    lines: list[Line] = [[Span(row("", heads), "dim")]]
    for seat in sorted(range(len(tallies)), key=lambda seat: -scores[seat]):
        text = row(viewer.name(seat), _cells(scores[seat], tallies[seat]))
        lines.append([Span(text, "accent" if scores[seat] == max(scores) else "text")])
    return lines


def standings(position: Position[View, Event], viewer: Viewer, width: int = 72) -> list[Line]:
    target = position.view.options.target
    lines = [_("First to {n} points.").format(n=target)] * (target > 1)
    if won := next((event for event in reversed(position.events) if isinstance(event, RoundWon)), None):
        how = _("Most cards after 60 quiet flips") if won.stalled else _("Last with cards")
        lines.append(_("{how}: 1 point, +{n} for chameleons.").format(how=how, n=won.points - 1))
    return [[Span(" ".join(lines))], *tally_lines(position, viewer, width)]


def _cells(score: int, tally: SeatTally) -> Sequence[object]:
    median, best = (milliseconds(ms) or "–" for ms in (tally.median_ms, tally.best_ms))
    return score, median, best, tally.catches, tally.escapes, tally.errors
