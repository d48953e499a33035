"""What every widget may ask of the app: the look, the settings and the player's keys."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rich.console import Console
from textual import events, on
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.keys import key_to_character
from textual.message import Message
from textual.signal import Signal
from textual.widgets import Input

from cardtable.net.protocol.club_messages import Invitation
from cardtable.tui.internals import caches, painting  # noqa: F401 - they patch Textual
from cardtable.tui.internals.ordered_input import OrderedInputApp
from cardtable.tui.internals.screen import textual_key
from cardtable.tui.internals.stylesheet import SharedStylesheet
from cardtable.tui.lenient_toml.document import Mistake
from cardtable.tui.look import DEFAULT_THEME, Depth, Display, ThemeError, load_theme, shared_look
from cardtable.tui.look.variables import css_variables
from cardtable.tui.prefs.keys import cap
from cardtable.tui.prefs.profile import Profile
from cardtable.tui.prefs.settings import Settings
from cardtable.tui.terminal.attention import Attention
from cardtable.tui.terminal.driver import DisplayChanged
from cardtable.tui.terminal.layouts import LayoutTracker
from cardtable.tui.words import _, language_of, notices, set_language

SMALLEST_WIDE, SMALLEST_NARROW = (80, 23), (44, 36)
MOST_MISTAKES_SHOWN = 4

_COLOUR_SYSTEMS: dict[Depth, Literal["truecolor", "256"]] = {Depth.TRUE: "truecolor", Depth.ANSI256: "256"}


class ThemedApp(OrderedInputApp, inherit_bindings=False):
    HAS_KEYS: ClassVar[bool] = True  # the player does
    REFUSE_KEY: ClassVar[str] = "ctrl+n"  # of those that work, the one to show
    ALLOW_SELECT = False

    @dataclass
    class MistakesFound(Message):
        lines: Sequence[str]

    def __init__(
        self, profile: Profile, env: Mapping[str, str], usual_language: str, driver_class: type[Driver] | None
    ) -> None:
        """`env` is that of the player's terminal."""
        self.profile = profile
        self._display_kind = Display.detect(env)
        self._auto_language = language_of(env) or usual_language
        self._choose_language()
        self._theme_mistakes = self._choose_look()
        super().__init__(driver_class=driver_class, ansi_color=False)
        self.stylesheet: SharedStylesheet = SharedStylesheet(self.get_css_variables())
        self.restyled = Signal[None](self, "restyled")  # the look, the language or a key has changed
        self.terminal_answered = Signal[float](self, "terminal-answered")  # at that time
        self.animation_level = "none"  # stock widgets would otherwise glide, at a frame a step
        self.console = Console(
            color_system=_COLOUR_SYSTEMS.get(self._display_kind.depth, "standard"),
            file=self.console.file,
            force_terminal=True,
            legacy_windows=False,
            no_color=False,
        )
        self._typist = LayoutTracker(env)
        self._attention = Attention(env, self.write_to_terminal, self._display_kind.charset == "ascii")
        self._cursor_shown = False
        self.portraits: dict[str, str] = {}  # by name, as last shown round a table
        self._map_keys()

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    @property
    def invitation(self) -> Invitation | None:
        """The one that waits for the player's answer."""
        return None

    @property
    def narrow(self) -> bool:
        """As on a phone held upright, or in half of a tmux window."""
        return self.size.width < SMALLEST_WIDE[0]

    @property
    def least_size(self) -> tuple[int, int]:
        return SMALLEST_NARROW if self.narrow else SMALLEST_WIDE

    @property
    def cramped(self) -> bool:
        width, height = self.least_size
        return self.size.width < width or self.size.height < height

    @property
    def out_of_sight(self) -> bool:
        """Whether the player cannot see the screen, so that nothing of the app's own should move on."""
        return self.cramped

    def cap(self, key: str) -> str:
        """A key's name on screen, or nothing for a player who has no keys."""
        return cap(key) if self.HAS_KEYS else ""

    def key_cap(self, action: str) -> str:
        return self.cap(self._keys[action])

    def get_key_display(self, binding: Binding) -> str:
        if not self.HAS_KEYS:
            return ""
        if binding.key_display:
            return binding.key_display
        character = key_to_character(binding.key)
        return cap(character if character and character.isprintable() and character != " " else binding.key)

    def get_css_variables(self) -> dict[str, str]:
        return css_variables(self.look)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self.look.line_filter()]

    def crash_line(self) -> str:
        return _("cardtable stopped on a fault of its own. Every move so far is saved.")

    def on_ready(self) -> None:
        self._report(self.profile.mistakes, self._theme_mistakes)
        self._ask_about_widths()

    def on_display_changed(self, message: DisplayChanged) -> None:
        self._display_kind = self._display_kind.limited_to(message.charset)
        self._choose_look()
        self._restyle()

    def on_cursor_position(self, event: events.CursorPosition) -> None:
        self.terminal_answered.publish(event.time)

    @property
    def input_since_answer_ms(self) -> float | None:
        """From the last cursor answer to the input being handled, if the player's own machine tells."""
        return None

    def want_attention(self, text: str | None, topic: str = "table") -> None:
        """Calls a player who is in another window, once for each text. None: they are no longer wanted."""
        self._attention.call(topic, text if self.settings.notify else None)

    @on(events.AppFocus)
    @on(events.AppBlur)
    def note_focus(self, event: events.Event) -> None:
        event.prevent_default()  # Textual would restyle the screen, and take the focus from its widget
        self._attention.focus_reported(isinstance(event, events.AppFocus))

    def exit(self, *args: Any, **kwargs: Any) -> None:
        self._attention.withdraw()
        super().exit(*args, **kwargs)

    def change_settings(self, quietly: bool = False, **values: object) -> None:
        """`quietly`: the player did not ask for this to be saved, so a failure is not worth a dialog."""
        known = {mistake[:2] for mistake in self.profile.mistakes}
        mistakes = self.profile.change(**values)
        theme_mistakes = self._choose_look() if "theme" in values else []
        if values.keys() & {"theme", "language", "keys", "key_layout", "keyboard"}:
            self._choose_language()
            self._map_keys()
            self._restyle()
        if not quietly:
            self.profile.mistakes = mistakes
            # A file's mistakes are named once, not at every change.
            self._report([mistake for mistake in mistakes if mistake[:2] not in known], theme_mistakes)

    def take_profile(self, profile: Profile) -> None:
        """In place of the one that the window began with."""
        before, self.profile = self.settings, profile
        if before == profile.settings:
            return
        self._choose_look()
        self._choose_language()
        self._map_keys()
        self._restyle()

    def place_cursor(self, offset: Offset) -> None:
        """The terminal's own, which an input method follows. It goes when no text box has the focus."""
        self.cursor_position = offset
        if not self._cursor_shown:
            self._cursor_shown = True
            self.show_cursor(True)

    def post_display_hook(self) -> None:
        box = self.focused if isinstance(self.focused, Input) and not self.cramped else None
        if self._cursor_shown and not box:
            self._cursor_shown = False
            self.show_cursor(False)
        elif box and not self._cursor_shown:  # back from under a dialog
            self.place_cursor(box.cursor_screen_offset)
            box.refresh()

    def as_meant(self, event: events.Event) -> events.Event | None:
        """A shortcut works whatever the state of Caps Lock, and whatever the keyboard's layout."""
        if isinstance(event, events.Key | events.MouseDown):
            self._attention.key_pressed()
        if not isinstance(event, events.Key):
            return event
        if self.cramped:
            return event if event.key in ("ctrl+c", "ctrl+q") else None
        modifier, typed = ("alt+", event.key[4:]) if event.key[:-1] == "alt+" else ("", event.character)
        if not typed or (typed.isascii() and not (typed.isupper() or typed in string.punctuation)):
            return event
        if not modifier and self.focused and self.focused.check_consume_key(event.key, typed):
            return event
        bound = self.screen.active_bindings
        keys = (modifier + textual_key(key) for key in (typed.lower(), *self._typist.us_keys(typed)))
        return (
            events.Key(meant, None) if (meant := next((key for key in keys if key in bound), None)) else event
        )

    def _ask_about_widths(self) -> None:
        if self._display_kind.charset == "unicode" and not self.look.theme.ascii:
            self.ask_widths()

    def _restyle(self) -> None:
        self.refresh_css(animate=False)
        self.restyled.publish(None)
        self._ask_about_widths()

    def _map_keys(self) -> None:
        self._keys = self.settings.every_key
        self.set_keymap({action: textual_key(key) for action, key in self._keys.items()})

    def _choose_language(self) -> None:
        set_language(self._auto_language if self.settings.language == "auto" else self.settings.language)

    def _choose_look(self) -> list[str]:
        """Returns the theme's mistakes."""
        try:
            theme = load_theme(self.settings.theme, self.profile.themes_folder)
            mistakes = [notices.mistake(theme.file, *mistake) for mistake in theme.mistakes]
        except ThemeError as error:
            theme = load_theme(DEFAULT_THEME, None)
            file, key = (
                (self.profile.storage.label, "theme") if error.problem == "missing" else (error.file, "")
            )
            mistakes = [notices.mistake(file, key, error.problem, error.detail)]
        self.look = shared_look(theme, self._display_kind)
        return mistakes

    def _report(self, in_settings: Sequence[Mistake], in_theme: Sequence[str]) -> None:
        label = self.profile.storage.label
        lines = [notices.mistake(label, *mistake) for mistake in in_settings[:MOST_MISTAKES_SHOWN]]
        if lines := [*lines, *in_theme[:MOST_MISTAKES_SHOWN]]:
            self.post_message(self.MistakesFound(lines))
