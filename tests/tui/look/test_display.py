import pytest

from cardtable.tui.look import Depth, Display


@pytest.mark.parametrize(
    ("env", "depth", "charset"),
    [
        ("", Depth.TRUE, "unicode"),
        ("TERM=", Depth.MONO, "ascii"),
        ("TERM=dumb", Depth.MONO, "ascii"),
        ("TERM=vt100 LANG=en_GB.UTF-8", Depth.MONO, "ascii"),
        ("TERM=vt220 COLORTERM=truecolor", Depth.MONO, "ascii"),
        ("TERM=linux COLORTERM=truecolor", Depth.ANSI16, "console"),
        ("TERM=linux LANG=fr_FR.ISO-8859-1", Depth.ANSI16, "ascii"),
        ("TERM=xterm", Depth.ANSI16, "unicode"),
        ("TERM=xterm-mono", Depth.MONO, "unicode"),
        ("TERM=vte-256color", Depth.ANSI256, "unicode"),
        ("TERM=tmux-256color LANG=fr_FR.utf8@euro", Depth.ANSI256, "unicode"),
        ("TERM=xterm-256color COLORTERM=24bit", Depth.TRUE, "unicode"),
        ("TERM=xterm-kitty", Depth.TRUE, "unicode"),
        ("TERM=xterm-kitty NO_COLOR=1", Depth.MONO, "unicode"),
        ("TERM=xterm NO_COLOR=", Depth.ANSI16, "unicode"),
        ("TERM=xterm LC_ALL=C LANG=en_GB.UTF-8", Depth.ANSI16, "ascii"),
        ("TERM=xterm LC_CTYPE=UTF-8 LANG=ja_JP.eucJP", Depth.ANSI16, "unicode"),
    ],
)
def test_the_environment_says_what_a_terminal_shows(env, depth, charset):
    assert Display.detect(dict(pair.split("=") for pair in env.split())) == Display(depth, charset)
