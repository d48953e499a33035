"""Terminals, as far as the colours that they put on the glass."""

from dataclasses import dataclass

from rich.color import ColorSystem

from cardtable.tui.look import Depth, Display, Look, load_theme
from cardtable.tui.look.colours import VGA, XTERM


@dataclass(frozen=True)
class Terminal:
    name: str
    display: Display
    system: ColorSystem
    ansi: tuple = ()

    def look(self, theme="felt", folder=None):
        return Look(load_theme(theme, folder), self.display)

    def shows(self, style):
        """The ink and the surface, after Rich has had its say."""
        ink, surface = style.color.downgrade(self.system), style.bgcolor.downgrade(self.system)
        if not self.ansi:
            return tuple(ink.get_truecolor()), tuple(surface.get_truecolor())
        backgrounds = 8 if self.display.charset == "console" else 16
        return self.ansi[ink.number | (8 if style.bold else 0)], self.ansi[surface.number % backgrounds]


TRUE = Terminal("true", Display(Depth.TRUE, "unicode"), ColorSystem.TRUECOLOR)
XTERM256 = Terminal("256", Display(Depth.ANSI256, "unicode"), ColorSystem.EIGHT_BIT)
XTERM16 = Terminal("xterm", Display(Depth.ANSI16, "unicode"), ColorSystem.STANDARD, XTERM)
VGA16 = Terminal("vga", Display(Depth.ANSI16, "unicode"), ColorSystem.STANDARD, VGA)
CONSOLE = Terminal("console", Display(Depth.ANSI16, "console"), ColorSystem.STANDARD, VGA)
VT100 = Terminal("vt100", Display(Depth.MONO, "ascii"), ColorSystem.STANDARD)
COLOURED = (TRUE, XTERM256, XTERM16, VGA16, CONSOLE)
