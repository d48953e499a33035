"""Opening a table: the game, the seats, the options and the bots, in one dialog."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS
from cardtable.net.client import Session
from cardtable.net.protocol.intents import Setup
from cardtable.rules import GAMES
from cardtable.rules.options import Option
from cardtable.tui.games import kit
from cardtable.tui.prefs.settings import for_solo
from cardtable.tui.screens.dialogs import Dialog
from cardtable.tui.widgets.form import Choice, Command, Field, Form, Toggle
from cardtable.tui.words import N_, _, level_name
from cardtable.tui.words.game_words import OptionWords
from cardtable.tui.words.games import WORDS, title_of

TURN_CLOCKS = (0, 15, 30, 60, 120)
USUAL_SEATS = 4


class NewTableDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open", N_("start"), priority=True)]

    def __init__(self, session: Session, game: str | None) -> None:
        super().__init__()
        self._session = session
        self._setup = self.app.settings.last_table or Setup("", USUAL_SEATS)
        wishes = (wish for wish in (game, self._setup.game, *session.games) if wish in session.games)
        self._change_game(next(wishes) or "")
        self._form = Form(self._fields())

    def heading(self) -> str:
        return _("New table")

    def contents(self) -> ComposeResult:
        yield self._form

    def draw(self) -> None:
        super().draw()
        self._form.show(self._fields())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Enter opens the table from any line, unless a list has dropped down."""
        return action != "open" or not isinstance(self.focused, OptionList)

    def action_open(self) -> None:
        setup, pace = self._setup, self.app.settings.pace
        self.app.change_settings(quietly=True, last_table=setup)
        setup = for_solo(setup, pace) if self._session.solo else replace(setup, pace=pace)
        self.close_and(partial(self._session.open_table, setup))

    def _fields(self) -> list[Field]:
        setup, solo = self._setup, self._session.solo
        game, words = GAMES[setup.game], WORDS[setup.game]
        titles = [(name, title_of(name)) for name in self._session.games]
        levels = [(level, level_name(level)) for level in LEVELS]
        option_words = words.options(setup)
        order = [*option_words, *(option.name for option in game.options)]
        options = sorted(game.options, key=lambda option: order.index(option.name))
        return [
            Command(
                "open",
                _("Start the game") if solo else _("Open the table"),
                self.action_open,
                note=words.blurb(),
            ),
            Choice("game", _("Game"), setup.game, titles, self._change_game, words.blurb()),
            *self._seat_fields(setup),
            Choice("level", _("Bots' level"), setup.level, levels, self._setting("level")),
            *(self._option_field(option, option_words.get(option.name)) for option in options),
            *([] if solo else self._hosted_fields(setup)),
        ]

    def _seat_fields(self, setup: Setup) -> list[Field]:
        seats = GAMES[setup.game].seats
        if self._session.solo:
            return [
                Choice(
                    "seats", _("Bots"), setup.seats, [(n, str(n - 1)) for n in seats], self._setting("seats")
                )
            ]
        note = _("You can also fill the empty seats with bots when you start.")
        bots = [(n, str(n)) for n in range(setup.seats)]
        return [
            Choice("seats", _("Seats"), setup.seats, [(n, str(n)) for n in seats], self._setting("seats")),
            Choice("bots", _("Bots"), setup.bots, bots, self._setting("bots"), note),
        ]

    def _option_field(self, option: Option, words: OptionWords | None) -> Field:
        def take(value: object) -> None:
            self._set(options={**self._setup.options, option.name: value})

        label, note, names = words or OptionWords(option.name)
        key, value = f"{self._setup.game} {option.name}", self._setup.options.get(option.name, option.default)
        if option.is_switch:
            return Toggle(key, label, bool(value), take, note)
        values = option.choices if value in option.choices else (*option.choices, value)
        return Choice(key, label, value, [(each, names.get(each, str(each))) for each in values], take, note)

    def _hosted_fields(self, setup: Setup) -> list[Field]:
        hidden = _("A private table is not listed: friends need its code.")
        fields: list[Field] = [
            Toggle("private", _("Private"), setup.private, self._setting("private"), hidden)
        ]
        if kit(setup.game).takes_turns:
            clocks = [
                (n, _("{n} s").format(n=n) if n else _("off"))
                for n in sorted({*TURN_CLOCKS, setup.turn_seconds})
            ]
            late = _("When the time is up, a bot finishes the turn.")
            fields.append(
                Choice(
                    "clock", _("Turn clock"), setup.turn_seconds, clocks, self._setting("turn_seconds"), late
                )
            )
        if ROSTERS[setup.game].coach:
            fields.append(Toggle("hints", _("Hints"), setup.hints, self._setting("hints")))
        return fields

    def _setting(self, name: str) -> Callable[[object], None]:
        return lambda value: self._set(**{name: value})

    def _change_game(self, game: str) -> None:
        if game != self._setup.game:
            seats = min(GAMES[game].seats, key=lambda seats: abs(seats - self._setup.seats))
            self._set(game=game, options={}, seats=seats, hints=False, turn_seconds=0)

    def _set(self, **changes: object) -> None:
        setup = replace(self._setup, **changes)
        self._setup = replace(setup, bots=min(setup.bots, setup.seats - 1))
        self.redraw()
