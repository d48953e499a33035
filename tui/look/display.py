"""What a terminal can show, judged from its environment alone, since it may be across an ssh link."""

import os
import re
import sys
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

# "narrow" is Unicode without the characters that an East Asian terminal may draw two cells wide.
Charset = Literal["unicode", "narrow", "console", "ascii"]

_PLAIN_TERM = re.compile(r"(vt\d+|dumb|unknown)(-.*)?|")
_CONSOLE_TERM = re.compile(r"linux(-.*)?")
_MONO_TERM = re.compile(r".*-(m|mono)")
# ssh forwards TERM but seldom COLORTERM, so these are known by name.
_TRUE_COLOUR_TERM = re.compile(r"direct|truecolor|24bit|kitty|alacritty|foot|wezterm|ghostty")
# These are handed the COLORTERM of the terminal that they run in or were started from, and cannot honour it.
_AT_MOST_256_TERM = re.compile(r"(screen|dvtm|mtm|rxvt|eterm|fbterm|jfbterm|nsterm)\b.*")
_AT_MOST_16_TERM = re.compile(
    r"rxvt(-unicode|-color)?|(ansi|pcansi|cons\d+|cygwin|sun|wsvt)\b.*|.*-(8|16|88)?color"
)
# What Python puts in LC_CTYPE when it starts in the C locale.
_COERCED_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


class Depth(Enum):
    MONO = auto()
    ANSI16 = auto()
    ANSI256 = auto()
    TRUE = auto()


class Display(Struct, frozen=True):
    depth: Depth
    charset: Charset

    @classmethod
    def detect(cls, env: Mapping[str, str]) -> Self:
        # Only Windows has no TERM, and its terminals have every colour.
        term = env.get("TERM", "truecolor").lower()
        if _PLAIN_TERM.fullmatch(term):
            return cls(Depth.MONO, "ascii")
        return cls(_depth(term, env), _charset(term, _before_python() if env is os.environ else env))

    def limited_to(self, charset: Charset) -> Self:
        """For a terminal that has proved to show no more than that."""
        return replace(self, charset=charset) if self.charset == "unicode" else self


def _depth(term: str, env: Mapping[str, str]) -> Depth:
    if env.get("NO_COLOR") or _MONO_TERM.fullmatch(term):
        return Depth.MONO
    if _CONSOLE_TERM.fullmatch(term) or _AT_MOST_16_TERM.fullmatch(term):
        return Depth.ANSI16
    if env.get("COLORTERM", "").lower() in ("truecolor", "24bit") or _TRUE_COLOUR_TERM.search(term):
        return Depth.ANSI256 if _lacks_true_colour(term, env) else Depth.TRUE
    return Depth.ANSI256 if "256" in term else Depth.ANSI16


def _lacks_true_colour(term: str, env: Mapping[str, str]) -> bool:
    if env.get("STY"):  # GNU screen, whatever it has been told to call itself
        return True
    if env.get("TMUX"):  # it may call itself screen, and it converts colours itself
        return False
    return env.get("TERM_PROGRAM") == "Apple_Terminal" or _AT_MOST_256_TERM.fullmatch(term) is not None


def _charset(term: str, env: Mapping[str, str]) -> Charset:
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG", "")
    encoding = locale.partition("@")[0].partition(".")[2].lower().replace("-", "")
    if locale in ("C", "POSIX") or encoding not in ("", "utf8"):
        return "ascii"
    return "console" if _CONSOLE_TERM.fullmatch(term) else "unicode"


def _before_python() -> Mapping[str, str]:
    """This process's environment, with LC_CTYPE as the player had it."""
    if os.environ.get("LC_CTYPE") not in _COERCED_LOCALES:
        return os.environ
    try:
        at_start = os.fsdecode(Path("/proc/self/environ").read_bytes())
    except OSError:  # the C locale also turns on UTF-8 mode, which is the only other trace of it
        coerced = sys.flags.utf8_mode and "PYTHONUTF8" not in os.environ
        return {**os.environ, "LC_CTYPE": ""} if coerced else os.environ
    given = re.search(r"(?:^|\0)LC_CTYPE=([^\0]*)", at_start)
    return {**os.environ, "LC_CTYPE": given[1] if given else ""}
