"""A theme's colours at one depth, each as a name that Rich parses."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from cardtable.tui.look.colours import (
    ANSI_NAMES,
    BRIGHT,
    VGA,
    XTERM,
    XTERM_256,
    Rgb,
    contrast,
    likeliest_16,
    likeliest_256,
    to_hex,
)
from cardtable.tui.look.display import Depth, Display
from cardtable.tui.look.roles import INKS_ON, ROLES, SURFACES_UNDER, least_contrast
from cardtable.tui.look.theme import Theme

_Colour = TypeVar("_Colour")

# Only on these can several ANSI inks be read.
_NEUTRALS = tuple(ANSI_NAMES.index(name) for name in ("black", "white", "bright_white"))


def palette(theme: Theme, display: Display) -> dict[str, str]:
    """Each role as "#rrggbb", an ANSI name or "default"."""
    match display.depth:
        case Depth.TRUE:
            return {role: to_hex(colour) for role, colour in theme.colours.items()}
        case Depth.ANSI256:
            return {role: to_hex(XTERM_256[colour]) for role, colour in _at_256(theme).items()}
        case Depth.ANSI16:
            numbers = _at_16(theme, console=display.charset == "console")
            return {role: ANSI_NAMES[number] for role, number in numbers.items()}
        case Depth.MONO:
            return dict.fromkeys(ROLES, "default")


def nearest_256(colour: Rgb) -> Rgb:
    return colour if colour in XTERM_256 else likeliest_256(colour)[0]


def _at_256(theme: Theme) -> dict[str, Rgb]:
    given = {role: nearest_256(colour) for role, colour in theme.colours256.items()}
    return _completed(given, lambda role: likeliest_256(theme.colours[role]), contrast)


def _at_16(theme: Theme, console: bool) -> dict[str, int]:
    def ratio(ink: int, surface: int) -> float:
        if console:  # it has no bright backgrounds
            return contrast(VGA[ink], VGA[surface % BRIGHT])
        return min(contrast(shown[ink], shown[surface]) for shown in (XTERM, VGA))

    def candidates(role: str) -> list[int]:
        numbers = likeliest_16(theme.colours[role])
        if role not in INKS_ON:
            return numbers
        if len(INKS_ON[role]) > 1:
            return [number for number in numbers if number in _NEUTRALS]
        return [n for n in numbers if any(ratio(ink, n) >= least_contrast(role) for ink in _NEUTRALS)]

    given = dict(theme.colours16)
    if console:
        # Inks that suit a bright surface may not suit its dull twin.
        surfaces = _completed(given | dict(theme.console), candidates, ratio)
        given = {
            role: number
            for role, number in given.items()
            if all(ratio(number, surfaces[s]) >= least_contrast(role) for s in SURFACES_UNDER.get(role, ()))
        } | dict(theme.console)
    return _completed(given, candidates, ratio)


def _completed(
    given: dict[str, _Colour],
    candidates: Callable[[str], Sequence[_Colour]],
    ratio: Callable[[_Colour, _Colour], float],
) -> dict[str, _Colour]:
    """Gives each missing surface its nearest colour, and each missing ink the nearest that can be read."""
    chosen = {surface: candidates(surface)[0] for surface in INKS_ON if surface not in given} | given

    def legible(ink: str) -> _Colour:
        def worst(colour: _Colour) -> float:
            return min(ratio(colour, chosen[surface]) for surface in SURFACES_UNDER[ink])

        ranked = candidates(ink)
        for colour in ranked:
            if worst(colour) >= least_contrast(ink):
                return colour
        return max(ranked, key=worst)

    return chosen | {ink: legible(ink) for ink in SURFACES_UNDER if ink not in given}
