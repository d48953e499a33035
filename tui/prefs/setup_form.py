"""A table's setup as the rows of a form."""

from collections.abc import Callable

from msgspec.structs import replace

from cardtable.bots import ROSTERS
from cardtable.bots.kinds import LEVELS
from cardtable.net.client import Session
from cardtable.net.protocol.intents import TURN_DAYS, Setup
from cardtable.net.table.play import match_type
from cardtable.rules import GAMES
from cardtable.rules.options import Option
from cardtable.tui.prefs.fields import Choice, Field, Toggle
from cardtable.tui.words import _, level_name
from cardtable.tui.words import table as words
from cardtable.tui.words.game_words import OptionWords
from cardtable.tui.words.games import WORDS, title_of

FIRST_TABLE = Setup("", seats=4, auto=True)
TURN_CLOCKS = (0, 15, 30, 60, 120)
_OF_ONE_GAME = ("rung", "hints", "turn_seconds", "turn_days")


class SetupForm:
    def __init__(
        self, session: Session, setup: Setup, changed: Callable[[], object], people: int = 1
    ) -> None:
        """`people` have their seats already."""
        self._session, self._changed, self._people = session, changed, people
        # Alone, nobody else can need it, so it is there only to be turned off.
        self._offers_listening = setup.listening or not session.solo
        self._offers_days = session.welcome.recognised and not session.solo
        self._setup = setup if self._offers_days else replace(setup, turn_days=0)

    @property
    def setup(self) -> Setup:
        """The setup as it stands. Its level is the one nearest to its rung."""
        setup = self._setup
        return replace(setup, level=ROSTERS[setup.game].ladder.nearest_level(self._rung))

    def fields(self) -> list[Field]:
        setup = self.setup
        game_words = WORDS[setup.game]
        titles = [(name, title_of(name)) for name in self._session.games]
        option_words, options = game_words.options(setup), GAMES[setup.game].options
        order = [*option_words, *(option.name for option in options)]
        return [
            Choice("game", _("Game"), setup.game, titles, self.change_game, game_words.blurb()),
            *self._seat_fields(setup),
            *self._strength_fields(setup),
            *(
                self._option_field(option, option_words.get(option.name))
                for option in sorted(options, key=lambda option: order.index(option.name))
            ),
            *([] if self._session.solo else self._hosted_fields(setup)),
            *self._listening_field(setup),
        ]

    def change_game(self, game: str) -> None:
        if game != self._setup.game:
            seats = min(GAMES[game].seats, key=lambda seats: abs(seats - self._setup.seats))
            plain = {name: getattr(FIRST_TABLE, name) for name in _OF_ONE_GAME}
            self._set(game=game, seats=seats, options=dict(GAMES[game].short_game), **plain)

    @property
    def _rung(self) -> int:
        setup = self._setup
        if setup.auto:
            return self._auto_rung
        return setup.rung or ROSTERS[setup.game].ladder.rung_of(setup.level)

    @property
    def _auto_rung(self) -> int:
        game, profile = self._setup.game, self._session.club.profile
        known = (
            (stats.rung for stats in profile.games if stats.game == game) if profile and profile.yours else ()
        )
        ladder = ROSTERS[game].ladder
        return max(1, min(next(iter(known), None) or ladder.first, len(ladder.rungs)))

    def _seat_fields(self, setup: Setup) -> list[Field]:
        seats = [n for n in GAMES[setup.game].seats if n >= min(self._people, setup.seats)]
        if self._session.solo:
            bots = [(n, str(n - 1)) for n in seats]
            return [Choice("seats", _("Bots"), setup.seats, bots, self._setting("seats"))]
        note = _("You can also fill the empty seats with bots when you start.")
        bots = [(n, str(n)) for n in range(self._most_bots(setup) + 1)]
        return [
            Choice("seats", _("Seats"), setup.seats, [(n, str(n)) for n in seats], self._setting("seats")),
            Choice("bots", _("Bots"), setup.bots, bots, self._setting("bots"), note),
        ]

    def _strength_fields(self, setup: Setup) -> list[Field]:
        game, ladder = setup.game, ROSTERS[setup.game].ladder
        ways: list[tuple[object, str]] = [(level, level_name(level)) for level in LEVELS]
        ways.insert(0, ("auto", _("auto · {level}").format(level=words.strength(game, self._auto_rung))))
        if len(ladder.rungs) > len(LEVELS):
            ways.append(("rung", _("by speed") if ladder.speeds_ms else _("finer steps")))
        way = "auto" if setup.auto else "rung" if setup.rung else setup.level
        note = words.strength_note(game, self._rung, setup.auto)
        fields: list[Field] = [Choice("level", _("Bots' level"), way, ways, self._take_strength, note)]
        if way == "rung":
            rungs = [(rung, words.rung_name(game, rung)) for rung in ladder.rungs]
            label = _("Bots' speed") if ladder.speeds_ms else _("Bots' step")
            fields.append(Choice("rung", label, setup.rung, rungs, self._take_rung, note))
        return fields

    def _take_strength(self, way: str) -> None:
        if way == "rung":
            self._take_rung(self._rung)
        else:
            self._set(auto=way == "auto", rung=None, level=self._setup.level if way == "auto" else way)

    def _take_rung(self, rung: int) -> None:
        self._set(auto=False, rung=rung, level=ROSTERS[self._setup.game].ladder.nearest_level(rung))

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
        if not match_type(setup.game).real_time:
            fields.append(self._clock_field(setup))
        if ROSTERS[setup.game].coach:
            note = _("A game with hints is not rated.")
            fields.append(Toggle("hints", _("Hints"), setup.hints, self._setting("hints"), note))
        note = _("It counts on the ladder if two or more people with a profile play.")
        return [*fields, Toggle("rated", _("Rated"), setup.rated and not setup.hints, self._take_rated, note)]

    def _listening_field(self, setup: Setup) -> list[Field]:
        if not (self._offers_listening and match_type(setup.game).real_time):
            return []
        note = _("Slower flips, for a player who listens to a screen reader.")
        return [Toggle("listening", _("Listening pace"), setup.listening, self._setting("listening"), note)]

    def _clock_field(self, setup: Setup) -> Field:
        """Each choice is seconds and days."""
        clocks = [(seconds, 0) for seconds in sorted({*TURN_CLOCKS, setup.turn_seconds})]
        clocks += [(0, days) for days in TURN_DAYS if self._offers_days]
        if setup.turn_days:
            note = _("A slow game: play your turn, leave, and come back when it is yours again.")
        elif self._offers_days and not setup.turn_seconds:
            note = _("Seconds for a brisk game, or days for a slow one.")
        else:
            note = _("When the time is up, a bot finishes the turn.")
        return Choice(
            "clock",
            _("Turn clock"),
            (0, setup.turn_days) if setup.turn_days else (setup.turn_seconds, 0),
            [(clock, words.turn_time(*clock)) for clock in clocks],
            lambda clock: self._set(turn_seconds=clock[0], turn_days=clock[1]),
            note,
        )

    def _take_rated(self, rated: bool) -> None:
        self._set(rated=rated, hints=self._setup.hints and not rated)

    def _most_bots(self, setup: Setup) -> int:
        return max(0, setup.seats - self._people)

    def _setting(self, name: str) -> Callable[[object], None]:
        return lambda value: self._set(**{name: value})

    def _set(self, **changes: object) -> None:
        setup = replace(self._setup, **changes)
        self._setup = replace(setup, bots=min(setup.bots, self._most_bots(setup)))
        self._changed()
