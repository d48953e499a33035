"""The language of the app. Each player has a process to themselves, so one is current at a time."""

import gettext
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "fr": "Français"}
LOCALE_FOLDER = Path(__file__).parent / "locale"

_catalogue, _language = gettext.NullTranslations(), "en"


def set_language(language: str) -> None:
    global _catalogue, _language
    _catalogue, _language = _catalogue_of(language), language


def current_language() -> str:
    return _language


@cache
def _catalogue_of(language: str) -> gettext.NullTranslations:
    return gettext.translation("cardtable", LOCALE_FOLDER, [language], fallback=True)


def language_of(env: Mapping[str, str]) -> str | None:
    """The one that a terminal's environment asks for, if the app has it."""
    locale = env.get("LC_ALL") or env.get("LC_MESSAGES") or env.get("LANG", "")
    wishes = (wish[:2].lower() for wish in (*env.get("LANGUAGE", "").split(":"), locale))
    return next((wish for wish in wishes if wish in LANGUAGES), None)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def N_(message: str) -> str:
    """Marks words that are declared before the language is known. `_` translates them when they show."""
    return message


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message)


def ngettext(singular: str, plural: str, number: int) -> str:
    return _catalogue.ngettext(singular, plural, number)


def listed(things: Sequence[str]) -> str:
    if len(things) < 2:
        return "".join(things)
    return _("{most} and {last}").format(most=", ".join(things[:-1]), last=things[-1])


def either(things: Sequence[str]) -> str:
    if len(things) < 2:
        return "".join(things)
    return _("{most} or {last}").format(most=", ".join(things[:-1]), last=things[-1])


def cards(number: int) -> str:
    return ngettext("{n} card", "{n} cards", number).format(n=number)


def on_or_off(on: bool) -> str:
    return _("on") if on else _("off")


def level_name(level: str) -> str:
    return {"easy": _("easy"), "normal": _("normal"), "hard": _("hard")}[level]
