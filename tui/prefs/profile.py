"""Where a player's settings are kept: a file on their machine, or on the host for an ssh visitor."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

import msgspec

from cardtable.rules.lenient_text import decode_text
from cardtable.tui.prefs.settings import DEFAULTS, Mistake, Settings, read_settings

MAX_SETTINGS_BYTES = 64 * 1024


class Shelf(Protocol):
    label: str

    def read(self) -> bytes: ...

    def write(self, text: str) -> None: ...


class FileShelf:
    def __init__(self, path: Path) -> None:
        self.label = str(path)
        self._path = path

    def read(self) -> bytes:
        try:
            with self._path.open("rb") as file:
                return file.read(MAX_SETTINGS_BYTES + 1)
        except FileNotFoundError:
            return b""

    def write(self, text: str) -> None:
        path = self._path.resolve()  # through a link, as from a folder of dotfiles
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.{os.getpid()}")
        try:
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


class HostShelf:
    label = "settings"

    def __init__(self, text: str, keep: Callable[[str], None]) -> None:
        self._text = text
        self._keep = keep

    def read(self) -> bytes:
        return self._text.encode()

    def write(self, text: str) -> None:
        self._text = text
        self._keep(text)


class Profile:
    def __init__(
        self, shelf: Shelf, themes_folder: Path | None = None, defaults: Settings = DEFAULTS
    ) -> None:
        self._defaults = defaults
        self.shelf = shelf
        self.overridden: set[str] = set()
        self.themes_folder = themes_folder
        _, self.settings, self.mistakes = self._load()

    def override(self, **values: object) -> None:
        """For this run only."""
        self.overridden |= values.keys()
        self.settings = msgspec.structs.replace(self.settings, **values)

    def change(self, **values: object) -> list[Mistake]:
        """Save just these keys, keeping the file's comments. A file with mistakes is left alone."""
        self.settings = msgspec.structs.replace(self.settings, **values)
        text, _, mistakes = self._load()
        if mistakes:
            return mistakes
        try:
            self.shelf.write(_edited(text, values))
        except OSError as error:
            return [Mistake("", "unwritable", error.strerror or "")]
        return []

    def _load(self) -> tuple[str, Settings, list[Mistake]]:
        try:
            data = self.shelf.read()
        except OSError as error:
            return "", self._defaults, [Mistake("", "unreadable", error.strerror or "")]
        if len(data) > MAX_SETTINGS_BYTES:
            return "", self._defaults, [Mistake("", "too_large", str(MAX_SETTINGS_BYTES))]
        text = decode_text(data)
        return text, *read_settings(text, self._defaults)


def _edited(text: str, values: Mapping[str, object]) -> str:
    import tomlkit  # slow to import, and most runs save nothing

    document = tomlkit.parse(text)
    spellings = {key.strip().lower(): key for key in document}
    for key, value in values.items():
        document[spellings.get(key, key)] = msgspec.to_builtins(value)
    return tomlkit.dumps(document)
