"""The settings, on screen. Each takes effect at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from textual import events

from cardtable.net.protocol.intents import Pace, Rename, SetPace
from cardtable.net.protocol.messages import Message, Named
from cardtable.net.text import MAX_NAME_CHARS
from cardtable.tui.look import theme_names
from cardtable.tui.pages.dialogs import Ask, Dialog, MenuDialog
from cardtable.tui.prefs.keys import DEFAULT_KEYS, action_names, clash, is_key, key_name
from cardtable.tui.widgets.field import Field
from cardtable.tui.widgets.menu import Item, setting
from cardtable.tui.widgets.spans import Line, Press, Span, shortened
from cardtable.tui.words import LANGUAGES, _, on_or_off


class SettingsDialog(MenuDialog):
    note_lines = 2

    def heading(self) -> str:
        return _("Settings")

    def paragraphs(self) -> Sequence[Line]:
        unsaved = Span(_("The settings file has a mistake, so changes last for this run only."), "bad")
        return [[unsaved], []] if any(not it.line for it in self.cardtable.profile.mistakes) else []

    def items(self) -> Sequence[Item]:
        settings, both = self.cardtable.settings, (False, True)
        themes = theme_names(self.cardtable.profile.themes_folder)
        paces = {"slow": _("slow"), "normal": _("normal"), "fast": _("fast")}
        languages = {"auto": _("as the terminal"), **LANGUAGES}
        items = [
            setting(
                _("Theme"), settings.theme, themes, self._saving("theme"), lambda name: shortened(name, 20)
            ),
            setting(
                _("Language"),
                str(settings.language),
                list(languages),
                self._saving("language"),
                languages.__getitem__,
            ),
            setting(_("Animation"), settings.animation, both, self._saving("animation"), on_or_off),
            setting(
                _("Bots' pace"),
                settings.pace,
                get_args(Pace),
                self._set_pace,
                paces.__getitem__,
                _("How long bots wait between moves, at the tables that you open."),
            ),
            setting(_("Bell on your turn"), settings.bell, both, self._saving("bell"), on_or_off),
            Item(_("Keys"), lambda: self.open(KeysDialog())),
        ]
        if not self.cardtable.sessions:
            return items
        guest = not self.session.link.welcome.recognised
        note = _("Connect with an SSH key, and this host will remember you.") if guest else ""
        if self.session.table and self.session.table.status == "playing":
            note = _("Your seat keeps its name until this game ends.")
        name = self.session.name
        return [Item(_("Name"), lambda: self.open(NameDialog(name)), name, note=note), *items]

    def _saving(self, key: str) -> Callable[[object], None]:
        return lambda value: self.cardtable.change_settings(**{key: value}, quietly=False)

    def _set_pace(self, pace: Pace) -> None:
        self.cardtable.change_settings(pace=pace)
        table = self.session.table if self.cardtable.sessions else None
        if table and table.you is not None and table.you == table.creator:
            self.session.send(SetPace(pace))


class NameDialog(Ask):
    """Stays open until the host has accepted the name."""

    def __init__(self, name: str, afterwards: Press | None = None) -> None:
        super().__init__(
            _("Your name"), _("What should the other players call you?"), Field(MAX_NAME_CHARS, name)
        )
        self._afterwards = afterwards

    def submit(self, text: str) -> None:
        self.session.send(Rename(text))

    def hear(self, message: Message) -> None:
        super().hear(message)
        if isinstance(message, Named):
            if self.session.door != "ssh":
                self.cardtable.change_settings(quietly=True, name=message.name)
            self.close()

    def close(self) -> None:
        super().close()
        if self._afterwards:
            self._afterwards()


class KeysDialog(MenuDialog):
    def heading(self) -> str:
        return _("Keys")

    def items(self) -> Sequence[Item]:
        keys = [
            Item(name, partial(self._listen, action), self.key_cap(action))
            for action, name in action_names().items()
        ]
        return [*keys, Item(_("Restore the usual keys"), lambda: self.cardtable.change_settings(keys={}))]

    def _listen(self, action: str) -> None:
        self.open(_PressKey(action))


class _PressKey(Dialog):
    def __init__(self, action: str) -> None:
        super().__init__(action_names()[action], _("Press the key that you want for this."))
        self._action = action

    def take_key(self, event: events.Key) -> None:
        key = key_name(event.key, event.character)
        keys = {**self.cardtable.settings.keys, self._action: key}
        if key == "escape":
            self.close()
        elif not is_key(key):
            self.tell(_("That key cannot be used."))
        elif other := clash(self._action, DEFAULT_KEYS | keys):
            self.tell(_("That key is taken: {action}").format(action=action_names()[other]))
        else:
            self.close()
            self.cardtable.change_settings(keys=keys)
