import subprocess
import sys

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
        ("TERM=screen COLORTERM=truecolor", Depth.ANSI256, "unicode"),
        ("TERM=screen.xterm-256color COLORTERM=truecolor", Depth.ANSI256, "unicode"),
        ("TERM=screen.xterm-kitty", Depth.ANSI256, "unicode"),
        ("TERM=xterm-256color COLORTERM=truecolor STY=1.pts TMUX=/tmp/a", Depth.ANSI256, "unicode"),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/a", Depth.TRUE, "unicode"),
        ("TERM=tmux-256color COLORTERM=truecolor", Depth.TRUE, "unicode"),
        ("TERM=xterm-256color COLORTERM=truecolor TERM_PROGRAM=Apple_Terminal", Depth.ANSI256, "unicode"),
        ("TERM=dvtm-256color COLORTERM=truecolor", Depth.ANSI256, "unicode"),
        ("TERM=rxvt-unicode-256color COLORTERM=truecolor", Depth.ANSI256, "unicode"),
        ("TERM=rxvt-unicode COLORTERM=truecolor", Depth.ANSI16, "unicode"),
        ("TERM=eterm-color COLORTERM=truecolor", Depth.ANSI16, "unicode"),
        ("TERM=xterm-kitty", Depth.TRUE, "unicode"),
        ("TERM=xterm-kitty NO_COLOR=1", Depth.MONO, "unicode"),
        ("TERM=xterm NO_COLOR=", Depth.ANSI16, "unicode"),
        ("TERM=xterm LC_ALL=C LANG=en_GB.UTF-8", Depth.ANSI16, "ascii"),
        ("TERM=xterm LC_CTYPE=UTF-8 LANG=ja_JP.eucJP", Depth.ANSI16, "unicode"),
    ],
)
def test_the_environment_says_what_a_terminal_shows(env, depth, charset):
    assert Display.detect(dict(pair.split("=") for pair in env.split())) == Display(depth, charset)


@pytest.mark.parametrize(
    ("env", "charset"),
    [
        ({"LANG": "C"}, "ascii"),
        ({"LANG": "POSIX"}, "ascii"),
        ({"LANG": "C.UTF-8", "LC_CTYPE": "C"}, "ascii"),
        ({"LANG": "xx_YY.ISO-8859-1"}, "ascii"),
        ({"LANG": "C", "LC_CTYPE": "C.UTF-8"}, "unicode"),
        ({"LANG": "xx_YY.UTF-8"}, "unicode"),
        ({}, "unicode"),
    ],
)
def test_a_local_terminal_is_judged_as_it_would_be_over_ssh(env, charset):
    program = "import os; from cardtable.tui.look import Display; print(Display.detect(os.environ).charset)"
    local = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True)
    assert local.stdout.strip() == Display.detect(env).charset == charset
