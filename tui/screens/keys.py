"""Choosing a key for each action."""

from collections.abc import Sequence
from functools import partial

from textual import events

from cardtable.tui.prefs.keys import clash, is_key, purposes
from cardtable.tui.screens.dialogs import Dialog, MenuDialog
from cardtable.tui.widgets.menu import Item
from cardtable.tui.words import _


class KeysDialog(MenuDialog):
    def heading(self) -> str:
        return _("Keys")

    def items(self) -> Sequence[Item]:
        keys = [
            Item(purpose, partial(self._listen, action), self.app.key_cap(action))
            for action, purpose in purposes().items()
        ]
        return [*keys, Item(_("Restore the usual keys"), lambda: self.app.change_settings(keys={}))]

    def _listen(self, action: str) -> None:
        self.app.push_screen(_PressKey(action))


class _PressKey(Dialog):
    def __init__(self, action: str) -> None:
        super().__init__(purposes()[action], _("Press the key that you want for this."))
        self._action = action

    def on_key(self, event: events.Key) -> None:  # type: ignore[override]
        if event.key == "escape":
            return
        event.stop().prevent_default()
        typed = event.character if event.is_printable and event.key != "space" else None
        key, settings = typed.lower() if typed else event.key, self.app.settings
        if not is_key(key):
            self.tell(_("That key cannot be used."))
        elif other := clash(self._action, settings.every_key | {self._action: key}):
            self.tell(_("That key is taken: {action}").format(action=purposes()[other]))
        else:
            self.close_and(lambda: self.app.change_settings(keys=settings.keys | {self._action: key}))
