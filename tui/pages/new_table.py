"""Opening a table: the game, the seats, the options and the bots, in one dialog."""

from collections.abc import Sequence

from msgspec.structs import replace

from cardtable.bots.kinds import LEVELS
from cardtable.net.protocol.intents import OpenTable, Pace, Setup
from cardtable.rules import GAMES
from cardtable.tui.games import TITLES, kit
from cardtable.tui.pages.dialogs import MenuDialog
from cardtable.tui.pages.home import blurb
from cardtable.tui.widgets.bars import Action
from cardtable.tui.widgets.menu import Item, setting
from cardtable.tui.words import _, level_name, on_or_off

TURN_CLOCKS = (0, 15, 30, 60, 120)
USUAL_SEATS = 4


class NewTableDialog(MenuDialog):
    note_lines = 2

    def __init__(self, game: str | None = None) -> None:
        super().__init__()
        self._setup = self.cardtable.settings.last_table or Setup(next(iter(TITLES)), USUAL_SEATS)
        self._change_game(game or self._setup.game)

    def heading(self) -> str:
        return _("New table")

    def items(self) -> Sequence[Item]:
        setup, solo = self._setup, self.session.solo
        seats = GAMES[setup.game].seats
        items = [
            Item(
                _("Start the game") if solo else _("Open the table"),
                self.then(self._open),
                note=blurb(setup.game),
            ),
            setting(
                _("Game"), setup.game, list(TITLES), self._change_game, TITLES.__getitem__, blurb(setup.game)
            ),
        ]
        if solo:
            items.append(
                setting(_("Bots"), setup.seats, seats, lambda n: self._set(seats=n), lambda n: str(n - 1))
            )
        else:
            note = _("You can also fill the empty seats with bots when you start.")
            items.append(setting(_("Seats"), setup.seats, seats, lambda n: self._set(seats=n)))
            items.append(
                setting(_("Bots"), setup.bots, range(setup.seats), lambda n: self._set(bots=n), note=note)
            )
        items.append(
            setting(_("Bots' level"), setup.level, LEVELS, lambda level: self._set(level=level), level_name)
        )
        items += kit(setup.game).option_items(
            setup, lambda options: self._set(options={**setup.options, **options})
        )
        return items if solo else [*items, *self._hosted_items(setup)]

    def actions(self) -> list[Action]:
        """Enter opens the table from any line."""
        others = [action for action in super().actions() if action.cap != _("Enter") or not action.label]
        return [Action(("enter",), self.then(self._open), _("start"), _("Enter")), *others]

    def _hosted_items(self, setup: Setup) -> list[Item]:
        def clock(seconds: int) -> str:
            return _("{n} s").format(n=seconds) if seconds else _("off")

        both = (False, True)
        hidden = _("A private table is not listed: friends need its code.")
        late = _("When the time is up, a bot finishes the turn.")
        items = [
            setting(_("Private"), setup.private, both, lambda on: self._set(private=on), on_or_off, hidden)
        ]
        if kit(setup.game).takes_turns:
            items += [
                setting(
                    _("Turn clock"),
                    setup.turn_seconds,
                    TURN_CLOCKS,
                    lambda s: self._set(turn_seconds=s),
                    clock,
                    late,
                ),
                setting(_("Hints"), setup.hints, both, lambda on: self._set(hints=on), on_or_off),
            ]
        return items

    def _change_game(self, game: str) -> None:
        if game != self._setup.game:
            seats = min(self._setup.seats, GAMES[game].seats[-1])
            self._set(game=game, options={}, seats=seats, hints=False, turn_seconds=0)

    def _set(self, **changes: object) -> None:
        setup = replace(self._setup, **changes)
        self._setup = replace(setup, bots=min(setup.bots, setup.seats - 1))

    def _open(self) -> None:
        self.cardtable.change_settings(quietly=True, last_table=self._setup)
        setup, pace = self._setup, self.cardtable.settings.pace
        self.session.send(
            OpenTable(for_solo(setup, pace) if self.session.solo else replace(setup, pace=pace))
        )


def for_solo(setup: Setup, pace: Pace) -> Setup:
    return replace(setup, bots=setup.seats - 1, hints=True, private=False, turn_seconds=0, pace=pace)
