"""What a terminal can show, judged from its environment alone, since it may be across an ssh link."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, Self

Charset = Literal["unicode", "console", "ascii"]

_PLAIN_TERM = re.compile(r"(vt\d+|dumb|unknown)(-.*)?|")
_CONSOLE_TERM = re.compile(r"linux(-.*)?")
_MONO_TERM = re.compile(r".*-(m|mono)")
# ssh forwards TERM but seldom COLORTERM, so these are known by name.
_TRUE_COLOUR_TERM = re.compile(r"direct|truecolor|24bit|kitty|alacritty|foot|wezterm|ghostty")


class Depth(Enum):
    MONO = auto()
    ANSI16 = auto()
    ANSI256 = auto()
    TRUE = auto()


@dataclass(frozen=True)
class Display:
    depth: Depth
    charset: Charset

    @classmethod
    def detect(cls, env: Mapping[str, str]) -> Self:
        # Only Windows has no TERM, and its terminals have every colour.
        term = env.get("TERM", "truecolor").lower()
        if _PLAIN_TERM.fullmatch(term):
            return cls(Depth.MONO, "ascii")
        return cls(_depth(term, env), _charset(term, env))


def _depth(term: str, env: Mapping[str, str]) -> Depth:
    if env.get("NO_COLOR") or _MONO_TERM.fullmatch(term):
        return Depth.MONO
    if _CONSOLE_TERM.fullmatch(term):
        return Depth.ANSI16
    if env.get("COLORTERM", "").lower() in ("truecolor", "24bit") or _TRUE_COLOUR_TERM.search(term):
        return Depth.TRUE
    return Depth.ANSI256 if "256" in term else Depth.ANSI16


def _charset(term: str, env: Mapping[str, str]) -> Charset:
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG", "")
    encoding = locale.partition("@")[0].partition(".")[2].lower().replace("-", "")
    if locale in ("C", "POSIX") or encoding not in ("", "utf8"):
        return "ascii"
    return "console" if _CONSOLE_TERM.fullmatch(term) else "unicode"
