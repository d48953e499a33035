"""Words for what is chosen when a table is opened."""

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS
from cardtable.tui.words import _, level_name, ngettext
from cardtable.tui.words.table import strength


def turn_time(seconds: int, days: int) -> str:
    if days:
        other = ngettext("{n} day", "{n} days", days).format(n=days)  # another release's host may allow it
        return {1: _("a day"), 3: _("three days"), 7: _("a week")}.get(days, other)
    return _("{n} s").format(n=seconds) if seconds else _("off")


def rung_name(game: str, rung: int) -> str:
    """With the level that it is, if any."""
    ladder = ROSTERS[game].ladder
    step = strength(game, rung) if ladder.speeds_ms else _("level {n}").format(n=rung)
    return f"{step} · {level_name(name)}" if (name := ladder.bot(rung)) in LEVELS else step


def strength_note(game: str, rung: int, auto: bool) -> str:
    ladder = ROSTERS[game].ladder
    facts = {"speed": strength(game, rung), "n": rung, "top": len(ladder.rungs)}
    if auto and ladder.speeds_ms:
        note = _("It follows your results from game to game. For now, bots react in about {speed}.")
    elif auto:
        note = _("It follows your results from game to game. For now, bots play at level {n} of {top}.")
    elif ladder.speeds_ms:
        note = _("Bots react in about {speed}.")
    else:
        note = _("Level {n} of {top}.")
    return note.format(**facts)
