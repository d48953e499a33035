"""CuBirds, as the rest of the app knows it."""

from collections.abc import Callable, Sequence

from cardtable.net.protocol.intents import Fields, Setup
from cardtable.rules.cubirds import CUBIRDS
from cardtable.rules.cubirds.moves import Options
from cardtable.tui.cubirds.review import ReviewPage
from cardtable.tui.cubirds.screen import CuBirdsPage
from cardtable.tui.cubirds.teaching import lesson, rules
from cardtable.tui.games import Kit
from cardtable.tui.widgets.menu import Item, setting
from cardtable.tui.words import _


def _option_items(setup: Setup, change: Callable[[Fields], None]) -> Sequence[Item]:
    ways = {"one": _("one card"), "all": _("all of a species")}
    note = _("One card follows the French rules sheet; all of a species follows the publisher's rulebook.")
    lay: str = CUBIRDS.read_options(setup.options).lay
    return [setting(_("You lay"), lay, list(ways), lambda way: change({"lay": way}), ways.__getitem__, note)]


def _options_summary(options: Options) -> Sequence[str]:
    return [_("lay all of a species") if options.lay == "all" else _("lay one card")]


KIT = Kit(CuBirdsPage, rules, _option_items, _options_summary, lesson, review=ReviewPage)
