"""Colour arithmetic, and the colours that terminals really show."""

from functools import cache
from math import cbrt, dist, hypot

Rgb = tuple[int, int, int]

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
ANSI_NAMES = (*_HUES, *(f"bright_{hue}" for hue in _HUES))
BRIGHT = 8
BLACK: Rgb = (0, 0, 0)
WHITE: Rgb = (255, 255, 255)


def from_hex(text: str) -> Rgb:
    """Reads #rgb or #rrggbb."""
    digits = text.removeprefix("#")
    red, green, blue = bytes.fromhex(digits if len(digits) == 6 else "".join(d * 2 for d in digits))
    return red, green, blue


def to_hex(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()


def _palette(normal: str, bright: str) -> tuple[Rgb, ...]:
    return tuple(from_hex(colour) for colour in f"{normal} {bright}".split())


XTERM = _palette(
    "000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5", "7f7f7f f00 0f0 ff0 5c5cff f0f 0ff fff"
)
VGA = _palette("000 a00 0a0 a50 00a a0a 0aa aaa", "555 f55 5f5 ff5 55f f5f 5ff fff")

_LEVELS = (0, 95, 135, 175, 215, 255)
# Each xterm-256 colour, and what to hand Rich so that it picks that one. Rich divides greys into
# 25 even steps, so it misses xterm's lighter greys when given their own values, and never picks
# the four greys inside the cube.
XTERM_256: dict[Rgb, Rgb] = {
    **{(r, g, b): (r, g, b) for r in _LEVELS for g in _LEVELS for b in _LEVELS if not 0 < r == g == b < 255},
    **{(10 * step - 2,) * 3: (255 * step // 25,) * 3 for step in range(1, 25)},
}


def mix(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@cache
def linear(channel: int) -> float:
    value = channel / 255
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def contrast(one: Rgb, other: Rgb) -> float:
    """WCAG's ratio, from 1 to 21."""
    darker, lighter = sorted(
        0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
        for red, green, blue in (one, other)
    )
    return (lighter + 0.05) / (darker + 0.05)


@cache
def oklab(colour: Rgb) -> tuple[float, float, float]:
    """Björn Ottosson's space, in which distance follows what the eye sees."""
    red, green, blue = map(linear, colour)
    long = cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    return (
        0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def likeliest_256(colour: Rgb) -> list[Rgb]:
    """The xterm-256 colours, nearest first."""
    target = oklab(colour)
    return sorted(XTERM_256, key=lambda candidate: dist(target, oklab(candidate)))


def likeliest_16(colour: Rgb) -> list[int]:
    """The ANSI colours, nearest first. They are all vivid or grey, so a pastel is made vivid to match."""
    lightness, a, b = oklab(colour)
    chroma = hypot(a, b)
    boost = 0.22 / chroma if chroma > 0.05 else 1
    target = (lightness, a * boost, b * boost)
    return sorted(range(16), key=lambda number: dist(target, oklab(XTERM[number])))
