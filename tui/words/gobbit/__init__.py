"""Gobb'It in words."""

from cardtable.bots.gobbit.drill import KEPT
from cardtable.rules.gobbit.events import Event
from cardtable.rules.gobbit.view import View
from cardtable.tui.words import N_, _
from cardtable.tui.words.game_words import GameWords, VariantLesson
from cardtable.tui.words.gobbit.drill import blurb as drill_blurb
from cardtable.tui.words.gobbit.names import KEYS
from cardtable.tui.words.gobbit.narration import narrate, prompt, standings, status
from cardtable.tui.words.gobbit.rules import crib, expert_tutorial, options, rulebook, summary, tutorial

WORDS = GameWords[View, Event](
    blurb=lambda: _("A race of reflexes: slap your prey before it gets away."),
    rules=rulebook,
    narrate=narrate,
    prompt=prompt,
    status=status,
    standings=standings,
    crib=crib,
    lesson=tutorial,
    variant=VariantLesson(N_("Expert variant"), expert_tutorial),
    options=options,
    summary=summary,
    keys=KEYS,
    switches=("auto_flip",),
    drill=drill_blurb,
    bests=KEPT,
)
