"""How everyone did in a round."""

from collections.abc import Sequence

from cardtable.net.client.news import Position
from cardtable.rules.gobbit.events import Event, RoundWon
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import _, pgettext
from cardtable.tui.words.game_words import Viewer
from cardtable.tui.words.spans import Line, Span, padded

NAME_WIDTH = 17
COLUMN_WIDTH = 9


def tally_lines(position: Position[View, Event], viewer: Viewer) -> list[Line]:
    scores, tallies = position.view.scores, position.race.tallies if position.race else None
    if not tallies:
        return []

    def row(first: str, cells: Sequence[object]) -> str:
        return padded(first, NAME_WIDTH) + "".join(f"{cell:>{COLUMN_WIDTH}}" for cell in cells)

    def time(ms: int | None) -> str:
        return "–" if ms is None else _("{n} ms").format(n=ms)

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
        tally = tallies[seat]
        cells = (
            scores[seat],
            time(tally.median_ms),
            time(tally.best_ms),
            tally.catches,
            tally.escapes,
            tally.errors,
        )
        lines.append(
            [Span(row(viewer.name(seat), cells), "accent" if scores[seat] == max(scores) else "text")]
        )
    return lines


def standings(position: Position[View, Event], viewer: Viewer) -> list[Line]:
    target = position.view.options.target
    lines = [_("First to {n} points.").format(n=target)] * (target > 1)
    if won := next((event for event in reversed(position.events) if isinstance(event, RoundWon)), None):
        how = _("Most cards after 60 quiet flips") if won.stalled else _("Last with cards")
        lines.append(_("{how}: 1 point, +{n} for chameleons.").format(how=how, n=won.points - 1))
    return [[Span(" ".join(lines))], *tally_lines(position, viewer)]
