"""CuBirds in words."""

from cardtable.rules.cubirds.events import Event
from cardtable.rules.cubirds.moves import Lay
from cardtable.rules.cubirds.view import View
from cardtable.tui.words import N_, _
from cardtable.tui.words.cubirds.names import describe
from cardtable.tui.words.cubirds.narration import narrate, prompt, standings, status
from cardtable.tui.words.cubirds.rules import crib, options, rulebook, summary, tutorial
from cardtable.tui.words.game_words import CoachWords, GameWords, Key


def _coach() -> CoachWords:
    # Here rather than above, since they load the bots.
    from cardtable.tui.words.cubirds.hints import plan_of
    from cardtable.tui.words.cubirds.mistakes import lesson, why_better

    return CoachWords(describe, plan_of, why_better, lesson, opens_turn=lambda move: isinstance(move, Lay))


WORDS = GameWords[View, Event](
    blurb=lambda: _("Turns and tactics: capture birds, and gather them into flocks."),
    rules=rulebook,
    narrate=narrate,
    prompt=prompt,
    status=status,
    standings=standings,
    crib=crib,
    lesson=tutorial,
    coach=_coach,
    options=options,
    summary=summary,
    keys={
        "draw": Key("d", N_("Draw two cards")),
        "flock": Key("f", N_("Make a flock")),
        "decline": Key("n", N_("No draw, or no flock")),
        "hint": Key("h", N_("Hint")),
        "discards": Key("x", N_("See the discards")),
    },
)
